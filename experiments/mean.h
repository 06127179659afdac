/* The mean of a figure over an experiment's draws, and how sure that mean is. */
#ifndef GFIT_EXPERIMENTS_MEAN_H
#define GFIT_EXPERIMENTS_MEAN_H

#include <stddef.h>

/* Starts as {0}. */
typedef struct {
    size_t count;
    double mean;
    double squares; /* the sum of squared differences from the mean */
} gfit_running_mean;

void gfit_running_mean_add(gfit_running_mean *running, double value);

/* Half the width of Student's 95% interval for the mean; NaN with fewer than two values. */
double gfit_running_mean_margin(const gfit_running_mean *running);

#endif
