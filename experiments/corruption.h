/* Ways to spoil the image of a glyph with ink that is not its own.
 *
 * Ink is bright on black. Lengths are in pixels whatever the image's size, and suit MNIST's 28x28.
 */
#ifndef GFIT_EXPERIMENTS_CORRUPTION_H
#define GFIT_EXPERIMENTS_CORRUPTION_H

#include "base/random.h"
#include "data/image/image.h"

/* Clean images, of any sizes, that a corruption may cut scraps from. There is at least one. */
typedef struct {
    const gfit_image *at;
    size_t count;
} gfit_image_list;

typedef struct {
    const char *name;
    /* Changes the image's pixels in place. */
    void (*apply)(const gfit_image *image, gfit_image_list others, gfit_rng *rng);
} gfit_corruption;

enum {
    GFIT_CLEAN,           /* no change */
    GFIT_CORNER_DOT,      /* 3x3, in or one pixel from a corner */
    GFIT_BOX_EDGES,       /* two that meet, 1 or 2 wide, each up to 2 from the border */
    GFIT_LINE,            /* 1.25 wide, from a random height on the left to another on the right */
    GFIT_DOTTED_LINE,     /* the same, 2 on and 2 off */
    GFIT_SALT_AND_PEPPER, /* a tenth of the pixels set to black or white */
    GFIT_GAUSSIAN_NOISE,  /* of deviation 0.3, clipped */
    GFIT_BLOBS,           /* smooth and of grey 0.45, over 12% of the image, ink included */
    GFIT_SCRAPS,          /* four 6x6 pieces of other glyphs, anywhere */
    GFIT_CORRUPTIONS,
};

extern const gfit_corruption gfit_corruptions[GFIT_CORRUPTIONS];

#endif
