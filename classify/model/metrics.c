#include "classify/model/metrics.h"

#include "classify/model/model.h"
#include "data/labels/labels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SUMS = sizeof(gfit_place_sums) / sizeof(double) };

/* Far above any size or drop, and far below overflow. */
#define MAX_PLACE 100.0

gfit_status gfit_metrics_start(gfit_model *model, const gfit_model *old, gfit_error *error) {
    gfit_metrics *metrics = &model->metrics;
    if (metrics->places) return GFIT_OK;
    metrics->places = calloc(gfit_model_classes(model), sizeof *metrics->places);
    if (!metrics->places) return gfit_fail_memory(error);
    if (!old || !old->metrics.places) return GFIT_OK;
    for (size_t c = 0; c < gfit_model_classes(old); c++) {
        /* Adding to a model of examples spells its labels as new ones are. */
        size_t now = gfit_model_find(model, old->labels[c]);
        if (now == GFIT_NONE)
            now = gfit_model_find(model, gfit_label_spelling(old->labels[c]).text);
        if (now != GFIT_NONE) metrics->places[now] = old->metrics.places[c];
    }
    metrics->tokens = old->metrics.tokens;
    return gfit_metrics_add_non_glyphs(model, old->metrics.non_glyphs, old->metrics.non_glyph_count,
                                       error);
}

void gfit_metrics_add_place(gfit_model *model, const char *label, gfit_place place) {
    const size_t class_index = gfit_model_find(model, label);
    if (class_index == GFIT_NONE) return;
    gfit_place_sums *sums = &model->metrics.places[class_index];
    gfit_sums_add(&sums->size, place.size);
    if (!isnan(place.drop)) gfit_sums_add(&sums->drop, place.drop);
}

gfit_status gfit_metrics_add_non_glyphs(gfit_model *model, const uint8_t *glyphs, size_t count,
                                        gfit_error *error) {
    if (count == 0 || model->recipe.templates) return GFIT_OK;
    gfit_metrics *metrics = &model->metrics;
    const size_t held = metrics->non_glyph_count * GFIT_GLYPH_PIXELS;
    uint8_t *all = realloc(metrics->non_glyphs, held + count * GFIT_GLYPH_PIXELS);
    if (!all) return gfit_fail_memory(error);
    memcpy(all + held, glyphs, count * GFIT_GLYPH_PIXELS);
    metrics->non_glyphs = all;
    metrics->non_glyph_count += count;
    return GFIT_OK;
}

void gfit_metrics_free(gfit_metrics *metrics) {
    free(metrics->places);
    free(metrics->non_glyphs);
}

static gfit_shape places_shape(const gfit_model *model) {
    return (gfit_shape){GFIT_F64, 2, {gfit_model_classes(model), SUMS}};
}

static gfit_shape non_glyphs_shape(size_t count) {
    return (gfit_shape){GFIT_U8, 3, {count, GFIT_GLYPH_SIDE, GFIT_GLYPH_SIDE}};
}

gfit_status gfit_metrics_store(const gfit_model *model, gfit_archive_writer *writer,
                               json_t *manifest, gfit_error *error) {
    const gfit_metrics *metrics = &model->metrics;
    if (!metrics->places) return GFIT_OK;
    json_t *lines = json_pack("{sb sI}", "tokens", metrics->tokens, "non_glyphs",
                              (json_int_t)metrics->non_glyph_count);
    if (json_object_set_new(manifest, "lines", lines) != 0) return gfit_fail_memory(error);
    GFIT_TRY(gfit_archive_put(writer, "places", places_shape(model), metrics->places, error));
    return gfit_archive_put(writer, "non_glyphs", non_glyphs_shape(metrics->non_glyph_count),
                            metrics->non_glyphs, error);
}

static bool is_valid(gfit_sums sums) {
    const double most = MAX_PLACE * sums.count;
    return sums.count <= INT32_MAX && fabs(sums.sum) <= most &&
           fabs(sums.squares) <= MAX_PLACE * most;
}

gfit_status gfit_metrics_restore(gfit_archive *archive, gfit_model *model, gfit_error *error) {
    gfit_metrics *metrics = &model->metrics;
    const json_t *lines = json_object_get(gfit_archive_manifest(archive), "lines");
    if (!lines) return GFIT_OK;
    gfit_status status = GFIT_OK;
    gfit_shape places = places_shape(model), non_glyphs = non_glyphs_shape(GFIT_ANY_EXTENT);
    metrics->places = gfit_archive_get(archive, "places", &places, &status, error);
    metrics->non_glyphs = gfit_archive_get(archive, "non_glyphs", &non_glyphs, &status, error);
    GFIT_TRY(status);
    metrics->non_glyph_count = non_glyphs.extent[0];
    metrics->tokens = json_is_true(json_object_get(lines, "tokens"));
    for (size_t c = 0; c < gfit_model_classes(model); c++)
        if (!is_valid(metrics->places[c].size) || !is_valid(metrics->places[c].drop))
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: corrupt: the model's places are out of range",
                             gfit_archive_path(archive));
    return GFIT_OK;
}
