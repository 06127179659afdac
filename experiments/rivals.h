/* Two classifiers that learn from the same images: ours, and nearest-neighbour on raw pixels. */
#ifndef GFIT_EXPERIMENTS_RIVALS_H
#define GFIT_EXPERIMENTS_RIVALS_H

#include "experiments/image_set.h"

#include <glyphfit/classify.h>

enum { GFIT_OURS, GFIT_NEAREST_PIXELS, GFIT_RIVALS };
extern const char *const gfit_rival_names[GFIT_RIVALS];

/* Free it after a failure too. */
typedef struct {
    gfit_image_set examples;
    gfit_model *model;
} gfit_rivals;

/* Both learn from `per_class` images of each label, which the context's seed chooses. */
gfit_status gfit_rivals_train(const gfit_image_set *train, size_t per_class,
                              const gfit_context *context, gfit_rivals *rivals, gfit_error *error);
void gfit_rivals_free(gfit_rivals *rivals);

/* What one of them says of one image. */
typedef struct {
    const char *label; /* null if it saw no ink */
    /* Ours, or minus the squared distance to the nearest example; -inf if it saw no ink. */
    double familiarity;
} gfit_verdict;

/* Writes a verdict for each image. Nearest-neighbour takes only images of its examples' size. */
gfit_status gfit_rivals_judge(const gfit_rivals *rivals, int which, const gfit_image_set *images,
                              const gfit_context *context, gfit_verdict *verdicts,
                              gfit_error *error);

#endif
