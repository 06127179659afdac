#include "density/density_file.h"
#include "density/estimator/estimator.h"
#include "density/transform_density.h"

#include <stdio.h>

const char *const gfit_space_words[] = {"matrix", "vector", NULL};
const char *const gfit_kernel_words[] = {"default", "invariant", "gaussian", "online", NULL};
const char *const gfit_rule_words[] = {"fixed", "cv", "plugin", NULL};
const char *const gfit_side_words[] = {"positive", "negative"};

gfit_array_name gfit_array_name_of(const char *prefix, const char *name) {
    gfit_array_name full;
    snprintf(full.text, sizeof full.text, "%s%s", prefix, name);
    return full;
}

gfit_array_name gfit_side_prefix(const char *prefix, size_t side) {
    gfit_array_name full;
    snprintf(full.text, sizeof full.text, "%s%s_", prefix, gfit_side_words[side]);
    return full;
}

static gfit_status put_arrays(const gfit_density *density, const char *prefix,
                              gfit_archive_writer *writer, gfit_error *error) {
    const size_t width = density->width, record = gfit_record_size(density->parts.dimension);
    const size_t columns = density->group ? gfit_group_columns(density->group) : 1;
    const bool centred = density->options.kernel == GFIT_KERNEL_ONLINE && density->kept > 0;
    const struct {
        const char *name;
        const void *values; /* null if this kind of density has no such array */
        size_t rows, columns;
    } arrays[] = {
        {"samples", density->samples, density->kept, width},
        {"weights", density->weights, density->kept, 1},
        {"steps", density->steps, 1, width},
        {"bandwidth", density->bandwidth_matrix, width, width},
        {"centre", centred ? density->centre : NULL, width / columns, columns},
        {"parts", density->parts.records, density->parts.count, record},
        {"mixture", density->estimate.records, density->estimate.count, record},
    };
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) {
        if (!arrays[i].values) continue;
        const gfit_shape shape = {GFIT_F64, 2, {arrays[i].rows, arrays[i].columns}};
        GFIT_TRY(gfit_archive_put(writer, gfit_array_name_of(prefix, arrays[i].name).text, shape,
                                  arrays[i].values, error));
    }
    return GFIT_OK;
}

/* Returns null if memory runs out. */
static json_t *describe(const gfit_density *density) {
    const gfit_density_options *options = &density->options;
    json_t *all = json_pack(
        "{ss ss sI sI sI ss sf}", "space", gfit_space_words[options->space], "kernel",
        gfit_kernel_words[options->kernel], "width", (json_int_t)density->width, "samples",
        (json_int_t)density->seen, "components", (json_int_t)gfit_density_components(density),
        "bandwidth_rule", gfit_rule_words[options->bandwidth != 0 ? 0 : options->rule], "bandwidth",
        density->bandwidth);
    const bool online = options->kernel == GFIT_KERNEL_ONLINE,
               whole = density->estimator != &gfit_two_sided_estimator;
    bool failed = false;
    if (density->group)
        failed |= json_object_update_new(all, json_pack("{ss sb}", "group",
                                                        gfit_group_words[options->group],
                                                        "reflections", options->reflections)) != 0;
    if (density->group && density->group->shifts)
        failed |= json_object_update_new(all, json_pack("{sf sb}", "length", density->length,
                                                        "length_given", options->length != 0)) != 0;
    if (density->group && density->estimator->on_haar && whole)
        failed |=
            json_object_set_new(all, "log_normaliser", json_real(density->log_normaliser)) != 0;
    if (density->weights) failed |= json_object_set_new(all, "weighted", json_true()) != 0;
    if (online) failed |= json_object_set_new(all, "forget", json_real(options->forget)) != 0;
    if (online && whole)
        failed |= json_object_update_new(
                      all, json_pack("{sI sf}", "threshold", (json_int_t)density->threshold,
                                     "weight_squares", density->weight_squares)) != 0;
    if (!failed) return all;
    json_decref(all);
    return NULL;
}

static gfit_status store_side(const gfit_density *density, size_t side, const char *prefix,
                              gfit_archive_writer *writer, json_t *description, gfit_error *error) {
    if (!density->sides[side]) return GFIT_OK;
    GFIT_TRY(put_arrays(density->sides[side], gfit_side_prefix(prefix, side).text, writer, error));
    json_t *half = describe(density->sides[side]);
    const bool failed = json_object_set_new(description, gfit_side_words[side], half) ||
                        json_object_set_new(half, "weight", json_real(density->side_weights[side]));
    return failed ? gfit_fail_memory(error) : GFIT_OK;
}

gfit_status gfit_density_store(const gfit_density *density, const char *prefix,
                               gfit_archive_writer *writer, json_t **description,
                               gfit_error *error) {
    *description = describe(density);
    gfit_status status =
        *description ? put_arrays(density, prefix, writer, error) : gfit_fail_memory(error);
    for (size_t side = 0; side < 2 && status == GFIT_OK; side++)
        status = store_side(density, side, prefix, writer, *description, error);
    if (status != GFIT_OK) {
        json_decref(*description);
        *description = NULL;
    }
    return status;
}

static gfit_status save(const gfit_density *density, gfit_archive_target target,
                        gfit_error *error) {
    gfit_archive_writer *writer;
    GFIT_TRY(gfit_archive_writer_new(&writer, error));
    json_t *description;
    json_t *manifest =
        json_pack("{ss si}", "format", GFIT_DENSITY_FORMAT, "format_version", GFIT_DENSITY_VERSION);
    gfit_status status = gfit_density_store(density, "", writer, &description, error);
    if (status == GFIT_OK && json_object_update(manifest, description) != 0)
        status = gfit_fail_memory(error);
    if (status == GFIT_OK) status = gfit_density_store_names(density, manifest, error);
    if (status == GFIT_OK) status = gfit_archive_write(writer, manifest, target, error);
    json_decref(description);
    json_decref(manifest);
    gfit_archive_writer_free(writer);
    return status;
}

gfit_status gfit_density_save(const gfit_density *density, const char *path, gfit_error *error) {
    return save(density, (gfit_archive_target){.path = path}, error);
}

gfit_status gfit_density_save_bytes(const gfit_density *density, void **bytes, size_t *size,
                                    gfit_error *error) {
    *bytes = NULL;
    *size = 0;
    return save(density, (gfit_archive_target){.bytes = bytes, .size = size}, error);
}
