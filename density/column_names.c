/* The names of a density's columns, kept as the JSON array that its file holds. */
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

gfit_status gfit_density_keep_names(gfit_density *density, json_t *names, gfit_error *error) {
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
    const gfit_status status = gfit_density_keep_names(density, array, error);
    json_decref(array);
    return status;
}

const char *gfit_density_column_name(const gfit_density *density, size_t column) {
    return json_string_value(json_array_get(density->column_names, column));
}
