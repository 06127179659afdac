/* Kernel density estimates on groups of matrices, and on vectors.
 *
 * A sample is `width` doubles: a matrix in row order, or a vector. Samples follow one
 * another in memory. Densities are natural logarithms. Any number of threads may read one density.
 */
#ifndef GLYPHFIT_DENSITY_H
#define GLYPHFIT_DENSITY_H

#include <glyphfit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gfit_density gfit_density;

enum { GFIT_DENSITY_MAX_WIDTH = 256 };

typedef enum { GFIT_SPACE_MATRIX = 0, GFIT_SPACE_VECTOR = 1 } gfit_space;

/* The three with a shift are maps p -> L p + t in two or three dimensions. Their samples are the
 * homogeneous matrices [L t; 0 1], with or without the last row. */
typedef enum {
    GFIT_GROUP_LINEAR = 0,     /* n x n matrices of positive determinant, for n from 1 to 6 */
    GFIT_GROUP_AFFINE = 1,     /* L is any of those */
    GFIT_GROUP_SIMILARITY = 2, /* L is a rotation times a scale */
    GFIT_GROUP_RIGID = 3,      /* L is a rotation */
    GFIT_GROUP_ROTATION = 4,   /* n x n rotations, for n from 2 to 6 */
} gfit_group;

typedef enum {
    GFIT_KERNEL_DEFAULT = 0,   /* invariant on matrices, Gaussian on vectors */
    GFIT_KERNEL_INVARIANT = 1, /* exp(-|log(T^-1 A)|^2 / 2h) / C(h) */
    GFIT_KERNEL_GAUSSIAN = 2,  /* exp(-|T - A|^2 / 2h) on matrices; a full bandwidth on vectors */
    GFIT_KERNEL_ONLINE = 3,    /* a mixture that compresses itself */
} gfit_kernel;

typedef enum {
    GFIT_BANDWIDTH_DEFAULT = 0,
    GFIT_BANDWIDTH_CV = 1,     /* leave-one-out likelihood */
    GFIT_BANDWIDTH_PLUGIN = 2, /* least asymptotic integrated squared error */
} gfit_bandwidth_rule;

typedef enum {
    GFIT_MEASURE_LEBESGUE = 0, /* dT, the volume of the entries; rotations have none */
    GFIT_MEASURE_HAAR = 1,     /* the left Haar measure, in which all rotations together weigh 1 */
    GFIT_MEASURE_DEFAULT = 2,  /* dT on the linear group, and Haar on the others */
} gfit_measure;

typedef struct {
    size_t size;
    gfit_space space;
    gfit_kernel kernel;
    gfit_bandwidth_rule rule; /* how to choose the bandwidth when `bandwidth` is 0 */
    double bandwidth;         /* h, a variance */
    double forget;            /* online: old samples' weight is multiplied by this, in (0, 1] */
    gfit_group group;
    bool reflections; /* admits negative determinants too */
    double length;    /* the shift that counts as 1 in |log T|; 0 chooses it from the samples */
} gfit_density_options;

/* Whether a density with these options takes `sample`, or if that is null, samples of this width.
 * The message is the reason alone, for the caller to say where the sample came from. */
GFIT_API gfit_status gfit_density_check(const double *sample, size_t width,
                                        const gfit_density_options *options, gfit_error *error);

/* Free *out with gfit_density_free; it is null after a failure. */
GFIT_API gfit_status gfit_density_fit(const double *samples, size_t count, size_t width,
                                      const gfit_density_options *options,
                                      const gfit_context *context, gfit_density **out,
                                      gfit_error *error);

/* Adds samples, with the result of one fit to old and new. A failure changes nothing. */
GFIT_API gfit_status gfit_density_update(gfit_density *density, const double *samples, size_t count,
                                         const gfit_context *context, gfit_error *error);

/* The same two with a weight for each sample, from 0 to 1e100. Only the weights' ratios matter.
 * Null weights are all 1, and a sample of weight under 1e-100 is left out. */
GFIT_API gfit_status gfit_density_fit_weighted(const double *samples, const double *weights,
                                               size_t count, size_t width,
                                               const gfit_density_options *options,
                                               const gfit_context *context, gfit_density **out,
                                               gfit_error *error);
GFIT_API gfit_status gfit_density_update_weighted(gfit_density *density, const double *samples,
                                                  const double *weights, size_t count,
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
/* The options that it was made with, the defaults filled in. They last as long as it does. */
GFIT_API const gfit_density_options *gfit_density_options_of(const gfit_density *density);
GFIT_API size_t gfit_density_width(const gfit_density *density);
GFIT_API size_t gfit_density_components(const gfit_density *density);
/* h; for a full bandwidth matrix, the geometric mean of its eigenvalues. */
GFIT_API double gfit_density_bandwidth(const gfit_density *density);
/* The length, given or chosen; 0 if the samples have no shift. */
GFIT_API double gfit_density_length(const gfit_density *density);

/* Copies one name a column, no two alike. They are saved with it, so that whoever reads samples
 * from a table can tell which column is which. */
GFIT_API gfit_status gfit_density_name_columns(gfit_density *density, const char *const *names,
                                               gfit_error *error);
/* Null if the columns have no names, and past the last. */
GFIT_API const char *gfit_density_column_name(const gfit_density *density, size_t column);

/* Copies the name of the column that the weights came from, to be saved in the same way. */
GFIT_API gfit_status gfit_density_name_weights(gfit_density *density, const char *name,
                                               gfit_error *error);
/* That name. Without one it is "" if the density keeps its samples' weights, and otherwise null. */
GFIT_API const char *gfit_density_weights_name(const gfit_density *density);

/* Replaces no file but a density or an empty one. A failure leaves what was at `path` whole. */
GFIT_API gfit_status gfit_density_save(const gfit_density *density, const char *path,
                                       gfit_error *error);
GFIT_API gfit_status gfit_density_load(const char *path, gfit_density **out, gfit_error *error);
/* The same in memory: the bytes are those of the file. Free *bytes with gfit_bytes_free; it is null
 * after a failure. A loaded density does not need its bytes any longer. */
GFIT_API gfit_status gfit_density_save_bytes(const gfit_density *density, void **bytes,
                                             size_t *size, gfit_error *error);
GFIT_API gfit_status gfit_density_load_bytes(const void *bytes, size_t size, gfit_density **out,
                                             gfit_error *error);
GFIT_API void gfit_density_free(gfit_density *density);

#ifdef __cplusplus
}
#endif
#endif
