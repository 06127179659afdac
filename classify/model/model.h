/* What a model holds. */
#ifndef GFIT_CLASSIFY_MODEL_MODEL_H
#define GFIT_CLASSIFY_MODEL_MODEL_H

#include "classify/index/index.h"
#include "classify/model/metrics.h"
#include "classify/model/moments.h"
#include "classify/score/appearance.h"

#include <glyphfit/classify.h>
#include <string.h>

/* How the model was made. Adding examples keeps the first four; the rest are only a record. */
typedef struct {
    gfit_latent latent;
    gfit_kernel kernel; /* never GFIT_KERNEL_DEFAULT */
    double bandwidth;   /* 0 if chosen from the data */
    size_t templates;   /* the most that a class has; 0 if it has examples instead */
    size_t per_class;
    gfit_pick pick;
    gfit_rotation rotation;
    uint64_t seed;
    size_t self_labelled; /* how many of the examples came without a label */
} gfit_recipe;

/* What was borrowed from another model. Both counts are 0 if nothing was. */
typedef struct {
    double *transforms; /* 2x2 matrices */
    size_t transform_count;
    uint8_t *glyphs;
    size_t glyph_count;
    gfit_variation *variation; /* for a congealed latent model; or null */
} gfit_loan;

/* How well the members of the classes match the model. A surplus is a score less the typical one.
 */
typedef struct {
    double confusion; /* the mean chance, by their scores, that probes are of another class */
    float *offsets;   /* of each class's typical score from its prior */
    float *surpluses; /* of the probes, in ascending order */
    size_t count;
} gfit_calibration;

/* It owns all that it points to, and gfit_model_free accepts one that is half made. */
struct gfit_model {
    gfit_recipe recipe;
    gfit_loan loan;
    gfit_index index;
    char **labels;
    uint8_t *templates;       /* each class's mean latent image */
    gfit_affine *transforms;  /* from each example to its class's template */
    gfit_density **densities; /* of each class's transforms; null where they are too few */
    /* For such a class, and for transforms to an example, of which there is only ever one. */
    gfit_density *shared_density;
    /* Of the transforms to each template: to those of the index if it holds templates, or else to
     * each class's. Both are null in a model of format 1. */
    gfit_transform_moments *moments;
    gfit_transform_gaussian *gaussians;
    gfit_appearance *appearances; /* one a class, in a congealed latent model of format 2 */
    gfit_calibration calibration;
    gfit_metrics metrics;
    char *manifest;
};

/* Makes the index and the labels of a model that has its loan and its weights. */
gfit_status gfit_model_index(gfit_model *model, const gfit_member *members, size_t count,
                             gfit_precoded given, const gfit_context *context, gfit_error *error);

/* How many moments a model has, and the Gaussians from them. Impossible ones are bad input. */
size_t gfit_model_moment_count(const gfit_model *model);
gfit_status gfit_model_make_gaussians(gfit_model *model, gfit_error *error);

gfit_status gfit_check_class_count(size_t classes, gfit_error *error);

void gfit_loan_free(gfit_loan *loan);

/* The class with this label, or GFIT_NONE. */
size_t gfit_model_find(const gfit_model *model, const char *label);

/* gfit_model_load, for a path that names no built-in model. */
gfit_status gfit_model_load_file(const char *path, gfit_model **out, gfit_error *error);

/* The 2x2 matrices that the model borrowed, four doubles each; none if it borrowed nothing. */
const double *gfit_borrowed_transforms(const gfit_model *model, size_t *count);

/* Whether a model's name is one of those kept for the built-in ones, and so not a file's. */
static inline bool gfit_is_builtin(const char *path) {
    return strncmp(path, "builtin:", strlen("builtin:")) == 0;
}

#endif
