/* Fits the weights of the score to the right classes of tasks of many sizes, and then compares them
 * with the default weights on other tasks. */
#include "classify/model/model.h"
#include "experiments/corruption.h"
#include "experiments/mean.h"
#include "experiments/weights/likelihood.h"
#include "experiments/weights/parts.h"
#include "experiments/weights/tasks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { TASKS_PER_POOL = 32, WAYS = 20, TESTS = GFIT_TASK_TESTS };
/* The share of labels that are taken to be wrong, so that those few cannot steer the fit. */
#define MISLABELLED 1e-3

typedef struct {
    gfit_weights defaults, weights;
    gfit_task_set set;
    const gfit_context *context;
    size_t per_pool; /* tasks */
    bool corrupted;
} fitting;

/* Writes a loss for each of a task's tests, and adds to the count of right answers. */
static gfit_status test(const fitting *f, size_t t, double *losses, size_t *right,
                        gfit_error *error) {
    const gfit_task *task = &f->set.tasks[t];
    const size_t ways = gfit_model_classes(task->model);
    gfit_match matches[TESTS * WAYS];
    task->model->index.weights = f->weights;
    GFIT_TRY(gfit_task_run(task, f->context, matches, error));
    for (size_t i = 0; i < TESTS; i++) {
        size_t rank = 0;
        while (rank + 1 < ways && matches[i * ways + rank].class_index != i % ways) rank++;
        losses[i] = -log(matches[i * ways + rank].probability + MISLABELLED / (double)ways);
        *right += rank == 0;
    }
    return GFIT_OK;
}

static gfit_status measure(void *shared, double *losses, gfit_error *error) {
    const fitting *f = shared;
    for (size_t t = 0, right = 0; t < f->set.count; t++)
        GFIT_TRY(test(f, t, losses + t * TESTS, &right, error));
    return GFIT_OK;
}

static gfit_status compare_with_defaults(fitting *f, char *const *paths, gfit_error *error) {
    const gfit_weights fitted = f->weights;
    for (size_t pool = 0; pool < f->set.pool_count; pool++) {
        gfit_running_mean accuracy = {0}, gain = {0};
        for (size_t t = pool * f->per_pool; t < (pool + 1) * f->per_pool; t++) {
            double losses[TESTS];
            size_t right[2] = {0};
            for (int refitted = 0; refitted < 2; refitted++) {
                f->weights = refitted ? fitted : f->defaults;
                GFIT_TRY(test(f, t, losses, &right[refitted], error));
            }
            gfit_running_mean_add(&accuracy, 100.0 * (double)right[0] / TESTS);
            gfit_running_mean_add(&gain, 100.0 * ((double)right[1] - (double)right[0]) / TESTS);
        }
        printf(
            "/* On new tasks from %s the defaults get %.2f%%, and these %+.2f +- %.2f points. */\n",
            paths[pool], accuracy.mean, gain.mean, gfit_running_mean_margin(&gain));
    }
    return GFIT_OK;
}

/* Frames the tests anew, with stray ink on a quarter of them. */
static gfit_status corrupt_tests(gfit_task *task, gfit_rng rng, const gfit_context *context,
                                 gfit_error *error) {
    uint8_t pixels[TESTS][GFIT_GLYPH_PIXELS];
    gfit_image clean[TESTS];
    for (size_t i = 0; i < TESTS; i++)
        clean[i] = (gfit_image){GFIT_GLYPH_SIDE, GFIT_GLYPH_SIDE,
                                (uint8_t *)gfit_glyphs_at(task->tests, i)->pixels};
    for (size_t i = 0; i < TESTS; i++) {
        const gfit_image image = {GFIT_GLYPH_SIDE, GFIT_GLYPH_SIDE,
                                  memcpy(pixels[i], clean[i].pixels, GFIT_GLYPH_PIXELS)};
        const size_t kind =
            gfit_rng_below(&rng, 4) ? GFIT_CLEAN : 1 + gfit_rng_below(&rng, GFIT_CORRUPTIONS - 1);
        gfit_corruptions[kind].apply(&image, (gfit_image_list){clean, TESTS}, &rng);
    }
    gfit_glyphs_clear(task->tests);
    return gfit_glyphs_add(task->tests, pixels[0], TESTS, GFIT_GLYPH_SIDE, GFIT_GLYPH_SIDE, NULL,
                           GFIT_INK_LIGHT, context, error);
}

