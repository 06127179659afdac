/* Comparing a model's answers with the true labels, in memory that does not grow with their number.
 *
 * An evaluation's first classes are the model's, with the same numbers. Labels that the model lacks
 * follow, in the order in which they were met.
 */
#ifndef GLYPHFIT_EVALUATION_H
#define GLYPHFIT_EVALUATION_H

#include <glyphfit/classify.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { GFIT_MAX_EVALUATED_LABELS = 2 * GFIT_MAX_CLASSES }; /* a model's, and as many more */

/* An answer is a class of the model, GFIT_NONE for a blank or unreadable image, or this: the glyph
 * is of no known class. It is right if the model lacks the glyph's label, and wrong otherwise.
 * To measure what a rate of unknowns does, give it for the glyphs whose familiarity is below that.
 */
#define GFIT_TURNED_AWAY (SIZE_MAX - 1)

typedef struct gfit_evaluation gfit_evaluation;

/* Keeps its own copy of the labels. Free *out with gfit_evaluation_free; it is null after a
 * failure. */
GFIT_API gfit_status gfit_evaluation_new(const gfit_model *model, gfit_evaluation **out,
                                         gfit_error *error);
GFIT_API void gfit_evaluation_free(gfit_evaluation *evaluation);

/* Counts one image, whose true label is `truth`. `probability` is read if `answer` is a class. */
GFIT_API gfit_status gfit_evaluation_add(gfit_evaluation *evaluation, const char *truth,
                                         size_t answer, double probability, gfit_error *error);

/* The evaluation owns it, and keeps it up to date. Members may be added at the end. */
typedef struct {
    size_t classes;
    size_t count, correct;
    size_t unanswered;
    size_t foreign;                                  /* images whose label the model lacks */
    size_t rightly_turned_away, wrongly_turned_away; /* the first are among the correct */
    /* Both are from 0 to 1, or NaN before any image. The second is the top-label expected
     * calibration error: over 15 equal bands of probability, the mean of |accuracy - mean
     * probability|, each band weighted by its share of the images. An image that was given no class
     * adds no error. */
    double accuracy, calibration_error;
} gfit_totals;

GFIT_API const gfit_totals *gfit_evaluation_totals(const gfit_evaluation *evaluation);

/* A cell of the confusion matrix: `count` images of class `truth` were given `answer`. */
typedef struct {
    size_t truth, answer, count;
} gfit_confusion;

/* The evaluation owns it. Members may be added at the end. */
typedef struct {
    const char *label;
    size_t count;              /* images with this true label */
    size_t correct;            /* of those, the ones answered rightly */
    size_t answered;           /* images answered with this label, rightly or not */
    const gfit_confusion *row; /* its cells that are not zero, in order of `answer` */
    size_t row_length;
} gfit_class_counts;

/* Valid until the next image is counted; null past the last class. */
GFIT_API const gfit_class_counts *gfit_evaluation_class(const gfit_evaluation *evaluation,
                                                        size_t class_index);
/* The class that has this label, or GFIT_NONE. */
GFIT_API size_t gfit_evaluation_find(const gfit_evaluation *evaluation, const char *label);
/* How many images of class `truth` were given `answer`. */
GFIT_API size_t gfit_evaluation_confusion(const gfit_evaluation *evaluation, size_t truth,
                                          size_t answer);
/* Writes the largest cells that take one class for another, largest first, and returns how many:
 * at most `limit`. */
GFIT_API size_t gfit_evaluation_mix_ups(const gfit_evaluation *evaluation, gfit_confusion *largest,
                                        size_t limit);

#ifdef __cplusplus
}
#endif
#endif
