#include "read/search/matches.h"

#include "classify/score/probability.h"
#include "classify/score/score.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The log of how much further than the nearest class a wholly hidden one is taken to be. */
static const float HIDDEN_DISTANCE = 0.1F;

gfit_match_batch *gfit_match_batch_new(const gfit_model *model) {
    const size_t classes = gfit_model_classes(model);
    gfit_match_batch *batch =
        malloc(sizeof *batch + GFIT_MATCH_BATCH * classes * sizeof *batch->rows);
    if (!batch) return NULL;
    batch->model = model;
    batch->count = 0;
    batch->classes = classes;
    return batch;
}

/* Lowers *least to the least of |b|^2 / 2 - a.b. */
static void lower(float *least, const float *half_norms, const float *products, size_t count) {
    float found = *least;
#pragma omp simd reduction(min : found)
    for (size_t i = 0; i < count; i++) found = gfit_min(found, half_norms[i] - products[i]);
    *least = found;
}

static float log_distance(float norm, float bracket) {
    return logf(gfit_max(norm + 2 * bracket, 0) + GFIT_DISTANCE_FLOOR);
}

/* Compares a chunk of a table, which starts at `first`, with the batch. A class past the model's
 * last is that of the non-glyphs. */
static void lower_classes(gfit_match_batch *batch, const gfit_code_table *table, size_t first,
                          const size_t *start, const float *half_norms) {
    const size_t end = first + gfit_code_table_multiply(table, first, batch->codes[0], batch->count,
                                                        batch->products);
    for (size_t c = 0; start[c] < end; c++) {
        const size_t from = gfit_max(start[c], first), to = gfit_min(end, start[c + 1]);
        for (size_t q = 0; q < batch->count && from < to; q++)
            lower(c < batch->classes ? &batch->rows[q * batch->classes + c].distance
                                     : &batch->non_glyph_distances[q],
                  half_norms + (from - first), &batch->products[q][from - first], to - from);
    }
}

/* The miscuts of a hidden example are hidden too. */
static void lower_by_miscuts(const gfit_alphabet *alphabet, gfit_match_batch *batch) {
    const gfit_miscuts *miscuts = &alphabet->miscuts;
    for (size_t first = 0; first < miscuts->table.count; first += GFIT_CODE_CHUNK) {
        float half_norms[GFIT_CODE_CHUNK];
        for (size_t i = first; i < gfit_min(first + GFIT_CODE_CHUNK, miscuts->table.count); i++) {
            const size_t example = miscuts->examples[i];
            const bool hidden = example != GFIT_NONE && isinf(alphabet->half_norms[example]);
            half_norms[i - first] = hidden ? INFINITY : miscuts->table.half_norms[i];
        }
        lower_classes(batch, &miscuts->table, first, miscuts->class_start, half_norms);
    }
}

static void take_logs(gfit_class_match *row, size_t classes, float norm) {
    float least = 2 * GFIT_CODE_SCALE * GFIT_CODE_SCALE;
    for (size_t c = 0; c < classes; c++) least = gfit_min(least, row[c].whole_distance);
    for (gfit_class_match *own = row; own < row + classes; own++) {
        own->whole_distance = own->whole_distance < INFINITY
                                  ? log_distance(norm, own->whole_distance)
                                  : log_distance(norm, least) + HIDDEN_DISTANCE;
        own->distance = gfit_min(own->whole_distance, log_distance(norm, own->distance));
    }
}

void gfit_match_by_codes(const gfit_alphabet *alphabet, gfit_match_batch *batch) {
    const gfit_index *index = &alphabet->model->index;
    const size_t matches = batch->count * batch->classes;
    float *non_glyph = batch->non_glyph_distances;
    for (size_t q = 0; q < batch->count; q++) {
        gfit_code code;
        gfit_encode_glyph(&index->codebook, batch->glyphs[q], &code);
        memcpy(batch->codes[q], code.values, sizeof code.values);
        batch->norms[q] = code.norm;
        non_glyph[q] = INFINITY;
    }
    for (size_t i = 0; i < matches; i++)
        batch->rows[i] = (gfit_class_match){.distance = INFINITY, .score = NAN};
    for (size_t first = 0; first < index->count; first += GFIT_CODE_CHUNK)
        lower_classes(batch, &index->table, first, index->class_start,
                      alphabet->half_norms + first);
    for (size_t i = 0; i < matches; i++) batch->rows[i].whole_distance = batch->rows[i].distance;
    lower_by_miscuts(alphabet, batch);
    for (size_t q = 0; q < batch->count; q++) {
        take_logs(batch->rows + q * batch->classes, batch->classes, batch->norms[q]);
        non_glyph[q] = log_distance(batch->norms[q], non_glyph[q]);
    }
}

static void keep_scores(void *shared, size_t item, gfit_match *matches) {
    gfit_match_batch *batch = shared;
    gfit_class_match *row = batch->rows + item * batch->classes;
    for (size_t c = 0; c < batch->classes; c++) {
        row[c].score = (float)(matches[c].score - gfit_typical_score(batch->model, c));
        row[c].log_probability = (float)log(matches[c].probability);
        row[c].familiarity = (float)gfit_familiarity(batch->model, &matches[c]);
    }
}

gfit_status gfit_match_by_alignment(gfit_match_batch *batch, gfit_error *error) {
    gfit_member members[GFIT_MATCH_BATCH];
    for (size_t q = 0; q < batch->count; q++) members[q] = (gfit_member){batch->glyphs[q], NULL, q};
    const gfit_scoring scoring = {.model = batch->model,
                                  .glyphs = members,
                                  .count = batch->count,
                                  .visit = keep_scores,
                                  .shared = batch,
                                  .by_examples = true};
    const gfit_context alone = {.size = sizeof alone, .threads = 1};
    return gfit_score_glyphs(&scoring, &alone, error);
}