static gfit_status draw(fitting *f, const gfit_task_shape *shapes, uint64_t seed,
                        gfit_error *error) {
    GFIT_TRY(gfit_task_set_draw(&f->set, shapes, f->per_pool, seed, f->context, error));
    for (size_t t = 0; t < f->set.count && f->corrupted; t++)
        GFIT_TRY(corrupt_tests(&f->set.tasks[t], gfit_rng_stream(~seed, t), f->context, error));
    return GFIT_OK;
}

static gfit_status fit(fitting f, const gfit_task_shape *shapes, const char *const *fitted,
                       char *const *paths, size_t count, gfit_error *error) {
    f.weights = f.defaults = shapes->templates ? gfit_template_weights() : gfit_default_weights;
    const gfit_likelihood likelihood = {&f.weights, gfit_weight_fields,         GFIT_WEIGHT_COUNT,
                                        fitted,     count * f.per_pool * TESTS, measure,

                                        &f};
    gfit_status status = gfit_task_set_read(&f.set, paths, count, f.context, error);
    if (status == GFIT_OK) status = draw(&f, shapes, 0, error);
    if (status == GFIT_OK) status = gfit_maximise_likelihood(&likelihood, error);
    if (status == GFIT_OK) status = draw(&f, shapes, 1, error);
    if (status == GFIT_OK) status = compare_with_defaults(&f, paths, error);
    gfit_task_set_free(&f.set);
    return status;
}

/* One example matters most, and there the choice of it varies most. */
gfit_status gfit_fit_scoring(char *const *paths, size_t count, const gfit_context *context,
                             gfit_error *error) {
    static const gfit_task_shape shapes[] = {
        {WAYS, .shots = 1},  {WAYS, .shots = 1},   {WAYS, .shots = 1},
        {WAYS, .shots = 1},  {WAYS, .shots = 2},   {WAYS, .shots = 5},
        {WAYS, .shots = 20}, {WAYS, .shots = 200}, {0}};
    static const char *const fitted[] = {
        "posed",     "met",  "patch",     "strain",        "cell_floor", "patch_floor", "isolation",
        "stiffness", "tilt", "tilt_cost", "tilt_handicap", "code_slope", "transform",   NULL};
    return fit((fitting){.context = context, .per_pool = TASKS_PER_POOL}, shapes, fitted, paths,
               count, error);
}

gfit_status gfit_fit_sizes(char *const *paths, size_t count, const gfit_context *context,
                           gfit_error *error) {
    static const gfit_task_shape shapes[] = {{WAYS, 1, .more_shots = 5},
                                             {WAYS, 1, .more_shots = 100},
                                             {WAYS, 1, .more_shots = 2500},
                                             {WAYS, 5, .more_shots = 2500},
                                             {0}};
    static const char *const fitted[] = {"size_exponent", "size_handicap", NULL};
    return fit((fitting){.context = context, .per_pool = TASKS_PER_POOL}, shapes, fitted, paths,
               count, error);
}

/* Stray ink makes a task many times slower, so there are fewer. */
gfit_status gfit_fit_prices(char *const *paths, size_t count, const gfit_context *context,
                            gfit_error *error) {
    static const gfit_task_shape shapes[] = {
        {WAYS, .shots = 1}, {WAYS, .shots = 10}, {WAYS, .shots = 100}, {0}};
    static const char *const fitted[] = {"removal_price", "restoring_price", "trimming_price",
                                         "clutter_price", "ink_price",       NULL};
    return fit((fitting){.context = context, .per_pool = TASKS_PER_POOL / 4, .corrupted = true},
               shapes, fitted, paths, count, error);
}

gfit_status gfit_fit_templates(char *const *paths, size_t count, const gfit_context *context,
                               gfit_error *error) {
    static const gfit_task_shape shapes[] = {{WAYS, 20, .templates = 4},
                                             {WAYS, 100, .templates = 1},
                                             {WAYS, 100, .templates = 10},
                                             {WAYS, 500, .templates = 20},
                                             {0}};
    static const char *const fitted[] = {"alignment_share", "code_vote", NULL};
    return fit((fitting){.context = context, .per_pool = TASKS_PER_POOL}, shapes, fitted, paths,
               count, error);
}
