#include "density/options.h"

#include "base/options.h"
#include "density/bandwidth/bandwidth.h"
#include "density/numeric/limits.h"

#include <jansson.h>
#include <stdlib.h>

static const gfit_estimator *const estimators[] = {
    [GFIT_KERNEL_INVARIANT] = &gfit_invariant_estimator,
    [GFIT_KERNEL_GAUSSIAN] = &gfit_gaussian_estimator,
    [GFIT_KERNEL_ONLINE] = &gfit_online_estimator,
};

static gfit_status check_group(const gfit_density_options *options, gfit_error *error) {
    const bool linear = options->group == GFIT_GROUP_LINEAR;
    if (options->space == GFIT_SPACE_VECTOR && (!linear || options->reflections))
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "`group` and `reflections` are for matrices, not vectors");
    if (options->kernel == GFIT_KERNEL_GAUSSIAN && !linear)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "the Gaussian kernel would leave the %s group; use invariant or online",
                         gfit_group_words[options->group]);
    if (options->length == 0) return GFIT_OK;
    if (linear || options->group == GFIT_GROUP_ROTATION)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "`length` is for the groups with a shift: affine, similarity and rigid");
    if (options->length >= 1 / GFIT_MAX_MAGNITUDE && options->length <= GFIT_MAX_MAGNITUDE)
        return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "`length` must be from 1e-100 to 1e100");
}

static gfit_status settle_options(gfit_density_options *options, gfit_error *error) {
    if ((unsigned)options->space > GFIT_SPACE_VECTOR ||
        (unsigned)options->kernel > GFIT_KERNEL_ONLINE ||
        (unsigned)options->group > GFIT_GROUP_ROTATION ||
        (unsigned)options->rule > GFIT_BANDWIDTH_PLUGIN)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "unknown space, group, kernel or bandwidth rule");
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
    return check_group(options, error);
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
    if (density->group) return GFIT_OK;
    const gfit_group family = density->options.group;
    if (family != GFIT_GROUP_LINEAR && family != GFIT_GROUP_ROTATION)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%zu numbers a row make no %s map, which is a homogeneous matrix: 2x3 or "
                         "3x3 in the plane, 3x4 or 4x4 in space",
                         width, gfit_group_words[family]);
    const int least = family == GFIT_GROUP_ROTATION ? 2 : 1;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%zu numbers a row make no square matrix from %dx%d to %dx%d; name the "
                     "matrix's columns a11, a12, ..., or use %s",
                     width, least, least, GFIT_MAX_ORDER, GFIT_MAX_ORDER,
                     gfit_group_find(GFIT_GROUP_AFFINE, width) ? "`group` affine or `space` vector"
                                                               : "`space` vector");
}

gfit_status gfit_density_check_bandwidth(const gfit_density *density, double h, gfit_error *error) {
    const double most = density->options.kernel == GFIT_KERNEL_INVARIANT
                            ? density->group->max_bandwidth
                            : GFIT_MAX_VARIANCE;
    if (h >= GFIT_MIN_VARIANCE && h <= most) return GFIT_OK;
    return gfit_fail(
        error, GFIT_BAD_INPUT,
        "the bandwidth %g is outside the range of this kernel on such samples, %g to %g", h,
        GFIT_MIN_VARIANCE, most);
}

gfit_status gfit_density_init(gfit_density *empty, const gfit_density_options *options,
                              size_t width, gfit_error *error) {
    *empty = (gfit_density){
        .width = width, .default_bandwidth = GFIT_DEFAULT_BANDWIDTH, .default_length = 1};
    GFIT_TRY(gfit_options_read(&empty->options, sizeof empty->options, options, error));
    GFIT_TRY(settle_options(&empty->options, error));
    if (empty->options.space == GFIT_SPACE_MATRIX)
        empty->group = gfit_group_find(empty->options.group, width);
    GFIT_TRY(check_width(empty, error));
    empty->estimator = estimators[empty->options.kernel];
    if (empty->options.reflections && empty->estimator->on_haar)
        empty->estimator = &gfit_two_sided_estimator;
    empty->parts.dimension = empty->estimate.dimension = empty->factored.dimension =
        empty->group ? empty->group->dimension : width;
    empty->length = empty->options.length != 0 ? empty->options.length : 1;
    empty->bandwidth = empty->options.bandwidth;
    return empty->bandwidth == 0 ? GFIT_OK
                                 : gfit_density_check_bandwidth(empty, empty->bandwidth, error);
}

gfit_status gfit_density_new(const gfit_density_options *options, size_t width, gfit_density **out,
                             gfit_error *error) {
    *out = malloc(sizeof **out);
    if (!*out) return gfit_fail_memory(error);
    return gfit_density_hand_over(gfit_density_init(*out, options, width, error), out);
}

void gfit_density_free(gfit_density *density) {
    if (!density) return;
    json_decref(density->column_names);
    json_decref(density->weights_name);
    for (size_t side = 0; side < 2; side++) gfit_density_free(density->sides[side]);
    free(density->samples);
    free(density->weights);
    free(density->steps);
    free(density->bandwidth_matrix);
    free(density->factor);
    gfit_kernel_sum_free(&density->kernel_sum);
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

static const char *sample_fault(const gfit_density *density, const double *sample) {
    return density->group ? gfit_group_fault(density->group, density->options.reflections, sample,
                                             density->width)
                          : gfit_values_fault(sample, density->width);
}

gfit_status gfit_density_check_samples(const gfit_density *density, const double *samples,
                                       size_t count, gfit_error *error) {
    if (count > 0 && !samples) return gfit_fail(error, GFIT_BAD_ARGUMENT, "the samples are null");
    for (size_t i = 0; i < count; i++) {
        const char *fault = sample_fault(density, samples + i * density->width);
        if (fault) return gfit_fail(error, GFIT_BAD_INPUT, "sample %zu: %s", i + 1, fault);
    }
    return GFIT_OK;
}

gfit_status gfit_density_check(const double *sample, size_t width,
                               const gfit_density_options *options, gfit_error *error) {
    gfit_density empty;
    GFIT_TRY(gfit_density_init(&empty, options, width, error));
    const char *fault = sample ? sample_fault(&empty, sample) : NULL;
    return fault ? gfit_fail(error, GFIT_BAD_INPUT, "%s", fault) : GFIT_OK;
}
