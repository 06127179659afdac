/* Congealing grey pictures as they are, from a coarse level of detail to a fine one. */
#ifndef GFIT_CONGEAL_RAW_STACK_H
#define GFIT_CONGEAL_RAW_STACK_H

#include "base/context.h"
#include "congeal/classes.h"

#include <glyphfit/congeal.h>

/* The members are of one class, and name their kept inputs by position. Writes a transform each. */
gfit_status gfit_raw_congeal(const gfit_glyphs *glyphs, const gfit_member *members, size_t count,
                             const gfit_congeal_options *options, const gfit_context *context,
                             gfit_affine *transforms, gfit_error *error);

#endif
