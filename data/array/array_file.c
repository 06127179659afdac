#include "data/array/array_file.h"

#include "base/io/npy.h"
#include "data/array/array_shape.h"
#include "data/array/idx.h"
#include "data/array/stack.h"

#include <stdlib.h>
#include <string.h>

enum { PIECE_VALUES = 1024 }; /* converted at a time */

typedef struct {
    gfit_array_reader array;
    gfit_array_shape shape;
    size_t images_read;
} array_file;

bool gfit_is_array_file(gfit_head head) {
    return gfit_is_idx(head) || gfit_is_npy(head);
}

gfit_status gfit_array_file_read_header(gfit_array_reader *array, gfit_error *error) {
    if (gfit_is_idx(gfit_stream_head(array->stream)))
        return gfit_idx_read_header(array->stream, &array->layout, error);
    return gfit_npy_read_header(array->stream, &array->layout, error);
}

static bool holds_grey_levels(const array_file *file) {
    const gfit_value_type type = file->array.layout.type;
    return type.kind == GFIT_KIND_UNSIGNED && type.size == 1 && file->shape.colours == 1;
}

/* A pixel's grey is the mean of its colours. */
static gfit_status read_numbers(array_file *file, float *grey, gfit_error *error) {
    const gfit_value_type type = file->array.layout.type;
    const size_t colours = file->shape.colours, pixels = file->shape.height * file->shape.width;
    memset(grey, 0, pixels * sizeof *grey);
    uint8_t piece[PIECE_VALUES * sizeof(double)];
    for (size_t at = 0, total = colours * pixels; at < total; at++) {
        if (at % PIECE_VALUES == 0)
            GFIT_TRY(gfit_array_read(&file->array, piece,
                                     total - at < PIECE_VALUES ? total - at : PIECE_VALUES, error));
        const double value = gfit_value_number(type, piece + at % PIECE_VALUES * type.size);
        if (gfit_pixel_fault(value))
            return gfit_fail(error, GFIT_BAD_INPUT, "%s: image %zu holds %s",
                             gfit_stream_name(file->array.stream), file->images_read,
                             gfit_pixel_fault(value));
        if (colours == 1)
            grey[at] = (float)value;
        else
            grey[file->shape.planar ? at % pixels : at / colours] += (float)(value / colours);
    }
    return GFIT_OK;
}

static gfit_status next_image(void *handle, void *pixels, gfit_labels *labels, bool *ended,
                              gfit_error *error) {
    (void)labels;
    array_file *file = handle;
    *ended = file->images_read == file->shape.count;
    if (*ended) return GFIT_OK;
    GFIT_TRY(
        holds_grey_levels(file)
            ? gfit_array_read(&file->array, pixels, file->shape.height * file->shape.width, error)
            : read_numbers(file, pixels, error));
    file->images_read++;
    return GFIT_OK;
}

static void close_file(void *handle) {
    gfit_array_close(&((array_file *)handle)->array);
    free(handle);
}

static gfit_status find_shape(array_file *file, const gfit_source_options *options,
                              gfit_error *error) {
    GFIT_TRY(gfit_array_file_read_header(&file->array, error));
    const char *name = gfit_stream_name(file->array.stream);
    const char *fault = gfit_array_shape_find(&file->array.layout, options, &file->shape);
    if (fault)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds %s values, %s", name,
                         gfit_array_shape_text(&file->array.layout).text, fault);
    if (!file->shape.count) return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no images", name);
    return GFIT_OK;
}

gfit_status gfit_array_file_open(gfit_stream *stream, const char *input,
                                 const gfit_source_options *options, gfit_reader **out,
                                 gfit_error *error) {
    array_file *file = calloc(1, sizeof *file);
    if (!file) {
        gfit_stream_close(stream);
        return gfit_fail_memory(error);
    }
    file->array.stream = stream;
    const gfit_status status = find_shape(file, options, error);
    if (status != GFIT_OK) {
        close_file(file);
        return status;
    }
    const gfit_stack_supplier supplier = {.count = file->shape.count,
                                          .height = file->shape.height,
                                          .width = file->shape.width,
                                          .in_bytes = holds_grey_levels(file),
                                          .next = next_image,
                                          .close = close_file,
                                          .handle = file};
    return gfit_stack_open(supplier, input, options->ink, out, error);
}
