/* Choosing h for a kernel exp(-d / 2h) / C(h), from the squared distances d between samples.
 *
 * In a large set only some samples, the probes, are measured against all the others,
 * so that the time grows linearly. */
#ifndef GFIT_DENSITY_BANDWIDTH_H
#define GFIT_DENSITY_BANDWIDTH_H

#include "base/context.h"

#include <glyphfit/density.h>

/* For when there is nothing to choose from. Congealed letters have a mean |log T|^2 of 4 times
 * this. */
#define GFIT_DEFAULT_BANDWIDTH 0.036
/* No rule chooses less. */
#define GFIT_BANDWIDTH_FLOOR 1e-8

typedef struct {
    size_t count;
    size_t dimension;
    bool costly;     /* a distance takes microseconds, so use fewer probes */
    double variance; /* the samples' mean variance a dimension, or 0 if it has to be measured */
    double ceiling;  /* for h */
    const void *self;
    /* Writes `count` distances from one sample, exactly 0 for itself and its twins. */
    void (*distances)(const void *self, size_t sample, double *distances);
    /* log C(h), up to a constant; null for a Gaussian's. */
    double (*log_normaliser)(const void *self, double h);
} gfit_pairs;

/* There must be two samples that differ. Makes a note if h is at its floor or ceiling. */
gfit_status gfit_bandwidth_choose(const gfit_pairs *pairs, gfit_bandwidth_rule rule,
                                  const gfit_context *context, double *h, gfit_error *error);

/* The rest is shared by the two rules. */

gfit_status gfit_bandwidth_by_cv(const gfit_pairs *pairs, const gfit_context *context, double *h,
                                 gfit_error *error);
gfit_status gfit_bandwidth_by_plugin(const gfit_pairs *pairs, const gfit_context *context,
                                     double *h, gfit_error *error);

/* `wanted`, or fewer if the samples are few or their distances costly. */
size_t gfit_probe_count(const gfit_pairs *pairs, size_t wanted);

/* Hands each probe's distances to `visit`, in parallel. That to the probe itself is left out. */
typedef void gfit_probe_visitor(void *shared, size_t probe, const double *distances, size_t count);
gfit_status gfit_probes_visit(const gfit_pairs *pairs, size_t probes, gfit_probe_visitor *visit,
                              void *shared, const gfit_context *context, gfit_error *error);

#endif
