/* Accuracy against the number of examples a class. */
#include "experiments/experiment.h"

static gfit_status measure_draw(gfit_experiment *experiment, const gfit_draw *draw, void *shared,
                                gfit_error *error) {
    (void)shared;
    const gfit_sizes *sizes = &experiment->per_class;
    for (size_t i = 0; i < sizes->count; i++) {
        const gfit_train_options options = {
            .size = sizeof options,
            .per_class = sizes->at[i],
            .pick = experiment->pick,
            .borrow = experiment->lender,
            .unlabelled = experiment->unlabelled,
        };
        gfit_outcome outcome;
        GFIT_TRY(gfit_train_and_test(experiment->train, &options, draw, &outcome, error));
        GFIT_TRY(gfit_report_add(&experiment->report, (gfit_condition){.count = sizes->at[i]},
                                 (double[]){outcome.accuracy, outcome.calibration_error}, error));
    }
    return GFIT_OK;
}

static gfit_status measure(gfit_experiment *experiment, gfit_error *error) {
    return gfit_experiment_repeat(experiment, measure_draw, NULL, error);
}

const gfit_experiment_design gfit_few_shot_experiment = {
    .layout = {.name = "few-shot",
               .title = "Learning from few examples",
               .keys = {[GFIT_KEY_X] = "per_class"},
               .figures = {{"accuracy", true}, {"calibration_error", true}},
               .x_label = "examples a class",
               .y_label = "Accuracy, in percent",
               .x_is_count = true},
    .measure = measure,
};
