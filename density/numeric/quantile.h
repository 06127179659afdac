/* Order statistics, for estimates that a few wild values must not move. */
#ifndef GFIT_DENSITY_NUMERIC_QUANTILE_H
#define GFIT_DENSITY_NUMERIC_QUANTILE_H

#include <float.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static inline int gfit_compare_doubles(const void *left, const void *right) {
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Sorts the values, and returns the one that has `rank` others before it. */
static inline double gfit_order_statistic(double *values, size_t count, size_t rank) {
    qsort(values, count, sizeof *values, gfit_compare_doubles);
    return values[rank];
}

/* A histogram's bin for a positive value, on a scale of 2^`bits` bins an octave: the floats of a
 * bin agree in their exponent and first bits. */
static inline uint32_t gfit_octave_bin(float value, int bits) {
    uint32_t pattern;
    memcpy(&pattern, &value, sizeof pattern);
    return pattern >> (FLT_MANT_DIG - 1 - bits);
}

#endif
