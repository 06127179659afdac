/* The cheapest seam through each pixel of the middle row is the cheapest way to it from the top,
 * and from the bottom. The cheapest of these are kept that are not too close to one another. */
#include "read/line/seams.h"

#include <math.h>
#include <stdlib.h>

/* The cost of a step aside, where that of crossing a pixel of full ink is 1. */
static const float STEP_ASIDE = 0.7F;

/* The cheapest of the three columns from which a seam can come to column x. */
static int best_before(const float *costs, int width, int x) {
    int best = x;
    if (x > 0 && costs[x - 1] + STEP_ASIDE < costs[x]) best = x - 1;
    if (x + 1 < width && costs[x + 1] + STEP_ASIDE < costs[x] && costs[x + 1] < costs[best])
        best = x + 1;
    return best;
}

/* Adds to row y the cost of coming to it from the row `from`. */
static void extend(const gfit_plane *costs, int from, int y) {
    if (from < 0 || from >= costs->height) return;
    const float *before = gfit_plane_row(costs, from);
    for (int x = 0; x < costs->width; x++) {
        const int best = best_before(before, costs->width, x);
        gfit_plane_row(costs, y)[x] += before[best] + (best == x ? 0 : STEP_ASIDE);
    }
}

static void trace(const gfit_plane *ink, const gfit_plane *costs, int start, gfit_seam *seam) {
    const int middle = ink->height / 2;
    int *columns = seam->columns;
    columns[middle] = start;
    for (int y = middle - 1; y >= 0; y--)
        columns[y] = best_before(gfit_plane_row(costs, y), ink->width, columns[y + 1]);
    for (int y = middle + 1; y < ink->height; y++)
        columns[y] = best_before(gfit_plane_row(costs, y), ink->width, columns[y - 1]);
    seam->crossed = seam->mass = 0;
    for (int y = 0; y < ink->height; y++) {
        const float *row = gfit_plane_row(ink, y);
        seam->crossed += row[columns[y]];
        for (int x = 0; x < columns[y]; x++) seam->mass += row[x];
    }
}

static bool is_apart(const gfit_seams *seams, const gfit_seam *seam, float total, float least) {
    for (size_t i = 0; i < seams->count; i++)
        if (fabsf(seams->at[i].mass - seam->mass) < least) return false;
    return seam->mass >= least && total - seam->mass >= least;
}

static void choose(const gfit_plane *ink, const gfit_plane *costs, gfit_seam_limits limits,
                   gfit_seams *seams) {
    float total = 0, *through = gfit_plane_row(costs, ink->height / 2);
    for (int i = 0; i < gfit_plane_area(ink); i++) total += ink->at[i];
    for (;;) {
        int start = 0;
        for (int x = 1; x < ink->width; x++)
            if (through[x] < through[start]) start = x;
        if (through[start] > limits.most_crossed) return;
        through[start] = INFINITY;
        gfit_seam *seam = &seams->at[seams->count];
        seam->columns = seams->storage + seams->count * (size_t)ink->height;
        trace(ink, costs, start, seam);
        if (!is_apart(seams, seam, total, limits.least_mass)) continue;
        seams->count++;
        for (int x = gfit_max(start - limits.least_spacing + 1, 0);
             x < gfit_min(start + limits.least_spacing, ink->width); x++)
            through[x] = INFINITY;
    }
}

static int by_mass(const void *left, const void *right) {
    const gfit_seam *a = left, *b = right;
    return (a->mass > b->mass) - (a->mass < b->mass);
}

bool gfit_find_seams(const gfit_plane *ink, gfit_seam_limits limits, gfit_seams *seams) {
    const size_t most = (size_t)(ink->width / limits.least_spacing) + 2;
    *seams = (gfit_seams){.at = malloc(most * sizeof *seams->at),
                          .storage = malloc(most * (size_t)ink->height * sizeof *seams->storage)};
    gfit_plane costs = {.at = malloc((size_t)gfit_plane_area(ink) * sizeof *costs.at)};
    const bool allocated = seams->at && seams->storage && costs.at;
    if (allocated) {
        gfit_plane_copy(ink, &costs);
        for (int y = 0; y <= ink->height / 2; y++) extend(&costs, y - 1, y);
        for (int y = ink->height - 1; y >= ink->height / 2; y--) extend(&costs, y + 1, y);
        choose(ink, &costs, limits, seams);
        qsort(seams->at, seams->count, sizeof *seams->at, by_mass);
    }
    free(costs.at);
    return allocated;
}

void gfit_seams_free(gfit_seams *seams) {
    free(seams->at);
    free(seams->storage);
}
