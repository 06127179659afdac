/* What every experiment does: measure over seeded draws, and add the figures to a report. */
#ifndef GFIT_EXPERIMENTS_EXPERIMENT_H
#define GFIT_EXPERIMENTS_EXPERIMENT_H

#include "experiments/image_set.h"
#include "experiments/report.h"

#include <glyphfit/classify.h>

enum { GFIT_MAX_SIZES = 16 };

/* Positive and rising. */
typedef struct {
    size_t count, at[GFIT_MAX_SIZES];
} gfit_sizes;

/* The caller owns every member, and leaves at zero those that an experiment does not take. */
typedef struct {
    const gfit_context *context; /* complete */
    const gfit_glyphs *train, *unlabelled;
    const gfit_glyphs *test;                          /* each with a label, and at least one */
    const gfit_image_set *train_images, *test_images; /* those two before framing */
    const gfit_model *lender;
    const char *train_name, *test_name; /* the paths that they were read from */
    size_t draws;
    size_t test_count; /* test glyphs a draw; 0 for all */
    gfit_sizes per_class;
    gfit_pick pick;
    double unknown_rate;
    gfit_report report; /* starts with the design's layout, and takes the results */
} gfit_experiment;

typedef struct {
    gfit_report_layout layout;
    gfit_status (*measure)(gfit_experiment *experiment, gfit_error *error);
    bool takes_images; /* whether it needs `train_images` and `test_images` */
} gfit_experiment_design;

extern const gfit_experiment_design gfit_few_shot_experiment, gfit_corruption_experiment,
    gfit_open_set_experiment;
/* Reads its own pictures, from the folder `train_name`. */
extern const gfit_experiment_design gfit_omniglot_experiment;
/* Those of Miller and Chefd'hotel (2003). */
extern const gfit_experiment_design gfit_transform_only_experiment, gfit_one_example_experiment,
    gfit_likelihood_experiment;

/* Draw d has the context's seed + d, and so learns what gfit_train does with that seed. */
typedef struct {
    gfit_context context;    /* that seed; no progress, and notes in the first draw only */
    const gfit_glyphs *test; /* the experiment's, or `test_count` of them */
} gfit_draw;

typedef gfit_status gfit_draw_body(gfit_experiment *experiment, const gfit_draw *draw, void *shared,
                                   gfit_error *error);
gfit_status gfit_experiment_repeat(gfit_experiment *experiment, gfit_draw_body *body, void *shared,
                                   gfit_error *error);

/* The test images of the draw whose context this is, in random order. */
gfit_status gfit_sample_test_images(const gfit_experiment *experiment, const gfit_context *context,
                                    gfit_image_set *sample, gfit_error *error);

/* The numbers below `count`, with a random `chosen` of them first; null if memory runs out. */
size_t *gfit_choose_positions(gfit_rng *rng, size_t count, size_t chosen);

/* Free *out, which holds `options.top` matches a glyph; it is null after a failure. */
gfit_status gfit_classify_all(const gfit_model *model, const gfit_glyphs *glyphs,
                              gfit_classify_options options, const gfit_context *context,
                              gfit_match **out, gfit_error *error);

typedef struct {
    double accuracy, calibration_error;
} gfit_outcome;

/* Evaluates a model, given or trained for the purpose, on the draw's test glyphs. */
gfit_status gfit_test_model(const gfit_model *model, const gfit_draw *draw, gfit_outcome *outcome,
                            gfit_error *error);
gfit_status gfit_train_and_test(const gfit_glyphs *train, const gfit_train_options *options,
                                const gfit_draw *draw, gfit_outcome *outcome, gfit_error *error);

#endif
