/* Classifying by p(T | class) alone, as in section 6.2 and
 * Figure 3 of Miller and Chefd'hotel (2003). The classes are congealed and the test glyphs aligned
 * once; a draw chooses which of the training transforms each density is made from. */
#include "density/group/gl2.h"
#include "experiments/paper/transforms.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { PAPER_TESTS_A_CLASS = 100, MEASURES = 2 };
static const char *const measure_names[MEASURES] = {
    [GFIT_MEASURE_LEBESGUE] = "lebesgue", [GFIT_MEASURE_HAAR] = "haar"};

typedef struct {
    gfit_model *model;
    gfit_alignments paper_test, whole_test;
    size_t most;   /* transforms drawn a class; a smaller density takes the first of them */
    double *drawn; /* class after class */
} study;

/* One kernel at one size, in one draw. */
typedef struct {
    const study *study;
    const gfit_compared_kernel *kernel;
    size_t per_class;
    const gfit_context *context;
} trial;

static gfit_status score_class(const trial *t, size_t class_index, double bandwidth,
                               gfit_alignments *test, gfit_error *error) {
    const double *drawn = &t->study->drawn[class_index * t->study->most * GFIT_TRANSFORM_WIDTH];
    gfit_density *density;
    GFIT_TRY(gfit_fit_transforms((gfit_transform_list){drawn, t->per_class}, t->kernel, bandwidth,
                                 t->context, &density, error));
    const size_t first = class_index * test->glyphs;
    const gfit_status status =
        gfit_density_score(density, &test->transforms[first * GFIT_TRANSFORM_WIDTH], test->glyphs,
                           GFIT_MEASURE_LEBESGUE, t->context, &test->scores[first], error);
    gfit_density_free(density);
    return status;
}

/* The Haar measure is dT / (det T)^2, so a density on it is (det T)^2 times that on dT. */
static void change_to_haar(gfit_alignments *test) {
    for (size_t pair = 0; pair < test->classes * test->glyphs; pair++) {
        gfit_mat2 transform;
        memcpy(&transform, &test->transforms[pair * GFIT_TRANSFORM_WIDTH], sizeof transform);
        test->scores[pair] += 2 * log(gfit_mat2_det(transform));
    }
}

/* Raises each measure's accuracy in `best` to what this bandwidth reaches. */
static gfit_status try_bandwidth(const trial *t, double bandwidth, gfit_alignments *test,
                                 double best[MEASURES], gfit_error *error) {
    for (size_t c = 0; c < test->classes; c++) GFIT_TRY(score_class(t, c, bandwidth, test, error));
    best[GFIT_MEASURE_LEBESGUE] = fmax(best[GFIT_MEASURE_LEBESGUE], gfit_alignments_accuracy(test));
    change_to_haar(test);
    best[GFIT_MEASURE_HAAR] = fmax(best[GFIT_MEASURE_HAAR], gfit_alignments_accuracy(test));
    return GFIT_OK;
}

static gfit_status record(gfit_report *report, const char *protocol, const trial *t,
                          const double accuracy[MEASURES], gfit_error *error) {
    for (int measure = MEASURES - 1; measure >= 0; measure--) {
        const gfit_condition condition = {.panel = protocol,
                                          .colour = t->kernel->name,
                                          .dash = measure_names[measure],
                                          .count = t->per_class};
        GFIT_TRY(gfit_report_add(report, condition, &accuracy[measure], error));
    }
    return GFIT_OK;
}

static gfit_status measure_trial(gfit_report *report, study *s, const trial *t, gfit_error *error) {
    double paper[MEASURES] = {0}, honest[MEASURES] = {0};
    for (size_t step = 0; step < t->kernel->bandwidths; step++)
        GFIT_TRY(try_bandwidth(t, gfit_searched_bandwidth(t->kernel, step), &s->paper_test, paper,
                               error));
    GFIT_TRY(try_bandwidth(t, 0, &s->whole_test, honest, error));
    GFIT_TRY(record(report, "paper", t, paper, error));
    return record(report, "honest", t, honest, error);
}

static gfit_status measure_draw(gfit_experiment *experiment, const gfit_draw *draw, void *shared,
                                gfit_error *error) {
    study *s = shared;
    const gfit_sizes *sizes = &experiment->per_class;
    for (size_t c = 0; c < gfit_model_classes(s->model); c++)
        GFIT_TRY(gfit_draw_transforms(s->model, c, s->most, draw,
                                      &s->drawn[c * s->most * GFIT_TRANSFORM_WIDTH], error));
    for (size_t k = 0; k < GFIT_COMPARED_KERNELS; k++)
        for (size_t i = 0; i < sizes->count; i++) {
            const trial t = {s, &gfit_compared_kernels[k], sizes->at[i], &draw->context};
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

static gfit_status conduct(gfit_experiment *experiment, study *s, gfit_glyphs *paper_glyphs,
                           gfit_error *error) {
    const gfit_context *context = experiment->context;
    GFIT_TRY(gfit_congeal_classes(experiment, s->most, &s->model, error));
    s->drawn = calloc(gfit_model_classes(s->model) * s->most, sizeof(double[GFIT_TRANSFORM_WIDTH]));
    if (!s->drawn) return gfit_fail_memory(error);
    GFIT_TRY(keep_first_of_each_class(s->model, experiment->test, paper_glyphs, error));
    if (gfit_glyphs_count(paper_glyphs) == 0)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: shares no label with %s",
                         experiment->test_name, experiment->train_name);
    GFIT_TRY(gfit_align_to_classes(s->model, paper_glyphs, GFIT_SCORE_TRANSFORM, context,
                                   &s->paper_test, error));
    GFIT_TRY(gfit_align_to_classes(s->model, experiment->test, GFIT_SCORE_TRANSFORM, context,
                                   &s->whole_test, error));
    return gfit_experiment_repeat(experiment, measure_draw, s, error);
}

static gfit_status measure(gfit_experiment *experiment, gfit_error *error) {
    const gfit_sizes *sizes = &experiment->per_class;
    study s = {.most = sizes->at[sizes->count - 1]};
    gfit_glyphs *paper_glyphs = gfit_glyphs_new();
    const gfit_status status =
        paper_glyphs ? conduct(experiment, &s, paper_glyphs, error) : gfit_fail_memory(error);
    gfit_glyphs_free(paper_glyphs);
    gfit_alignments_free(&s.paper_test);
    gfit_alignments_free(&s.whole_test);
    free(s.drawn);
    gfit_model_free(s.model);
    return status;
}

const gfit_experiment_design gfit_transform_only_experiment = {
    .layout = {.name = "transform-only",
               .title = "Classifying by the transform alone",
               .keys = {"protocol", "kernel", "measure", "per_class"},
               .figures = {{"accuracy", true}},
               .x_label = "transforms a class",
               .y_label = "Accuracy, in percent",
               .x_is_count = true},
    .measure = measure,
};
