/* How well each kernel predicts unseen transforms, as in section
 * 6.4 of Miller and Chefd'hotel (2003). Every density is with respect to dT. */
#include "experiments/paper/transforms.h"

#include <stdlib.h>

/* The paper reports the hold-out set that it chose the bandwidth on. Its footnote 4 asks for a
 * separate test set. */
enum { HOLD_OUT, TEST, SETS };
static const char *const protocol_names[SETS] = {[HOLD_OUT] = "paper", [TEST] = "separate"};
enum { SET_SIZE = 50, QUERIES = SETS * SET_SIZE };

typedef struct {
    gfit_model *model;
    size_t needed; /* transforms a class */
    double *drawn; /* of one class: the hold-out set, the test set, then the samples */
} study;

typedef struct {
    double of[SETS];
} mean_logs;

static gfit_status score_sets(const gfit_density *density, const double *queries,
                              const gfit_context *context, mean_logs *means, gfit_error *error) {
    double logs[QUERIES];
    GFIT_TRY(
        gfit_density_score(density, queries, QUERIES, GFIT_MEASURE_LEBESGUE, context, logs, error));
    *means = (mean_logs){0};
    for (size_t i = 0; i < QUERIES; i++) means->of[i / SET_SIZE] += logs[i] / SET_SIZE;
    return GFIT_OK;
}

/* Both sets' mean log densities, at the bandwidth that suits the hold-out set best. */
static gfit_status search(const double *drawn, size_t samples, const gfit_compared_kernel *kernel,
                          const gfit_context *context, mean_logs *best, gfit_error *error) {
    const gfit_transform_list training = {&drawn[QUERIES * GFIT_TRANSFORM_WIDTH], samples};
    for (size_t step = 0; step < kernel->bandwidths; step++) {
        gfit_density *density;
        GFIT_TRY(gfit_fit_transforms(training, kernel, gfit_searched_bandwidth(kernel, step),
                                     context, &density, error));
        mean_logs means;
        const gfit_status status = score_sets(density, drawn, context, &means, error);
        gfit_density_free(density);
        if (status != GFIT_OK) return status;
        if (step == 0 || means.of[HOLD_OUT] > best->of[HOLD_OUT]) *best = means;
    }
    return GFIT_OK;
}

static gfit_status record(gfit_report *report, size_t samples,
                          const mean_logs means[GFIT_COMPARED_KERNELS], gfit_error *error) {
    for (size_t set = 0; set < SETS; set++)
        for (size_t k = 0; k < GFIT_COMPARED_KERNELS; k++) {
            const gfit_condition condition = {.panel = protocol_names[set],
                                              .colour = gfit_compared_kernels[k].name,
                                              .count = samples};
            const double mean = means[k].of[set],
                         lead = mean - means[GFIT_COMPARED_GAUSSIAN].of[set];
            GFIT_TRY(gfit_report_add(report, condition, (double[]){mean, lead}, error));
        }
    return GFIT_OK;
}

static gfit_status measure_size(gfit_report *report, const study *s, size_t samples,
                                const gfit_draw *draw, gfit_error *error) {
    const size_t classes = gfit_model_classes(s->model);
    mean_logs means[GFIT_COMPARED_KERNELS] = {0};
    for (size_t c = 0; c < classes; c++) {
        GFIT_TRY(gfit_draw_transforms(s->model, c, s->needed, draw, s->drawn, error));
        for (size_t k = 0; k < GFIT_COMPARED_KERNELS; k++) {
            mean_logs best = {0};
            GFIT_TRY(
                search(s->drawn, samples, &gfit_compared_kernels[k], &draw->context, &best, error));
            for (size_t set = 0; set < SETS; set++)
                means[k].of[set] += best.of[set] / (double)classes;
        }
    }
    return record(report, samples, means, error);
}

static gfit_status measure_draw(gfit_experiment *experiment, const gfit_draw *draw, void *shared,
                                gfit_error *error) {
    const gfit_sizes *sizes = &experiment->per_class;
    for (size_t i = 0; i < sizes->count; i++)
        GFIT_TRY(measure_size(&experiment->report, shared, sizes->at[i], draw, error));
    return GFIT_OK;
}

static gfit_status measure(gfit_experiment *experiment, gfit_error *error) {
    const gfit_sizes *sizes = &experiment->per_class;
    study s = {.needed = QUERIES + sizes->at[sizes->count - 1]};
    GFIT_TRY(gfit_congeal_classes(experiment, s.needed, &s.model, error));
    s.drawn = calloc(s.needed, sizeof(double[GFIT_TRANSFORM_WIDTH]));
    const gfit_status status = s.drawn ? gfit_experiment_repeat(experiment, measure_draw, &s, error)
                                       : gfit_fail_memory(error);
    free(s.drawn);
    gfit_model_free(s.model);
    return status;
}

const gfit_experiment_design gfit_likelihood_experiment = {
    .layout = {.name = "likelihood",
               .title = "The likelihood of unseen transforms",
               .keys = {"protocol", "kernel", NULL, "per_class"},
               .figures = {{"log_likelihood", false}, {"over_gaussian", false}},
               .x_label = "transforms that the density is made from",
               .y_label = "Mean natural log of the density on dT",
               .x_is_count = true},
    .measure = measure,
};
