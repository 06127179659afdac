/* Reading a density back. Nothing in the file is trusted. */
#include "base/text.h"
#include "density/density_file.h"
#include "density/estimator.h"
#include "density/samples.h"
#include "density/transform_density.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Weights that should have a known sum may miss it by this share. */
static const double WEIGHT_TOLERANCE = 1e-9;
/* Above what the widest data can give, and far below overflow. */
static const double MAX_MOMENT = 1e250;
/* Within its range of h, no kernel's log C(h) comes near this. */
static const double MAX_LOG_NORMALISER = 1e5;

static gfit_status fail_field(const char *field, gfit_error *error) {
    return gfit_fail(error, GFIT_BAD_INPUT, "the density's %s is missing or invalid", field);
}

static gfit_status read_word(json_t *description, const char *field, const char *const *words,
                             int least, int *position, gfit_error *error) {
    const char *word = json_string_value(json_object_get(description, field));
    *position = word ? gfit_word_position(word, words) : -1;
    return *position >= least ? GFIT_OK : fail_field(field, error);
}

static gfit_status read_count(json_t *description, const char *field, size_t *count,
                              gfit_error *error) {
    const json_int_t value = json_integer_value(json_object_get(description, field));
    *count = (size_t)value;
    return value > 0 && (uint64_t)value <= SIZE_MAX / 4 ? GFIT_OK : fail_field(field, error);
}

/* The number must be above `above` and at most `most`. */
static gfit_status read_number(json_t *description, const char *field, double above, double most,
                               double *number, gfit_error *error) {
    const json_t *value = json_object_get(description, field);
    *number = json_number_value(value);
    const bool valid = json_is_number(value) && *number > above && *number <= most;
    return valid ? GFIT_OK : fail_field(field, error);
}

static gfit_status read_description(json_t *description, gfit_density **out, gfit_error *error) {
    int space, kernel, rule;
    size_t width;
    double bandwidth, forget = 1;
    GFIT_TRY(read_word(description, "space", gfit_space_words, 0, &space, error));
    GFIT_TRY(read_word(description, "kernel", gfit_kernel_words, 1, &kernel, error));
    GFIT_TRY(read_word(description, "bandwidth_rule", gfit_rule_words, 0, &rule, error));
    GFIT_TRY(read_count(description, "width", &width, error));
    GFIT_TRY(read_number(description, "bandwidth", 0, MAX_MOMENT, &bandwidth, error));
    if (kernel == GFIT_KERNEL_ONLINE)
        GFIT_TRY(read_number(description, "forget", 0, 1, &forget, error));
    const gfit_density_options options = {.size = sizeof options,
                                          .space = (gfit_space)space,
                                          .kernel = (gfit_kernel)kernel,
                                          .rule = (gfit_bandwidth_rule)rule,
                                          .bandwidth = rule == 0 ? bandwidth : 0,
                                          .forget = forget};
    GFIT_TRY(gfit_density_new(&options, width, out, error));

    gfit_density *density = *out;
    density->bandwidth = bandwidth;
    GFIT_TRY(read_count(description, "samples", &density->seen, error));
    if (kernel == GFIT_KERNEL_ONLINE) {
        GFIT_TRY(read_count(description, "threshold", &density->threshold, error));
        return read_count(description, "components", &density->estimate.count, error);
    }
    size_t components;
    GFIT_TRY(read_count(description, "components", &components, error));
    if (components != density->seen) return fail_field("components", error);
    if (kernel == GFIT_KERNEL_GAUSSIAN) return GFIT_OK;
    GFIT_TRY(gfit_density_check_bandwidth(density, bandwidth, error));
    return read_number(description, "log_normaliser", -MAX_LOG_NORMALISER, MAX_LOG_NORMALISER,
                       &density->log_normaliser, error);
}

typedef struct {
    gfit_archive *archive;
    const char *prefix;
    gfit_status status;
    gfit_error *error;
} array_reader;

/* *rows may be GFIT_ANY_EXTENT, and is then filled in. */
static double *read_array(array_reader *reader, const char *name, size_t *rows, size_t columns) {
    gfit_shape shape = {GFIT_F64, 2, {*rows, columns}};
    double *values =
        gfit_archive_get(reader->archive, gfit_array_name_of(reader->prefix, name).text, &shape,
                         &reader->status, reader->error);
    *rows = shape.extent[0];
    return values;
}

static void read_mixture(array_reader *reader, const char *name, gfit_mixture *mixture) {
    mixture->records =
        read_array(reader, name, &mixture->count, gfit_record_size(mixture->dimension));
    mixture->capacity = mixture->count;
}

