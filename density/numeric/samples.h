/* Samples that follow one another in memory, and their weights. */
#ifndef GFIT_DENSITY_NUMERIC_SAMPLES_H
#define GFIT_DENSITY_NUMERIC_SAMPLES_H

#include <stddef.h>

typedef struct {
    const double *values;
    const double *weights; /* positive; null if all are 1 */
    size_t count, width;
} gfit_samples;

static inline const double *gfit_sample_at(const gfit_samples *samples, size_t i) {
    return samples->values + i * samples->width;
}

static inline double gfit_weight_at(const gfit_samples *samples, size_t i) {
    return samples->weights ? samples->weights[i] : 1;
}

/* Those from `first` on. */
static inline gfit_samples gfit_samples_from(const gfit_samples *samples, size_t first) {
    return (gfit_samples){gfit_sample_at(samples, first),
                          samples->weights ? samples->weights + first : NULL,
                          samples->count - first, samples->width};
}

/* How many samples of equal weight would make a mean as steady: (sum w)^2 / sum w^2. */
static inline double gfit_effective_count(const gfit_samples *samples) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < samples->count; i++) {
        sum += gfit_weight_at(samples, i);
        squares += gfit_weight_at(samples, i) * gfit_weight_at(samples, i);
    }
    return sum / squares * sum;
}

#endif
