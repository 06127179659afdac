/* Aligning glyphs: one to a template, or a stack to each other (congealing). */
#ifndef GLYPHFIT_CONGEAL_H
#define GLYPHFIT_CONGEAL_H

#include <glyphfit/data.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Maps a position p of the OBSERVED glyph to a p + t in the LATENT one. Units are pixels, from the
 * glyph's centre, x right and y down. `a` is the T of the transform densities: changing the
 * template multiplies it on the left. */
typedef struct {
    double a[2][2], t[2];
} gfit_affine;

/* Draws the latent image of `observed`. Both are GFIT_GLYPH_PIXELS bytes. */
GFIT_API void gfit_warp(const uint8_t *observed, const gfit_affine *transform, uint8_t *latent);

/* Finds the transform that lays `observed` over `target`; the identity if either is blank. */
GFIT_API void gfit_align(const uint8_t *observed, const uint8_t *target, gfit_affine *transform);

typedef struct {
    size_t size;
    int max_sweeps; /* congealing stops earlier once the entropy has settled; default 20 */
    /* Told the mean pixel entropy, in bits, of each class's stack: before the first sweep (sweep
     * 0) and after each. `label` is null for unlabelled glyphs; `user` is the context's. */
    void (*on_sweep)(void *user, const char *label, int sweep, double entropy);
} gfit_congeal_options;

/* Congeals each class on its own, and the unlabelled glyphs as one more. Writes one transform a
 * glyph, the identity for those without ink. In each class log a and t have mean zero. */
GFIT_API gfit_status gfit_congeal(const gfit_glyphs *glyphs, const gfit_congeal_options *options,
                                  const gfit_context *context, gfit_affine *transforms,
                                  gfit_error *error);

#ifdef __cplusplus
}
#endif
#endif
