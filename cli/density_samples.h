/* The SAMPLES.csv of the density commands: one sample a row. */
#ifndef GFIT_CLI_DENSITY_SAMPLES_H
#define GFIT_CLI_DENSITY_SAMPLES_H

#include "base/string_set.h"
#include "cli/options/option.h"

#include <glyphfit/density.h>

typedef struct {
    double *values;
    double *weights;    /* null without a column of them */
    char *weights_name; /* of that column, for gfit_density_name_weights */
    size_t count, width;
    gfit_string_set names; /* the different headings of the vectors that a density is fitted to */
} cli_samples;

/* Takes the columns that a header names a11, a12 and so on, with tx, ty and tz for a shift; or else
 * all but an unnamed index. `weights` is null, or names their column. A row that is no valid sample
 * is refused with its line. Free *samples even after a failure. */
gfit_status cli_samples_read(const char *path, const char *weights,
                             const gfit_density_options *options, const gfit_context *context,
                             cli_samples *samples, gfit_error *error);

/* The same, for samples that must be of the kind that `density` takes. `remembered` is null, or
 * is from gfit_density_weights_name and stands in for null `weights`. */
gfit_status cli_samples_read_for(const char *path, const char *weights, const char *remembered,
                                 const gfit_density *density, const gfit_context *context,
                                 cli_samples *samples, gfit_error *error);
void cli_samples_free(cli_samples *samples);

#define CLI_WEIGHTS_OPTION(settings, member)                                                       \
    {                                                                                              \
        .name = "weights", .type = CLI_TEXT, .offset = offsetof(settings, member),                 \
        .value = "COLUMN",                                                                         \
        .help = "the column that holds each sample's weight: its heading, its number from 1, "     \
                "first, last or none"                                                              \
    }

#endif
