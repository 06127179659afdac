#include "classify/shortlist.h"

#include <cblas.h>
#include <math.h>

/* "Fairly near" is within this factor of the squared distance to the nearest example of all. */
#define FAIRLY_NEAR 3.0F

static void shortlist(gfit_query *query, gfit_neighbour neighbour) {
    gfit_neighbour *list = query->shortlist;
    size_t slot = neighbour.view == 0 ? query->shortlisted : 0;
    while (slot < query->shortlisted && list[slot].example != neighbour.example) slot++;
    if (slot == GFIT_SHORTLIST) slot--;
    if (slot == query->shortlisted)
        query->shortlisted++;
    else if (!(neighbour.distance < list[slot].distance))
        return;
    for (; slot > 0 && neighbour.distance < list[slot - 1].distance; slot--)
        list[slot] = list[slot - 1];
    list[slot] = neighbour;
}

/* Looks at examples `first` to `end` of one class. products[0] is with example `first`. */
static void scan(const gfit_gallery *gallery, gfit_query *query, uint32_t view, size_t class_index,
                 const float *products, size_t first, size_t end) {
    const gfit_classify_kernels *kernels = gfit_best_classify_kernels();
    const float own = query->codes[view].norm + GFIT_DISTANCE_FLOOR;
    const float handicap = view == 0 ? 1 : GFIT_TILT_HANDICAP;
    const float *half_norms = gallery->half_norms + first;
    gfit_neighbour *nearest = &query->nearest_of_class[class_index];
    for (size_t i = 0; i < end - first; i++) {
        const float last = query->shortlisted < GFIT_SHORTLIST
                               ? INFINITY
                               : query->shortlist[GFIT_SHORTLIST - 1].distance;
        const float limit = last > nearest->distance ? last : nearest->distance;
        i = kernels->first_below(half_norms, products, i, end - first,
                                 (limit / handicap - own) / 2);
        if (i == end - first) break;
        const gfit_neighbour found = {handicap * (own + 2 * (half_norms[i] - products[i])),
                                      (uint32_t)(first + i), (uint32_t)class_index, view};
        if (found.distance < nearest->distance) *nearest = found;
        if (found.distance < last) shortlist(query, found);
    }
}

/* Some queries in one view, whose codes are in `memory`. */
typedef struct {
    const gfit_gallery *gallery;
    gfit_query *queries[GFIT_QUERY_BLOCK];
    size_t count;
    uint32_t view;
    gfit_shortlist_memory *memory;
} party;

static void join(party *p, gfit_query *query) {
    memcpy(p->memory->codes[p->count], query->codes[p->view].values, sizeof *p->memory->codes);
    p->queries[p->count++] = query;
}

/* Looks at examples `first` to `last`, the first of which is of class `first_class`. */
static void search_range(const party *p, size_t first_class, size_t first, size_t last) {
    const size_t *start = p->gallery->class_start;
    for (size_t width; first < last && p->count > 0; first += width) {
        width = gfit_at_most(GFIT_EXAMPLE_CHUNK, last - first);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)p->count, (int)width,
                    GFIT_CODE_SIZE, 1, p->memory->codes[0], GFIT_CODE_SIZE,
                    gfit_gallery_code(p->gallery, first), GFIT_CODE_SIZE, 0, p->memory->products,
                    (int)width);
        while (start[first_class + 1] <= first) first_class++;
        for (size_t q = 0; q < p->count; q++)
            for (size_t c = first_class; start[c] < first + width; c++) {
                const size_t from = start[c] > first ? start[c] : first;
                scan(p->gallery, p->queries[q], p->view, c,
                     p->memory->products + q * width + (from - first), from,
                     gfit_at_most(first + width, start[c + 1]));
            }
    }
}

void gfit_shortlist_view(const gfit_gallery *gallery, gfit_query *const *queries, size_t count,
                         uint32_t view, gfit_shortlist_memory *memory) {
    const size_t *start = gallery->class_start;
    party p = {.gallery = gallery, .view = view, .memory = memory};
    for (size_t q = 0; q < count; q++) join(&p, queries[q]);
    /* A run of small classes, and the head of the large one after it, are one range. */
    for (size_t c = 0, run = 0; c < gallery->class_count; c++) {
        const size_t head_end = gfit_at_most(start[c] + GFIT_CLASS_HEAD, start[c + 1]);
        if (head_end == start[c + 1] && c + 1 < gallery->class_count) continue;
        search_range(&p, run, start[run], head_end);
        run = c + 1;
    }

    float reach[GFIT_QUERY_BLOCK];
    for (size_t q = 0; q < count; q++) reach[q] = FAIRLY_NEAR * queries[q]->shortlist[0].distance;
    for (size_t c = 0; c < gallery->class_count; c++) {
        if (gfit_gallery_class_size(gallery, c) <= GFIT_CLASS_HEAD) continue;
        p.count = 0;
        for (size_t q = 0; q < count; q++)
            if (queries[q]->nearest_of_class[c].distance <= reach[q]) join(&p, queries[q]);
        search_range(&p, c, start[c] + GFIT_CLASS_HEAD, start[c + 1]);
    }
}
