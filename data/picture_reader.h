/* Readers of PNG and JPEG files. Each borrows the list, which has at least one picture,
 * and leaves *out to be closed whatever happens. */
#ifndef GFIT_DATA_PICTURE_READER_H
#define GFIT_DATA_PICTURE_READER_H

#include "base/stream.h"
#include "data/folder.h"
#include "data/reader.h"

/* One glyph a picture. `stream` is null, or holds the list's only picture, which may be a pipe. */
gfit_status gfit_picture_reader_open(const gfit_picture_list *list, gfit_stream *stream,
                                     gfit_ink ink, gfit_reader **out, gfit_error *error);

/* One glyph a cell. */
gfit_status gfit_sheet_reader_open(const gfit_picture_list *list,
                                   const gfit_source_options *options, gfit_reader **out,
                                   gfit_error *error);

/* For the reader of a single sheet: turns the labels of its rows or columns into one a cell, or
 * gives gaps to empty cells after the last label, or says why the labels do not fit. `name` is the
 * labels' file. */
gfit_status gfit_sheet_reader_spread(const gfit_reader *reader, const char *name,
                                     const gfit_context *context, gfit_labels *labels,
                                     gfit_error *error);

#endif
