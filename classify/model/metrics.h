/* What a model has learnt from whole lines, which a framed glyph no longer shows. */
#ifndef GFIT_CLASSIFY_MODEL_METRICS_H
#define GFIT_CLASSIFY_MODEL_METRICS_H

#include "base/io/archive.h"

#include <glyphfit/classify.h>

/* A glyph on its line: the log of its height, and how far its middle is below the line's, both in
 * heights of a usual glyph there. */
typedef struct {
    float size, drop;
} gfit_place;

typedef struct {
    double count, sum, squares;
} gfit_sums;

static inline void gfit_sums_add(gfit_sums *sums, double value) {
    *sums = (gfit_sums){sums->count + 1, sums->sum + value, sums->squares + value * value};
}

/* Over the glyphs of one class whose places were seen. */
typedef struct {
    gfit_sums size, drop;
} gfit_place_sums;

/* Owns its arrays. All zeros if nothing was learnt. */
typedef struct {
    gfit_place_sums *places; /* one a class */
    uint8_t *non_glyphs;     /* framed ink that was cut wrongly from a line, yet matched well */
    size_t non_glyph_count;
    bool tokens; /* in a text, spaces separate the labels */
} gfit_metrics;

/* Gives a new model room for metrics, with those of `old` if that is not null. The caller renews
 * the manifest. */
gfit_status gfit_metrics_start(gfit_model *model, const gfit_model *old, gfit_error *error);
/* The drop is NaN if it is not known, as in a row of one symbol. */
void gfit_metrics_add_place(gfit_model *model, const char *label, gfit_place place);
/* A model of templates keeps none: it is made to be shared, and they are someone's writing. */
gfit_status gfit_metrics_add_non_glyphs(gfit_model *model, const uint8_t *glyphs, size_t count,
                                        gfit_error *error);
void gfit_metrics_free(gfit_metrics *metrics);

/* As the manifest's "lines" and two arrays, all of which a model without metrics leaves out. */
gfit_status gfit_metrics_store(const gfit_model *model, gfit_archive_writer *writer,
                               json_t *manifest, gfit_error *error);
gfit_status gfit_metrics_restore(gfit_archive *archive, gfit_model *model, gfit_error *error);

#endif
