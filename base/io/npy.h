/* The header of NumPy's .npy format, versions 1 to 3. The array's values follow it. */
#ifndef GFIT_BASE_IO_NPY_H
#define GFIT_BASE_IO_NPY_H

#include "base/io/array.h"
#include "base/io/stream.h"

bool gfit_is_npy(gfit_head head);

/* Leaves the stream at the first value. Pickled objects and records are refused. */
gfit_status gfit_npy_read_header(gfit_stream *stream, gfit_array_layout *layout, gfit_error *error);

/* Fits the longest shape, and is a multiple of the 64 bytes that NumPy aligns values to. */
enum { GFIT_NPY_HEADER_BYTES = 192 };

/* For an array of numbers. */
void gfit_npy_write_header(const gfit_array_layout *layout, uint8_t header[GFIT_NPY_HEADER_BYTES]);

#endif
