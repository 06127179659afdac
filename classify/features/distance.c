/* Describing and comparing glyphs without a model. */
#include "classify/features/compare.h"

#include "base/arithmetic.h"
#include "base/context.h"

#include <math.h>
#include <stdlib.h>

/* So many rows are compared with each column at a time, which spreads the cost of its exemplar. */
enum { BAND = 16 };

void gfit_describe(const uint8_t *glyph, float *descriptor) {
    gfit_view view;
    gfit_upright_view(glyph, &view);
    memcpy(descriptor, view.descriptor.values, sizeof view.descriptor.values);
}

/* The cost is a weighted sum of the logs of three distances, so this is their weighted geometric
 * mean, raised by the strain, less what the floors alone would give. */
static double distance_between(const gfit_exemplar *a, const gfit_exemplar *b) {
    const gfit_weights *w = &gfit_default_weights;
    gfit_affine unused;
    const double there = gfit_compare(w, &a->subject, &a->view, b, &unused, NULL);
    const double back = gfit_compare(w, &b->subject, &b->view, a, &unused, NULL);
    const double least = (w->posed + w->met) * log(w->cell_floor) + w->patch * log(w->patch_floor);
    const double total = w->posed + w->met + w->patch;
    return fmax(exp((there + back) / 2 / total) - exp(least / total), 0);
}

static bool are_equal(const uint8_t *a, const uint8_t *b) {
    return memcmp(a, b, GFIT_GLYPH_PIXELS) == 0;
}

double gfit_distance(const uint8_t *a, const uint8_t *b) {
    if (are_equal(a, b)) return 0;
    gfit_exemplar pair[2];
    gfit_exemplar_make(a, &pair[0]);
    gfit_exemplar_make(b, &pair[1]);
    return distance_between(&pair[0], &pair[1]);
}

typedef struct {
    const gfit_glyphs *rows, *columns;
    size_t first_row, row_count;
    gfit_exemplar band[BAND]; /* of those rows */
    double *distances;
} table;

static void fill_column(void *shared, size_t column, int thread) {
    (void)thread;
    const table *t = shared;
    const bool symmetric = t->rows == t->columns;
    if (symmetric && column < t->first_row) return;
    const size_t width = gfit_glyphs_count(t->columns);
    const uint8_t *pixels = gfit_glyphs_at(t->columns, column)->pixels;
    gfit_exemplar exemplar;
    gfit_exemplar_make(pixels, &exemplar);
    for (size_t i = 0, row = t->first_row; i < t->row_count; i++, row++) {
        if (symmetric && row > column) break;
        const bool equal = are_equal(gfit_glyphs_at(t->rows, row)->pixels, pixels);
        const double distance = equal ? 0 : distance_between(&t->band[i], &exemplar);
        t->distances[row * width + column] = distance;
        if (symmetric) t->distances[column * width + row] = distance;
    }
}

gfit_status gfit_distances(const gfit_glyphs *rows, const gfit_glyphs *columns,
                           const gfit_context *context, double *distances, gfit_error *error) {
    gfit_context ours;
    GFIT_TRY(gfit_context_read(&ours, context, error));
    table *t = aligned_alloc(_Alignof(table), sizeof *t);
    if (!t) return gfit_fail_memory(error);
    *t = (table){.rows = rows, .columns = columns};
    t->distances = distances;
    const size_t height = gfit_glyphs_count(rows), width = gfit_glyphs_count(columns);
    gfit_status status = GFIT_OK;
    for (; t->first_row < height && status == GFIT_OK; t->first_row += t->row_count) {
        t->row_count = gfit_min(height - t->first_row, (size_t)BAND);
        for (size_t i = 0; i < t->row_count; i++)
            gfit_exemplar_make(gfit_glyphs_at(rows, t->first_row + i)->pixels, &t->band[i]);
        status = gfit_parallel_for(&ours, NULL, width, fill_column, t, error);
        if (status == GFIT_OK)
            status = gfit_progress(&ours, "comparing", t->first_row + t->row_count, height, error);
    }
    free(t);
    return status;
}
