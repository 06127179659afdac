/* Finding the angles at which glyphs of one class stand. */
#ifndef GFIT_CONGEAL_ORIENT_H
#define GFIT_CONGEAL_ORIENT_H

#include "base/context.h"
#include "congeal/classes.h"

#include <glyphfit/congeal.h>

/* Finds the turn that brings each member to the angle of `anchor`, or if that is null to their mean
 * angle, and points the member at a turned copy in `copies`. A slight turn is not worth the blur of
 * resampling, and is left out. Glyphs that point every way get their long axis upright. */
gfit_status gfit_orient(gfit_member *members, size_t count, const uint8_t *anchor,
                        const gfit_context *context, gfit_affine *turns,
                        uint8_t (*copies)[GFIT_GLYPH_PIXELS], gfit_error *error);

#endif
