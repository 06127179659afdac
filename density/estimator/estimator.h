/* What a density holds, and what each kernel's estimator does with it. */
#ifndef GFIT_DENSITY_ESTIMATOR_ESTIMATOR_H
#define GFIT_DENSITY_ESTIMATOR_ESTIMATOR_H

#include "base/context.h"
#include "density/kernel/kernel_sum.h"
#include "density/numeric/mixture.h"

#include <glyphfit/density.h>

/* The online estimator on a group takes its centre from this many samples. */
enum { GFIT_CENTRING_SAMPLES = 16 };
/* It compresses on passing this many components, or half as many again as the last time left. */
enum { GFIT_LEAST_THRESHOLD = 15 };

typedef struct gfit_estimator gfit_estimator;

struct gfit_density {
    gfit_density_options options; /* with the defaults filled in */
    size_t width;
    struct json_t *column_names, *weights_name; /* null if they have none */
    const gfit_lie_group *group;                /* null for vectors */
    const gfit_estimator *estimator;
    double default_bandwidth, default_length; /* for samples that give nothing to choose from */

    /* What a file holds. */
    size_t seen;
    double *samples; /* all that were seen; online, only those that give the centre */
    double *weights; /* of those; null if all are 1 */
    size_t kept;
    double bandwidth, length;
    double log_normaliser;    /* log C(h), or online the log of the mass that reaches the group */
    double *bandwidth_matrix; /* Gaussian */
    double centre[GFIT_MAX_ENTRIES]; /* online, on a group */
    gfit_mixture parts;              /* online: the sample model */
    double weight_squares;           /* online: their sum, forgotten as the weights are */
    double *steps;                   /* online, on vectors: each column's step */
    size_t threshold;                /* online: compress on passing this many components */
    gfit_mixture estimate;  /* online: compressed and smoothed, with weights that sum to 1 */
    gfit_density *sides[2]; /* with reflections: by the sign of det T; either may be null */
    double side_weights[2];

    /* What `prepare` derives from that. */
    gfit_kernel_sum kernel_sum;
    gfit_group_kernel kernel;
    gfit_origin origin;    /* the centre */
    double *factor;        /* of the bandwidth matrix */
    gfit_mixture factored; /* the estimate */
};

struct gfit_estimator {
    bool on_haar; /* the measure of its scores on matrices; otherwise dT */
    /* Adds valid samples to a density that is not prepared, and prepares it. There may be none, if
     * it has some already. */
    gfit_status (*learn)(gfit_density *density, gfit_samples samples, const gfit_context *context,
                         gfit_error *error);
    gfit_status (*prepare)(gfit_density *density, gfit_error *error);
    double (*score)(const gfit_density *density, const double *sample);
    double (*quick_score)(const gfit_density *density, const double *matrix);
    void (*draw)(const gfit_density *density, gfit_rng *rng, double *sample);
};

extern const gfit_estimator gfit_invariant_estimator, gfit_gaussian_estimator,
    gfit_online_estimator, gfit_two_sided_estimator;

/* Appends to the samples that it keeps. */
gfit_status gfit_density_keep(gfit_density *density, gfit_samples samples, gfit_error *error);
gfit_samples gfit_density_kept(const gfit_density *density);

/* Draws until it has a valid sample. Returns false if it gives up. */
bool gfit_density_draw(const gfit_density *density, gfit_rng *rng, double *sample);

/* Sets the length from the kept samples, unless it was given. */
gfit_status gfit_density_choose_length(gfit_density *density, gfit_error *error);

/* Sets the default bandwidth, with a note, for samples that are all the same. */
void gfit_density_default_bandwidth(gfit_density *density, const gfit_context *context);

#endif
