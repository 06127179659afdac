/* Quantiles of weighted values. */
#ifndef GFIT_READ_QUANTILE_H
#define GFIT_READ_QUANTILE_H

#include <stddef.h>

typedef struct {
    float value, weight;
} gfit_weighted;

/* The first value by which `share` of the weight has been counted; 0 if there are none. Sorts. */
float gfit_weighted_quantile(gfit_weighted *values, size_t count, float share);

#endif
