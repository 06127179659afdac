/* The names of a density's columns, kept as the JSON that its file holds. */
#include "base/text.h"
#include "density/density_file.h"
#include "density/estimator/estimator.h"

#include <jansson.h>

/* One a column, and no two alike. */
static bool are_names(const json_t *names, size_t width) {
    if (json_array_size(names) != width) return false;
    for (size_t i = 0; i < width; i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name || !*name) return false;
        for (size_t j = 0; j < i; j++)
            if (gfit_same_word(name, json_string_value(json_array_get(names, j)))) return false;
    }
    return true;
}

static gfit_status keep_names(gfit_density *density, json_t *names, gfit_error *error) {
    if (names && !are_names(names, density->width))
        return gfit_fail(error, GFIT_BAD_INPUT, "each column needs a name of its own, in UTF-8");
    json_decref(density->column_names);
    density->column_names = json_incref(names);
    return GFIT_OK;
}

gfit_status gfit_density_name_columns(gfit_density *density, const char *const *names,
                                      gfit_error *error) {
    json_t *array = json_array();
    if (!array) return gfit_fail_memory(error);
    for (size_t i = 0; i < density->width; i++) json_array_append_new(array, json_string(names[i]));
    const gfit_status status = keep_names(density, array, error);
    json_decref(array);
    return status;
}

const char *gfit_density_column_name(const gfit_density *density, size_t column) {
    return json_string_value(json_array_get(density->column_names, column));
}

gfit_status gfit_density_name_weights(gfit_density *density, const char *name, gfit_error *error) {
    json_t *text = name && *name ? json_string(name) : NULL;
    if (!text) return gfit_fail(error, GFIT_BAD_INPUT, "the weights' column needs a name in UTF-8");
    json_decref(density->weights_name);
    density->weights_name = text;
    return GFIT_OK;
}

const char *gfit_density_weights_name(const gfit_density *density) {
    if (density->weights_name) return json_string_value(density->weights_name);
    const gfit_density *const parts[] = {density, density->sides[0], density->sides[1]};
    for (size_t i = 0; i < sizeof parts / sizeof(gfit_density *); i++)
        if (parts[i] && parts[i]->weights) return "";
    return NULL;
}

gfit_status gfit_density_store_names(const gfit_density *density, json_t *manifest,
                                     gfit_error *error) {
    json_t *names = json_pack("{sO* sO*}", "columns", density->column_names, "weights_column",
                              density->weights_name);
    return json_object_update_new(manifest, names) == 0 ? GFIT_OK : gfit_fail_memory(error);
}

gfit_status gfit_density_restore_names(gfit_density *density, const json_t *manifest,
                                       gfit_error *error) {
    const json_t *weights = json_object_get(manifest, "weights_column");
    if (weights) GFIT_TRY(gfit_density_name_weights(density, json_string_value(weights), error));
    return keep_names(density, json_object_get(manifest, "columns"), error);
}
