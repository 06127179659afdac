/* The public functions, over whichever estimator a density uses. */
#include "density/estimator.h"
#include "density/gln.h"
#include "density/samples.h"
#include "density/transform_density.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* A draw that is no valid sample is made again, up to this many times. */
enum { MAX_DRAW_ATTEMPTS = 1000 };

static gfit_status learn(gfit_density *density, const double *samples, size_t count,
                         const gfit_context *context, gfit_error *error) {
    gfit_context ours;
    GFIT_TRY(gfit_context_read(&ours, context, error));
    GFIT_TRY(gfit_samples_check(samples, count, density->width, density->order, error));
    return gfit_density_estimator(density)->learn(density, samples, count, &ours, error);
}

gfit_status gfit_density_fit(const double *samples, size_t count, size_t width,
                             const gfit_density_options *options, const gfit_context *context,
                             gfit_density **out, gfit_error *error) {
    *out = NULL;
    if (count == 0) return gfit_fail(error, GFIT_BAD_INPUT, "there are no samples");
    GFIT_TRY(gfit_density_new(options, width, out, error));
    return gfit_density_hand_over(learn(*out, samples, count, context, error), out);
}

/* Copies what a file would hold. *out is the caller's to free whatever happens. */
static gfit_status copy_unprepared(const gfit_density *from, gfit_density **out,
                                   gfit_error *error) {
    GFIT_TRY(gfit_density_new(&from->options, from->width, out, error));
    gfit_density *to = *out;
    to->seen = from->seen;
    to->bandwidth = from->bandwidth;
    to->log_normaliser = from->log_normaliser;
    to->centre = from->centre;
    to->threshold = from->threshold;
    if (from->bandwidth_matrix) {
        const size_t bytes = from->width * from->width * sizeof *from->bandwidth_matrix;
        to->bandwidth_matrix = malloc(bytes);
        if (!to->bandwidth_matrix) return gfit_fail_memory(error);
        memcpy(to->bandwidth_matrix, from->bandwidth_matrix, bytes);
    }
    GFIT_TRY(gfit_density_keep(to, from->samples, from->kept, error));
    GFIT_TRY(gfit_mixture_copy(&from->parts, &to->parts, error));
    return gfit_mixture_copy(&from->estimate, &to->estimate, error);
}

gfit_status gfit_check_transform_bandwidth(gfit_kernel kernel, double h, gfit_error *error) {
    const gfit_density_options options = {.size = sizeof options, .kernel = kernel, .bandwidth = h};
    gfit_density *empty;
    const gfit_status status = gfit_density_new(&options, 4, &empty, error);
    gfit_density_free(empty);
    return status == GFIT_BAD_INPUT ? GFIT_BAD_ARGUMENT : status;
}

gfit_status gfit_density_update(gfit_density *density, const double *samples, size_t count,
                                const gfit_context *context, gfit_error *error) {
    if (count == 0) return GFIT_OK;
    gfit_density *next;
    gfit_status status = copy_unprepared(density, &next, error);
    if (status == GFIT_OK) status = learn(next, samples, count, context, error);
    if (status == GFIT_OK) {
        const gfit_density old = *density;
        *density = *next;
        *next = old;
    }
    gfit_density_free(next);
    return status;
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
    const double *sample = job->samples + item * density->width;
    double value = gfit_density_estimator(density)->score(density, sample);
    if (job->det_power != 0) value += job->det_power * gfit_gln_log_det(sample, density->order);
    job->log_densities[item] = isnan(value) ? -INFINITY : value; /* a distance overflowed */
}

gfit_status gfit_density_score(const gfit_density *density, const double *samples, size_t count,
                               gfit_measure measure, const gfit_context *context,
                               double *log_densities, gfit_error *error) {
    gfit_context ours;
    GFIT_TRY(gfit_context_read(&ours, context, error));
    if ((unsigned)measure > GFIT_MEASURE_HAAR)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "unknown measure");
    GFIT_TRY(gfit_samples_check(samples, count, density->width, density->order, error));
    const int toward_haar =
        (measure == GFIT_MEASURE_HAAR) - gfit_density_estimator(density)->on_haar;
    scoring job = {
        .density = density, .samples = samples, .det_power = toward_haar * (double)density->order};
    job.log_densities = log_densities;
    return gfit_parallel_for(&ours, "scoring", count, score_one, &job, error);
}

double gfit_density_quick_score(const gfit_density *density, const double matrix[2][2]) {
    const double entries[] = {matrix[0][0], matrix[0][1], matrix[1][0], matrix[1][1]};
    return gfit_density_estimator(density)->quick_score(density, entries);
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
    const gfit_density *density = job->density;
    const gfit_estimator *estimator = gfit_density_estimator(density);
    /* A Gaussian on the entries reaches every matrix, whatever its determinant. */
    const size_t order = estimator->on_haar ? density->order : 0;
    double *sample = job->samples + item * density->width;
    gfit_rng rng = gfit_rng_stream(job->seed, job->first + item);
    for (int attempt = 0; attempt < MAX_DRAW_ATTEMPTS && !atomic_load(&job->failed); attempt++) {
        estimator->draw(density, &rng, sample);
        if (!gfit_sample_fault(sample, density->width, order)) return;
    }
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

size_t gfit_density_width(const gfit_density *density) {
    return density->width;
}

size_t gfit_density_components(const gfit_density *density) {
    return density->options.kernel == GFIT_KERNEL_ONLINE ? density->estimate.count : density->kept;
}

double gfit_density_bandwidth(const gfit_density *density) {
    return density->bandwidth;
}
