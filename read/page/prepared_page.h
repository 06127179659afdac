/* A page made ready for its lines to be found: upright, evenly lit, and without ruling or desk. */
#ifndef GFIT_READ_PAGE_PREPARED_PAGE_H
#define GFIT_READ_PAGE_PREPARED_PAGE_H

#include "data/ink/page_ink.h"
#include "data/table/contents.h"

#include <glyphfit/read.h>

typedef struct {
    gfit_page_ink ink;
    gfit_tables tables;
    gfit_contents contents;
    int turns;         /* quarter turns clockwise from the raster */
    int width, height; /* of the raster, once turned */
} gfit_prepared_page;

/* The page is turned upright only if there is a model, and the layout is not a single line. Free
 * *page even after a failure. */
gfit_status gfit_prepare_page(const gfit_raster *raster, gfit_ink ink, gfit_layout layout,
                              const gfit_model *model, gfit_prepared_page *page, gfit_error *error);
void gfit_prepared_page_free(gfit_prepared_page *page);

/* The raster's pixels that a box of the page's workspace shows. */
gfit_rectangle gfit_box_in_input(const gfit_prepared_page *page, gfit_box box);

#endif
