/* What a density holds, and what each kernel's estimator does with it. */
#ifndef GFIT_DENSITY_ESTIMATOR_H
#define GFIT_DENSITY_ESTIMATOR_H

#include "base/context.h"
#include "density/cloud.h"
#include "density/invariant_kernel.h"
#include "density/mixture.h"

#include <glyphfit/density.h>

/* The online estimator on GL+(2) takes its centre from this many samples. */
enum { GFIT_CENTRING_SAMPLES = 16 };
/* It compresses on passing this many components, or half as many again as the last time left. */
enum { GFIT_LEAST_THRESHOLD = 15 };

struct gfit_density {
    gfit_density_options options; /* with the defaults filled in */
    size_t width;
    size_t order; /* n for matrices, 0 for vectors */

    /* What a file holds. */
    size_t seen;
    double *samples; /* all that were seen; online, only those that give the centre */
    size_t kept;
    double bandwidth;
    double log_normaliser;    /* log C(h); derived, for the Gaussian kernel */
    double *bandwidth_matrix; /* Gaussian */
    gfit_mat2 centre;         /* online, on GL+(2) */
    gfit_mixture parts;       /* online: the sample model */
    size_t threshold;         /* online: compress on passing this many components */
    gfit_mixture estimate;    /* online: compressed and smoothed, with weights that sum to 1 */

    /* What `prepare` derives from that. */
    gfit_cloud cloud;
    gfit_gl2_kernel gl2_kernel;
    gfit_gln_kernel gln_kernel;
    double *factor;        /* of the bandwidth matrix */
    gfit_mixture factored; /* the estimate */
};

typedef struct {
    bool on_haar; /* the measure of its scores on matrices; otherwise dT */
    /* Adds one or more valid samples to a density that is not prepared, and prepares it. */
    gfit_status (*learn)(gfit_density *density, const double *samples, size_t count,
                         const gfit_context *context, gfit_error *error);
    gfit_status (*prepare)(gfit_density *density, gfit_error *error);
    double (*score)(const gfit_density *density, const double *sample);
    double (*quick_score)(const gfit_density *density, const double *matrix);
    void (*draw)(const gfit_density *density, gfit_rng *rng, double *sample);
} gfit_estimator;

extern const gfit_estimator gfit_invariant_estimator, gfit_gaussian_estimator,
    gfit_online_estimator;

/* Checks the options against the width, and makes a density of no samples. */
gfit_status gfit_density_new(const gfit_density_options *options, size_t width, gfit_density **out,
                             gfit_error *error);
/* Returns `status`, having freed *out and made it null if that is a failure. */
gfit_status gfit_density_hand_over(gfit_status status, gfit_density **out);

const gfit_estimator *gfit_density_estimator(const gfit_density *density);

/* Appends to density->samples. */
gfit_status gfit_density_keep(gfit_density *density, const double *samples, size_t count,
                              gfit_error *error);

/* A batch estimator's log density, from the log of its kernel sum. */
double gfit_density_normalise(const gfit_density *density, double log_sum);

/* Refuses an h for which the density's kernel is not defined. */
gfit_status gfit_density_check_bandwidth(const gfit_density *density, double h, gfit_error *error);
double gfit_invariant_max_bandwidth(size_t order);

/* Sets the default bandwidth, with a note, for samples that are all the same. */
void gfit_density_default_bandwidth(gfit_density *density, const gfit_context *context);

#endif
