/* The invariant estimator (Miller and Chefd'hotel, 2003): the mean over the samples A of
 * exp(-|log(T^-1 A)|^2 / 2h) / C(h), on the group's Haar measure. */
#include "density/bandwidth/bandwidth.h"
#include "density/estimator/estimator.h"
#include "density/numeric/dense.h"

static bool samples_differ(const gfit_samples *samples) {
    for (size_t i = 1; i < samples->count; i++)
        if (!gfit_dense_equal(samples->values, gfit_sample_at(samples, i), samples->width))
            return true;
    return false;
}

static gfit_status choose_bandwidth(gfit_density *density, const gfit_context *context,
                                    gfit_error *error) {
    if (!samples_differ(&density->kernel_sum.samples)) {
        gfit_density_default_bandwidth(density, context);
        return GFIT_OK;
    }
    const gfit_pairs pairs = {.sum = &density->kernel_sum,
                              .dimension = density->group->dimension,
                              .ceiling = density->group->max_bandwidth};
    return gfit_bandwidth_choose(&pairs, density->options.rule, context, &density->bandwidth,
                                 error);
}

static gfit_status lay_out_samples(gfit_density *density, gfit_error *error) {
    return gfit_kernel_sum_on_group(&density->kernel_sum, gfit_density_kept(density),
                                    density->group, density->length, error);
}

static gfit_status prepare(gfit_density *density, gfit_error *error) {
    density->kernel = density->group->linear->kernel(density->group->n, density->bandwidth);
    return lay_out_samples(density, error);
}

static gfit_status learn(gfit_density *density, gfit_samples samples, const gfit_context *context,
                         gfit_error *error) {
    GFIT_TRY(gfit_density_keep(density, samples, error));
    density->seen = density->kept;
    GFIT_TRY(gfit_density_choose_length(density, error));
    GFIT_TRY(lay_out_samples(density, error));
    if (density->options.bandwidth == 0) GFIT_TRY(choose_bandwidth(density, context, error));
    density->kernel = density->group->linear->kernel(density->group->n, density->bandwidth);
    density->log_normaliser =
        gfit_group_log_normaliser(density->group, &density->kernel, density->length, true);
    return GFIT_OK;
}

static double score(const gfit_density *density, const double *sample) {
    return gfit_kernel_sum_log(&density->kernel_sum, sample, density->bandwidth) -
           density->log_normaliser;
}

static double quick_score(const gfit_density *density, const double *matrix) {
    return gfit_kernel_sum_quick_log(&density->kernel_sum, matrix, density->bandwidth) -
           density->log_normaliser;
}

static void draw(const gfit_density *density, gfit_rng *rng, double *sample) {
    gfit_origin centre;
    gfit_origin_set(&centre, density->group, density->length,
                    gfit_kernel_sum_pick(&density->kernel_sum, rng));
    gfit_origin_draw(&centre, &density->kernel, rng, density->width, sample);
}

const gfit_estimator gfit_invariant_estimator = {
    .on_haar = true,
    .learn = learn,
    .prepare = prepare,
    .score = score,
    .quick_score = quick_score,
    .draw = draw,
};
