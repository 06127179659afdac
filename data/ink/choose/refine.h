/* Refining a detection: the glyph's surroundings in more detail, filtered to suit its strokes. */
#ifndef GFIT_DATA_INK_CHOOSE_REFINE_H
#define GFIT_DATA_INK_CHOOSE_REFINE_H

#include "data/ink/choose/locate.h"
#include "data/ink/noise.h"

typedef struct {
    gfit_box region; /* the part of the raster that is in the workspace */
    gfit_noise noise;
    bool flat;               /* a drawing: its paper is one exact level */
    bool ruled;              /* printed lines were erased */
    float pen;               /* the stroke width, in pixels of the working copy */
    float detected_pen;      /* the same by the search, which sees no ragged edges */
    float level;             /* the ink's usual contrast, above the noise's median */
    gfit_component *primary; /* the glyph's main stroke; null if it was not found again */
} gfit_detail;

/* Leaves the contrast and the components in the workspace, all cut at one level. */
gfit_detail gfit_refine(gfit_ink_workspace *work, const gfit_raster *raster,
                        const gfit_detection *detection, bool boxed);

#endif
