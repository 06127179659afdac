/* glyphfit experiment likelihood: how well each kernel predicts unseen transforms, as in section
 * 6.4 of Miller and Chefd'hotel (2003). Every density is with respect to dT. */
#include "cli/experiment/transforms.h"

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
static gfit_status search(const double *drawn, size_t samples, const cli_kernel *kernel,
                          const gfit_context *context, mean_logs *best, gfit_error *error) {
    const cli_transforms training = {&drawn[QUERIES * CLI_TRANSFORM_WIDTH], samples};
    for (size_t step = 0; step < kernel->bandwidths; step++) {
        gfit_density *density;
        GFIT_TRY(cli_fit_transforms(training, kernel, cli_searched_bandwidth(kernel, step), context,
                                    &density, error));
        mean_logs means;
        const gfit_status status = score_sets(density, drawn, context, &means, error);
        gfit_density_free(density);
        if (status != GFIT_OK) return status;
        if (step == 0 || means.of[HOLD_OUT] > best->of[HOLD_OUT]) *best = means;
    }
    return GFIT_OK;
}

static gfit_status record(cli_report *report, size_t samples, const mean_logs means[CLI_KERNELS],
                          gfit_error *error) {
    for (size_t set = 0; set < SETS; set++)
        for (size_t k = 0; k < CLI_KERNELS; k++) {
            const cli_condition condition = {
                .panel = protocol_names[set], .colour = cli_kernels[k].name, .count = samples};
            const double mean = means[k].of[set], lead = mean - means[CLI_GAUSSIAN].of[set];
            GFIT_TRY(cli_report_add(report, condition, (double[]){mean, lead}, error));
        }
    return GFIT_OK;
}

static gfit_status measure_size(cli_report *report, const study *s, size_t samples,
                                const cli_draw *draw, gfit_error *error) {
    const size_t classes = gfit_model_classes(s->model);
    mean_logs means[CLI_KERNELS] = {0};
    for (size_t c = 0; c < classes; c++) {
        GFIT_TRY(cli_draw_transforms(s->model, c, s->needed, draw, s->drawn, error));
        for (size_t k = 0; k < CLI_KERNELS; k++) {
            mean_logs best = {0};
            GFIT_TRY(search(s->drawn, samples, &cli_kernels[k], &draw->context, &best, error));
            for (size_t set = 0; set < SETS; set++)
                means[k].of[set] += best.of[set] / (double)classes;
        }
    }
    return record(report, samples, means, error);
}

static gfit_status measure_draw(cli_experiment *experiment, const cli_draw *draw, void *shared,
                                gfit_error *error) {
    const cli_sizes *sizes = &experiment->settings->per_class;
    for (size_t i = 0; i < sizes->count; i++)
        GFIT_TRY(measure_size(&experiment->report, shared, sizes->at[i], draw, error));
    return GFIT_OK;
}

static gfit_status measure(cli_experiment *experiment, gfit_error *error) {
    const cli_sizes *sizes = &experiment->settings->per_class;
    study s = {.needed = QUERIES + sizes->at[sizes->count - 1]};
    GFIT_TRY(cli_congeal_classes(experiment, s.needed, &s.model, error));
    s.drawn = calloc(s.needed, sizeof(double[CLI_TRANSFORM_WIDTH]));
    const gfit_status status = s.drawn ? cli_experiment_repeat(experiment, measure_draw, &s, error)
                                       : gfit_fail_memory(error);
    free(s.drawn);
    gfit_model_free(s.model);
    return status;
}

static const cli_experiment_design design = {
    .layout = {.name = "likelihood",
               .title = "The likelihood of unseen transforms",
               .keys = {"protocol", "kernel", NULL, "per_class"},
               .figures = {{"log_likelihood", false}, {"over_gaussian", false}},
               .x_label = "transforms that the density is made from",
               .y_label = "Mean natural log of the density on dT",
               .x_is_count = true},
    .data_operands = 1,
    .measure = measure,
};

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &design, error);
}

static const cli_option options[] = {
    CLI_FOLDER_OPTION,
    CLI_SIZES_OPTION("10,50", "transforms"),
    CLI_DRAWS_OPTION("20"),
    CLI_EXPERIMENT_INPUT_OPTIONS,
    {0},
};

const cli_command cli_experiment_likelihood = {
    .name = "experiment likelihood",
    .operands = "DATA",
    .summary = "compare the kernels by the likelihood of unseen transforms",
    .description =
        "Congeals DATA, fits each kernel to a few of a class's transforms, and takes the bandwidth "
        "that gives 50 more the highest likelihood; the online estimator sets its own. The paper's "
        "protocol reports that likelihood, and the separate one that of yet another 50. Figures "
        "are means over the classes, and differences are paired. Prints a table, and writes "
        "likelihood.csv and likelihood.png.",
    .example = "glyphfit experiment likelihood train.npz -o results",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
