/* Images in one array: an IDX or .npy file, or a member of a .npz. */
#ifndef GFIT_DATA_ARRAY_ARRAY_FILE_H
#define GFIT_DATA_ARRAY_ARRAY_FILE_H

#include "base/io/array_reader.h"
#include "data/glyph/reader.h"

bool gfit_is_array_file(gfit_head head);
/* Fills in the layout, for a stream that gfit_is_array_file accepts. */
gfit_status gfit_array_file_read_header(gfit_array_reader *array, gfit_error *error);

/* Takes over the stream, even on failure. Borrows `input`, the file's name. */
gfit_status gfit_array_file_open(gfit_stream *stream, const char *input,
                                 const gfit_source_options *options, gfit_reader **out,
                                 gfit_error *error);

#endif
