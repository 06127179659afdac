/* The numbers that decide a model's answers. Each model records its own, in its manifest.
 * docs/method.md has the formulas, and scripts/fit-weights refits them. */
#ifndef GFIT_CLASSIFY_WEIGHTS_H
#define GFIT_CLASSIFY_WEIGHTS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Costs are negative log likelihoods, in nats. Distances between codes are squared. */
typedef struct {
    /* The cost of matching one example: weight log(distance + floor) for each of three distances,
     * plus a weight times the strain. A power law is what a Gaussian residual becomes when its
     * variance is unknown, and the floors keep an exact copy's likelihood finite. */
    double posed, met, patch, strain;
    double cell_floor, patch_floor;
    double bends;     /* the power on the learnt density of bends, at one example a class */
    double isolation; /* taken off the cost, times the example's isolation */
    double stiffness; /* the prior on T, which keeps unlike glyphs from being squeezed together */

    /* Glyphs are also viewed turned by `tilt` radians each way. Such a view costs more, and its
     * distances between codes are multiplied by the handicap. */
    double tilt, tilt_cost, tilt_handicap;
    double views;      /* how many: the upright one, and then ever farther each way by turns */
    double code_slope; /* of the cost against the log of the distance between codes */

    /* These two trade time for accuracy. Another class is no rival if it is `decisive_ratio` times
     * further than the nearest example, and an example is not aligned if its estimated cost is
     * more than `pruning_margin` above the best. */
    double decisive_ratio, pruning_margin;

    double transform; /* the power on p(T), of which the latent term already says much */
    /* A class that is r times the usual size also has nearer examples. So that it is no likelier,
     * its sum is divided by r^size_exponent, and its distances between codes are multiplied by
     * r^size_handicap. */
    double size_exponent, size_handicap;

    /* In a model of templates, one class is behind another by `alignment_share` of what their
     * alignments say, plus `code_vote` times the log of the ratio of their distances by code. */
    double alignment_share, code_vote;

    /* Until a model's own examples say otherwise, the scores of a class's members are logistic,
     * about typical_score + typical_gain (1 - 1 / sqrt examples), with the scale typical_spread. */
    double typical_score, typical_gain, typical_spread;

    /* The log of the temperature of the probabilities is the first of these, plus the others times:
     * the model's confusion, the log of its number of classes, the log of the best class's size,
     * how far the best score is above the typical, and how far the mean of the others is below. */
    double temperature, by_confusion, by_classes, by_examples, by_surplus, by_contrast;
    /* The log odds that a glyph is of a form that no example shows, and so could be of any class,
     * at the typical score; and how they fall as the score rises. */
    double outlier_odds, outlier_slope;

    /* The price of a reading of the ink. Each removal costs the first, and putting back what the
     * first reading left out costs the second. Taking out strokes costs the third or, among
     * clutter, the fourth; and the last times the ratio of the ink taken out to the ink kept. */
    double removal_price, restoring_price, trimming_price, clutter_price, ink_price;

    /* The built-in transforms: standard deviations of the parts of log T. */
    double slant_spread, tilt_spread, aspect_spread, size_spread;
} gfit_weights;

extern const gfit_weights gfit_default_weights;
/* The same for a model of templates, whose codes decide more by themselves. */
gfit_weights gfit_template_weights(void);

enum { GFIT_MAX_VIEWS = 24 };

/* Spreads the views over the whole circle, and favours none. */
void gfit_weights_all_round(gfit_weights *weights);
static inline bool gfit_views_all_round(const gfit_weights *weights) {
    return weights->views == GFIT_MAX_VIEWS;
}
double gfit_view_tilt(const gfit_weights *weights, uint32_t view);

/* A member of a struct of doubles, and the range that a file or a fit may give it. */
typedef struct {
    const char *name;
    size_t offset;
    double least, most;
} gfit_weight_field;

/* One for each member of gfit_weights, in order. */
enum { GFIT_WEIGHT_COUNT = sizeof(gfit_weights) / sizeof(double) };
extern const gfit_weight_field gfit_weight_fields[GFIT_WEIGHT_COUNT];

static inline double gfit_weight_get(const void *weights, const gfit_weight_field *field) {
    return *(const double *)((const char *)weights + field->offset);
}

static inline void gfit_weight_set(void *weights, const gfit_weight_field *field, double value) {
    *(double *)((char *)weights + field->offset) = value;
}

#endif
