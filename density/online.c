/* The online estimator: a sample model that compresses itself, smoothed by a bandwidth matrix.
 *
 * On GL+(2) it runs on x = log(centre^-1 T), and its density is divided by the Haar measure's in
 * those coordinates. The centre is the group mean of the first samples, so multiplying the data on
 * the left multiplies the centre and leaves every x as it was. */
#include "density/bandwidth.h"
#include "density/dense.h"
#include "density/estimator.h"
#include "density/online_bandwidth.h"
#include "density/sample_model.h"
#include "density/samples.h"
#include "density/whitening.h"

#include <math.h>
#include <stdlib.h>

/* Each step shrinks the group mean's error by about the samples' variance. */
enum { CENTRING_STEPS = 16 };

/* The plug-in bandwidth shrinks as N^(-2 / (d + 4)), and would show ever more detail to keep. Past
 * this many samples, compression undoes that shrinking, so that the model stops growing. */
static const double FINEST_DETAIL_SAMPLES = 2000;

/* On the group, the spherical part of the bandwidth equals the rest at this many samples: one for
 * each number that a mean and a covariance hold. */
static const double SHRINKAGE_SAMPLES = 14;

enum { PROGRESS_INTERVAL = 256 };

static bool log_from_centre(gfit_mat2 centre, const double *matrix, gfit_mat2 *x) {
    return gfit_mat2_log(gfit_mat2_multiply(gfit_mat2_inverse(centre), gfit_mat2_read(matrix)), x);
}

/* The centre about which the samples' logarithms sum to zero. */
static gfit_mat2 group_mean(const double *samples, size_t count) {
    gfit_mat2 centre = gfit_mat2_read(samples);
    for (int step = 0; step < CENTRING_STEPS; step++) {
        gfit_mat2 mean = {0}, x;
        for (size_t i = 0; i < count; i++) {
            if (!log_from_centre(centre, samples + 4 * i, &x)) continue;
            for (int k = 0; k < 4; k++) mean.m[k / 2][k % 2] += x.m[k / 2][k % 2] / (double)count;
        }
        double moved[4];
        gfit_mat2_write(gfit_mat2_multiply(centre, gfit_mat2_exp(mean)), moved);
        if (gfit_sample_fault(moved, 4, 2)) break; /* samples too scattered to have a mean */
        centre = gfit_mat2_read(moved);
    }
    return centre;
}

typedef struct {
    gfit_density *density;
    size_t seen_before;
    gfit_mixture components;
    double *bandwidth; /* and then room for another matrix */
    size_t rank;
} learner;

/* A handful of matrices say little of their spread, and nothing of it in some directions. But the
 * four coordinates of log T share a unit, so a multiple of I can be added, which fades as samples
 * come: some of the bandwidth's own mean variance, and the default in case that is tiny. */
static void shrink_toward_spherical(double *bandwidth, size_t d, double samples) {
    double mean = 0;
    for (size_t k = 0; k < d; k++) mean += bandwidth[k * d + k] / (double)d;
    const double added = (SHRINKAGE_SAMPLES * mean + GFIT_DEFAULT_BANDWIDTH / samples) / samples;
    for (size_t k = 0; k < d; k++) bandwidth[k * d + k] += added;
}

static gfit_status choose_bandwidth(learner *job, const gfit_mixture *parts, gfit_error *error) {
    const size_t d = parts->dimension;
    if (job->density->options.bandwidth != 0) {
        gfit_dense_diagonal(job->density->options.bandwidth, d, job->bandwidth);
        job->rank = d;
        return GFIT_OK;
    }
    GFIT_TRY(gfit_sample_model_components(parts, &job->components, error));
    GFIT_TRY(gfit_mixture_bandwidth(&job->components, job->bandwidth, &job->rank, error));
    if (job->density->order == 2 && job->rank > 0)
        shrink_toward_spherical(job->bandwidth, d, gfit_mixture_weight(parts));
    return GFIT_OK;
}

static gfit_status compress(learner *job, gfit_mixture *parts, gfit_error *error) {
    GFIT_TRY(choose_bandwidth(job, parts, error));
    const size_t d = parts->dimension;
    const double excess = fmax(gfit_mixture_weight(parts) / FINEST_DETAIL_SAMPLES, 1);
    const double widening =
        job->density->options.bandwidth != 0 ? 1 : pow(excess, 2.0 / (double)(d + 4));
    double *widened = job->bandwidth + d * d;
    for (size_t k = 0; k < d * d; k++) widened[k] = widening * job->bandwidth[k];
    return gfit_sample_model_compress(parts, widened, error);
}

/* The next sample has no logarithm. It is an old one only if new ones have moved the centre. */
static gfit_status refuse_sample(const learner *job, gfit_error *error) {
    const size_t next = job->density->seen + 1;
    const bool old = next <= job->seen_before;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s %zu: half a turn from the mean of the first samples, where the online "
                     "kernel has no real logarithm; use the invariant kernel",
                     old ? "earlier sample" : "sample", old ? next : next - job->seen_before);
}

static gfit_status add_sample(learner *job, const double *sample, gfit_error *error) {
    gfit_density *density = job->density;
    double coordinates[4];
    if (density->order == 2) {
        gfit_mat2 x;
        if (!log_from_centre(density->centre, sample, &x)) return refuse_sample(job, error);
        gfit_mat2_write(x, coordinates);
        sample = coordinates;
    }
    GFIT_TRY(gfit_sample_model_add(&density->parts, sample, density->options.forget, error));
    density->seen++;
    if (density->parts.count / 2 <= density->threshold) return GFIT_OK;
    GFIT_TRY(compress(job, &density->parts, error));
    const size_t left = density->parts.count / 2, next = left + left / 2;
    density->threshold = next > GFIT_LEAST_THRESHOLD ? next : GFIT_LEAST_THRESHOLD;
    return GFIT_OK;
}

