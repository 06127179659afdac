#include "experiments/weights/tasks.h"

#include "base/arithmetic.h"
#include "base/random.h"

#include <stdlib.h>

gfit_status gfit_pool_read(const char *path, const gfit_context *context, gfit_pool *pool,
                           gfit_error *error) {
    pool->glyphs = gfit_glyphs_new();
    if (!pool->glyphs) return gfit_fail_memory(error);
    gfit_source *source;
    GFIT_TRY(gfit_source_open(path, NULL, context, &source, error));
    const gfit_status status = gfit_source_read(source, SIZE_MAX, context, pool->glyphs, error);
    gfit_source_close(source);
    GFIT_TRY(status);

    pool->members = calloc(gfit_glyphs_count(pool->glyphs) + 1, sizeof *pool->members);
    pool->class_start = calloc(gfit_glyphs_count(pool->glyphs) + 1, sizeof *pool->class_start);
    if (!pool->members || !pool->class_start) return gfit_fail_memory(error);
    const size_t count = gfit_members_of(pool->glyphs, 0, pool->members);
    gfit_members_sort(pool->members, count);
    for (size_t end = 0; end < count;) {
        const size_t size = gfit_class_size(pool->members + end, count - end);
        if (size < 2 || !pool->members[end].label) break;
        pool->class_start[++pool->classes] = end += size;
    }
    if (pool->classes > 1 && pool->class_start[pool->classes] == count) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: expected several classes of several images each",
                     path);
}

void gfit_pool_free(gfit_pool *pool) {
    gfit_glyphs_free(pool->glyphs);
    free(pool->members);
    free(pool->class_start);
}

/* The examples from one of the pool's classes are a run of its members, from a random one on and
 * round again. The tests come from the rest. */
typedef struct {
    const gfit_member *members;
    size_t size, first, used;
} form;

static gfit_status append(const gfit_pool *pool, const form *from, size_t k, const char *label,
                          gfit_glyphs *glyphs, gfit_error *error) {
    gfit_glyph glyph =
        *gfit_glyphs_at(pool->glyphs, from->members[(from->first + k) % from->size].position);
    glyph.label = label;
    return gfit_glyphs_append(glyphs, &glyph, error);
}

static gfit_status draw_glyphs(const gfit_pool *pool, gfit_task_shape shape, gfit_rng *rng,
                               gfit_glyphs *examples, gfit_glyphs *tests, gfit_error *error) {
    const size_t each = 1 + shape.two_forms, ways = gfit_min(shape.ways, pool->classes / each);
    if (ways == 0) return gfit_fail(error, GFIT_BAD_INPUT, "a task has too few classes");
    const size_t *start = pool->class_start + gfit_rng_below(rng, pool->classes - each * ways + 1);
    form forms[2 * GFIT_MAX_WAYS];
    for (size_t i = 0; i < each * ways; i++) {
        const size_t size = start[i + 1] - start[i];
        forms[i] = (form){pool->members + start[i], size, gfit_rng_below(rng, size), 0};
    }
    for (size_t c = 0, large = gfit_rng_below(rng, ways); c < ways; c++)
        for (size_t k = 0; k < shape.shots + (c == large ? shape.more_shots : 0); k++) {
            form *from = &forms[c + ways * gfit_rng_below(rng, each)];
            if (2 * from->used < from->size)
                GFIT_TRY(
                    append(pool, from, from->used++, forms[c].members->label, examples, error));
        }
    for (size_t i = 0; i < GFIT_TASK_TESTS; i++) {
        const form *from = &forms[i % ways + ways * gfit_rng_below(rng, each)];
        GFIT_TRY(append(pool, from, from->used + gfit_rng_below(rng, from->size - from->used), NULL,
                        tests, error));
    }
    return GFIT_OK;
}

static gfit_status draw_task(const gfit_pool *pool, gfit_task_shape shape, gfit_rng rng,
                             const gfit_context *context, gfit_task *task, gfit_error *error) {
    *task = (gfit_task){.tests = gfit_glyphs_new()};
    gfit_glyphs *examples = gfit_glyphs_new();
    gfit_status status = task->tests && examples
                             ? draw_glyphs(pool, shape, &rng, examples, task->tests, error)
                             : gfit_fail_memory(error);
    const gfit_train_options options = {.size = sizeof options, .templates = shape.templates};
    if (status == GFIT_OK) status = gfit_train(examples, &options, context, &task->model, error);
    gfit_glyphs_free(examples);
    return status;
}

static void free_tasks(gfit_task_set *set) {
    for (; set->count > 0; set->count--) {
        gfit_model_free(set->tasks[set->count - 1].model);
        gfit_glyphs_free(set->tasks[set->count - 1].tests);
    }
}

gfit_status gfit_task_set_read(gfit_task_set *set, char *const *paths, size_t count,
                               const gfit_context *context, gfit_error *error) {
    if (count > GFIT_MAX_POOLS) return gfit_fail(error, GFIT_BAD_ARGUMENT, "too many data sets");
    for (size_t i = 0; i < count; i++)
        GFIT_TRY(gfit_pool_read(paths[i], context, &set->pools[set->pool_count++], error));
    return GFIT_OK;
}

gfit_status gfit_task_set_draw(gfit_task_set *set, const gfit_task_shape *shapes, size_t per_pool,
                               uint64_t seed, const gfit_context *context, gfit_error *error) {
    free_tasks(set);
    if (per_pool * set->pool_count > GFIT_MAX_TASKS)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "too many tasks");
    size_t shape_count = 1;
    while (shapes[shape_count].ways) shape_count++;
    while (set->count < per_pool * set->pool_count) {
        const size_t t = set->count++;
        GFIT_TRY(draw_task(&set->pools[t / per_pool], shapes[t % shape_count],
                           gfit_rng_stream(seed, t), context, &set->tasks[t], error));
    }
    return GFIT_OK;
}

void gfit_task_set_free(gfit_task_set *set) {
    free_tasks(set);
    for (size_t i = 0; i < set->pool_count; i++) gfit_pool_free(&set->pools[i]);
}

gfit_status gfit_task_run(const gfit_task *task, const gfit_context *context, gfit_match *matches,
                          gfit_error *error) {
    const gfit_classify_options options = {.size = sizeof options,
                                           .top = gfit_model_classes(task->model)};
    return gfit_classify(task->model, task->tests, &options, context, matches, error);
}
