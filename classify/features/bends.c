#include "classify/features/bends.h"

#include "base/arithmetic.h"
#include "congeal/affine.h"

#include <math.h>

/* Under the logarithms: about the least that two different glyphs give. */
static const float SQUARES_FLOOR = 1e-3F, EXCESS_FLOOR = 1e-7F;
static const float MOST_DEVIATIONS = 3.5F;

void gfit_bend_inputs(const gfit_match_evidence *evidence, float inputs[GFIT_BEND_INPUTS]) {
    const gfit_bend_statistics *bend = &evidence->bend;
    for (int k = 0; k < 3; k++) *inputs++ = evidence->log_distances[k];
    *inputs++ = evidence->isolation;
    for (int k = 0; k < GFIT_MOTIONS; k++) {
        *inputs++ = logf(bend->straight[k] + SQUARES_FLOOR);
        *inputs++ = logf(bend->curved[k] + SQUARES_FLOOR);
    }
    for (int k = 0; k < 2; k++) {
        *inputs++ = logf(bend->slide[k] + SQUARES_FLOOR);
        *inputs++ = logf(bend->excess[k] + EXCESS_FLOOR);
    }
    *inputs++ = bend->stretch;
    *inputs++ = bend->thicken;
    gfit_mat2 log = {0};
    gfit_mat2_log(gfit_affine_linear(evidence->transform), &log);
    const double parts[] = {log.m[0][0] - log.m[1][1], log.m[0][0] + log.m[1][1], log.m[0][1],
                            log.m[1][0]};
    for (int k = 0; k < 4; k++) *inputs++ = (float)fabs(parts[k]);
}

float gfit_bend_log_ratio(const gfit_bend_network *network, const float inputs[GFIT_BEND_INPUTS],
                          gfit_bend_layers *layers) {
    float sums[GFIT_BEND_UNITS], output = network->offset;
    memcpy(sums, network->bias, sizeof sums);
    for (int i = 0; i < GFIT_BEND_INPUTS; i++) {
        const float x = layers->scaled[i] =
            gfit_clamp((inputs[i] - network->mean[i]) / network->deviation[i], -MOST_DEVIATIONS,
                       MOST_DEVIATIONS);
        for (int k = 0; k < GFIT_BEND_UNITS; k++) sums[k] += x * network->hidden[i][k];
    }
    for (int k = 0; k < GFIT_BEND_UNITS; k++) {
        layers->units[k] = gfit_max(sums[k], 0);
        output += network->output[k] * layers->units[k];
    }
    return output;
}
