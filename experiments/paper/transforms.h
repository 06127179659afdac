/* What the experiments on transform densities share. Transforms are four doubles, in row order. */
#ifndef GFIT_EXPERIMENTS_PAPER_TRANSFORMS_H
#define GFIT_EXPERIMENTS_PAPER_TRANSFORMS_H

#include "experiments/experiment.h"

enum { GFIT_TRANSFORM_WIDTH = 4, GFIT_BANDWIDTHS = 33 };
enum {
    GFIT_COMPARED_INVARIANT,
    GFIT_COMPARED_GAUSSIAN,
    GFIT_COMPARED_ONLINE,
    GFIT_COMPARED_KERNELS
};

typedef struct {
    const char *name;
    gfit_kernel kernel;
    size_t bandwidths; /* how many a search tries: one if the estimator always sets its own */
} gfit_compared_kernel;

extern const gfit_compared_kernel gfit_compared_kernels[GFIT_COMPARED_KERNELS];

/* The bandwidths that a search tries: eight a decade from 1e-4 to 1. */
double gfit_grid_bandwidth(size_t step);
/* The same, or 0 for an estimator that always sets its own. */
double gfit_searched_bandwidth(const gfit_compared_kernel *kernel, size_t step);

typedef struct {
    const double *at;
    size_t count;
} gfit_transform_list;

/* A `bandwidth` of 0 chooses it from the samples. */
gfit_status gfit_fit_transforms(gfit_transform_list samples, const gfit_compared_kernel *kernel,
                                double bandwidth, const gfit_context *context, gfit_density **out,
                                gfit_error *error);

/* Congeals each class of the training glyphs, and refuses one with fewer than `needed` examples. */
gfit_status gfit_congeal_classes(const gfit_experiment *experiment, size_t needed, gfit_model **out,
                                 gfit_error *error);

/* Writes the transforms of `count` examples of a class, drawn at random and in random order. */
gfit_status gfit_draw_transforms(const gfit_model *model, size_t class_index, size_t count,
                                 const gfit_draw *draw, double *transforms, gfit_error *error);

/* Test glyphs aligned to every class of a model. The pair of class c and glyph i is entry
 * c * glyphs + i of each array but `truth`. */
typedef struct {
    size_t glyphs, classes;
    size_t *truth; /* each glyph's class; GFIT_NONE if it is blank or the model lacks its label */
    double *transforms;
    double *log_latents;
    double *scores; /* for the caller to fill */
} gfit_alignments;

/* Free *out even after a failure. */
gfit_status gfit_align_to_classes(const gfit_model *model, const gfit_glyphs *glyphs,
                                  gfit_score score, const gfit_context *context,
                                  gfit_alignments *out, gfit_error *error);
void gfit_alignments_free(gfit_alignments *alignments);

/* The share of the glyphs whose own class has the highest score. A tie goes to the first class. */
double gfit_alignments_accuracy(const gfit_alignments *alignments);

#endif
