/* Sheets whose cells are found from their ruling. */
#ifndef GFIT_DATA_DATASET_RULED_SHEET_H
#define GFIT_DATA_DATASET_RULED_SHEET_H

#include "data/ink/page_ink.h"
#include "data/table/contents.h"

/* Its cells are numbered as `contents` numbers them. */
typedef struct {
    gfit_page_ink page;
    gfit_tables tables;
    gfit_contents contents;
} gfit_ruled_sheet;

/* Notes the shapes that it finds, and fails if there are none. Lone boxes count only on a sheet
 * with no table. `name` is for messages. Free *out even after a failure. */
gfit_status gfit_ruled_sheet_find(const gfit_raster *raster, const char *name, gfit_ink ink,
                                  const gfit_context *context, gfit_ruled_sheet *out,
                                  gfit_error *error);
void gfit_ruled_sheet_free(gfit_ruled_sheet *sheet);

/* How many columns its tables have, or all of its cells if they differ in that. */
size_t gfit_ruled_sheet_columns(const gfit_ruled_sheet *sheet);

/* Gives the part of the raster that a cell and its writing cover, and the ink there. Free
 * ink->pixels. For any number of threads at once. */
gfit_status gfit_ruled_sheet_cell(const gfit_ruled_sheet *sheet, const gfit_raster *raster,
                                  int cell, gfit_raster *input, gfit_image *ink, gfit_error *error);

#endif
