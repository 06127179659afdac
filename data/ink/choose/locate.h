/* The search for a glyph: where it is, how wide its strokes are, and which colour is ink. */
#ifndef GFIT_DATA_INK_CHOOSE_LOCATE_H
#define GFIT_DATA_INK_CHOOSE_LOCATE_H

#include "data/ink/ink.h"
#include "data/ink/workspace.h"

/* The best component that was seen. Lengths are in pixels of the picture. */
typedef struct {
    float score;      /* 0 if the picture is blank */
    gfit_ink ink;     /* automatic if only its hue sets it apart */
    float weights[3]; /* mix the colours so that ink is lower than paper */
    gfit_box box;
    float stroke_width;
    int window; /* the side of a square that does not fit into its strokes */
    bool ruled; /* printed lines were erased */
} gfit_detection;

/* Loads the raster in the workspace, and searches it. */
gfit_detection gfit_locate(gfit_ink_workspace *work, const gfit_raster *raster,
                           gfit_ink_hints hints);

#endif