static gfit_status add_samples(learner *job, const double *samples, size_t count,
                               const gfit_context *context, gfit_error *error) {
    for (size_t i = 0; i < count; i++) {
        if (i % PROGRESS_INTERVAL == 0)
            GFIT_TRY(gfit_progress(context, "fitting", i, count, error));
        GFIT_TRY(add_sample(job, samples + i * job->density->width, error));
    }
    return gfit_progress(context, "fitting", count, count, error);
}

static void start_afresh(gfit_density *density) {
    density->seen = 0;
    density->parts.count = 0;
    density->threshold = GFIT_LEAST_THRESHOLD;
}

/* Until the centre is frozen, every sample is kept, and the model is made again about the new
 * centre. Takes the samples that it needs off the front. */
static gfit_status recentre(learner *job, const double **samples, size_t *count,
                            gfit_error *error) {
    gfit_density *density = job->density;
    const size_t room = GFIT_CENTRING_SAMPLES - density->kept,
                 taken = *count < room ? *count : room;
    GFIT_TRY(gfit_density_keep(density, *samples, taken, error));
    *samples += taken * density->width;
    *count -= taken;
    density->centre = group_mean(density->samples, density->kept);
    start_afresh(density);
    for (size_t i = 0; i < density->kept; i++)
        GFIT_TRY(add_sample(job, density->samples + i * density->width, error));
    return GFIT_OK;
}

/* Compresses a copy of the sample model, so that stopping here does not change what an update goes
 * on to make of the original. */
static gfit_status make_estimate(learner *job, gfit_mixture *copy, gfit_error *error) {
    gfit_density *density = job->density;
    const size_t d = density->width;
    GFIT_TRY(gfit_mixture_copy(&density->parts, copy, error));
    GFIT_TRY(compress(job, copy, error));
    GFIT_TRY(gfit_sample_model_components(copy, &density->estimate, error));
    const double total = gfit_mixture_weight(&density->estimate);
    for (size_t i = 0; i < density->estimate.count; i++) {
        const gfit_component component = gfit_mixture_at(&density->estimate, i);
        *component.weight /= total;
        for (size_t k = 0; k < d * d; k++) component.covariance[k] += job->bandwidth[k];
    }
    gfit_cholesky(job->bandwidth, d);
    if (density->options.bandwidth == 0)
        density->bandwidth = gfit_cholesky_mean_variance(job->bandwidth, d);
    return GFIT_OK;
}

static gfit_status prepare(gfit_density *density, gfit_error *error) {
    GFIT_TRY(gfit_mixture_copy(&density->estimate, &density->factored, error));
    for (size_t i = 0; i < density->factored.count; i++) {
        const gfit_component component = gfit_mixture_at(&density->factored, i);
        if (!gfit_component_factor(component, density->width, NULL, *component.weight, component))
            return gfit_fail(error, GFIT_BAD_INPUT, "a covariance is not positive definite");
    }
    return GFIT_OK;
}

static gfit_status learn(gfit_density *density, const double *samples, size_t count,
                         const gfit_context *context, gfit_error *error) {
    const size_t d = density->width;
    learner job = {.density = density,
                   .seen_before = density->seen,
                   .components.dimension = d,
                   .bandwidth = calloc(2 * d * d, sizeof(double))};
    gfit_mixture copy = {.dimension = d};
    gfit_status status = job.bandwidth ? GFIT_OK : gfit_fail_memory(error);
    if (density->seen == 0) start_afresh(density);
    if (status == GFIT_OK && density->order == 2 && density->kept < GFIT_CENTRING_SAMPLES)
        status = recentre(&job, &samples, &count, error);
    if (status == GFIT_OK) status = add_samples(&job, samples, count, context, error);
    if (status == GFIT_OK) status = make_estimate(&job, &copy, error);
    if (status == GFIT_OK) gfit_note_flat_directions(context, job.rank, d);
    gfit_mixture_free(&copy);
    gfit_mixture_free(&job.components);
    free(job.bandwidth);
    return status == GFIT_OK ? prepare(density, error) : status;
}

static double score(const gfit_density *density, const double *sample) {
    if (density->order == 0) return gfit_factored_log_density(&density->factored, sample);
    gfit_mat2 x;
    if (!log_from_centre(density->centre, sample, &x)) return -INFINITY;
    double coordinates[4];
    gfit_mat2_write(x, coordinates);
    return gfit_factored_log_density(&density->factored, coordinates) - gfit_mat2_log_jacobian(x);
}

static void draw_coordinates(const gfit_density *density, gfit_rng *rng, double *x) {
    size_t pick = 0;
    for (double rest = gfit_rng_uniform(rng); pick + 1 < density->estimate.count; pick++) {
        rest -= *gfit_mixture_at(&density->estimate, pick).weight;
        if (rest < 0) break;
    }
    const gfit_component component = gfit_mixture_at(&density->factored, pick);
    gfit_cholesky_draw(component.covariance, density->width, component.mean, rng, x);
}

/* A draw that is no principal logarithm falls outside the density, and becomes NaN. */
static void draw(const gfit_density *density, gfit_rng *rng, double *sample) {
    draw_coordinates(density, rng, sample);
    if (density->order == 0) return;
    const gfit_mat2 x = gfit_mat2_read(sample);
    gfit_mat2_write(gfit_mat2_multiply(density->centre, gfit_mat2_exp(x)), sample);
    if (!gfit_mat2_is_principal(x)) sample[0] = NAN;
}

const gfit_estimator gfit_online_estimator = {
    .on_haar = true,
    .learn = learn,
    .prepare = prepare,
    .score = score,
    .quick_score = score,
    .draw = draw,
};
