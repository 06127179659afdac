#include "read/line/boundaries.h"

#include <stdlib.h>

typedef struct {
    double key;
    int piece;
} keyed;

static int by_key(const void *left, const void *right) {
    const keyed *a = left, *b = right;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key) : a->piece - b->piece;
}

static void set_keys(const gfit_pieces *pieces, int order, keyed *keys) {
    for (size_t first = 0, end = 0; first < pieces->count; first = end) {
        gfit_ink_summary whole = gfit_no_ink();
        while (end < pieces->count && pieces->at[end].component == pieces->at[first].component)
            gfit_ink_summary_add(&whole, &pieces->at[end++].ink);
        double latest = 0;
        for (size_t i = first; i < end; i++) {
            const gfit_moments *own = &pieces->at[i].ink.moments;
            if (i == first || own->x / own->mass > latest) latest = own->x / own->mass;
            const double by_order[GFIT_ORDERS] = {latest, whole.moments.x / whole.moments.mass,
                                                  whole.upright.left};
            keys[i] = (keyed){by_order[order], (int)i};
        }
    }
}

static void sort_pieces(const gfit_pieces *pieces, keyed *keys, gfit_boundaries *b) {
    const int count = (int)pieces->count;
    for (int order = 0; order < GFIT_ORDERS; order++) {
        set_keys(pieces, order, keys);
        qsort(keys, pieces->count, sizeof *keys, by_key);
        for (int k = 0; k < count; k++) b->rank[order][b->sorted[order][k] = keys[k].piece] = k;
    }
    for (int from = 0; from < GFIT_ORDERS; from++)
        for (int to = 0; to < GFIT_ORDERS; to++)
            for (int k = 0, *covered = b->covered[from][to]; k < count; k++)
                covered[k + 1] = gfit_max(covered[k], b->rank[to][b->sorted[from][k]] + 1);
}

static bool is_repeated(const gfit_boundaries *b, int order, int count) {
    for (int earlier = 0; earlier < order; earlier++)
        if (b->covered[order][earlier][count] == count) return true;
    return false;
}

/* The nearest ink is looked for among this many pieces each way. */
enum { REACH = 24 };

static gfit_boundary boundary_at(const gfit_pieces *pieces, int speck, const int *sorted, int order,
                                 int count) {
    gfit_boundary boundary = {order, count, INT_MIN / 2, INT_MAX / 2};
    for (int k = gfit_max(count - REACH, 0); k < gfit_min(count + REACH, (int)pieces->count); k++) {
        const gfit_box box = pieces->at[sorted[k]].ink.upright;
        if (gfit_box_extent(box) <= speck) continue;
        if (k < count)
            boundary.ends = gfit_max(boundary.ends, box.right);
        else
            boundary.starts = gfit_min(boundary.starts, box.left);
    }
    return boundary;
}

bool gfit_find_boundaries(const gfit_pieces *pieces, int speck, gfit_boundaries *boundaries) {
    const size_t room = pieces->count + 1;
    int *numbers = calloc(GFIT_ORDERS * (GFIT_ORDERS + 2) * room, sizeof *numbers);
    *boundaries = (gfit_boundaries){.at = malloc(GFIT_ORDERS * room * sizeof *boundaries->at),
                                    .sorted = {numbers}};
    keyed *keys = malloc(room * sizeof *keys);
    const bool allocated = numbers && boundaries->at && keys;
    for (int order = 0; order < GFIT_ORDERS && allocated; order++) {
        int *own = numbers + order * (GFIT_ORDERS + 2) * room;
        boundaries->sorted[order] = own;
        boundaries->rank[order] = own + room;
        for (int to = 0; to < GFIT_ORDERS; to++)
            boundaries->covered[order][to] = own + (2 + to) * room;
    }
    if (allocated) sort_pieces(pieces, keys, boundaries);
    for (int count = 0; count < (int)room && allocated; count++)
        for (int order = 0; order < GFIT_ORDERS; order++)
            if (!is_repeated(boundaries, order, count))
                boundaries->at[boundaries->count++] =
                    boundary_at(pieces, speck, boundaries->sorted[order], order, count);
    free(keys);
    return allocated;
}

void gfit_boundaries_free(gfit_boundaries *boundaries) {
    free(boundaries->at);
    free(boundaries->sorted[0]);
}

int gfit_pieces_between(const gfit_boundaries *boundaries, int from, int to, int *pieces) {
    const gfit_boundary a = boundaries->at[from], b = boundaries->at[to];
    if (boundaries->covered[a.order][b.order][a.count] > b.count) return 0;
    int count = 0;
    for (int k = b.count - 1; count < b.count - a.count; k--) {
        const int piece = boundaries->sorted[b.order][k];
        if (boundaries->rank[a.order][piece] >= a.count) pieces[count++] = piece;
    }
    return count;
}
