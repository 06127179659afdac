/* The words and names of the density format, version 2, which docs/density.md describes. */
#ifndef GFIT_DENSITY_DENSITY_FILE_H
#define GFIT_DENSITY_DENSITY_FILE_H

#include <glyphfit/density.h>

#include <jansson.h>

enum { GFIT_DENSITY_VERSION = 2 };

/* Each list is indexed by its enum, and ends with a null pointer. A bandwidth that was given has
 * the first rule, "fixed". */
extern const char *const gfit_space_words[], *const gfit_kernel_words[], *const gfit_rule_words[];

/* The names of the columns, as fields of a file's manifest. */
gfit_status gfit_density_store_names(const gfit_density *density, json_t *manifest,
                                     gfit_error *error);
gfit_status gfit_density_restore_names(gfit_density *density, const json_t *manifest,
                                       gfit_error *error);

/* The fields that describe the two sides of a density with reflections. */
extern const char *const gfit_side_words[];

typedef struct {
    char text[128];
} gfit_array_name;

gfit_array_name gfit_array_name_of(const char *prefix, const char *name);
gfit_array_name gfit_side_prefix(const char *prefix, size_t side);

#endif
