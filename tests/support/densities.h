/* Seeded samples, and densities fitted to them. Samples are freed when the test ends. */
#ifndef GFIT_TESTS_SUPPORT_DENSITIES_H
#define GFIT_TESTS_SUPPORT_DENSITIES_H

#include "density/group/group.h"

#include <glyphfit/density.h>

#define EACH_GROUP(group)                                                                          \
    for (const gfit_lie_group *(group) = gfit_lie_groups; (group)->n; (group)++)

typedef struct {
    double *values;
    size_t count, width;
} sample_set;

/* All zeros. */
sample_set new_samples(size_t count, size_t width);
sample_set normal_samples(uint64_t seed, size_t count, size_t width);
/* exp X, with the entries of X normal and of standard deviation `spread`. */
sample_set matrix_samples(uint64_t seed, size_t count, size_t order, double spread);
/* Elements whose coordinates are normal, as square matrices: homogeneous, if there is a shift. */
sample_set group_samples(const gfit_lie_group *group, uint64_t seed, size_t count, double spread);
/* ((1 + t) cos t, (1 + t) sin t) for t uniform on [0, 10], with noise of standard deviation 0.9. */
sample_set spiral_samples(uint64_t seed, size_t count);
sample_set slice_of(sample_set samples, size_t first, size_t count);
/* Each matrix multiplied on the left. */
sample_set left_multiplied(const double *factor, sample_set matrices);
/* Writes temp_path(name), without a header. */
const char *samples_csv(const char *name, sample_set samples);

/* These assert that the call succeeds. `options` needs no size. */
gfit_density *fit_density(sample_set samples, gfit_density_options options);
/* `weights` may be null. Unless `notes` is, it becomes the fit's notes, one after another. */
gfit_density *fit_noting(sample_set samples, const double *weights, gfit_density_options options,
                         const char **notes);
double *scores_of(const gfit_density *density, sample_set queries, gfit_measure measure);
/* On the default measure. */
double mean_score(const gfit_density *density, sample_set queries);
sample_set draws_of(const gfit_density *density, size_t count);

/* NaN if any value is. */
double largest_gap(const double *a, const double *b, size_t count);

#endif
