#include "density/density_file.h"
#include "density/estimator.h"
#include "density/transform_density.h"

#include <stdio.h>

const char *const gfit_space_words[] = {"matrix", "vector", NULL};
const char *const gfit_kernel_words[] = {"default", "invariant", "gaussian", "online", NULL};
const char *const gfit_rule_words[] = {"fixed", "cv", "plugin", NULL};

gfit_array_name gfit_array_name_of(const char *prefix, const char *name) {
    gfit_array_name full;
    snprintf(full.text, sizeof full.text, "%s%s", prefix, name);
    return full;
}

static gfit_status put_arrays(const gfit_density *density, const char *prefix,
                              gfit_archive_writer *writer, gfit_error *error) {
    const size_t width = density->width, record = gfit_record_size(width);
    const bool centred = density->options.kernel == GFIT_KERNEL_ONLINE && density->order == 2;
    const struct {
        const char *name;
        const void *values; /* null if this kind of density has no such array */
        size_t rows, columns;
    } arrays[] = {
        {"samples", density->samples, density->kept, width},
        {"bandwidth", density->bandwidth_matrix, width, width},
        {"centre", centred ? density->centre.m : NULL, 2, 2},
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
    bool failed = false;
    if (options->kernel == GFIT_KERNEL_INVARIANT)
        failed = json_object_set_new(all, "log_normaliser", json_real(density->log_normaliser));
    if (options->kernel == GFIT_KERNEL_ONLINE)
        failed =
            json_object_set_new(all, "forget", json_real(options->forget)) ||
            json_object_set_new(all, "threshold", json_integer((json_int_t)density->threshold));
    if (!failed) return all;
    json_decref(all);
    return NULL;
}

gfit_status gfit_density_store(const gfit_density *density, const char *prefix,
                               gfit_archive_writer *writer, json_t **description,
                               gfit_error *error) {
    *description = NULL;
    GFIT_TRY(put_arrays(density, prefix, writer, error));
    *description = describe(density);
    return *description ? GFIT_OK : gfit_fail_memory(error);
}

gfit_status gfit_density_save(const gfit_density *density, const char *path, gfit_error *error) {
    gfit_archive_writer *writer;
    GFIT_TRY(gfit_archive_writer_new(&writer, error));
    json_t *description;
    json_t *manifest =
        json_pack("{ss si}", "format", GFIT_DENSITY_FORMAT, "format_version", GFIT_DENSITY_VERSION);
    gfit_status status = gfit_density_store(density, "", writer, &description, error);
    if (status == GFIT_OK && json_object_update(manifest, description) != 0)
        status = gfit_fail_memory(error);
    if (status == GFIT_OK) status = gfit_archive_write(writer, manifest, path, error);
    json_decref(description);
    json_decref(manifest);
    gfit_archive_writer_free(writer);
    return status;
}
