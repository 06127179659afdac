/* Pictures: from a PNG or JPEG to an image of ink, ready for framing.
 *
 * Every function here may be called from any number of threads at once. */
#ifndef GFIT_DATA_PICTURE_H
#define GFIT_DATA_PICTURE_H

#include "data/image.h"

#include <glyphfit/data.h>

/* How many of a file's first bytes settle whether it is a picture. */
enum { GFIT_PICTURE_SIGNATURE_BYTES = 8 };

/* Whether a file that starts with these `size` bytes is a PNG or a JPEG. */
bool gfit_is_picture(const void *bytes, size_t size);

/* Gives the ink of the picture's one glyph, bright on a background of exactly 0, at the size of
 * the upright picture. Blank paper gives all zeros. Free out->pixels with free; it is null after a
 * failure. */
gfit_status gfit_picture_read(const char *path, gfit_ink ink, gfit_image *out, gfit_error *error);

/* The same for a file held in memory. `name` stands for it in messages. */
gfit_status gfit_picture_decode(const void *bytes, size_t size, const char *name, gfit_ink ink,
                                gfit_image *out, gfit_error *error);

#endif
