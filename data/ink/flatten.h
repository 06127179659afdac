/* Flattening, the first step in finding ink: taking away the paper, with its shadows and tints. */
#ifndef GFIT_DATA_INK_FLATTEN_H
#define GFIT_DATA_INK_FLATTEN_H

#include "data/image/plane.h"

/* Ink is lower than paper in `grey`, and is whatever the window does not fit into. Sets `paper` to
 * the plane as it would be without ink, and `contrast` to paper minus grey. At a side that the
 * window may overhang, a shadow or a strip of desk is paper however narrow. */
void gfit_flatten(const gfit_plane *grey, gfit_window window, gfit_plane *paper,
                  gfit_plane *contrast);

#endif
