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

/* The same for an entry of a list. If the list has kept the ink that the glyph was framed from
 * (gfit_glyphs_keep), that is sampled instead, so that nothing is blurred twice. */
GFIT_API void gfit_warp_original(const gfit_glyphs *glyphs, size_t position,
                                 const gfit_affine *transform, uint8_t *latent);

/* Draws an entry's kept input in grey, moved by a transform of raw congealing, as `height` rows of
 * `width` pixels with the same centre. Beyond the input, its edge goes on. */
GFIT_API void gfit_warp_input(const gfit_glyphs *glyphs, size_t position,
                              const gfit_affine *transform, size_t width, size_t height,
                              uint8_t *latent);

/* How far the observed image is turned from the latent one: counterclockwise as it is seen, in
 * degrees from -180 to 180. */
GFIT_API double gfit_affine_angle(const gfit_affine *transform);

/* Finds the transform that lays `observed` over `target`; the identity if either is blank. */
GFIT_API void gfit_align(const uint8_t *observed, const uint8_t *target, gfit_affine *transform);

/* The maps that congealing may use. */
typedef enum {
    GFIT_MOTION_AFFINE = 0,
    GFIT_MOTION_SIMILARITY = 1, /* a turn, a change of size and a shift */
    GFIT_MOTION_RIGID = 2,      /* a turn and a shift */
} gfit_motion;

/* How images stand: within some tens of degrees of each other, or at any angle. */
typedef enum { GFIT_ROTATION_UPRIGHT = 0, GFIT_ROTATION_ANY = 1 } gfit_rotation;

typedef struct {
    size_t size;
    int max_sweeps; /* congealing stops earlier once the entropy has settled; default 20 */
    /* Told the mean pixel entropy, in bits, of each class's stack: before the first sweep (sweep
     * 0) and after each. `label` is null for unlabelled glyphs; `user` is the context's. */
    void (*on_sweep)(void *user, const char *label, int sweep, double entropy);
    gfit_motion group;
    gfit_rotation rotation;
    /* Aligns the kept inputs (GFIT_KEEP_INPUT) as grey pictures, rather than their glyphs. The
     * transforms are then in a picture's own pixels, from its centre. `max_sweeps` holds for each
     * level of detail, and `entropy` is that of a normal law with each pixel's variance. */
    bool raw;
    /* Aligns every image to this one, such as the mean of an earlier stack, and not to each other.
     * Unless `raw` is set, it is a glyph's pixels. */
    const gfit_picture *target;
} gfit_congeal_options;

/* Congeals each class on its own, and the unlabelled glyphs as one more. Writes one transform a
 * glyph, the identity for those without ink. In each class log a and t have mean zero; at any
 * rotation, the angles have a circular mean of zero instead, unless they point every way. */
GFIT_API gfit_status gfit_congeal(const gfit_glyphs *glyphs, const gfit_congeal_options *options,
                                  const gfit_context *context, gfit_affine *transforms,
                                  gfit_error *error);

#ifdef __cplusplus
}
#endif
#endif
