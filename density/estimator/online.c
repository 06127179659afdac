/* The online estimator: a sample model that compresses itself, smoothed by a bandwidth matrix.
 *
 * On a group it runs on the coordinates x of centre^-1 T, and its density is divided by the Haar
 * measure's in those coordinates. The centre is the group mean of the first samples, so multiplying
 * the data on the left multiplies the centre and leaves every x as it was. */
#include "base/arithmetic.h"
#include "density/bandwidth/bandwidth.h"
#include "density/bandwidth/columns.h"
#include "density/estimator/estimator.h"
#include "density/numeric/dense.h"
#include "density/numeric/limits.h"
#include "density/numeric/whitening.h"
#include "density/online/online_bandwidth.h"
#include "density/online/sample_model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Each step shrinks the group mean's error by about the samples' variance. */
enum { CENTRING_STEPS = 16 };

/* The plug-in bandwidth shrinks as N^(-2 / (d + 4)), and would show ever more detail to keep. Past
 * this many samples, compression undoes that shrinking, so that the model stops growing. */
static const double FINEST_DETAIL_SAMPLES = 2000;

enum { PROGRESS_INTERVAL = 256 };

/* The mass that reaches the group is counted from fixed random streams, to this standard error. */
static const double MASS_ERROR = 0.002, LEAST_MASS = 0.1;
enum { LEAST_MASS_DRAWS = 2048 };

static void set_origin(gfit_density *density) {
    gfit_origin_set(&density->origin, density->group, density->length, density->centre);
}

/* Moves the centre to where the kept samples' coordinates have a mean of zero. */
static void find_group_mean(gfit_density *density) {
    const gfit_lie_group *group = density->group;
    const gfit_samples kept = gfit_density_kept(density);
    double total = 0;
    for (size_t i = 0; i < kept.count; i++) total += gfit_weight_at(&kept, i);
    memcpy(density->centre, kept.values, kept.width * sizeof *density->centre);
    set_origin(density);
    for (int step = 0; step < CENTRING_STEPS; step++) {
        double mean[GFIT_MAX_ENTRIES] = {0}, x[GFIT_MAX_ENTRIES], moved[GFIT_MAX_ENTRIES];
        for (size_t i = 0; i < kept.count; i++) {
            if (!gfit_origin_log(&density->origin, gfit_sample_at(&kept, i), x, NULL)) continue;
            for (size_t k = 0; k < group->dimension; k++)
                mean[k] += x[k] * gfit_weight_at(&kept, i) / total;
        }
        gfit_origin_exp(&density->origin, mean, kept.width, moved);
        if (gfit_group_fault(group, false, moved, kept.width)) break; /* too scattered for a mean */
        memcpy(density->centre, moved, kept.width * sizeof *moved);
        set_origin(density);
    }
}

/* (sum w)^2 / sum w^2 */
static double effective_count(const gfit_density *density) {
    const double weight = gfit_mixture_weight(&density->parts);
    return fmin(fmax(weight / density->weight_squares * weight, 1), (double)density->seen);
}

typedef struct {
    gfit_density *density;
    size_t seen_before;
    gfit_mixture components;
    double *bandwidth;         /* and then room for another matrix */
    const gfit_context *notes; /* null but for the last choice of bandwidth */
} learner;

/* A handful of matrices say little of their spread, and nothing of it in some directions. But the
 * coordinates share a unit, so a multiple of I can be added, which fades as samples come: the
 * bandwidth's own mean variance when there is a sample for each number that a mean and a covariance
 * hold, and the default in case that is tiny. */
static void shrink_toward_spherical(double *bandwidth, size_t d, double samples) {
    double mean = 0;
    for (size_t k = 0; k < d; k++) mean += bandwidth[k * d + k] / (double)d;
    const double numbers = (double)(d * (d + 3)) / 2;
    const double added = (numbers * mean + GFIT_DEFAULT_BANDWIDTH / samples) / samples;
    for (size_t k = 0; k < d; k++) bandwidth[k * d + k] += added;
}

static gfit_status choose_bandwidth(learner *job, const gfit_mixture *parts, gfit_error *error) {
    const size_t d = parts->dimension;
    if (job->density->options.bandwidth != 0) {
        gfit_dense_diagonal(job->density->options.bandwidth, d, job->bandwidth);
        return GFIT_OK;
    }
    GFIT_TRY(gfit_sample_model_components(parts, &job->components, error));
    size_t rank;
    const double samples = effective_count(job->density), *steps = job->density->steps;
    GFIT_TRY(gfit_mixture_bandwidth(&job->components, samples, steps, !job->notes, job->bandwidth,
                                    &rank, error));
    if (steps) gfit_columns_floor(job->bandwidth, steps, d, samples, job->notes);
    if (job->density->group && rank > 0) shrink_toward_spherical(job->bandwidth, d, samples);
    if (job->notes) gfit_note_flat_directions(job->notes, rank, d);
    return GFIT_OK;
}

