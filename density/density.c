/* The public functions, over whichever estimator a density uses. */
#include "base/grow.h"
#include "density/numeric/limits.h"
#include "density/options.h"
#include "density/transform_density.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

static gfit_status check_weights(const gfit_samples *given, gfit_error *error) {
    for (size_t i = 0; i < given->count; i++)
        if (!(gfit_weight_at(given, i) >= 0 && gfit_weight_at(given, i) <= GFIT_MAX_MAGNITUDE))
            return gfit_fail(error, GFIT_BAD_INPUT, "sample %zu: a weight must be from 0 to 1e100",
                             i + 1);
    return GFIT_OK;
}

/* Copies a valid sample, with any rounding that took it off the group undone. */
static void copy_onto_group(const gfit_density *density, const double *sample, double *copy) {
    memcpy(copy, sample, density->width * sizeof *copy);
    if (density->group) gfit_group_project(density->group, copy, density->width);
}

/* Those that have any weight. `room` holds a weight and a sample for each that is given. */
static gfit_samples usable_samples(const gfit_density *density, const gfit_samples *given,
                                   double *room) {
    double *weights = room, *values = room + given->count;
    gfit_samples usable = {values, given->weights ? weights : NULL, 0, given->width};
    for (size_t i = 0; i < given->count; i++) {
        if (gfit_weight_at(given, i) < 1 / GFIT_MAX_MAGNITUDE) continue;
        copy_onto_group(density, gfit_sample_at(given, i), values + usable.count * usable.width);
        weights[usable.count++] = gfit_weight_at(given, i);
    }
    return usable;
}

static void note_subgroup(const gfit_lie_group *group, const gfit_samples *samples,
                          const gfit_context *context) {
    if (!group || samples->count < 2 || !context->note) return;
    const gfit_lie_group *smallest =
        gfit_group_smallest(group, samples->values, samples->count, samples->width);
    if (smallest == group) return;
    gfit_note(context,
              "every sample lies in a smaller group, which the draws will leave; `group` %s fits "
              "them better%s",
              gfit_group_words[smallest->family],
              group->shifts && !smallest->shifts ? ", without their shifts of zero" : "");
}

static gfit_status learn(gfit_density *density, gfit_samples given, const gfit_context *context,
                         gfit_error *error) {
    gfit_context ours;
    GFIT_TRY(gfit_context_read(&ours, context, error));
    GFIT_TRY(gfit_density_check_samples(density, given.values, given.count, error));
    GFIT_TRY(check_weights(&given, error));
    double *room = calloc(given.count, (given.width + 1) * sizeof *room);
    if (!room) return gfit_fail_memory(error);
    const gfit_samples usable = usable_samples(density, &given, room);
    if (density->seen == 0) note_subgroup(density->group, &usable, &ours);
    const gfit_status status =
        density->seen + usable.count > 0
            ? density->estimator->learn(density, usable, &ours, error)
            : gfit_fail(error, GFIT_BAD_INPUT, "every weight is 0, or under the limit of 1e-100");
    free(room);
    return status;
}

gfit_status gfit_density_fit_weighted(const double *samples, const double *weights, size_t count,
                                      size_t width, const gfit_density_options *options,
                                      const gfit_context *context, gfit_density **out,
                                      gfit_error *error) {
    *out = NULL;
    if (count == 0) return gfit_fail(error, GFIT_BAD_INPUT, "there are no samples");
    GFIT_TRY(gfit_density_new(options, width, out, error));
    return gfit_density_hand_over(
        learn(*out, (gfit_samples){samples, weights, count, width}, context, error), out);
}

gfit_status gfit_density_fit(const double *samples, size_t count, size_t width,
                             const gfit_density_options *options, const gfit_context *context,
                             gfit_density **out, gfit_error *error) {
    return gfit_density_fit_weighted(samples, NULL, count, width, options, context, out, error);
}

/* Copies what learning continues from, but for the sides. *out is the caller's to free whatever
 * happens. */
static gfit_status copy_unprepared(const gfit_density *from, gfit_density **out,
                                   gfit_error *error) {
    GFIT_TRY(gfit_density_new(&from->options, from->width, out, error));
    gfit_density *to = *out;
    to->seen = from->seen;
    to->bandwidth = from->bandwidth;
    to->length = from->length;
    to->weight_squares = from->weight_squares;
    to->threshold = from->threshold;
    memcpy(to->centre, from->centre, sizeof to->centre);
    memcpy(to->side_weights, from->side_weights, sizeof to->side_weights);
    if (from->steps) {
        to->steps = gfit_copy_of(from->steps, from->width * sizeof *from->steps);
        if (!to->steps) return gfit_fail_memory(error);
    }
    GFIT_TRY(gfit_density_keep(to, gfit_density_kept(from), error));
    return gfit_mixture_copy(&from->parts, &to->parts, error);
}

gfit_status gfit_check_transform_bandwidth(gfit_kernel kernel, double h, gfit_error *error) {
    const gfit_density_options options = {.size = sizeof options, .kernel = kernel, .bandwidth = h};
    const gfit_status status = gfit_density_check(NULL, 4, &options, error);
    return status == GFIT_BAD_INPUT ? GFIT_BAD_ARGUMENT : status;
}

