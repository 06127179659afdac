/* A small copy of the ink round a glyph, in which stray ink is looked for. */
#ifndef GFIT_DATA_INK_STRAY_THUMBNAIL_H
#define GFIT_DATA_INK_STRAY_THUMBNAIL_H

#include "data/image/image.h"
#include "data/ink/stray/bitmap.h"

#include <glyphfit/data.h>

typedef struct {
    int width, height; /* at most GFIT_BITMAP_SIDE */
    int left, top;     /* of its first pixel, in the image */
    int block;         /* pixels of the image to one of the thumbnail, each way */
    gfit_box image;    /* all of it, in pixels of the thumbnail */
    int level;         /* the grey level of a stroke */
    uint8_t pixels[GFIT_BITMAP_SIDE * GFIT_BITMAP_SIDE]; /* with no padding */
} gfit_thumbnail;

/* A small image is copied whole. Of a larger one, it takes the ink with a margin. */
void gfit_thumbnail_make(const gfit_image *ink, gfit_thumbnail *thumbnail);

/* How many of its first bytes are in use. */
static inline size_t gfit_thumbnail_size(const gfit_thumbnail *thumbnail) {
    return offsetof(gfit_thumbnail, pixels) + (size_t)(thumbnail->width * thumbnail->height);
}

/* It is 0 outside. */
static inline int gfit_thumbnail_at(const gfit_thumbnail *thumbnail, int x, int y) {
    const bool inside = x >= 0 && y >= 0 && x < thumbnail->width && y < thumbnail->height;
    return inside ? thumbnail->pixels[y * thumbnail->width + x] : 0;
}

/* Shares of the level: where a stroke ends, and what is fainter than a stroke's middle. */
#define GFIT_INKED 0.25F
#define GFIT_FAINT 0.6F

/* The pixels above a share of the level. */
gfit_bitmap gfit_thumbnail_above(const gfit_thumbnail *thumbnail, float share);
/* The sum of the grey levels, over the level: an area of full ink. */
float gfit_thumbnail_mass(const gfit_thumbnail *thumbnail);

/* As gfit_frame, with the placement and the box in pixels of the image. */
bool gfit_thumbnail_frame(const gfit_thumbnail *thumbnail, uint8_t glyph[GFIT_GLYPH_PIXELS],
                          gfit_placement *placement, gfit_rectangle *box);

/* Changes the image wherever `after` differs from `before`, which is a thumbnail of it. */
void gfit_thumbnail_apply(const gfit_thumbnail *before, const gfit_thumbnail *after,
                          const gfit_image *ink);

#endif
