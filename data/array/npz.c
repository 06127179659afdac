#include "data/array/npz.h"

#include "base/error.h"
#include "base/grow.h"
#include "base/io/npy.h"
#include "data/array/array_shape.h"
#include "data/labels/headings.h"
#include "data/labels/label_file.h"
#include "data/labels/names.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

gfit_status gfit_npz_open_array(const gfit_npz *npz, size_t array, gfit_stream **out,
                                gfit_error *error) {
    return gfit_zip_open_member(npz->zip, npz->path, npz->arrays[array].member, out, error);
}

/* An array that cannot be read is no fault until it is needed. */
static gfit_status add_array(gfit_npz *npz, const char *member, size_t name_length,
                             gfit_error *error) {
    if (npz->count == GFIT_NPZ_MAX_ARRAYS)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: more than the limit of %d arrays; stack the images into one",
                         npz->path, GFIT_NPZ_MAX_ARRAYS);
    gfit_npz_array *arrays = gfit_grow(npz->arrays, &npz->capacity, npz->count + 1, sizeof *arrays);
    if (!arrays) return gfit_fail_memory(error);
    npz->arrays = arrays;
    gfit_npz_array *array = &arrays[npz->count++];
    *array = (gfit_npz_array){.member = member, .name = strndup(member, name_length)};
    if (!array->name) return gfit_fail_memory(error);
    gfit_stream *stream;
    GFIT_TRY(gfit_npz_open_array(npz, npz->count - 1, &stream, error));
    array->readable = gfit_npy_read_header(stream, &array->layout, NULL) == GFIT_OK;
    gfit_stream_close(stream);
    return GFIT_OK;
}

gfit_status gfit_npz_open(const char *path, gfit_npz *npz, gfit_error *error) {
    *npz = (gfit_npz){.path = path};
    GFIT_TRY(gfit_zip_open(path, &npz->zip, error));
    if (zip_name_locate(npz->zip, "manifest.json", 0) >= 0)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: a model or a density, where data is needed",
                         path);
    for (zip_int64_t i = 0; i < zip_get_num_entries(npz->zip, 0); i++) {
        const char *member = zip_get_name(npz->zip, (zip_uint64_t)i, 0);
        const char *ending = member ? strrchr(member, '.') : NULL;
        if (ending && strcmp(ending, ".npy") == 0)
            GFIT_TRY(add_array(npz, member, (size_t)(ending - member), error));
    }
    if (npz->count) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: a zip with no NumPy arrays; unpack pictures, save a workbook as CSV, or "
                     "save tensors with numpy.savez",
                     path);
}

void gfit_npz_close(gfit_npz *npz) {
    for (size_t i = 0; i < npz->count; i++) free(npz->arrays[i].name);
    free(npz->arrays);
    if (npz->zip) zip_discard(npz->zip);
    *npz = (gfit_npz){0};
}

static bool is_named_as_labels(const gfit_npz *npz, size_t array) {
    for (size_t i = 0; i < npz->count; i++)
        if (gfit_names_labels_of(npz->arrays[array].name, npz->arrays[i].name)) return true;
    return false;
}

static bool could_be_images(const gfit_npz *npz, size_t array, const gfit_source_options *options) {
    gfit_array_shape shape;
    return npz->arrays[array].readable &&
           !gfit_array_shape_find(&npz->arrays[array].layout, options, &shape) &&
           !is_named_as_labels(npz, array);
}

static gfit_status fail_choice(const gfit_npz *npz, const char *fault, gfit_error *error) {
    char list[sizeof error->message / 2] = "";
    for (size_t i = 0, length = 0; i < npz->count && length < sizeof list; i++) {
        const gfit_npz_array *array = &npz->arrays[i];
        length += (size_t)snprintf(list + length, sizeof list - length, "%s%s (%s)", i ? ", " : "",
                                   array->name, gfit_array_shape_text(&array->layout).text);
    }
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: %s; choose with `array` among %s", npz->path,
                     fault, list);
}

gfit_status gfit_npz_find_images(const gfit_npz *npz, const gfit_source_options *options,
                                 size_t *array, gfit_error *error) {
    *array = 0;
    if (npz->count == 1) return GFIT_OK;
    size_t found = 0;
    for (size_t i = 0; i < npz->count; i++)
        if (options->array ? strcmp(options->array, npz->arrays[i].name) == 0
                           : could_be_images(npz, i, options)) {
            *array = i;
            found++;
        }
    if (found == 1) return GFIT_OK;
    if (found) return fail_choice(npz, "several arrays could hold the images", error);
    return fail_choice(npz,
                       options->array ? "no array has that name"
                                      : "no array is clearly grey images, such as N x H x W",
                       error);
}

/* How surely an array holds the labels of another: 0 if not at all. A name counts even if the array
 * cannot be read, so that it is refused and does not give way to some other list. */
static int rank_as_labels(const gfit_npz *npz, size_t array, size_t images) {
    const gfit_npz_array *it = &npz->arrays[array];
    const gfit_array_layout *layout = &it->layout;
    if (gfit_names_labels_of(it->name, npz->arrays[images].name)) return 4;
    if (array == images || is_named_as_labels(npz, array)) return 0;
    const bool is_list = layout->rank == 1 || (layout->rank == 2 && layout->extent[1] == 1);
    const bool fits = layout->rank > 0 && layout->extent[0] == npz->arrays[images].layout.extent[0];
    if (gfit_is_one_of(it->name, (const char *[]){"label", "labels", NULL}) &&
        (is_list || fits || !it->readable))
        return 3;
    if (gfit_is_label_heading(it->name) && (is_list || !it->readable)) return 2;
    return is_list && fits && !gfit_is_index_heading(it->name) && !gfit_is_file_heading(it->name);
}

bool gfit_npz_find_labels(const gfit_npz *npz, size_t images, size_t *array) {
    int best = 0;
    bool tied = false;
    for (size_t i = 0; i < npz->count; i++) {
        const int rank = rank_as_labels(npz, i, images);
        if (rank < best) continue;
        tied = rank == best;
        if (!tied) *array = i;
        best = rank;
    }
    return best > 1 || (best == 1 && !tied);
}

gfit_status gfit_npz_read_labels(const gfit_npz *npz, size_t array, size_t images,
                                 gfit_labels *labels, gfit_error *error) {
    gfit_array_reader member = {0};
    GFIT_TRY(gfit_npz_open_array(npz, array, &member.stream, error));
    gfit_status status = gfit_npy_read_header(member.stream, &member.layout, error);
    if (status == GFIT_OK) status = gfit_labels_read_array(&member, images, labels, error);
    gfit_array_close(&member);
    return status;
}
