/* A decoded picture, or a view of part of one. */
#ifndef GFIT_DATA_RASTER_H
#define GFIT_DATA_RASTER_H

#include "data/box.h"
#include "data/image.h"

#include <glyphfit/base.h>

/* Above the 108 megapixels of the largest common phone cameras. */
enum { GFIT_MAX_PICTURE_PIXELS = 128000000 };

/* Turning and cropping change only `origin`, the sides and the steps: no pixel moves. */
typedef struct {
    int width, height;
    int colours;            /* 1 for grey, 3 for red, green and blue; a byte each */
    bool has_alpha;         /* one more byte follows the colours, which are not premultiplied */
    bool lossy;             /* compression has left ripples beside the edges */
    uint8_t *origin;        /* the top left pixel */
    ptrdiff_t across, down; /* bytes to the next pixel on the right, and below */
    uint8_t *storage;       /* what to free; null in a view */
} gfit_raster;

static inline uint8_t *gfit_raster_at(const gfit_raster *raster, int x, int y) {
    return raster->origin + x * raster->across + y * raster->down;
}

static inline gfit_box gfit_raster_box(const gfit_raster *raster) {
    return (gfit_box){0, 0, raster->width, raster->height};
}

/* For a decoder: allocates pixels for the sides and colours that `raster` holds, with
 * `pixel_bytes` bytes each. Refuses a picture past the limit, and one that claims more than
 * `most_pixels`, all that a file of its length could hold. */
gfit_status gfit_raster_allocate(gfit_raster *raster, int pixel_bytes, double most_pixels,
                                 gfit_error *error);

/* Turns the raster upright as a block of EXIF data, from its TIFF header on, says. */
gfit_status gfit_raster_orient(gfit_raster *raster, const uint8_t *exif, size_t size,
                               gfit_error *error);

gfit_raster gfit_raster_crop(const gfit_raster *raster, gfit_box box);
gfit_raster gfit_raster_of_image(const gfit_image *image);

#endif
