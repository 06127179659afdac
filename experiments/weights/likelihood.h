/* Fitting weights by maximum likelihood, through the very code that uses them. */
#ifndef GFIT_EXPERIMENTS_WEIGHTS_LIKELIHOOD_H
#define GFIT_EXPERIMENTS_WEIGHTS_LIKELIHOOD_H

#include "base/error.h"
#include "classify/weights.h"

enum { GFIT_MAX_FITTED = 32 };

typedef struct {
    void *weights; /* a struct of doubles: where the fit starts, and where it ends */
    const gfit_weight_field *fields;
    size_t field_count;
    const char *const *fitted; /* the names of the fields to fit, and a null pointer */
    size_t items;
    /* Writes -log p of each item's right answer, under `weights` as they are now. */
    gfit_status (*measure)(void *shared, double *losses, gfit_error *error);
    void *shared;
} gfit_likelihood;

/* Prints the fitted weights as members of a C initialiser, with their standard errors and their
 * values before, and its progress on standard error. */
gfit_status gfit_maximise_likelihood(const gfit_likelihood *likelihood, gfit_error *error);

/* Prints one weight in that form. */
void gfit_print_weight(const char *name, double value, double error, double before);

#endif
