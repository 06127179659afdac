/* The values of an array in row order, whichever order its file holds them in. */
#ifndef GFIT_BASE_IO_ARRAY_READER_H
#define GFIT_BASE_IO_ARRAY_READER_H

#include "base/io/array.h"
#include "base/io/stream.h"

/* Start with the stream, at the first value, and the layout; leave the rest zero. */
typedef struct {
    gfit_stream *stream; /* owned */
    gfit_array_layout layout;
    size_t bytes_read;
    uint8_t *whole; /* an array in column order cannot be streamed */
    size_t index[GFIT_ARRAY_MAX_RANK];
} gfit_array_reader;

/* Reads the next `count` values, which the array must have. With the last it checks that the
 * stream ends. */
gfit_status gfit_array_read(gfit_array_reader *array, void *values, size_t count,
                            gfit_error *error);
void gfit_array_close(gfit_array_reader *array);

#endif
