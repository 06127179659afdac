/* Matching a batch of segments with a model's classes: quickly by codes, or by aligning them. */
#ifndef GFIT_READ_SEARCH_MATCHES_H
#define GFIT_READ_SEARCH_MATCHES_H

#include "read/search/alphabet.h"

enum { GFIT_MATCH_BATCH = 64 };

typedef struct {
    /* The logs of those to the class's nearest example, and to its nearest example or miscut. */
    float whole_distance, distance;
    float score, log_probability, familiarity;
} gfit_class_match;

typedef struct {
    const gfit_model *model;
    size_t count;
    uint8_t glyphs[GFIT_MATCH_BATCH][GFIT_GLYPH_PIXELS];
    float non_glyph_distances[GFIT_MATCH_BATCH];
    float codes[GFIT_MATCH_BATCH][GFIT_CODE_SIZE], norms[GFIT_MATCH_BATCH];
    float products[GFIT_MATCH_BATCH][GFIT_CODE_CHUNK];
    size_t classes;
    gfit_class_match rows[]; /* for each glyph, one a class */
} gfit_match_batch;

/* Returns null if memory runs out. Free it with free. */
gfit_match_batch *gfit_match_batch_new(const gfit_model *model);

/* Sets the distances, and every score to NaN. A class whose examples are all hidden is taken to be
 * a little further than the nearest. */
void gfit_match_by_codes(const gfit_alphabet *alphabet, gfit_match_batch *batch);
/* Sets the rest, on one thread. */
gfit_status gfit_match_by_alignment(gfit_match_batch *batch, gfit_error *error);

#endif
