/* Ink in a stack of grey images, such as an array file. Only the polarity is judged from the stack;
 * each image has its own paper. Any number of threads may call these at once. */
#ifndef GFIT_DATA_INK_POLARITY_H
#define GFIT_DATA_INK_POLARITY_H

#include "data/image/image.h"

#include <glyphfit/data.h>

/* How many of a stack's first images are looked at. */
enum { GFIT_POLARITY_SAMPLE = 64 };

/* Dark or light. `first` is one of `count` images that follow one another in memory. */
gfit_ink gfit_polarity_find(const gfit_image *first, size_t count);
/* The stack's `usual` polarity, unless this image plainly has the other. */
gfit_ink gfit_polarity_of(const gfit_image *image, gfit_ink usual);

enum { GFIT_UNEVEN_PAPER = -1 };

/* The level of the paper, if it has one exact level. The ink is dark or light. */
int gfit_flat_paper(const gfit_image *image, gfit_ink ink);

/* The longer side of an image that may be from a data set, and is too small to search. */
enum { GFIT_SMALL_SIDE = 48 };

/* Turns an image, in place, into ink: bright on a background of exactly 0. That takes flat paper,
 * or heavy noise in a small image. Otherwise it changes nothing, and returns false. */
bool gfit_remove_even_paper(gfit_image *image, gfit_ink ink);
/* The same, but any other image is treated as a photo. Fails only if memory runs out. */
gfit_status gfit_remove_paper(gfit_image *image, gfit_ink ink, gfit_error *error);

#endif
