/* A grey image of any size. */
#ifndef GFIT_DATA_IMAGE_IMAGE_H
#define GFIT_DATA_IMAGE_IMAGE_H

#include <stddef.h>
#include <stdint.h>

/* `height` rows of `width` bytes, with no padding. */
typedef struct {
    size_t width, height;
    uint8_t *pixels;
} gfit_image;

#endif
