/* Fits the weights that turn scores into familiarities and probabilities. The scores themselves do
 * not depend on them, so each task is run once. */
#include "classify/score/calibration.h"
#include "classify/score/probability.h"
#include "experiments/weights/likelihood.h"
#include "experiments/weights/parts.h"
#include "experiments/weights/tasks.h"

#include <math.h>
#include <stdlib.h>

enum { TASKS_PER_POOL = 96, TESTS = GFIT_TASK_TESTS };

static const gfit_task_shape shapes[] = {
    {3, .shots = 1},
    {10, .shots = 1},
    {10, .shots = 1},
    {20, .shots = 1},
    {GFIT_MAX_WAYS, .shots = 1},
    {GFIT_MAX_WAYS, .shots = 1},
    {20, .shots = 2},
    {GFIT_MAX_WAYS, .shots = 5},
    {20, .shots = 20},
    {20, .shots = 300},
    {26, .shots = 1, .two_forms = true},
    {10, .shots = 10, .two_forms = true},
    {0},
};

typedef struct {
    gfit_weights weights;
    gfit_task_set set;
    gfit_match (*rows)[TESTS * GFIT_MAX_WAYS]; /* for each task */
} fitting;

/* -log of the logistic density of each test's best score. */
static gfit_status measure_scores(void *shared, double *losses, gfit_error *error) {
    (void)error;
    const fitting *f = shared;
    for (size_t t = 0; t < f->set.count; t++) {
        gfit_index *index = &f->set.tasks[t].model->index;
        index->weights = f->weights;
        for (size_t i = 0; i < TESTS; i++) {
            const gfit_match *best = &f->rows[t][i * index->class_count];
            const double typical = gfit_prior_score(
                index, best->class_index, gfit_index_class_size(index, best->class_index));
            const double z = fabs(best->score - typical) / f->weights.typical_spread;
            *losses++ = z + 2 * log1p(exp(-z)) + log(f->weights.typical_spread);
        }
    }
    return GFIT_OK;
}

/* -log of the probability that was given to the answer's being right, or wrong, as it is. */
static gfit_status measure_answers(void *shared, double *losses, gfit_error *error) {
    (void)error;
    const fitting *f = shared;
    for (size_t t = 0; t < f->set.count; t++) {
        gfit_model *model = f->set.tasks[t].model;
        const size_t ways = model->index.class_count;
        model->index.weights = f->weights;
        for (size_t i = 0; i < TESTS; i++) {
            gfit_match *row = &f->rows[t][i * ways];
            gfit_set_probabilities(model, row);
            *losses++ =
                -log(row->class_index == i % ways ? row->probability : 1 - row->probability);
        }
    }
    return GFIT_OK;
}

static gfit_status fit(fitting *f, const gfit_context *context, gfit_error *error) {
    GFIT_TRY(gfit_task_set_draw(&f->set, shapes, TASKS_PER_POOL, 0, context, error));
    f->rows = malloc(f->set.count * sizeof *f->rows);
    if (!f->rows) return gfit_fail_memory(error);
    for (size_t t = 0; t < f->set.count; t++)
        GFIT_TRY(gfit_task_run(&f->set.tasks[t], context, f->rows[t], error));

    static const char *const of_scores[] = {"typical_score", "typical_gain", "typical_spread",
                                            NULL};
    gfit_likelihood likelihood = {&f->weights,
                                  gfit_weight_fields,
                                  GFIT_WEIGHT_COUNT,
                                  of_scores,
                                  f->set.count * TESTS,
                                  measure_scores,
                                  f};
    GFIT_TRY(gfit_maximise_likelihood(&likelihood, error));
    for (size_t t = 0; t < f->set.count; t++) {
        f->set.tasks[t].model->index.weights = f->weights;
        GFIT_TRY(gfit_calibrate(f->set.tasks[t].model, context, error));
    }
    static const char *const of_answers[] = {"temperature",  "by_confusion",  "by_classes",
                                             "by_examples",  "by_surplus",    "by_contrast",
                                             "outlier_odds", "outlier_slope", NULL};
    likelihood.fitted = of_answers;
    likelihood.measure = measure_answers;
    return gfit_maximise_likelihood(&likelihood, error);
}

gfit_status gfit_fit_probabilities(char *const *paths, size_t count, const gfit_context *context,
                                   gfit_error *error) {
    fitting f = {.weights = gfit_default_weights};
    gfit_status status = gfit_task_set_read(&f.set, paths, count, context, error);
    if (status == GFIT_OK) status = fit(&f, context, error);
    gfit_task_set_free(&f.set);
    free(f.rows);
    return status;
}