gfit_status gfit_density_update_weighted(gfit_density *density, const double *samples,
                                         const double *weights, size_t count,
                                         const gfit_context *context, gfit_error *error) {
    if (count == 0) return GFIT_OK;
    gfit_density *next;
    gfit_status status = copy_unprepared(density, &next, error);
    for (size_t side = 0; side < 2 && status == GFIT_OK; side++)
        if (density->sides[side])
            status = copy_unprepared(density->sides[side], &next->sides[side], error);
    if (status == GFIT_OK)
        status =
            learn(next, (gfit_samples){samples, weights, count, density->width}, context, error);
    if (status == GFIT_OK) {
        const gfit_density old = *density;
        *density = *next;
        *next = old;
        density->column_names = old.column_names;
        density->weights_name = old.weights_name;
        next->column_names = next->weights_name = NULL;
    }
    gfit_density_free(next);
    return status;
}

gfit_status gfit_density_update(gfit_density *density, const double *samples, size_t count,
                                const gfit_context *context, gfit_error *error) {
    return gfit_density_update_weighted(density, samples, NULL, count, context, error);
}

typedef struct {
    const gfit_density *density;
    const double *samples;
    double det_power; /* the estimator's density times det^this is on the measure asked for */
    double *log_densities;
} scoring;

static void score_one(void *shared, size_t item, int thread) {
    (void)thread;
    const scoring *job = shared;
    const gfit_density *density = job->density;
    double sample[GFIT_MAX_WIDTH];
    copy_onto_group(density, job->samples + item * density->width, sample);
    double value = density->estimator->score(density, sample);
    if (job->det_power != 0) value += job->det_power * gfit_group_log_det(density->group, sample);
    job->log_densities[item] = isnan(value) ? -INFINITY : value; /* a distance overflowed */
}

gfit_status gfit_density_score(const gfit_density *density, const double *samples, size_t count,
                               gfit_measure measure, const gfit_context *context,
                               double *log_densities, gfit_error *error) {
    gfit_context ours;
    GFIT_TRY(gfit_context_read(&ours, context, error));
    if ((unsigned)measure > GFIT_MEASURE_DEFAULT)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "unknown measure");
    const gfit_lie_group *group = density->group;
    if (measure == GFIT_MEASURE_DEFAULT)
        measure =
            density->options.group == GFIT_GROUP_LINEAR ? GFIT_MEASURE_LEBESGUE : GFIT_MEASURE_HAAR;
    if (measure == GFIT_MEASURE_LEBESGUE && group && group->linear->rotations)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "the %s group has no volume among the matrices; use `measure` haar",
                         gfit_group_words[group->family]);
    GFIT_TRY(gfit_density_check_samples(density, samples, count, error));
    const int toward_haar = (measure == GFIT_MEASURE_HAAR) - density->estimator->on_haar;
    scoring job = {.density = density,
                   .samples = samples,
                   .det_power = group ? toward_haar * (double)gfit_group_columns(group) : 0};
    job.log_densities = log_densities;
    return gfit_parallel_for(&ours, "scoring", count, score_one, &job, error);
}

double gfit_density_quick_score(const gfit_density *density, const double matrix[2][2]) {
    const double entries[] = {matrix[0][0], matrix[0][1], matrix[1][0], matrix[1][1]};
    return density->estimator->quick_score(density, entries);
}

typedef struct {
    const gfit_density *density;
    uint64_t seed;
    size_t first;
    double *samples;
    atomic_bool failed;
} drawing;

static void draw_one(void *shared, size_t item, int thread) {
    (void)thread;
    drawing *job = shared;
    gfit_rng rng = gfit_rng_stream(job->seed, job->first + item);
    if (!atomic_load(&job->failed) &&
        !gfit_density_draw(job->density, &rng, job->samples + item * job->density->width))
        atomic_store(&job->failed, true);
}

gfit_status gfit_density_sample(const gfit_density *density, size_t first, size_t count,
                                const gfit_context *context, double *samples, gfit_error *error) {
    gfit_context ours;
    GFIT_TRY(gfit_context_read(&ours, context, error));
    drawing job = {.density = density, .seed = ours.seed, .first = first};
    job.samples = samples;
    GFIT_TRY(gfit_parallel_for(&ours, "sampling", count, draw_one, &job, error));
    if (!atomic_load(&job.failed)) return GFIT_OK;
    return gfit_fail(
        error, GFIT_BAD_INPUT,
        "the density is too wide to sample: its draws are past the limits on a sample");
}

gfit_space gfit_density_space(const gfit_density *density) {
    return density->options.space;
}

const gfit_density_options *gfit_density_options_of(const gfit_density *density) {
    return &density->options;
}

size_t gfit_density_width(const gfit_density *density) {
    return density->width;
}

size_t gfit_density_components(const gfit_density *density) {
    if (density->options.kernel != GFIT_KERNEL_ONLINE) return density->seen;
    size_t count = density->estimate.count;
    for (size_t side = 0; side < 2; side++)
        if (density->sides[side]) count += density->sides[side]->estimate.count;
    return count;
}

double gfit_density_bandwidth(const gfit_density *density) {
    return density->bandwidth;
}

double gfit_density_length(const gfit_density *density) {
    return density->group && density->group->shifts ? density->length : 0;
}
