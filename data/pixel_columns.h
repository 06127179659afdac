/* Which columns of a pixel CSV are the pixels, in which order, and which is the label. */
#ifndef GFIT_DATA_PIXEL_COLUMNS_H
#define GFIT_DATA_PIXEL_COLUMNS_H

#include "base/context.h"
#include "base/csv.h"

#include <glyphfit/data.h>

typedef struct {
    size_t column;
    const char *name; /* in the header, while that lasts */
} gfit_pixel_column;

typedef struct {
    gfit_pixel_column *pixels; /* in reading order; free it whatever happens */
    size_t count, height, width;
    size_t label;       /* GFIT_CSV_NO_COLUMN if there is none */
    bool label_assumed; /* it is the first only because that is the custom */
} gfit_pixel_columns;

/* `row` is the header if `is_header`, and otherwise the first image. `name` is for messages. */
gfit_status gfit_pixel_columns_find(const gfit_csv_row *row, bool is_header, const char *name,
                                    const gfit_source_options *options, const gfit_context *context,
                                    gfit_pixel_columns *out, gfit_error *error);

#endif
