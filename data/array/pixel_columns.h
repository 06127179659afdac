/* Which columns of a pixel CSV are the pixels, in which order, and which is the label. */
#ifndef GFIT_DATA_ARRAY_PIXEL_COLUMNS_H
#define GFIT_DATA_ARRAY_PIXEL_COLUMNS_H

#include "base/context.h"
#include "base/io/csv.h"

#include <glyphfit/data.h>

typedef struct {
    size_t column;
    unsigned long place[2]; /* the numbers in its heading */
} gfit_pixel_column;

typedef struct {
    gfit_pixel_column *pixels;   /* in reading order; free it whatever happens */
    size_t count, height, width; /* `count` is the width if each row is one row of an image */
    size_t label;                /* GFIT_CSV_NO_COLUMN if there is none */
    bool guessed; /* that it is the first, or absent, rests only on the number of columns */
} gfit_pixel_columns;

/* `row` is the header if `is_header`, and otherwise the first image. `name` is for messages. */
gfit_status gfit_pixel_columns_find(const gfit_csv_row *row, bool is_header, const char *name,
                                    const gfit_source_options *options, const gfit_context *context,
                                    gfit_pixel_columns *out, gfit_error *error);

#endif
