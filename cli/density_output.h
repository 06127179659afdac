/* What the density commands write. */
#ifndef GFIT_CLI_DENSITY_OUTPUT_H
#define GFIT_CLI_DENSITY_OUTPUT_H

#include <glyphfit/density.h>

/* Fails unless a density could be saved at `output` without replacing the samples. */
gfit_status cli_density_check_output(const char *output, const char *samples, gfit_error *error);

/* Saves it, and says on standard error what it holds. */
gfit_status cli_density_save(const gfit_density *density, const char *path, gfit_error *error);

/* CSV on standard output, with the 17 digits that read back as the same doubles. */
gfit_status cli_print_rows(const double *values, size_t count, size_t width, gfit_error *error);

#endif
