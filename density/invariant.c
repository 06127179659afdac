/* The invariant estimator on GL+(n) (Miller and Chefd'hotel, 2003): the mean over the samples A of
 * exp(-|log(T^-1 A)|^2 / 2h) / C(h), on the Haar measure. */
#include "density/bandwidth.h"
#include "density/dense.h"
#include "density/estimator.h"
#include "density/gln.h"
#include "density/log_sum.h"

/* For n = 1, where h is the variance of ln T: draws stay well within the limits on a sample. */
static const double LOG_NORMAL_MAX_BANDWIDTH = 1000;

double gfit_invariant_max_bandwidth(size_t order) {
    if (order == 1) return LOG_NORMAL_MAX_BANDWIDTH;
    return order == 2 ? GFIT_GL2_MAX_BANDWIDTH : GFIT_GLN_MAX_BANDWIDTH;
}

static const double *sample_at(const gfit_density *density, size_t i) {
    return density->samples + i * density->width;
}

static bool are_twins(const gfit_density *density, const double *a, const double *b) {
    for (size_t k = 0; k < density->width; k++)
        if (a[k] != b[k]) return false;
    return true;
}

static double gln_distance2(const gfit_density *density, const double *from, const double *inverse,
                            const double *to) {
    if (are_twins(density, from, to)) return 0;
    double difference[GFIT_MAX_ENTRIES];
    gfit_dense_multiply(inverse, to, density->order, difference);
    return gfit_gln_log_norm2(difference, density->order);
}

static void distances_from(const void *self, size_t sample, double *distances) {
    const gfit_density *density = self;
    const double *from = sample_at(density, sample);
    if (density->order == 2) {
        gfit_cloud_distances(&density->cloud, from, distances);
        return;
    }
    double inverse[GFIT_MAX_ENTRIES];
    gfit_gln_inverse(from, density->order, inverse);
    for (size_t i = 0; i < density->kept; i++)
        distances[i] = gln_distance2(density, from, inverse, sample_at(density, i));
}

static double rough_log_normaliser(const void *self, double h) {
    const gfit_density *density = self;
    if (density->order != 2) return gfit_gln_kernel_of(density->order, h).log_normaliser;
    const gfit_gl2_kernel kernel = gfit_gl2_kernel_of(h);
    return gfit_gl2_kernel_log_normaliser(&kernel);
}

static gfit_status choose_bandwidth(gfit_density *density, const gfit_context *context,
                                    gfit_error *error) {
    size_t same = 1;
    while (same < density->kept && are_twins(density, density->samples, sample_at(density, same)))
        same++;
    if (same == density->kept) {
        gfit_density_default_bandwidth(density, context);
        return GFIT_OK;
    }
    const gfit_pairs pairs = {.count = density->kept,
                              .dimension = density->width,
                              .costly = density->order > 2,
                              .ceiling = gfit_invariant_max_bandwidth(density->order),
                              .self = density,
                              .distances = distances_from,
                              .log_normaliser = rough_log_normaliser};
    return gfit_bandwidth_choose(&pairs, density->options.rule, context, &density->bandwidth,
                                 error);
}

static gfit_status prepare_samples(gfit_density *density, gfit_error *error) {
    if (density->order != 2) return GFIT_OK;
    return gfit_cloud_on_gl2(&density->cloud, density->samples, density->kept, error);
}

static void prepare_kernel(gfit_density *density) {
    if (density->order == 2)
        density->gl2_kernel = gfit_gl2_kernel_of(density->bandwidth);
    else
        density->gln_kernel = gfit_gln_kernel_of(density->order, density->bandwidth);
}

static gfit_status prepare(gfit_density *density, gfit_error *error) {
    prepare_kernel(density);
    return prepare_samples(density, error);
}

static gfit_status learn(gfit_density *density, const double *samples, size_t count,
                         const gfit_context *context, gfit_error *error) {
    GFIT_TRY(gfit_density_keep(density, samples, count, error));
    density->seen = density->kept;
    GFIT_TRY(prepare_samples(density, error));
    if (density->options.bandwidth == 0) GFIT_TRY(choose_bandwidth(density, context, error));
    prepare_kernel(density);
    density->log_normaliser = density->order == 2
                                  ? gfit_gl2_kernel_log_normaliser(&density->gl2_kernel)
                                  : gfit_gln_kernel_log_normaliser(&density->gln_kernel);
    return GFIT_OK;
}

static double gln_log_sum(const gfit_density *density, const double *query) {
    double inverse[GFIT_MAX_ENTRIES];
    gfit_gln_inverse(query, density->order, inverse);
    gfit_log_sum total = gfit_log_sum_empty();
    for (size_t i = 0; i < density->kept; i++) {
        const double distance2 = gln_distance2(density, query, inverse, sample_at(density, i));
        gfit_log_sum_add(&total, -distance2 / (2 * density->bandwidth));
    }
    return gfit_log_sum_value(total);
}

static double score(const gfit_density *density, const double *sample) {
    if (density->order != 2) return gfit_density_normalise(density, gln_log_sum(density, sample));
    return gfit_density_normalise(density,
                                  gfit_cloud_log_sum(&density->cloud, sample, density->bandwidth));
}

static double quick_score(const gfit_density *density, const double *matrix) {
    return gfit_density_normalise(
        density, gfit_cloud_quick_log_sum(&density->cloud, matrix, density->bandwidth));
}

static void draw(const gfit_density *density, gfit_rng *rng, double *sample) {
    const double *centre = sample_at(density, gfit_rng_below(rng, density->kept));
    double step[GFIT_MAX_ENTRIES];
    if (density->order == 2)
        gfit_mat2_write(gfit_gl2_kernel_draw(&density->gl2_kernel, rng), step);
    else
        gfit_gln_kernel_draw(&density->gln_kernel, rng, step);
    gfit_dense_multiply(centre, step, density->order, sample);
}

const gfit_estimator gfit_invariant_estimator = {
    .on_haar = true,
    .learn = learn,
    .prepare = prepare,
    .score = score,
    .quick_score = quick_score,
    .draw = draw,
};
