/* The words and names of the density format, version 1, which docs/density.md describes. */
#ifndef GFIT_DENSITY_DENSITY_FILE_H
#define GFIT_DENSITY_DENSITY_FILE_H

#include <glyphfit/density.h>

#define GFIT_DENSITY_FORMAT "glyphfit-density"
enum { GFIT_DENSITY_VERSION = 1 };

/* Each list is indexed by its enum, and ends with a null pointer. A bandwidth that was given has
 * the first rule, "fixed". */
extern const char *const gfit_space_words[], *const gfit_kernel_words[], *const gfit_rule_words[];

typedef struct {
    char text[128];
} gfit_array_name;

gfit_array_name gfit_array_name_of(const char *prefix, const char *name);

#endif
