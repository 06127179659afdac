/* The images that alignment works on. Each covers the glyph's frame, at full or half size. */
#ifndef GFIT_CONGEAL_PLANE_H
#define GFIT_CONGEAL_PLANE_H

#include <glyphfit/data.h>

#include <string.h>

enum {
    GFIT_FULL_SIDE = GFIT_GLYPH_SIDE,
    GFIT_HALF_SIDE = GFIT_GLYPH_SIDE / 2,
    GFIT_HALF_PIXELS = GFIT_HALF_SIDE * GFIT_HALF_SIDE,
    GFIT_GUARD = 4 * GFIT_FULL_SIDE, /* the furthest that any filter reaches */
};

/* Rows follow one another between two guards of zeros, so a kernel finds a pixel's neighbours at
 * fixed offsets and runs over a plane as one array, with no case for the edges. A row's end thus
 * touches the next row's start, which is harmless because framing leaves next to no ink at the
 * edges. */
typedef struct {
    _Alignas(64) float guarded[GFIT_GUARD + GFIT_GLYPH_PIXELS + GFIT_GUARD];
} gfit_full_plane;

typedef struct {
    _Alignas(64) float guarded[GFIT_GUARD + GFIT_HALF_PIXELS + GFIT_GUARD];
} gfit_half_plane;

/* The first pixel of either kind of plane. */
#define GFIT_PIXELS(plane) ((plane).guarded + GFIT_GUARD)

/* Zeroes the guards of a new plane, and returns its first pixel. */
#define GFIT_PLANE_START(plane) gfit_guard((plane).guarded, sizeof((plane).guarded) / sizeof(float))

static inline float *gfit_guard(float *guarded, size_t count) {
    memset(guarded, 0, GFIT_GUARD * sizeof *guarded);
    memset(guarded + count - GFIT_GUARD, 0, GFIT_GUARD * sizeof *guarded);
    return guarded + GFIT_GUARD;
}

/* An image to sample from. Each word holds four bytes, lowest first: a pixel and its right, lower
 * and lower right neighbours. One gather then fetches all that bilinear interpolation needs. The
 * outermost pixels are black, so a position outside the image can be clamped to them. */
typedef struct {
    _Alignas(64) int32_t corners[GFIT_GLYPH_PIXELS];
} gfit_texture;

/* A glyph at three blurs. Alignment starts on the coarse one, where distant strokes attract. */
typedef struct {
    gfit_texture coarse; /* sigma 2.3 pixels */
    gfit_texture fine;   /* sigma 1.2 */
    gfit_texture sharp;
} gfit_pyramid;

/* A smooth displacement of each pixel of a half plane, in glyph pixels. */
typedef struct {
    gfit_half_plane x, y;
} gfit_field;

#endif
