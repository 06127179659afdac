/* The learnt density of bends.
 *
 * Writers vary a stroke in some ways and not in others, and which ways depends on its shape. A
 * small network takes what a match did to the strokes, and gives the log of how much likelier that
 * is between two glyphs of one class than the fixed strain and distances say. */
#ifndef GFIT_CLASSIFY_FEATURES_BENDS_H
#define GFIT_CLASSIFY_FEATURES_BENDS_H

#include "congeal/kernels.h"

enum { GFIT_BEND_INPUTS = 28, GFIT_BEND_UNITS = 32 };

/* What is known of a match once the glyphs have met. */
typedef struct {
    float log_distances[3]; /* posed, met and by patches */
    float isolation;        /* of the example */
    gfit_bend_statistics bend;
    gfit_affine transform;
} gfit_match_evidence;

/* One hidden layer of rectified units, on inputs that are scaled by (x - mean) / deviation. */
typedef struct {
    float mean[GFIT_BEND_INPUTS], deviation[GFIT_BEND_INPUTS];
    float hidden[GFIT_BEND_INPUTS][GFIT_BEND_UNITS], bias[GFIT_BEND_UNITS];
    float output[GFIT_BEND_UNITS], offset;
} gfit_bend_network;

/* From scripts/fit-weights. */
extern const gfit_bend_network gfit_default_bends;

void gfit_bend_inputs(const gfit_match_evidence *evidence, float inputs[GFIT_BEND_INPUTS]);

/* The layers, which the fitter needs too. Inputs far from any that were fitted on are clipped. */
typedef struct {
    float scaled[GFIT_BEND_INPUTS], units[GFIT_BEND_UNITS];
} gfit_bend_layers;

float gfit_bend_log_ratio(const gfit_bend_network *network, const float inputs[GFIT_BEND_INPUTS],
                          gfit_bend_layers *layers);

#endif
