/* The header of the IDX format, in which MNIST is published. The array's values follow it. */
#ifndef GFIT_DATA_ARRAY_IDX_H
#define GFIT_DATA_ARRAY_IDX_H

#include "base/io/array.h"
#include "base/io/stream.h"

bool gfit_is_idx(gfit_head head);

/* For a stream that gfit_is_idx accepts. Leaves it at the first value. */
gfit_status gfit_idx_read_header(gfit_stream *stream, gfit_array_layout *layout, gfit_error *error);

#endif
