/* Reading a density back. Nothing in the file is trusted. */
#include "base/arithmetic.h"
#include "base/text.h"
#include "density/density_file.h"
#include "density/numeric/limits.h"
#include "density/options.h"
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

/* Version 1 has none of these fields, and is of the linear group. */
static gfit_status read_group(json_t *description, gfit_density_options *options, double *length,
                              gfit_error *error) {
    int group = GFIT_GROUP_LINEAR;
    if (json_object_get(description, "group"))
        GFIT_TRY(read_word(description, "group", gfit_group_words, 0, &group, error));
    options->group = (gfit_group)group;
    options->reflections = json_is_true(json_object_get(description, "reflections"));
    *length = 1;
    if (group == GFIT_GROUP_LINEAR || group == GFIT_GROUP_ROTATION) return GFIT_OK;
    GFIT_TRY(read_number(description, "length", 0, GFIT_MAX_MAGNITUDE, length, error));
    if (json_is_true(json_object_get(description, "length_given"))) options->length = *length;
    return GFIT_OK;
}

static gfit_status read_options(json_t *description, gfit_density **out, gfit_error *error) {
    int space, kernel, rule;
    size_t width;
    double bandwidth, length, forget = 1;
    GFIT_TRY(read_word(description, "space", gfit_space_words, 0, &space, error));
    GFIT_TRY(read_word(description, "kernel", gfit_kernel_words, 1, &kernel, error));
    GFIT_TRY(read_word(description, "bandwidth_rule", gfit_rule_words, 0, &rule, error));
    GFIT_TRY(read_count(description, "width", &width, error));
    GFIT_TRY(read_number(description, "bandwidth", 0, MAX_MOMENT, &bandwidth, error));
    if (kernel == GFIT_KERNEL_ONLINE)
        GFIT_TRY(read_number(description, "forget", 0, 1, &forget, error));
    gfit_density_options options = {.size = sizeof options,
                                    .space = (gfit_space)space,
                                    .kernel = (gfit_kernel)kernel,
                                    .rule = (gfit_bandwidth_rule)rule,
                                    .bandwidth = rule == 0 ? bandwidth : 0,
                                    .forget = forget};
    GFIT_TRY(read_group(description, &options, &length, error));
    GFIT_TRY(gfit_density_new(&options, width, out, error));
    (*out)->bandwidth = bandwidth;
    (*out)->length = length;
    return read_count(description, "samples", &(*out)->seen, error);
}

static gfit_status read_normaliser(json_t *description, gfit_density *density, gfit_error *error) {
    return read_number(description, "log_normaliser", -MAX_LOG_NORMALISER, MAX_LOG_NORMALISER,
                       &density->log_normaliser, error);
}

static gfit_status read_state(json_t *description, gfit_density *density, gfit_error *error) {
    if (density->options.kernel == GFIT_KERNEL_ONLINE) {
        GFIT_TRY(read_count(description, "threshold", &density->threshold, error));
        GFIT_TRY(read_count(description, "components", &density->estimate.count, error));
        if (!json_object_get(description, "weight_squares")) return GFIT_OK; /* version 1 */
        GFIT_TRY(read_number(description, "weight_squares", 0, MAX_MOMENT, &density->weight_squares,
                             error));
        return density->group ? read_normaliser(description, density, error) : GFIT_OK;
    }
    size_t components;
    GFIT_TRY(read_count(description, "components", &components, error));
    if (components != density->seen) return fail_field("components", error);
    if (density->options.kernel == GFIT_KERNEL_GAUSSIAN) return GFIT_OK;
    GFIT_TRY(gfit_density_check_bandwidth(density, density->bandwidth, error));
    return read_normaliser(description, density, error);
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

/* Version 1 had weights of 1, and took every column to be continuous. */
static gfit_status complete_version_1(gfit_density *density, gfit_error *error) {
    density->weight_squares = gfit_mixture_weight(&density->parts);
    if (density->group) return GFIT_OK;
    density->steps = calloc(density->width, sizeof *density->steps);
    if (!density->steps) return gfit_fail_memory(error);
    for (size_t k = 0; k < density->width; k++) density->steps[k] = GFIT_MIN_VARIANCE;
    return GFIT_OK;
}

static void read_online_arrays(array_reader *reader, gfit_density *density) {
    density->parts.count = GFIT_ANY_EXTENT;
    read_mixture(reader, "parts", &density->parts);
    read_mixture(reader, "mixture", &density->estimate);
    density->kept = density->group ? gfit_min(density->seen, (size_t)GFIT_CENTRING_SAMPLES) : 0;
    if (density->group) {
        const size_t columns = gfit_group_columns(density->group);
        double *centre = read_array(reader, "centre", &(size_t){density->width / columns}, columns);
        if (centre) memcpy(density->centre, centre, density->width * sizeof *centre);
        free(centre);
    }
    if (reader->status == GFIT_OK && density->weight_squares == 0)
        reader->status = complete_version_1(density, reader->error);
    else if (!density->group)
        density->steps = read_array(reader, "steps", &(size_t){1}, density->width);
}

static gfit_status read_arrays(array_reader *reader, bool weighted, gfit_density *density) {
    size_t width = density->width;
    density->kept = density->seen;
    if (density->options.kernel == GFIT_KERNEL_GAUSSIAN)
        density->bandwidth_matrix = read_array(reader, "bandwidth", &width, width);
    if (density->options.kernel == GFIT_KERNEL_ONLINE) read_online_arrays(reader, density);
    if (density->kept > 0) density->samples = read_array(reader, "samples", &density->kept, width);
    if (density->kept > 0 && weighted)
        density->weights = read_array(reader, "weights", &density->kept, 1);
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
        const gfit_mixture_component component = gfit_mixture_at(mixture, i);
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
    const double most =
        sqrt(density->weight_squares * (double)density->seen); /* by Cauchy-Schwarz */
    if (parts->count % 2 != 0 || !is_mixture(parts, 1 / GFIT_MAX_MAGNITUDE, most))
        return fail_field("parts array", error);
    /* More would put off compression, and make it slow when it came. */
    if (density->threshold > GFIT_LEAST_THRESHOLD + parts->count)
        return fail_field("threshold", error);
    if (!is_mixture(&density->estimate, 1, 1)) return fail_field("mixture array", error);
    if (density->group && gfit_group_fault(density->group, false, density->centre, density->width))
        return fail_field("centre", error);
    for (size_t k = 0; density->steps && k < density->width; k++)
        if (!(density->steps[k] >= 0 && density->steps[k] <= 2 * GFIT_MAX_MAGNITUDE))
            return fail_field("steps array", error);
    return GFIT_OK;
}

static gfit_status check_and_prepare(gfit_density *density, gfit_error *error) {
    GFIT_TRY(gfit_density_check_samples(density, density->samples, density->kept, error));
    for (size_t i = 0; density->weights && i < density->kept; i++)
        if (!(density->weights[i] >= 1 / GFIT_MAX_MAGNITUDE &&
              density->weights[i] <= GFIT_MAX_MAGNITUDE))
            return fail_field("weights array", error);
    if (density->bandwidth_matrix && !is_symmetric(density->bandwidth_matrix, density->width))
        return fail_field("bandwidth matrix", error);
    if (density->options.kernel == GFIT_KERNEL_ONLINE) GFIT_TRY(check_online(density, error));
    return density->estimator->prepare(density, error);
}

/* Makes any failure but a lack of memory the file's fault. */
static gfit_status blame(const gfit_archive *archive, gfit_status status, gfit_error *error) {
    if (status == GFIT_OK || status == GFIT_NO_MEMORY) return status;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: corrupt: %s", gfit_archive_path(archive),
                     error ? error->message : "");
}

