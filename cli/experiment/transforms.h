/* What the experiments on transform densities share. Transforms are four doubles, in row order. */
#ifndef GFIT_CLI_EXPERIMENT_TRANSFORMS_H
#define GFIT_CLI_EXPERIMENT_TRANSFORMS_H

#include "cli/experiment/experiment.h"

enum { CLI_TRANSFORM_WIDTH = 4, CLI_BANDWIDTHS = 33 };
enum { CLI_INVARIANT, CLI_GAUSSIAN, CLI_ONLINE, CLI_KERNELS };

typedef struct {
    const char *name;
    gfit_kernel kernel;
    size_t bandwidths; /* how many a search tries: one if the estimator always sets its own */
} cli_kernel;

extern const cli_kernel cli_kernels[CLI_KERNELS];

/* The bandwidths that a search tries: eight a decade from 1e-4 to 1. */
double cli_grid_bandwidth(size_t step);
/* The same, or 0 for an estimator that always sets its own. */
double cli_searched_bandwidth(const cli_kernel *kernel, size_t step);

typedef struct {
    const double *at;
    size_t count;
} cli_transforms;

/* A `bandwidth` of 0 chooses it from the samples. */
gfit_status cli_fit_transforms(cli_transforms samples, const cli_kernel *kernel, double bandwidth,
                               const gfit_context *context, gfit_density **out, gfit_error *error);

/* Congeals each class of TRAIN, and refuses one with fewer than `needed` examples. */
gfit_status cli_congeal_classes(const cli_experiment *experiment, size_t needed, gfit_model **out,
                                gfit_error *error);

/* Writes the transforms of `count` examples of a class, drawn at random and in random order. */
gfit_status cli_draw_transforms(const gfit_model *model, size_t class_index, size_t count,
                                const cli_draw *draw, double *transforms, gfit_error *error);

/* Test glyphs aligned to every class of a model. The pair of class c and glyph i is entry
 * c * glyphs + i of each array but `truth`. */
typedef struct {
    size_t glyphs, classes;
    size_t *truth; /* each glyph's class; GFIT_NONE if it is blank or the model lacks its label */
    double *transforms;
    double *log_latents;
    double *scores; /* for the caller to fill */
} cli_alignments;

/* Free *out even after a failure. */
gfit_status cli_align_to_classes(const gfit_model *model, const gfit_glyphs *glyphs,
                                 gfit_score score, const gfit_context *context, cli_alignments *out,
                                 gfit_error *error);
void cli_alignments_free(cli_alignments *alignments);

/* The share of the glyphs whose own class has the highest score. A tie goes to the first class. */
double cli_alignments_accuracy(const cli_alignments *alignments);

/* GFIT_NONE if the model has no such class. */
size_t cli_class_of(const gfit_model *model, const char *label);

#endif
