/* glyphfit experiment one-example: what a borrowed transform density adds to one example a class,
 * as in section 6.3 of Miller and Chefd'hotel (2003). In a draw, every kernel rescores the same
 * alignments with the same weight, so that their differences are paired. */
#include "classify/score.h"
#include "cli/experiment/no_log_kernel.h"

#include <string.h>

enum { INVARIANT, GAUSSIAN, NO_LOG, NO_TERM, TERMS };
static const char *const term_names[TERMS] = {"invariant", "gaussian", "no-log", "none"};
static const char *const latent_names[] = {
    [GFIT_LATENT_EXAMPLES] = "examples", [GFIT_LATENT_CONGEALED] = "congealed"};

/* The densities of the borrowed transforms, which are the same in every draw. */
typedef struct {
    gfit_model *holder; /* a model that has borrowed them */
    cli_transforms borrowed;
    gfit_density *invariant, *gaussian;
    double no_log_bandwidth;
} densities;

static gfit_status train(const cli_experiment *experiment, gfit_latent latent,
                         const gfit_context *context, gfit_model **out, gfit_error *error) {
    const gfit_train_options options = {
        .size = sizeof options,
        .per_class = 1,
        .pick = experiment->settings->pick,
        .latent = latent,
        .borrow = experiment->lender,
    };
    return gfit_train(experiment->train, &options, context, out, error);
}

/* As in the classifier, the invariant kernel is on the Haar measure and the Gaussian on dT. */
static gfit_status score_transforms(const densities *d, int term, cli_alignments *test,
                                    const gfit_context *context, gfit_error *error) {
    const cli_transforms queries = {test->transforms, test->classes * test->glyphs};
    switch (term) {
    case INVARIANT:
        return gfit_density_score(d->invariant, queries.at, queries.count, GFIT_MEASURE_HAAR,
                                  context, test->scores, error);
    case GAUSSIAN:
        return gfit_density_score(d->gaussian, queries.at, queries.count, GFIT_MEASURE_LEBESGUE,
                                  context, test->scores, error);
    case NO_LOG:
        return cli_no_log_score(d->borrowed, d->no_log_bandwidth, queries, context, test->scores,
                                error);
    default:
        memset(test->scores, 0, queries.count * sizeof *test->scores);
        return GFIT_OK;
    }
}

static gfit_status rescore(const densities *d, double weight, cli_alignments *test,
                           const gfit_context *context, double accuracy[TERMS], gfit_error *error) {
    for (int term = 0; term < TERMS; term++) {
        GFIT_TRY(score_transforms(d, term, test, context, error));
        for (size_t pair = 0; pair < test->classes * test->glyphs; pair++)
            test->scores[pair] = test->log_latents[pair] + weight * test->scores[pair];
        accuracy[term] = cli_alignments_accuracy(test);
    }
    return GFIT_OK;
}

static gfit_status measure_latent(const cli_experiment *experiment, const densities *d,
                                  gfit_latent latent, const cli_draw *draw, double accuracy[TERMS],
                                  gfit_error *error) {
    gfit_model *model;
    GFIT_TRY(train(experiment, latent, &draw->context, &model, error));
    cli_alignments test;
    gfit_status status =
        cli_align_to_classes(model, draw->test, GFIT_SCORE_FACTORED, &draw->context, &test, error);
    if (status == GFIT_OK)
        status = rescore(d, gfit_transform_weight(model), &test, &draw->context, accuracy, error);
    cli_alignments_free(&test);
    gfit_model_free(model);
    return status;
}

static gfit_status measure_draw(cli_experiment *experiment, const cli_draw *draw, void *shared,
                                gfit_error *error) {
    for (size_t latent = 0; latent < sizeof latent_names / sizeof *latent_names; latent++) {
        double accuracy[TERMS];
        GFIT_TRY(measure_latent(experiment, shared, (gfit_latent)latent, draw, accuracy, error));
        for (int term = 0; term < TERMS; term++) {
            const cli_condition condition = {.panel = latent_names[latent], .x = term_names[term]};
            const double figures[] = {accuracy[term], accuracy[term] - accuracy[NO_TERM],
                                      accuracy[term] - accuracy[INVARIANT]};
            GFIT_TRY(cli_report_add(&experiment->report, condition, figures, error));
        }
    }
    return GFIT_OK;
}

static gfit_status conduct(cli_experiment *experiment, densities *d, gfit_error *error) {
    const gfit_context *context = experiment->call->context;
    GFIT_TRY(train(experiment, GFIT_LATENT_EXAMPLES, context, &d->holder, error));
    d->borrowed.at = gfit_borrowed_transforms(d->holder, &d->borrowed.count);
    if (d->borrowed.count == 0)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "the model given to --borrow has too few examples to lend transforms");
    GFIT_TRY(cli_fit_transforms(d->borrowed, &cli_kernels[CLI_INVARIANT], 0, context, &d->invariant,
                                error));
    GFIT_TRY(cli_fit_transforms(d->borrowed, &cli_kernels[CLI_GAUSSIAN], 0, context, &d->gaussian,
                                error));
    d->no_log_bandwidth = cli_no_log_bandwidth(d->borrowed);
    return cli_experiment_repeat(experiment, measure_draw, d, error);
}

static gfit_status measure(cli_experiment *experiment, gfit_error *error) {
    densities d = {0};
    const gfit_status status = conduct(experiment, &d, error);
    gfit_density_free(d.invariant);
    gfit_density_free(d.gaussian);
    gfit_model_free(d.holder);
    return status;
}

static const cli_experiment_design design = {
    .layout = {.name = "one-example",
               .title = "One example a class, with borrowed transforms",
               .keys = {[CLI_KEY_PANEL] = "latent", [CLI_KEY_X] = "kernel"},
               .figures = {{"accuracy", true}, {"over_none", true}, {"over_invariant", true}},
               .charted = 1,
               .x_label = "kernel",
               .y_label = "Points of accuracy gained over no transform term, in the same draw"},
    .data_operands = 2,
    .measure = measure,
};

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &design, error);
}

static const cli_option options[] = {
    CLI_FOLDER_OPTION,     CLI_BORROW_OPTION(true), CLI_DRAWS_OPTION("20"),       CLI_PICK_OPTION,
    CLI_TEST_COUNT_OPTION, CLI_TEST_LABELS_OPTION,  CLI_EXPERIMENT_INPUT_OPTIONS, {0},
};

const cli_command cli_experiment_one_example = {
    .name = "experiment one-example",
    .operands = "TRAIN TEST",
    .summary = "compare the kernels at learning from one example",
    .description =
        "Learns from one example a class of TRAIN and the transforms of the --borrow model, and "
        "classifies TEST under both latent models: with the invariant kernel, the Gaussian, the "
        "earlier kernel that has no logarithm, and no transform term. Each kernel's bandwidth is "
        "chosen by leave-one-out on the borrowed transforms, and differences are paired. Prints a "
        "table, and writes one-example.csv and one-example.png.",
    .example = "glyphfit experiment one-example train.npz test.npz --borrow letters.npz -o results",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
