/* CSV with one image a row. */
#ifndef GFIT_DATA_ARRAY_PIXEL_CSV_H
#define GFIT_DATA_ARRAY_PIXEL_CSV_H

#include "base/io/stream.h"
#include "data/glyph/reader.h"

/* Takes over the stream, even on failure. Borrows `input`, the file's name. */
gfit_status gfit_pixel_csv_open(gfit_stream *stream, const char *input,
                                const gfit_source_options *options, const gfit_context *context,
                                gfit_reader **out, gfit_error *error);

#endif
