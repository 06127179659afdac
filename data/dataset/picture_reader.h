/* Readers of picture files. Each borrows the list, which has at least one picture,
 * and leaves *out to be closed whatever happens. */
#ifndef GFIT_DATA_DATASET_PICTURE_READER_H
#define GFIT_DATA_DATASET_PICTURE_READER_H

#include "data/dataset/picture_list.h"
#include "data/glyph/reader.h"

/* One glyph a page. */
gfit_status gfit_picture_reader_open(const gfit_picture_list *list, gfit_ink ink,
                                     const gfit_context *context, gfit_reader **out,
                                     gfit_error *error);

/* One glyph a cell; each page is a sheet. */
gfit_status gfit_sheet_reader_open(const gfit_picture_list *list,
                                   const gfit_source_options *options, const gfit_context *context,
                                   gfit_reader **out, gfit_error *error);

/* For the reader of a single sheet: turns the labels of its rows or columns into one a cell, or
 * gives gaps to empty cells after the last label, or says why the labels do not fit. `name` is the
 * labels' file. */
gfit_status gfit_sheet_reader_spread(const gfit_reader *reader, const char *name,
                                     const gfit_context *context, gfit_labels *labels,
                                     gfit_error *error);

#endif
