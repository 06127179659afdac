/* The SAMPLES.csv of the density commands: one sample a row. */
#ifndef GFIT_CLI_DENSITY_SAMPLES_H
#define GFIT_CLI_DENSITY_SAMPLES_H

#include <glyphfit/density.h>

typedef struct {
    double *values; /* free it even after a failure */
    size_t count, width;
} cli_samples;

/* Takes the columns that a header names a11, a12 and so on, or else all but an unnamed index. A
 * row that is no valid sample is refused with its line. */
gfit_status cli_samples_read(const char *path, gfit_space space, const gfit_context *context,
                             cli_samples *samples, gfit_error *error);

/* The same, for samples that must be of the kind that `density` takes. */
gfit_status cli_samples_read_for(const char *path, const gfit_density *density,
                                 const gfit_context *context, cli_samples *samples,
                                 gfit_error *error);

#endif
