/* All the ink of a page, in two steps between which its ruling can be erased from the contrast. */
#ifndef GFIT_DATA_INK_PAGE_INK_H
#define GFIT_DATA_INK_PAGE_INK_H

#include "data/ink/components.h"
#include "data/ink/noise.h"

#include <glyphfit/data.h>

typedef struct {
    gfit_ink_workspace *work;
    gfit_noise noise;
    float pen; /* a usual stroke's width, roughly */
} gfit_page_ink;

/* Leaves in the workspace the contrast that the page would have in even light. Free *page even
 * after a failure, which is only for lack of memory. */
gfit_status gfit_page_flatten(const gfit_raster *raster, gfit_ink ink, gfit_page_ink *page,
                              gfit_error *error);

/* Finds the components, generously, and sets `kept` on those that stand well out of the noise. The
 * labels reach a pixel beyond the mask, over the strokes' soft edges. */
void gfit_page_threshold(gfit_page_ink *page);

void gfit_page_ink_free(gfit_page_ink *page);

/* The contrast along the middle of a usual stroke, above the noise's median. */
float gfit_stroke_contrast(const gfit_plane *contrast, gfit_noise noise);

#endif
