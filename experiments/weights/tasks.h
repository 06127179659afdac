/* Few-example tasks, drawn from training splits. */
#ifndef GFIT_EXPERIMENTS_WEIGHTS_TASKS_H
#define GFIT_EXPERIMENTS_WEIGHTS_TASKS_H

#include "base/context.h"
#include "congeal/classes.h"

#include <glyphfit/classify.h>

/* A labelled data set. Start with all zeros, and free it whatever happens. */
typedef struct {
    gfit_glyphs *glyphs;
    gfit_member *members; /* sorted by class */
    size_t *class_start;  /* class c is the members from class_start[c] to class_start[c + 1] */
    size_t classes;
} gfit_pool;

gfit_status gfit_pool_read(const char *path, const gfit_context *context, gfit_pool *pool,
                           gfit_error *error);
void gfit_pool_free(gfit_pool *pool);

enum { GFIT_MAX_POOLS = 8, GFIT_MAX_TASKS = 512, GFIT_MAX_WAYS = 64, GFIT_TASK_TESTS = 100 };

/* A task gets fewer classes or examples than it asks for if its pool would have no tests left. */
typedef struct {
    size_t ways;       /* classes, of neighbouring labels, as those of one alphabet are */
    size_t shots;      /* examples a class */
    size_t more_shots; /* for one class, beyond those */
    bool two_forms;    /* each class is two of the pool's, as A and a may be one */
    size_t templates;  /* as in gfit_train_options */
} gfit_task_shape;

typedef struct {
    gfit_model *model;
    gfit_glyphs *tests; /* GFIT_TASK_TESTS, of the model's classes in turn; none is an example */
} gfit_task;

/* Start with all zeros, and free it whatever happens. */
typedef struct {
    gfit_pool pools[GFIT_MAX_POOLS];
    gfit_task tasks[GFIT_MAX_TASKS]; /* as many from each pool, one pool after another */
    size_t pool_count, count;
} gfit_task_set;

gfit_status gfit_task_set_read(gfit_task_set *set, char *const *paths, size_t count,
                               const gfit_context *context, gfit_error *error);
/* Replaces the tasks by `per_pool` from each pool, which take the shapes in turn. The last shape is
 * all zeros. */
gfit_status gfit_task_set_draw(gfit_task_set *set, const gfit_task_shape *shapes, size_t per_pool,
                               uint64_t seed, const gfit_context *context, gfit_error *error);
void gfit_task_set_free(gfit_task_set *set);

/* Writes every class's match for each test, best first. */
gfit_status gfit_task_run(const gfit_task *task, const gfit_context *context, gfit_match *matches,
                          gfit_error *error);

#endif
