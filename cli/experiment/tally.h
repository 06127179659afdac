/* The mean of a figure over an experiment's draws, and how sure that mean is. */
#ifndef GFIT_CLI_EXPERIMENT_TALLY_H
#define GFIT_CLI_EXPERIMENT_TALLY_H

#include <stddef.h>

/* Starts as {0}. */
typedef struct {
    size_t count;
    double mean;
    double squares; /* the sum of squared differences from the mean */
} cli_tally;

void cli_tally_add(cli_tally *tally, double value);

/* Half the width of Student's 95% interval for the mean; NaN with fewer than two values. */
double cli_tally_margin(const cli_tally *tally);

#endif
