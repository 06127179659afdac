/* Sheets: one picture that holds a glyph in each cell of a grid. */
#ifndef GFIT_DATA_DATASET_SHEET_H
#define GFIT_DATA_DATASET_SHEET_H

#include "data/image/raster.h"

#include <glyphfit/data.h>

/* `count` images of ink, one after another, in reading order. An empty cell is all zeros. */
typedef struct {
    size_t count, cell_width, cell_height;
    uint8_t *pixels;
    size_t columns; /* of cells */
} gfit_sheet;

/* Cuts up an opaque raster whose sides are multiples of the cell's. The ink's polarity is found
 * once for the whole sheet. `name` is for messages. Free out->pixels with free; it is null after a
 * failure. */
gfit_status gfit_sheet_cut(const gfit_raster *raster, const char *name, size_t cell_width,
                           size_t cell_height, gfit_ink ink, gfit_sheet *out, gfit_error *error);

/* Borrows the sheet's pixels. */
gfit_image gfit_sheet_cell(const gfit_sheet *sheet, size_t index);
/* The part of the raster that a cell was cut from. */
gfit_raster gfit_sheet_cell_view(const gfit_raster *raster, const gfit_sheet *sheet, size_t index);

#endif