static gfit_status compress(learner *job, gfit_mixture *parts, gfit_error *error) {
    GFIT_TRY(choose_bandwidth(job, parts, error));
    const size_t d = parts->dimension;
    const double excess = fmax(effective_count(job->density) / FINEST_DETAIL_SAMPLES, 1);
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

/* A part with no variance in a column still has a sample's own value there. */
static void follow_steps(gfit_density *density, const double *sample) {
    const size_t d = density->width;
    for (size_t i = 0; i < density->parts.count; i++) {
        const gfit_mixture_component part = gfit_mixture_at(&density->parts, i);
        for (size_t k = 0; *part.weight > 0 && k < d; k++)
            if (part.covariance[k * d + k] == 0)
                density->steps[k] =
                    gfit_finer_step(density->steps[k], fabs(sample[k] - part.mean[k]));
    }
}

static gfit_status add_sample(learner *job, const gfit_samples *samples, size_t i,
                              gfit_error *error) {
    gfit_density *density = job->density;
    const double *sample = gfit_sample_at(samples, i), weight = gfit_weight_at(samples, i),
                 forget = density->options.forget;
    double x[GFIT_MAX_ENTRIES];
    if (!density->group)
        follow_steps(density, sample);
    else if (!gfit_origin_log(&density->origin, sample, x, NULL))
        return refuse_sample(job, error);
    GFIT_TRY(
        gfit_sample_model_add(&density->parts, density->group ? x : sample, weight, forget, error));
    density->weight_squares = forget * density->weight_squares + weight * weight;
    density->seen++;
    if (density->parts.count / 2 <= density->threshold) return GFIT_OK;
    GFIT_TRY(compress(job, &density->parts, error));
    const size_t left = density->parts.count / 2, next = left + left / 2;
    density->threshold = gfit_max(next, GFIT_LEAST_THRESHOLD);
    return GFIT_OK;
}

static gfit_status add_samples(learner *job, const gfit_samples *samples,
                               const gfit_context *context, gfit_error *error) {
    for (size_t i = 0; i < samples->count; i++) {
        if (i % PROGRESS_INTERVAL == 0)
            GFIT_TRY(gfit_progress(context, "fitting", i, samples->count, error));
        GFIT_TRY(add_sample(job, samples, i, error));
    }
    return gfit_progress(context, "fitting", samples->count, samples->count, error);
}

static void start_afresh(gfit_density *density) {
    density->seen = 0;
    density->parts.count = 0;
    density->weight_squares = 0;
    density->threshold = GFIT_LEAST_THRESHOLD;
}

/* Until the centre and the length are frozen, every sample is kept, and the model is made again
 * with the new ones. Takes the samples that it needs off the front. */
static gfit_status recentre(learner *job, gfit_samples *samples, gfit_error *error) {
    gfit_density *density = job->density;
    gfit_samples taken = *samples;
    taken.count = gfit_min(taken.count, GFIT_CENTRING_SAMPLES - density->kept);
    *samples = gfit_samples_from(samples, taken.count);
    GFIT_TRY(gfit_density_keep(density, taken, error));
    GFIT_TRY(gfit_density_choose_length(density, error));
    find_group_mean(density);
    start_afresh(density);
    const gfit_samples kept = gfit_density_kept(density);
    for (size_t i = 0; i < kept.count; i++) GFIT_TRY(add_sample(job, &kept, i, error));
    return GFIT_OK;
}

/* Compresses a copy of the sample model, so that stopping here does not change what an update goes
 * on to make of the original. */
static gfit_status make_estimate(learner *job, gfit_mixture *copy, gfit_error *error) {
    gfit_density *density = job->density;
    const size_t d = copy->dimension;
    GFIT_TRY(gfit_mixture_copy(&density->parts, copy, error));
    GFIT_TRY(compress(job, copy, error));
    GFIT_TRY(gfit_sample_model_components(copy, &density->estimate, error));
    const double total = gfit_mixture_weight(&density->estimate);
    for (size_t i = 0; i < density->estimate.count; i++) {
        const gfit_mixture_component component = gfit_mixture_at(&density->estimate, i);
        *component.weight /= total;
        for (size_t k = 0; k < d * d; k++) component.covariance[k] += job->bandwidth[k];
    }
    gfit_cholesky(job->bandwidth, d);
    if (density->options.bandwidth == 0)
        density->bandwidth = gfit_cholesky_mean_variance(job->bandwidth, d);
    return GFIT_OK;
}

static gfit_status prepare(gfit_density *density, gfit_error *error) {
    if (density->group) set_origin(density);
    GFIT_TRY(gfit_mixture_copy(&density->estimate, &density->factored, error));
    for (size_t i = 0; i < density->factored.count; i++) {
        const gfit_mixture_component component = gfit_mixture_at(&density->factored, i);
        if (!gfit_component_factor(component, density->factored.dimension, NULL, *component.weight,
                                   component))
            return gfit_fail(error, GFIT_BAD_INPUT, "a covariance is not positive definite");
    }
    return GFIT_OK;
}

/* Returns false for a draw that is no principal logarithm, and so falls outside the group. */
static bool draw_coordinates(const gfit_density *density, gfit_rng *rng, double *x) {
    size_t pick = 0;
    for (double rest = gfit_rng_uniform(rng); pick + 1 < density->estimate.count; pick++) {
        rest -= *gfit_mixture_at(&density->estimate, pick).weight;
        if (rest < 0) break;
    }
    const gfit_mixture_component component = gfit_mixture_at(&density->factored, pick);
    gfit_cholesky_draw(component.covariance, density->factored.dimension, component.mean, rng, x);
    return !density->group ||
           density->group->linear->log_jacobian(x, density->group->n) > -INFINITY;
}

/* The mixture is cut off at half a turn from the centre, and what is left is scaled up. */
static gfit_status normalise(gfit_density *density, gfit_error *error) {
    for (size_t draws = 1, inside = 0;; draws++) {
        double x[GFIT_MAX_ENTRIES];
        gfit_rng rng = gfit_rng_stream(0, draws);
        inside += draw_coordinates(density, &rng, x);
        if (draws < LEAST_MASS_DRAWS) continue;
        const double mass = (double)inside / (double)draws;
        if (mass < LEAST_MASS)
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "the online kernel is so wide that most of it lies past half a turn; "
                             "use a smaller bandwidth, or the invariant kernel");
        if (1 - mass > MASS_ERROR * MASS_ERROR * (double)inside) continue;
        density->log_normaliser = log(mass);
        return GFIT_OK;
    }
}

