/* The close-up: a sighted glyph's surroundings in more detail, filtered to suit its strokes. */
#ifndef GFIT_DATA_CLOSEUP_H
#define GFIT_DATA_CLOSEUP_H

#include "data/grain.h"
#include "data/locate.h"

typedef struct {
    gfit_box region; /* the part of the raster that is on the easel */
    gfit_grain grain;
    bool flat;         /* a drawing: its paper is one exact level */
    bool ruled;        /* printed lines were erased */
    float pen;         /* the stroke width, in pixels of the easel */
    float sighted_pen; /* the same by the search, which sees no ragged edges */
    float level;       /* the ink's usual contrast, above the grain's median */
    gfit_mark *chief;  /* the glyph's main stroke; null if it was not found again */
} gfit_closeup;

/* Leaves the contrast and the marks on the easel, all cut at one level. */
gfit_closeup gfit_look_closer(gfit_easel *easel, const gfit_raster *raster,
                              const gfit_sighting *sighting, bool boxed);

#endif
