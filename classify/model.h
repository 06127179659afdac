/* What a model holds. */
#ifndef GFIT_CLASSIFY_MODEL_H
#define GFIT_CLASSIFY_MODEL_H

#include "classify/gallery.h"

#include <glyphfit/classify.h>

/* How the model was made. Adding examples keeps the first three; the rest are only a record. */
typedef struct {
    gfit_latent latent;
    gfit_kernel kernel; /* never GFIT_KERNEL_DEFAULT */
    double bandwidth;   /* 0 if chosen from the data */
    size_t per_class;
    gfit_pick pick;
    uint64_t seed;
    size_t self_labelled; /* how many of the examples came without a label */
} gfit_recipe;

/* What was borrowed from another model. Both counts are 0 if nothing was. */
typedef struct {
    double *transforms; /* 2x2 matrices */
    size_t transform_count;
    uint8_t *glyphs;
    size_t glyph_count;
} gfit_loan;

/* It owns all that it points to, and gfit_model_free accepts one that is half made. */
struct gfit_model {
    gfit_recipe recipe;
    gfit_loan loan;
    gfit_gallery gallery;
    char **labels;
    uint8_t *templates;       /* each class's mean latent image */
    gfit_affine *transforms;  /* from each example to its class's template */
    gfit_density **densities; /* of each class's transforms; null where they are too few */
    /* For such a class, and for transforms to an example, of which there is only ever one. */
    gfit_density *shared_density;
    char *manifest;
};

/* The 2x2 matrices that the model borrowed, four doubles each; none if it borrowed nothing. */
const double *gfit_borrowed_transforms(const gfit_model *model, size_t *count);

#endif
