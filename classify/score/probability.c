#include "classify/score/probability.h"

#include <math.h>

/* The prior distribution of scores counts as this many measured ones. */
#define PRIOR_SCORES 20.0
/* The log of the temperature is linear in its terms only within the range that it was fitted on. */
#define MIN_TEMPERATURE 0.6
#define MAX_TEMPERATURE 4.0

static double logistic(double x) {
    return 1 / (1 + exp(-x));
}

const gfit_match *gfit_best_match(const gfit_match *row, size_t classes) {
    const gfit_match *best = row;
    for (size_t c = 1; c < classes; c++)
        if (row[c].score > best->score) best = &row[c];
    return best;
}

void gfit_softmax(gfit_match *row, size_t classes, double temperature) {
    const double best = gfit_best_match(row, classes)->score;
    double sum = 0;
    for (size_t c = 0; c < classes; c++) {
        row[c].probability = isinf(best) ? 1 : exp((row[c].score - best) / temperature);
        sum += row[c].probability;
    }
    for (size_t c = 0; c < classes; c++) row[c].probability /= sum;
}

double gfit_prior_score(const gfit_index *index, size_t class_index, size_t examples) {
    const gfit_weights *w = &index->weights;
    const double size = (double)gfit_index_class_size(index, class_index);
    return w->typical_score + w->typical_gain * (1 - 1 / sqrt((double)examples)) +
           GFIT_SCALE_EXPONENT * log((double)examples / size) -
           (w->size_exponent - GFIT_SCALE_EXPONENT) * index->log_excess[class_index];
}

double gfit_typical_score(const gfit_model *model, size_t class_index) {
    const float *offsets = model->calibration.offsets;
    return gfit_prior_score(&model->index, class_index,
                            gfit_index_class_size(&model->index, class_index)) +
           (offsets ? offsets[class_index] : 0);
}

void gfit_set_probabilities(const gfit_model *model, gfit_match *row) {
    const gfit_weights *w = &model->index.weights;
    const size_t classes = model->index.class_count;
    const gfit_match *best = gfit_best_match(row, classes);
    const double typical = gfit_typical_score(model, best->class_index),
                 surplus = best->score - typical;
    double contrast = 0;
    for (const gfit_match *other = row; other < row + classes; other++)
        if (other != best && isfinite(other->score))
            contrast += (typical - other->score) / (double)(classes - 1);

    const double examples = (double)gfit_index_class_size(&model->index, best->class_index);
    const double temperature =
        exp(w->temperature + w->by_confusion * model->calibration.confusion +
            w->by_classes * log((double)classes) + w->by_examples * log(examples) +
            w->by_surplus * surplus + w->by_contrast * contrast);
    gfit_softmax(row, classes, fmin(fmax(temperature, MIN_TEMPERATURE), MAX_TEMPERATURE));
    const double outlier = logistic(w->outlier_odds - w->outlier_slope * surplus);
    for (size_t c = 0; c < classes; c++)
        row[c].probability += outlier * (1 / (double)classes - row[c].probability);
}

/* How many of the sorted values are below x. */
static size_t rank_of(double x, const float *values, size_t count) {
    size_t low = 0;
    while (low < count) {
        const size_t middle = low + (count - low) / 2;
        if (values[middle] < x)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

double gfit_familiarity(const gfit_model *model, const gfit_match *match) {
    const gfit_calibration *known = &model->calibration;
    const double surplus = match->score - gfit_typical_score(model, match->class_index);
    const double prior = logistic(surplus / model->index.weights.typical_spread);
    return ((double)rank_of(surplus, known->surpluses, known->count) + PRIOR_SCORES * prior) /
           ((double)known->count + PRIOR_SCORES);
}
