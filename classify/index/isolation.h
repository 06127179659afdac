/* Some examples are near everything. An example's isolation is the log of the distance within which
 * a tenth of some negatives lie, less the mean of that over the classes. */
#ifndef GFIT_CLASSIFY_INDEX_ISOLATION_H
#define GFIT_CLASSIFY_INDEX_ISOLATION_H

#include "base/context.h"
#include "classify/features/codebook.h"

/* Glyphs, one after another. There may be none. */
typedef struct {
    const uint8_t *glyphs;
    size_t count;
} gfit_glyph_array;

/* A percentile of distances needs no more borrowed glyphs than this. */
enum { GFIT_MAX_NEGATIVES = 116 };

/* Examples, sorted by class, and their codes. */
typedef struct {
    const uint8_t *glyphs;
    const size_t *class_start;
    size_t classes;
    const gfit_codebook *codebook;
    const float *codes;
} gfit_coded_examples;

/* Fills in each value that is NaN, on the scale of any that are not. `negatives` are of none of
 * their classes. The examples themselves, turned and mirrored, always serve as negatives too: they
 * have the same strokes but, as a rule, other shapes. */
gfit_status gfit_measure_isolation(gfit_coded_examples examples, gfit_glyph_array negatives,
                                   const gfit_context *context, float *isolation,
                                   gfit_error *error);

#endif
