/* Thresholding, the second step in finding ink: from contrast to a mask that is positive on ink. */
#ifndef GFIT_DATA_INK_THRESHOLD_H
#define GFIT_DATA_INK_THRESHOLD_H

#include "data/ink/noise.h"

/* Ink has at least this many grey levels more contrast than paper, on average. */
#define GFIT_LEAST_CONTRAST 5.0F

/* Ink is what stands out of the noise, with at least half the highest contrast within `reach`
 * pixels. Faint and strong strokes are thus both cut at mid-edge. */
void gfit_threshold_locally(const gfit_plane *contrast, gfit_noise noise, int reach,
                            gfit_plane *mask);

/* Ink is what has more contrast than `level`. */
void gfit_threshold(const gfit_plane *contrast, float level, gfit_plane *mask);

#endif
