/* Kernel density estimates on GL+(n), the matrices of positive determinant, and on vectors.
 *
 * A sample is `width` doubles: an n x n matrix in row order, or a vector. Samples follow one
 * another in memory. Densities are natural logarithms. Any number of threads may read one density.
 */
#ifndef GLYPHFIT_DENSITY_H
#define GLYPHFIT_DENSITY_H

#include <glyphfit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gfit_density gfit_density;

typedef enum { GFIT_SPACE_MATRIX = 0, GFIT_SPACE_VECTOR = 1 } gfit_space;

typedef enum {
    GFIT_KERNEL_DEFAULT = 0,   /* invariant on matrices, Gaussian on vectors */
    GFIT_KERNEL_INVARIANT = 1, /* exp(-|log(T^-1 A)|^2 / 2h) / C(h) */
    GFIT_KERNEL_GAUSSIAN = 2,  /* exp(-|T - A|^2 / 2h) on matrices; a full bandwidth on vectors */
    GFIT_KERNEL_ONLINE = 3,    /* a mixture that compresses itself; vectors and GL+(2) */
} gfit_kernel;

typedef enum {
    GFIT_BANDWIDTH_DEFAULT = 0,
    GFIT_BANDWIDTH_CV = 1,     /* leave-one-out likelihood */
    GFIT_BANDWIDTH_PLUGIN = 2, /* least asymptotic integrated squared error */
} gfit_bandwidth_rule;

typedef enum {
    GFIT_MEASURE_LEBESGUE = 0, /* dT */
    GFIT_MEASURE_HAAR = 1,     /* dT / (det T)^n */
} gfit_measure;

typedef struct {
    size_t size;
    gfit_space space;
    gfit_kernel kernel;
    gfit_bandwidth_rule rule; /* how to choose the bandwidth when `bandwidth` is 0 */
    double bandwidth;         /* h, a variance */
    double forget;            /* online: old samples' weight is multiplied by this, in (0, 1] */
} gfit_density_options;

/* Free *out with gfit_density_free; it is null after a failure. */
GFIT_API gfit_status gfit_density_fit(const double *samples, size_t count, size_t width,
                                      const gfit_density_options *options,
                                      const gfit_context *context, gfit_density **out,
                                      gfit_error *error);

/* Adds samples, with the result of one fit to old and new. A failure changes nothing. */
GFIT_API gfit_status gfit_density_update(gfit_density *density, const double *samples, size_t count,
                                         const gfit_context *context, gfit_error *error);

/* Writes `count` log densities. */
GFIT_API gfit_status gfit_density_score(const gfit_density *density, const double *samples,
                                        size_t count, gfit_measure measure,
                                        const gfit_context *context, double *log_densities,
                                        gfit_error *error);

/* Writes draws number `first` to `first + count - 1` of the context's seed. */
GFIT_API gfit_status gfit_density_sample(const gfit_density *density, size_t first, size_t count,
                                         const gfit_context *context, double *samples,
                                         gfit_error *error);

GFIT_API gfit_space gfit_density_space(const gfit_density *density);
GFIT_API size_t gfit_density_width(const gfit_density *density);
GFIT_API size_t gfit_density_components(const gfit_density *density);
/* h; for a full bandwidth matrix, the geometric mean of its eigenvalues. */
GFIT_API double gfit_density_bandwidth(const gfit_density *density);

/* A failed save leaves whatever was at `path` whole. */
GFIT_API gfit_status gfit_density_save(const gfit_density *density, const char *path,
                                       gfit_error *error);
GFIT_API gfit_status gfit_density_load(const char *path, gfit_density **out, gfit_error *error);
GFIT_API void gfit_density_free(gfit_density *density);

#ifdef __cplusplus
}
#endif
#endif
