/* The squared distances d between samples, from which h is chosen for a kernel exp(-d / 2h) / C(h).
 *
 * In a large set only some samples, the probes, are measured against all the others, so that the
 * time grows linearly. */
#ifndef GFIT_DENSITY_BANDWIDTH_PAIRS_H
#define GFIT_DENSITY_BANDWIDTH_PAIRS_H

#include "base/context.h"
#include "density/kernel/kernel_sum.h"

/* No rule chooses less. */
#define GFIT_BANDWIDTH_FLOOR 1e-8

typedef struct {
    const gfit_kernel_sum *sum;
    size_t dimension;
    double variance; /* the samples' mean variance a dimension, or 0 if it has to be measured */
    double ceiling;  /* for h */
} gfit_pairs;

/* `wanted`, or fewer if the samples are few or their distances costly. */
size_t gfit_probe_count(const gfit_pairs *pairs, size_t wanted);

/* A sample has any number of exact twins, and up to this many near ones, such as rounded copies. */
enum { GFIT_MAX_NEAR_TWINS = 4 };

/* The probes of one batch are visited in order, on one thread. */
enum { GFIT_PROBE_BATCHES = 32 };

typedef struct {
    size_t index, batch;
    double weight; /* in proportion to the share of the samples that it stands for */
    /* To every sample. They are exactly 0 for the probe and its twins, `copies` in all. */
    const double *distances;
    size_t copies;
} gfit_probe;

typedef void gfit_probe_visitor(void *shared, const gfit_probe *probe);
gfit_status gfit_probes_visit(const gfit_pairs *pairs, size_t probes, gfit_probe_visitor *visit,
                              void *shared, const gfit_context *context, gfit_error *error);

#endif
