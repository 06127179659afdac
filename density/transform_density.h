/* What the classifier needs of a density on 2x2 matrices, beyond the public interface. */
#ifndef GFIT_DENSITY_TRANSFORM_DENSITY_H
#define GFIT_DENSITY_TRANSFORM_DENSITY_H

#include "base/io/archive.h"

#include <glyphfit/density.h>

/* The log density of one matrix of positive determinant, in single precision and without
 * allocating: on the Haar measure, or on dT for the Gaussian kernel. */
double gfit_density_quick_score(const gfit_density *density, const double matrix[2][2]);

/* Refuses a bandwidth that a fit to any 2x2 matrices would refuse. */
gfit_status gfit_check_transform_bandwidth(gfit_kernel kernel, double h, gfit_error *error);

/* Puts the density's arrays in an archive, their names starting with `prefix`, and makes the JSON
 * object that gfit_density_restore needs beside them. The writer borrows from the density. */
gfit_status gfit_density_store(const gfit_density *density, const char *prefix,
                               gfit_archive_writer *writer, json_t **description,
                               gfit_error *error);
gfit_status gfit_density_restore(gfit_archive *archive, const char *prefix, json_t *description,
                                 gfit_density **out, gfit_error *error);

#endif
