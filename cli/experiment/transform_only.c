/* glyphfit experiment transform-only: classifying by p(T | class) alone, as in section 6.2 and
 * Figure 3 of Miller and Chefd'hotel (2003). The classes are congealed and the test glyphs aligned
 * once; a draw chooses which of the training transforms each density is made from. */
#include "cli/experiment/transforms.h"
#include "density/gl2.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAPER_TESTS_A_CLASS = 100, MEASURES = 2 };
static const char *const measure_names[MEASURES] = {
    [GFIT_MEASURE_LEBESGUE] = "lebesgue", [GFIT_MEASURE_HAAR] = "haar"};

typedef struct {
    gfit_model *model;
    cli_alignments paper_test, whole_test;
    size_t most;   /* transforms drawn a class; a smaller density takes the first of them */
    double *drawn; /* class after class */
} study;

/* One kernel at one size, in one draw. */
typedef struct {
    const study *study;
    const cli_kernel *kernel;
    size_t per_class;
    const gfit_context *context;
} trial;

static gfit_status score_class(const trial *t, size_t class_index, double bandwidth,
                               cli_alignments *test, gfit_error *error) {
    const double *drawn = &t->study->drawn[class_index * t->study->most * CLI_TRANSFORM_WIDTH];
    gfit_density *density;
    GFIT_TRY(cli_fit_transforms((cli_transforms){drawn, t->per_class}, t->kernel, bandwidth,
                                t->context, &density, error));
    const size_t first = class_index * test->glyphs;
    const gfit_status status =
        gfit_density_score(density, &test->transforms[first * CLI_TRANSFORM_WIDTH], test->glyphs,
                           GFIT_MEASURE_LEBESGUE, t->context, &test->scores[first], error);
    gfit_density_free(density);
    return status;
}

/* The Haar measure is dT / (det T)^2, so a density on it is (det T)^2 times that on dT. */
static void change_to_haar(cli_alignments *test) {
    for (size_t pair = 0; pair < test->classes * test->glyphs; pair++) {
        gfit_mat2 transform;
        memcpy(&transform, &test->transforms[pair * CLI_TRANSFORM_WIDTH], sizeof transform);
        test->scores[pair] += 2 * log(gfit_mat2_det(transform));
    }
}

/* Raises each measure's accuracy in `best` to what this bandwidth reaches. */
static gfit_status try_bandwidth(const trial *t, double bandwidth, cli_alignments *test,
                                 double best[MEASURES], gfit_error *error) {
    for (size_t c = 0; c < test->classes; c++) GFIT_TRY(score_class(t, c, bandwidth, test, error));
    best[GFIT_MEASURE_LEBESGUE] = fmax(best[GFIT_MEASURE_LEBESGUE], cli_alignments_accuracy(test));
    change_to_haar(test);
    best[GFIT_MEASURE_HAAR] = fmax(best[GFIT_MEASURE_HAAR], cli_alignments_accuracy(test));
    return GFIT_OK;
}

static gfit_status record(cli_report *report, const char *protocol, const trial *t,
                          const double accuracy[MEASURES], gfit_error *error) {
    for (int measure = MEASURES - 1; measure >= 0; measure--) {
        const cli_condition condition = {.panel = protocol,
                                         .colour = t->kernel->name,
                                         .dash = measure_names[measure],
                                         .count = t->per_class};
        GFIT_TRY(cli_report_add(report, condition, &accuracy[measure], error));
    }
    return GFIT_OK;
}

static gfit_status measure_trial(cli_report *report, study *s, const trial *t, gfit_error *error) {
    double paper[MEASURES] = {0}, honest[MEASURES] = {0};
    for (size_t step = 0; step < t->kernel->bandwidths; step++)
        GFIT_TRY(try_bandwidth(t, cli_searched_bandwidth(t->kernel, step), &s->paper_test, paper,
                               error));
    GFIT_TRY(try_bandwidth(t, 0, &s->whole_test, honest, error));
    GFIT_TRY(record(report, "paper", t, paper, error));
    return record(report, "honest", t, honest, error);
}

static gfit_status measure_draw(cli_experiment *experiment, const cli_draw *draw, void *shared,
                                gfit_error *error) {
    study *s = shared;
    const cli_sizes *sizes = &experiment->settings->per_class;
    for (size_t c = 0; c < gfit_model_classes(s->model); c++)
        GFIT_TRY(cli_draw_transforms(s->model, c, s->most, draw,
                                     &s->drawn[c * s->most * CLI_TRANSFORM_WIDTH], error));
    for (size_t k = 0; k < CLI_KERNELS; k++)
        for (size_t i = 0; i < sizes->count; i++) {
            const trial t = {s, &cli_kernels[k], sizes->at[i], &draw->context};
            GFIT_TRY(measure_trial(&experiment->report, s, &t, error));
        }
    return GFIT_OK;
}

