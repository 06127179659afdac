/* What a borrowed transform density adds to one example a class,
 * as in section 6.3 of Miller and Chefd'hotel (2003). In a draw, every kernel rescores the same
 * alignments with the same weight, so that their differences are paired. */
#include "classify/score/score.h"
#include "experiments/paper/no_log_kernel.h"

#include <string.h>

enum { INVARIANT, GAUSSIAN, NO_LOG, NO_TERM, TERMS };
static const char *const term_names[TERMS] = {"invariant", "gaussian", "no-log", "none"};
static const char *const latent_names[] = {
    [GFIT_LATENT_EXAMPLES] = "examples", [GFIT_LATENT_CONGEALED] = "congealed"};

/* The densities of the borrowed transforms, which are the same in every draw. */
typedef struct {
    gfit_model *holder; /* a model that has borrowed them */
    gfit_transform_list borrowed;
    gfit_density *invariant, *gaussian;
    double no_log_bandwidth;
} densities;

static gfit_status train(const gfit_experiment *experiment, gfit_latent latent,
                         const gfit_context *context, gfit_model **out, gfit_error *error) {
    const gfit_train_options options = {
        .size = sizeof options,
        .per_class = 1,
        .pick = experiment->pick,
        .latent = latent,
        .borrow = experiment->lender,
    };
    return gfit_train(experiment->train, &options, context, out, error);
}

/* As in the classifier, the invariant kernel is on the Haar measure and the Gaussian on dT. */
static gfit_status score_transforms(const densities *d, int term, gfit_alignments *test,
                                    const gfit_context *context, gfit_error *error) {
    const gfit_transform_list queries = {test->transforms, test->classes * test->glyphs};
    switch (term) {
    case INVARIANT:
        return gfit_density_score(d->invariant, queries.at, queries.count, GFIT_MEASURE_HAAR,
                                  context, test->scores, error);
    case GAUSSIAN:
        return gfit_density_score(d->gaussian, queries.at, queries.count, GFIT_MEASURE_LEBESGUE,
                                  context, test->scores, error);
    case NO_LOG:
        return gfit_no_log_score(d->borrowed, d->no_log_bandwidth, queries, context, test->scores,
                                 error);
    default:
        memset(test->scores, 0, queries.count * sizeof *test->scores);
        return GFIT_OK;
    }
}

static gfit_status rescore(const densities *d, double weight, gfit_alignments *test,
                           const gfit_context *context, double accuracy[TERMS], gfit_error *error) {
    for (int term = 0; term < TERMS; term++) {
        GFIT_TRY(score_transforms(d, term, test, context, error));
        for (size_t pair = 0; pair < test->classes * test->glyphs; pair++)
            test->scores[pair] = test->log_latents[pair] + weight * test->scores[pair];
        accuracy[term] = gfit_alignments_accuracy(test);
    }
    return GFIT_OK;
}

static gfit_status measure_latent(const gfit_experiment *experiment, const densities *d,
                                  gfit_latent latent, const gfit_draw *draw, double accuracy[TERMS],
                                  gfit_error *error) {
    gfit_model *model;
    GFIT_TRY(train(experiment, latent, &draw->context, &model, error));
    gfit_alignments test;
    gfit_status status =
        gfit_align_to_classes(model, draw->test, GFIT_SCORE_FACTORED, &draw->context, &test, error);
    if (status == GFIT_OK)
        status = rescore(d, gfit_transform_weight(model), &test, &draw->context, accuracy, error);
    gfit_alignments_free(&test);
    gfit_model_free(model);
    return status;
}

static gfit_status measure_draw(gfit_experiment *experiment, const gfit_draw *draw, void *shared,
                                gfit_error *error) {
    for (size_t latent = 0; latent < sizeof latent_names / sizeof *latent_names; latent++) {
        double accuracy[TERMS];
        GFIT_TRY(measure_latent(experiment, shared, (gfit_latent)latent, draw, accuracy, error));
        for (int term = 0; term < TERMS; term++) {
            const gfit_condition condition = {.panel = latent_names[latent], .x = term_names[term]};
            const double figures[] = {accuracy[term], accuracy[term] - accuracy[NO_TERM],
                                      accuracy[term] - accuracy[INVARIANT]};
            GFIT_TRY(gfit_report_add(&experiment->report, condition, figures, error));
        }
    }
    return GFIT_OK;
}

static gfit_status conduct(gfit_experiment *experiment, densities *d, gfit_error *error) {
    const gfit_context *context = experiment->context;
    GFIT_TRY(train(experiment, GFIT_LATENT_EXAMPLES, context, &d->holder, error));
    d->borrowed.at = gfit_borrowed_transforms(d->holder, &d->borrowed.count);
    if (d->borrowed.count == 0)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "the model to borrow from has too few examples to lend transforms");
    GFIT_TRY(gfit_fit_transforms(d->borrowed, &gfit_compared_kernels[GFIT_COMPARED_INVARIANT], 0,
                                 context, &d->invariant, error));
    GFIT_TRY(gfit_fit_transforms(d->borrowed, &gfit_compared_kernels[GFIT_COMPARED_GAUSSIAN], 0,
                                 context, &d->gaussian, error));
    d->no_log_bandwidth = gfit_no_log_bandwidth(d->borrowed);
    return gfit_experiment_repeat(experiment, measure_draw, d, error);
}

static gfit_status measure(gfit_experiment *experiment, gfit_error *error) {
    densities d = {0};
    const gfit_status status = conduct(experiment, &d, error);
    gfit_density_free(d.invariant);
    gfit_density_free(d.gaussian);
    gfit_model_free(d.holder);
    return status;
}

const gfit_experiment_design gfit_one_example_experiment = {
    .layout = {.name = "one-example",
               .title = "One example a class, with borrowed transforms",
               .keys = {[GFIT_KEY_PANEL] = "latent", [GFIT_KEY_X] = "kernel"},
               .figures = {{"accuracy", true}, {"over_none", true}, {"over_invariant", true}},
               .charted = 1,
               .x_label = "kernel",
               .y_label = "Points of accuracy gained over no transform term, in the same draw"},
    .measure = measure,
};
