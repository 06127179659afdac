/* What every experiment does: load its inputs, measure over seeded draws, and report. */
#ifndef GFIT_CLI_EXPERIMENT_EXPERIMENT_H
#define GFIT_CLI_EXPERIMENT_EXPERIMENT_H

#include "base/random.h"
#include "cli/command.h"
#include "cli/experiment/report.h"
#include "cli/experiment/settings.h"
#include "cli/output.h"

/* The inputs that the command does not take are null. */
typedef struct {
    const cli_call *call;
    const cli_experiment_settings *settings;
    gfit_glyphs *train, *unlabelled;
    gfit_glyphs *test; /* each with a label, and at least one */
    gfit_model *lender;
    cli_report report;
    cli_path csv, chart;
    const char *outputs[3]; /* those two, and a null pointer */
} cli_experiment;

typedef struct {
    cli_report_layout layout;
    size_t data_operands; /* 0, 1 for TRAIN, or 2 for TRAIN and TEST */
    gfit_status (*measure)(cli_experiment *experiment, gfit_error *error);
} cli_experiment_design;

gfit_status cli_experiment_run(const cli_call *call, const cli_experiment_design *design,
                               gfit_error *error);

/* Draw d has the seed `--seed` + d, and so learns what `glyphfit train` does with that seed. */
typedef struct {
    gfit_context context;    /* that seed; no progress, and notes in the first draw only */
    const gfit_glyphs *test; /* the experiment's, or --test-count of them */
} cli_draw;

typedef gfit_status cli_draw_body(cli_experiment *experiment, const cli_draw *draw, void *shared,
                                  gfit_error *error);
gfit_status cli_experiment_repeat(cli_experiment *experiment, cli_draw_body *body, void *shared,
                                  gfit_error *error);

/* The numbers below `count`, with a random `chosen` of them first; null if memory runs out. */
size_t *cli_choose_positions(gfit_rng *rng, size_t count, size_t chosen);

/* Free *out, which holds `options.top` matches a glyph; it is null after a failure. */
gfit_status cli_classify_all(const gfit_model *model, const gfit_glyphs *glyphs,
                             gfit_classify_options options, const gfit_context *context,
                             gfit_match **out, gfit_error *error);

typedef struct {
    double accuracy, calibration_error;
} cli_outcome;

/* What `glyphfit train` and then `glyphfit eval` would report. */
gfit_status cli_train_and_test(const gfit_glyphs *train, const gfit_train_options *options,
                               const cli_draw *draw, cli_outcome *outcome, gfit_error *error);

#endif