static gfit_status learn_with(learner *job, gfit_samples samples, gfit_mixture *copy,
                              const gfit_context *context, gfit_error *error) {
    gfit_density *density = job->density;
    if (!density->group && !density->steps)
        density->steps = calloc(density->width, sizeof *density->steps);
    if (!job->bandwidth || !(density->group || density->steps)) return gfit_fail_memory(error);
    if (density->seen == 0)
        start_afresh(density);
    else if (density->group)
        set_origin(density);
    if (density->group && density->kept < GFIT_CENTRING_SAMPLES)
        GFIT_TRY(recentre(job, &samples, error));
    GFIT_TRY(add_samples(job, &samples, context, error));
    job->notes = context;
    GFIT_TRY(make_estimate(job, copy, error));
    GFIT_TRY(prepare(density, error));
    return density->group ? normalise(density, error) : GFIT_OK;
}

static gfit_status learn(gfit_density *density, gfit_samples samples, const gfit_context *context,
                         gfit_error *error) {
    const size_t d = density->parts.dimension;
    learner job = {.density = density,
                   .seen_before = density->seen,
                   .components.dimension = d,
                   .bandwidth = calloc(2 * d * d, sizeof(double))};
    gfit_mixture copy = {.dimension = d};
    const gfit_status status = learn_with(&job, samples, &copy, context, error);
    gfit_mixture_free(&copy);
    gfit_mixture_free(&job.components);
    free(job.bandwidth);
    return status;
}

static double score(const gfit_density *density, const double *sample) {
    if (!density->group) return gfit_factored_log_density(&density->factored, sample);
    double x[GFIT_MAX_ENTRIES], log_jacobian;
    if (!gfit_origin_log(&density->origin, sample, x, &log_jacobian)) return -INFINITY;
    return gfit_factored_log_density(&density->factored, x) - log_jacobian -
           density->log_normaliser;
}

/* A draw that falls outside the group becomes NaN. */
static void draw(const gfit_density *density, gfit_rng *rng, double *sample) {
    double x[GFIT_MAX_ENTRIES];
    if (!draw_coordinates(density, rng, density->group ? x : sample))
        sample[0] = NAN;
    else if (density->group)
        gfit_origin_exp(&density->origin, x, density->width, sample);
}

const gfit_estimator gfit_online_estimator = {
    .on_haar = true,
    .learn = learn,
    .prepare = prepare,
    .score = score,
    .quick_score = score,
    .draw = draw,
};