static gfit_status keep_first_of_each_class(const gfit_model *model, const gfit_glyphs *all,
                                            gfit_glyphs *first, gfit_error *error) {
    for (size_t c = 0; c < gfit_model_classes(model); c++)
        for (size_t i = 0, kept = 0; i < gfit_glyphs_count(all) && kept < PAPER_TESTS_A_CLASS;
             i++) {
            const gfit_glyph *glyph = gfit_glyphs_at(all, i);
            if (strcmp(glyph->label, gfit_model_label(model, c)) != 0) continue;
            GFIT_TRY(gfit_glyphs_append(first, glyph, error));
            kept++;
        }
    return GFIT_OK;
}

static gfit_status conduct(cli_experiment *experiment, study *s, gfit_glyphs *paper_glyphs,
                           gfit_error *error) {
    const gfit_context *context = experiment->call->context;
    GFIT_TRY(cli_congeal_classes(experiment, s->most, &s->model, error));
    s->drawn = calloc(gfit_model_classes(s->model) * s->most, sizeof(double[CLI_TRANSFORM_WIDTH]));
    if (!s->drawn) return gfit_fail_memory(error);
    GFIT_TRY(keep_first_of_each_class(s->model, experiment->test, paper_glyphs, error));
    if (gfit_glyphs_count(paper_glyphs) == 0)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: shares no label with %s",
                         experiment->call->operands[1], experiment->call->operands[0]);
    GFIT_TRY(cli_align_to_classes(s->model, paper_glyphs, GFIT_SCORE_TRANSFORM, context,
                                  &s->paper_test, error));
    GFIT_TRY(cli_align_to_classes(s->model, experiment->test, GFIT_SCORE_TRANSFORM, context,
                                  &s->whole_test, error));
    return cli_experiment_repeat(experiment, measure_draw, s, error);
}

static gfit_status measure(cli_experiment *experiment, gfit_error *error) {
    const cli_sizes *sizes = &experiment->settings->per_class;
    study s = {.most = sizes->at[sizes->count - 1]};
    gfit_glyphs *paper_glyphs = gfit_glyphs_new();
    const gfit_status status =
        paper_glyphs ? conduct(experiment, &s, paper_glyphs, error) : gfit_fail_memory(error);
    gfit_glyphs_free(paper_glyphs);
    cli_alignments_free(&s.paper_test);
    cli_alignments_free(&s.whole_test);
    free(s.drawn);
    gfit_model_free(s.model);
    return status;
}

static const cli_experiment_design design = {
    .layout = {.name = "transform-only",
               .title = "Classifying by the transform alone",
               .keys = {"protocol", "kernel", "measure", "per_class"},
               .figures = {{"accuracy", true}},
               .x_label = "transforms a class",
               .y_label = "Accuracy, in percent",
               .x_is_count = true},
    .data_operands = 2,
    .measure = measure,
};

static gfit_status run(const cli_call *call, gfit_error *error) {
    return cli_experiment_run(call, &design, error);
}

static const cli_option options[] = {
    CLI_FOLDER_OPTION,
    CLI_SIZES_OPTION("10,20,50,100,200,500,1000", "transforms"),
    CLI_DRAWS_OPTION("5"),
    CLI_TEST_LABELS_OPTION,
    CLI_EXPERIMENT_INPUT_OPTIONS,
    {0},
};

const cli_command cli_experiment_transform_only = {
    .name = "experiment transform-only",
    .operands = "TRAIN TEST",
    .summary = "compare the kernels at classifying by the transform alone",
    .description =
        "Congeals TRAIN, aligns TEST to each class, and classifies by the density of the "
        "transform, for each kernel on both measures. The paper's protocol takes the first 100 "
        "test images a class and the bandwidth that does best on them; the honest one takes all of "
        "TEST and chooses bandwidths from the training transforms. The online estimator always "
        "sets its own. Prints a table, and writes transform-only.csv and transform-only.png.",
    .example = "glyphfit experiment transform-only train.npz test.npz -o results",
    .options = options,
    .settings_size = sizeof(cli_experiment_settings),
    .run = run,
};
