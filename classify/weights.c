#include "classify/weights.h"

#include <math.h>

/* Fitted on the training sets of MNIST and USPS, EMNIST's letters and Omniglot's background sets.
 */
const gfit_weights gfit_default_weights = {
    .posed = 2.6,
    .met = 1.45,
    .patch = 2.2,
    .strain = 3.1,
    .cell_floor = 1e-4,
    .patch_floor = 1e-3,
    .bends = 1,
    .isolation = 1.6,
    .stiffness = 0.1,
    .tilt = 0.3,
    .tilt_cost = 0.5,
    .tilt_handicap = 1.3,
    .views = 3,
    .code_slope = 7,
    .decisive_ratio = 2.2,
    .pruning_margin = 6,
    .transform = 0.04,
    .size_exponent = 1.05,
    .size_handicap = 0.12,
    .alignment_share = 0.35,
    .code_vote = 8,
    .typical_score = 19.6,
    .typical_gain = 2.22,
    .typical_spread = 1.5,
    .temperature = -0.554,
    .by_confusion = 1.36,
    .by_classes = -0.145,
    .by_examples = -0.187,
    .by_surplus = 0.0199,
    .by_contrast = 0.115,
    .outlier_odds = -6.35,
    .outlier_slope = 0.628,
    .removal_price = 0.3,
    .restoring_price = 3,
    .trimming_price = 5,
    .clutter_price = 1,
    .ink_price = 7,
    .slant_spread = 0.3,
    .tilt_spread = 0.13,
    .aspect_spread = 0.17,
    .size_spread = 0.13,
};

gfit_weights gfit_template_weights(void) {
    gfit_weights weights = gfit_default_weights;
    weights.bends = 0; /* it was fitted to single glyphs, not to means */
    weights.tilt_handicap = 2;
    weights.decisive_ratio = 1.5;
    weights.pruning_margin = 2.5;
    return weights;
}

void gfit_weights_all_round(gfit_weights *weights) {
    weights->views = GFIT_MAX_VIEWS;
    weights->tilt = 2 * M_PI / GFIT_MAX_VIEWS;
    weights->tilt_cost = 0;
    weights->tilt_handicap = 1;
}

double gfit_view_tilt(const gfit_weights *weights, uint32_t view) {
    const uint32_t steps = (view + 1) / 2;
    return (view % 2 ? 1.0 : -1.0) * steps * weights->tilt;
}

#define FIELD(name, least, most)                                                                   \
    { #name, offsetof(gfit_weights, name), least, most }

const gfit_weight_field gfit_weight_fields[] = {
    /* clang-format off */
    FIELD(posed, 0.01, 100),
    FIELD(met, 0, 100),
    FIELD(patch, 0, 100),
    FIELD(strain, 0, 100),
    FIELD(cell_floor, 1e-9, 1),
    FIELD(patch_floor, 1e-9, 1),
    FIELD(bends, 0, 10),
    FIELD(isolation, 0, 100),
    FIELD(stiffness, 0, 100),
    FIELD(tilt, 0, 1),
    FIELD(tilt_cost, 0, 100),
    FIELD(tilt_handicap, 1, 100),
    FIELD(views, 1, GFIT_MAX_VIEWS),
    FIELD(code_slope, 0.01, 100),
    FIELD(decisive_ratio, 1, 100),
    FIELD(pruning_margin, 0, 1000),
    FIELD(transform, 0, 1),
    FIELD(size_exponent, 0, 10),
    FIELD(size_handicap, 0, 1),
    FIELD(alignment_share, 0, 10),
    FIELD(code_vote, 0, 100),
    FIELD(typical_score, -1000, 1000),
    FIELD(typical_gain, -100, 100),
    FIELD(typical_spread, 0.01, 100),
    FIELD(temperature, -10, 10),
    FIELD(by_confusion, -10, 10),
    FIELD(by_classes, -10, 10),
    FIELD(by_examples, -10, 10),
    FIELD(by_surplus, -10, 10),
    FIELD(by_contrast, -10, 10),
    FIELD(outlier_odds, -100, 100),
    FIELD(outlier_slope, 0, 10),
    FIELD(removal_price, 0, 100),
    FIELD(restoring_price, 0, 100),
    FIELD(trimming_price, 0, 100),
    FIELD(clutter_price, 0, 100),
    FIELD(ink_price, 0, 100),
    FIELD(slant_spread, 0.001, 1),
    FIELD(tilt_spread, 0.001, 1),
    FIELD(aspect_spread, 0.001, 1),
    FIELD(size_spread, 0.001, 1),
    /* clang-format on */
};