static gfit_status read_arrays(array_reader *reader, gfit_density *density) {
    size_t width = density->width;
    density->kept = density->seen;
    if (density->options.kernel == GFIT_KERNEL_GAUSSIAN)
        density->bandwidth_matrix = read_array(reader, "bandwidth", &width, width);
    if (density->options.kernel == GFIT_KERNEL_ONLINE) {
        density->parts.count = GFIT_ANY_EXTENT;
        read_mixture(reader, "parts", &density->parts);
        read_mixture(reader, "mixture", &density->estimate);
        const size_t most = density->order == 2 ? GFIT_CENTRING_SAMPLES : 0;
        if (density->kept > most) density->kept = most;
        if (density->order == 2) {
            double *centre = read_array(reader, "centre", &(size_t){2}, 2);
            if (centre) density->centre = gfit_mat2_read(centre);
            free(centre);
        }
    }
    if (density->kept > 0) density->samples = read_array(reader, "samples", &density->kept, width);
    return reader->status;
}

static bool is_symmetric(const double *matrix, size_t n) {
    for (size_t i = 0; i < n; i++)
        for (size_t j = 0; j <= i; j++)
            if (matrix[i * n + j] != matrix[j * n + i] || fabs(matrix[i * n + j]) > MAX_MOMENT)
                return false;
    return true;
}

static bool is_mixture(const gfit_mixture *mixture, double least_weight, double most_weight) {
    for (size_t i = 0; i < mixture->count; i++) {
        const gfit_component component = gfit_mixture_at(mixture, i);
        if (*component.weight < 0 || !is_symmetric(component.covariance, mixture->dimension))
            return false;
        for (size_t k = 0; k < mixture->dimension; k++)
            if (component.mean[k] * component.mean[k] > MAX_MOMENT ||
                component.covariance[k * mixture->dimension + k] < 0)
                return false;
    }
    const double weight = gfit_mixture_weight(mixture);
    return weight >= least_weight * (1 - WEIGHT_TOLERANCE) &&
           weight <= most_weight * (1 + WEIGHT_TOLERANCE);
}

static gfit_status check_online(const gfit_density *density, gfit_error *error) {
    const gfit_mixture *parts = &density->parts;
    if (parts->count % 2 != 0 || !is_mixture(parts, 1, (double)density->seen))
        return fail_field("parts array", error);
    /* More would put off compression, and make it slow when it came. */
    if (density->threshold > GFIT_LEAST_THRESHOLD + parts->count)
        return fail_field("threshold", error);
    if (!is_mixture(&density->estimate, 1, 1)) return fail_field("mixture array", error);
    double centre[4];
    gfit_mat2_write(density->centre, centre);
    if (density->order == 2 && gfit_sample_fault(centre, 4, 2)) return fail_field("centre", error);
    return GFIT_OK;
}

static gfit_status check_and_prepare(gfit_density *density, gfit_error *error) {
    GFIT_TRY(
        gfit_samples_check(density->samples, density->kept, density->width, density->order, error));
    if (density->bandwidth_matrix && !is_symmetric(density->bandwidth_matrix, density->width))
        return fail_field("bandwidth matrix", error);
    if (density->options.kernel == GFIT_KERNEL_ONLINE) GFIT_TRY(check_online(density, error));
    return gfit_density_estimator(density)->prepare(density, error);
}

/* Makes any failure but a lack of memory the file's fault. */
static gfit_status blame(const gfit_archive *archive, gfit_status status, gfit_error *error) {
    if (status == GFIT_OK || status == GFIT_NO_MEMORY) return status;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt: %s", gfit_archive_path(archive),
                     error ? error->message : "");
}

gfit_status gfit_density_restore(gfit_archive *archive, const char *prefix, json_t *description,
                                 gfit_density **out, gfit_error *error) {
    *out = NULL;
    array_reader reader = {.archive = archive, .prefix = prefix, .error = error};
    gfit_status status = blame(archive, read_description(description, out, error), error);
    if (status == GFIT_OK) status = read_arrays(&reader, *out);
    if (status == GFIT_OK) status = blame(archive, check_and_prepare(*out, error), error);
    return gfit_density_hand_over(status, out);
}

gfit_status gfit_density_load(const char *path, gfit_density **out, gfit_error *error) {
    *out = NULL;
    gfit_archive *archive;
    GFIT_TRY(gfit_archive_open(path, GFIT_DENSITY_FORMAT, GFIT_DENSITY_VERSION, &archive, error));
    const gfit_status status =
        gfit_density_restore(archive, "", gfit_archive_manifest(archive), out, error);
    gfit_archive_close(archive);
    return status;
}
