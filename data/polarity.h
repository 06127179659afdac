/* Ink in a stack of grey images, such as an array file: judged once, then applied to each image. */
#ifndef GFIT_DATA_POLARITY_H
#define GFIT_DATA_POLARITY_H

#include "data/image.h"

#include <glyphfit/data.h>

/* How many of a stack's first images are looked at. */
enum { GFIT_POLARITY_SAMPLE = 64 };

typedef struct {
    gfit_ink ink;  /* dark or light */
    bool flat;     /* the paper is one exact level; otherwise each image is treated as a photo */
    uint8_t paper; /* that level */
} gfit_polarity;

/* `images` holds `count` images of `height` rows of `width` bytes. */
gfit_polarity gfit_polarity_find(const uint8_t *images, size_t count, size_t height, size_t width,
                                 gfit_ink ink);

/* Turns an image, in place, into ink: bright on a background of exactly 0. One that is so already
 * stays as it is. Fails only if memory runs out. Any number of threads may call it at once. */
gfit_status gfit_polarity_apply(const gfit_polarity *polarity, gfit_image *image,
                                gfit_error *error);

#endif
