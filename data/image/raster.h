/* A decoded picture, or a view of part of one. */
#ifndef GFIT_DATA_IMAGE_RASTER_H
#define GFIT_DATA_IMAGE_RASTER_H

#include "data/image/box.h"
#include "data/image/image.h"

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
    double resolution;      /* pixels an inch, in the direction that has more; 0 if unknown */
    double aspect;          /* a pixel's height over its width; 0 if unknown */
} gfit_raster;

static inline uint8_t *gfit_raster_at(const gfit_raster *raster, int x, int y) {
    return raster->origin + x * raster->across + y * raster->down;
}

static inline gfit_box gfit_raster_box(const gfit_raster *raster) {
    return (gfit_box){0, 0, raster->width, raster->height};
}

/* Refuses a picture that is empty, or past the limit. */
gfit_status gfit_raster_check_sides(double width, double height, gfit_error *error);

/* For a decoder: allocates pixels for the sides and colours that `raster` holds, with
 * `pixel_bytes` bytes each. Refuses a picture past the limit, and one that claims more than
 * `most_pixels`, all that a file of its length could hold. */
gfit_status gfit_raster_allocate(gfit_raster *raster, int pixel_bytes, double most_pixels,
                                 gfit_error *error);

/* For a decoder, before it turns the raster: how many pixels make a unit of length, each way. The
 * unit is so many inches, or 0 if the file names none. Values that make no sense are ignored. */
void gfit_raster_set_density(gfit_raster *raster, double across, double down, double inches);
#define GFIT_INCHES_A_METRE (1 / 0.0254)
/* Of a unit as TIFF and EXIF number them. */
double gfit_inches_of_unit(int unit);

/* Turns the raster upright from an orientation as TIFF and EXIF number them. */
void gfit_raster_turn(gfit_raster *raster, int orientation);
/* The same as a block of EXIF data says, with or without the "Exif" before its TIFF header. It
 * also takes the density from there, if the raster has none. */
gfit_status gfit_raster_orient(gfit_raster *raster, const uint8_t *exif, size_t size,
                               gfit_error *error);

void gfit_raster_transpose(gfit_raster *raster);
gfit_raster gfit_raster_crop(const gfit_raster *raster, gfit_box box);
gfit_raster gfit_raster_of_image(const gfit_image *image);

/* Writes a byte a pixel, row by row. Returns false, part of the way, if the raster has colour. */
bool gfit_raster_copy_grey(const gfit_raster *raster, uint8_t *out);
/* A copy of the colours, row by row with no padding, to be freed. Null if memory runs out. */
uint8_t *gfit_raster_pack(const gfit_raster *raster);

#endif
