/* Drawing latent images for people to see, by cubic interpolation. */
#ifndef GFIT_CONGEAL_WARP_H
#define GFIT_CONGEAL_WARP_H

#include <glyphfit/congeal.h>

/* Like gfit_warp, but samples the image that a glyph was framed from if the list has kept it, so
 * that nothing is blurred twice. */
void gfit_warp_original(const gfit_glyphs *glyphs, size_t position, const gfit_affine *transform,
                        uint8_t *latent);

#endif
