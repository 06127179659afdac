#include "density/estimator.h"

#include "base/options.h"
#include "density/bandwidth.h"
#include "density/gln.h"
#include "density/samples.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static gfit_status settle_options(gfit_density_options *options, gfit_error *error) {
    if ((unsigned)options->space > GFIT_SPACE_VECTOR ||
        (unsigned)options->kernel > GFIT_KERNEL_ONLINE ||
        (unsigned)options->rule > GFIT_BANDWIDTH_PLUGIN)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "unknown space, kernel or bandwidth rule");
    const bool vectors = options->space == GFIT_SPACE_VECTOR;
    const bool online = options->kernel == GFIT_KERNEL_ONLINE;
    if (options->kernel == GFIT_KERNEL_DEFAULT)
        options->kernel = vectors ? GFIT_KERNEL_GAUSSIAN : GFIT_KERNEL_INVARIANT;
    if (options->rule == GFIT_BANDWIDTH_DEFAULT || options->bandwidth != 0)
        options->rule = online ? GFIT_BANDWIDTH_PLUGIN : GFIT_BANDWIDTH_CV;
    if (options->forget == 0) options->forget = 1;

    if (vectors && options->kernel == GFIT_KERNEL_INVARIANT)
        return gfit_fail(
            error, GFIT_BAD_ARGUMENT,
            "the invariant kernel is for matrices; for vectors use gaussian or online");
    if (online && options->rule == GFIT_BANDWIDTH_CV)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "the online kernel keeps no samples to leave out; use the plugin "
                         "bandwidth or a number");
    if (!(options->forget > 0 && options->forget <= 1))
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "forget must be above 0 and at most 1");
    if (!online && options->forget != 1)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "only the online kernel can forget");
    return GFIT_OK;
}

static gfit_status check_width(const gfit_density *density, gfit_error *error) {
    const bool online = density->options.kernel == GFIT_KERNEL_ONLINE;
    const size_t width = density->width, most = online ? GFIT_MAX_ONLINE_WIDTH : GFIT_MAX_WIDTH;
    if (density->options.space == GFIT_SPACE_VECTOR) {
        if (width >= 1 && width <= most) return GFIT_OK;
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "vectors of %zu numbers are outside this kernel's limits of 1 to %zu",
                         width, most);
    }
    if (density->order == 0)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%zu numbers a sample make no square matrix from 1x1 to %dx%d; for "
                         "vectors, use the vector space",
                         width, GFIT_MAX_ORDER, GFIT_MAX_ORDER);
    if (online && density->order != 2)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "the online kernel takes 2x2 matrices or vectors, not %zux%zu matrices",
                         density->order, density->order);
    return GFIT_OK;
}

gfit_status gfit_density_check_bandwidth(const gfit_density *density, double h, gfit_error *error) {
    const double most = density->options.kernel == GFIT_KERNEL_INVARIANT
                            ? gfit_invariant_max_bandwidth(density->order)
                            : GFIT_MAX_VARIANCE;
    if (h >= GFIT_MIN_VARIANCE && h <= most) return GFIT_OK;
    return gfit_fail(
        error, GFIT_BAD_INPUT,
        "the bandwidth %g is outside the range of this kernel on such samples, %g to %g", h,
        GFIT_MIN_VARIANCE, most);
}

gfit_status gfit_density_new(const gfit_density_options *options, size_t width, gfit_density **out,
                             gfit_error *error) {
    *out = NULL;
    gfit_density empty = {.width = width,
                          .parts.dimension = width,
                          .estimate.dimension = width,
                          .factored.dimension = width};
    GFIT_TRY(gfit_options_read(&empty.options, sizeof empty.options, options, error));
    GFIT_TRY(settle_options(&empty.options, error));
    empty.order = gfit_matrix_order(empty.options.space, width);
    GFIT_TRY(check_width(&empty, error));
    empty.bandwidth = empty.options.bandwidth;
    if (empty.bandwidth != 0)
        GFIT_TRY(gfit_density_check_bandwidth(&empty, empty.bandwidth, error));
    *out = malloc(sizeof **out);
    if (!*out) return gfit_fail_memory(error);
    **out = empty;
    return GFIT_OK;
}

void gfit_density_free(gfit_density *density) {
    if (!density) return;
    free(density->samples);
    free(density->bandwidth_matrix);
    free(density->factor);
    gfit_cloud_free(&density->cloud);
    gfit_mixture_free(&density->parts);
    gfit_mixture_free(&density->estimate);
    gfit_mixture_free(&density->factored);
    free(density);
}

gfit_status gfit_density_hand_over(gfit_status status, gfit_density **out) {
    if (status != GFIT_OK) {
        gfit_density_free(*out);
        *out = NULL;
    }
    return status;
}

const gfit_estimator *gfit_density_estimator(const gfit_density *density) {
    static const gfit_estimator *const estimators[] = {
        [GFIT_KERNEL_INVARIANT] = &gfit_invariant_estimator,
        [GFIT_KERNEL_GAUSSIAN] = &gfit_gaussian_estimator,
        [GFIT_KERNEL_ONLINE] = &gfit_online_estimator,
    };
    return estimators[density->options.kernel];
}

gfit_status gfit_density_keep(gfit_density *density, const double *samples, size_t count,
                              gfit_error *error) {
    if (count == 0) return GFIT_OK;
    const size_t sample_bytes = density->width * sizeof *samples;
    double *all = realloc(density->samples, (density->kept + count) * sample_bytes);
    if (!all) return gfit_fail_memory(error);
    memcpy(all + density->kept * density->width, samples, count * sample_bytes);
    density->samples = all;
    density->kept += count;
    return GFIT_OK;
}

double gfit_density_normalise(const gfit_density *density, double log_sum) {
    return log_sum - log((double)density->kept) - density->log_normaliser;
}

void gfit_density_default_bandwidth(gfit_density *density, const gfit_context *context) {
    density->bandwidth = GFIT_DEFAULT_BANDWIDTH;
    gfit_note(context, "no two samples differ, so the bandwidth has its default as a floor");
}