static gfit_status restore_whole(gfit_archive *archive, const char *prefix, json_t *description,
                                 gfit_density *density, gfit_error *error) {
    array_reader reader = {.archive = archive, .prefix = prefix, .error = error};
    GFIT_TRY(blame(archive, read_state(description, density, error), error));
    GFIT_TRY(read_arrays(&reader, json_is_true(json_object_get(description, "weighted")), density));
    return blame(archive, check_and_prepare(density, error), error);
}

static gfit_status read_side(json_t *description, gfit_density *density, size_t side,
                             gfit_error *error) {
    GFIT_TRY(read_options(description, &density->sides[side], error));
    const gfit_density *half = density->sides[side];
    if (half->group != density->group || half->width != density->width ||
        half->options.kernel != density->options.kernel || half->options.reflections)
        return fail_field(gfit_side_words[side], error);
    return read_number(description, "weight", -DBL_TRUE_MIN, MAX_MOMENT,
                       &density->side_weights[side], error);
}

static gfit_status restore_sides(gfit_archive *archive, const char *prefix, json_t *description,
                                 gfit_density *density, gfit_error *error) {
    for (size_t side = 0; side < 2; side++) {
        json_t *half = json_object_get(description, gfit_side_words[side]);
        if (!half) continue;
        GFIT_TRY(blame(archive, read_side(half, density, side, error), error));
        GFIT_TRY(restore_whole(archive, gfit_side_prefix(prefix, side).text, half,
                               density->sides[side], error));
    }
    if (density->side_weights[0] + density->side_weights[1] == 0)
        return blame(archive, fail_field("weight", error), error);
    return density->estimator->prepare(density, error);
}

gfit_status gfit_density_restore(gfit_archive *archive, const char *prefix, json_t *description,
                                 gfit_density **out, gfit_error *error) {
    *out = NULL;
    gfit_status status = blame(archive, read_options(description, out, error), error);
    if (status == GFIT_OK)
        status = (*out)->estimator == &gfit_two_sided_estimator
                     ? restore_sides(archive, prefix, description, *out, error)
                     : restore_whole(archive, prefix, description, *out, error);
    return gfit_density_hand_over(status, out);
}

static gfit_status load(gfit_archive_origin origin, gfit_density **out, gfit_error *error) {
    *out = NULL;
    gfit_archive *archive;
    GFIT_TRY(gfit_archive_open(origin, GFIT_DENSITY_FORMAT, GFIT_DENSITY_VERSION, &archive, error));
    json_t *manifest = gfit_archive_manifest(archive);
    gfit_status status = gfit_density_restore(archive, "", manifest, out, error);
    if (status == GFIT_OK && gfit_density_restore_names(*out, manifest, error) != GFIT_OK)
        status = gfit_fail_at(error, GFIT_BAD_INPUT, "%s", gfit_archive_path(archive));
    gfit_archive_close(archive);
    return gfit_density_hand_over(status, out);
}

gfit_status gfit_density_load(const char *path, gfit_density **out, gfit_error *error) {
    return load((gfit_archive_origin){.path = path}, out, error);
}

gfit_status gfit_density_load_bytes(const void *bytes, size_t size, gfit_density **out,
                                    gfit_error *error) {
    return load((gfit_archive_origin){.bytes = bytes, .size = size}, out, error);
}
