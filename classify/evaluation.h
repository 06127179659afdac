/* Comparing a classifier's answers with the true labels, in memory that does not grow with their
 * number. An answer that is missing, or a true label that the classifier lacks, counts as wrong. */
#ifndef GFIT_CLASSIFY_EVALUATION_H
#define GFIT_CLASSIFY_EVALUATION_H

#include <glyphfit/classify.h>

enum {
    GFIT_CALIBRATION_BINS = 15,
    GFIT_MAX_EVALUATED_LABELS = 2 * GFIT_MAX_CLASSES, /* a model's, and as many that it lacks */
};

/* A cell of the confusion matrix that is not zero. */
typedef struct {
    size_t answer; /* a class, or GFIT_NONE */
    size_t count;
} gfit_confusion;

typedef struct {
    char *label;
    size_t count;        /* images with this true label */
    size_t correct;      /* of those, the ones answered with it */
    size_t answered;     /* images answered with this label, rightly or not */
    gfit_confusion *row; /* in order of `answer` */
    size_t row_length;
} gfit_class_tally;

/* Starts as {0}. Classes are numbered in the order in which their labels were first met. */
typedef struct {
    size_t count, correct;
    size_t unanswered;
    gfit_class_tally *classes;
    size_t class_count;
    size_t *by_label; /* class numbers, in strcmp order of their labels */
    /* For each band of probability: the sum of (probability - 1 if right, or 0 if wrong). */
    double overconfidence[GFIT_CALIBRATION_BINS];
} gfit_evaluation;

void gfit_evaluation_free(gfit_evaluation *evaluation);

/* Finds the number of a label's class, which is made if it is new. */
gfit_status gfit_evaluation_class(gfit_evaluation *evaluation, const char *label, size_t *number,
                                  gfit_error *error);

/* Counts one image. `answer` is null if there was none, as for a blank image. */
gfit_status gfit_evaluation_add(gfit_evaluation *evaluation, const char *truth, const char *answer,
                                double probability, gfit_error *error);

/* Both are from 0 to 1, or NaN before any image. The second is the top-label expected calibration
 * error: over equal bands of probability, the mean of |accuracy - mean probability|, each band
 * weighted by its share of the images. A missing answer has probability 0. */
double gfit_evaluation_accuracy(const gfit_evaluation *evaluation);
double gfit_evaluation_calibration_error(const gfit_evaluation *evaluation);

/* How many images of class `truth` were answered with class `answer`, which may be GFIT_NONE. */
size_t gfit_evaluation_confusion(const gfit_evaluation *evaluation, size_t truth, size_t answer);

typedef struct {
    size_t truth, answer, count;
} gfit_mix_up;

/* Writes the largest cells that take one class for another, largest first, and returns how many:
 * at most `limit`, which is at least 1. */
size_t gfit_evaluation_mix_ups(const gfit_evaluation *evaluation, gfit_mix_up *largest,
                               size_t limit);

#endif
