/* The example index: glyphs, sorted by class and indexed for search. */
#ifndef GFIT_CLASSIFY_INDEX_INDEX_H
#define GFIT_CLASSIFY_INDEX_INDEX_H

#include "base/arithmetic.h"
#include "base/context.h"
#include "classify/features/code_table.h"
#include "classify/features/codebook.h"
#include "classify/features/compare.h"
#include "classify/index/isolation.h"
#include "congeal/classes.h"

/* Starts as {0}, and owns all that it points to. */
typedef struct {
    gfit_weights weights; /* by which glyphs are compared with the examples */
    size_t count, class_count;
    size_t *class_start; /* class c is the examples from class_start[c] to class_start[c + 1] */
    uint8_t *glyphs;

    gfit_codebook codebook;
    float *codes;     /* GFIT_CODE_SIZE whole numbers an example */
    float *isolation; /* one an example */

    /* Made by gfit_index_prepare. */
    size_t usual_size;        /* of a class: the median */
    float *log_excess;        /* the log of each class's size over that */
    gfit_code_table table;    /* of the codes */
    gfit_exemplar *exemplars; /* null in a large index, which makes each when it is needed */
} gfit_index;

/* Copies and indexes at least one member. They are sorted by class. The weights are the default
 * ones. */
gfit_status gfit_index_build(const gfit_member *members, size_t count, gfit_glyph_array negatives,
                             const gfit_context *context, gfit_index *index, gfit_error *error);

/* What need not be worked out again. Any pointer may be null, and stands for nothing. A member
 * whose position is below `count` has that row of the codes, and of the isolations. */
typedef struct {
    const gfit_codebook *codebook;
    const float *codes, *isolation;
    size_t count;
} gfit_precoded;

/* gfit_index_build, with that much given. */
gfit_status gfit_index_extend(const gfit_member *members, size_t count, gfit_precoded given,
                              gfit_glyph_array negatives, const gfit_context *context,
                              gfit_index *index, gfit_error *error);

/* Only its first steps: the classes, the codebook and the codes. The result cannot be searched. */
gfit_status gfit_index_encode(const gfit_member *members, size_t count, gfit_precoded given,
                              const gfit_context *context, gfit_index *index, gfit_error *error);

/* Derives what a model file does not store. */
gfit_status gfit_index_prepare(gfit_index *index, gfit_error *error);

void gfit_index_free(gfit_index *index);

static inline const uint8_t *gfit_index_glyph(const gfit_index *index, size_t example) {
    return index->glyphs + example * GFIT_GLYPH_PIXELS;
}

/* The example that gfit_index_glyph gave these pixels for, or GFIT_NONE if they lie elsewhere. */
static inline size_t gfit_index_example_at(const gfit_index *index, const uint8_t *pixels) {
    const size_t example = ((uintptr_t)pixels - (uintptr_t)index->glyphs) / GFIT_GLYPH_PIXELS;
    return example < index->count ? example : GFIT_NONE;
}

static inline const float *gfit_index_code(const gfit_index *index, size_t example) {
    return index->codes + example * GFIT_CODE_SIZE;
}

static inline size_t gfit_index_class_size(const gfit_index *index, size_t class_index) {
    return index->class_start[class_index + 1] - index->class_start[class_index];
}

/* The example's exemplar, which is made in `spare` if the index does not keep it. */
const gfit_exemplar *gfit_index_exemplar(const gfit_index *index, size_t example,
                                         gfit_exemplar *spare);

#endif
