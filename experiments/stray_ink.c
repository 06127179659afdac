/* Accuracy on test images that are spoilt by stray ink, after training on clean ones. */
#include "experiments/corruption.h"
#include "experiments/experiment.h"
#include "experiments/rivals.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* One draw's memory. */
typedef struct {
    gfit_image_set clean, spoilt;
    gfit_image *donors; /* of scraps: all the test images */
    gfit_verdict *verdicts;
} workspace;

static gfit_image image_at(const gfit_image_set *set, size_t i) {
    return (gfit_image){set->width, set->height, gfit_image_set_at(set, i)};
}

static void spoil(workspace *work, size_t donors, size_t kind, uint64_t seed) {
    work->spoilt.count = 0;
    for (size_t i = 0; i < work->clean.count; i++) {
        gfit_image_set_append(&work->spoilt, &work->clean, i);
        gfit_rng rng = gfit_rng_stream(seed, (i + 1) * GFIT_CORRUPTIONS + kind);
        const gfit_image image = image_at(&work->spoilt, i);
        gfit_corruptions[kind].apply(&image, (gfit_image_list){work->donors, donors}, &rng);
    }
}

static double accuracy_of(const gfit_verdict *verdicts, const gfit_image_set *truth) {
    size_t correct = 0;
    for (size_t i = 0; i < truth->count; i++)
        correct += verdicts[i].label && strcmp(verdicts[i].label, truth->labels[i]) == 0;
    return (double)correct / (double)truth->count;
}

static gfit_status test_rivals(gfit_experiment *experiment, const gfit_context *context,
                               const gfit_rivals *rivals, size_t per_class, workspace *work,
                               gfit_error *error) {
    char size[GFIT_KEY_BYTES];
    snprintf(size, sizeof size, "%zu", per_class);
    for (size_t kind = 0; kind < GFIT_CORRUPTIONS; kind++) {
        spoil(work, experiment->test_images->count, kind, context->seed);
        for (int which = 0; which < GFIT_RIVALS; which++) {
            GFIT_TRY(
                gfit_rivals_judge(rivals, which, &work->spoilt, context, work->verdicts, error));
            const gfit_condition condition = {
                .panel = size, .colour = gfit_rival_names[which], .x = gfit_corruptions[kind].name};
            GFIT_TRY(gfit_report_add(&experiment->report, condition,
                                     (double[]){accuracy_of(work->verdicts, &work->clean)}, error));
        }
    }
    return GFIT_OK;
}

static gfit_status test_sizes(gfit_experiment *experiment, const gfit_context *context,
                              workspace *work, gfit_error *error) {
    const gfit_image_set *test = experiment->test_images;
    GFIT_TRY(gfit_sample_test_images(experiment, context, &work->clean, error));
    GFIT_TRY(
        gfit_image_set_new(work->clean.count, test->width, test->height, &work->spoilt, error));
    work->donors = calloc(test->count, sizeof *work->donors);
    work->verdicts = calloc(test->count, sizeof *work->verdicts);
    if (!work->donors || !work->verdicts) return gfit_fail_memory(error);
    for (size_t i = 0; i < test->count; i++) work->donors[i] = image_at(test, i);

    gfit_status status = GFIT_OK;
    for (size_t i = 0; i < experiment->per_class.count && status == GFIT_OK; i++) {
        const size_t per_class = experiment->per_class.at[i];
        gfit_rivals rivals;
        status = gfit_rivals_train(experiment->train_images, per_class, context, &rivals, error);
        if (status == GFIT_OK)
            status = test_rivals(experiment, context, &rivals, per_class, work, error);
        gfit_rivals_free(&rivals);
    }
    return status;
}

static gfit_status measure_draw(gfit_experiment *experiment, const gfit_draw *draw, void *shared,
                                gfit_error *error) {
    (void)shared;
    workspace work = {0};
    const gfit_status status = test_sizes(experiment, &draw->context, &work, error);
    gfit_image_set_free(&work.clean);
    gfit_image_set_free(&work.spoilt);
    free(work.donors);
    free(work.verdicts);
    return status;
}

static gfit_status measure(gfit_experiment *experiment, gfit_error *error) {
    return gfit_experiment_repeat(experiment, measure_draw, NULL, error);
}

const gfit_experiment_design gfit_corruption_experiment = {
    .layout = {.name = "corruption",
               .title = "Reading through stray ink",
               .keys = {[GFIT_KEY_PANEL] = "per_class",
                        [GFIT_KEY_COLOUR] = "method",
                        [GFIT_KEY_X] = "corruption"},
               .figures = {{"accuracy", true}},
               .x_label = "what was done to the test images",
               .y_label = "Accuracy, in percent"},
    .measure = measure,
    .takes_images = true,
};
