#include "base/io/array_reader.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static gfit_status load_whole(gfit_array_reader *array, gfit_error *error) {
    const size_t bytes = gfit_array_bytes(&array->layout);
    if (bytes <= GFIT_ARRAY_MAX_BYTES)
        return gfit_stream_read_rest(array->stream, bytes, &array->whole, error);
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: larger than the limit of %zu bytes for an array in Fortran order; save "
                     "it through numpy.ascontiguousarray",
                     gfit_stream_name(array->stream), GFIT_ARRAY_MAX_BYTES);
}

static void gather_next(gfit_array_reader *array, uint8_t *value) {
    const gfit_array_layout *layout = &array->layout;
    size_t position = 0;
    for (int axis = layout->rank - 1; axis >= 0; axis--)
        position = position * layout->extent[axis] + array->index[axis];
    memcpy(value, array->whole + position * layout->type.size, layout->type.size);
    for (int axis = layout->rank - 1; axis >= 0 && ++array->index[axis] == layout->extent[axis];)
        array->index[axis--] = 0;
}

gfit_status gfit_array_read(gfit_array_reader *array, void *values, size_t count,
                            gfit_error *error) {
    const size_t size = array->layout.type.size;
    if (array->layout.column_order) {
        if (!array->whole) GFIT_TRY(load_whole(array, error));
        for (size_t i = 0; i < count; i++) gather_next(array, (uint8_t *)values + i * size);
        return GFIT_OK;
    }
    GFIT_TRY(gfit_stream_read(array->stream, values, count * size, error));
    array->bytes_read += count * size;
    if (array->bytes_read < gfit_array_bytes(&array->layout)) return GFIT_OK;
    return gfit_stream_expect_end(array->stream, error);
}

void gfit_array_close(gfit_array_reader *array) {
    gfit_stream_close(array->stream);
    free(array->whole);
    *array = (gfit_array_reader){0};
}
