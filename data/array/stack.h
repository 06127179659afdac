/* Reading images of one size, whose grey levels and polarity are judged once for all of them. */
#ifndef GFIT_DATA_ARRAY_STACK_H
#define GFIT_DATA_ARRAY_STACK_H

#include "data/glyph/reader.h"
#include "data/labels/labels.h"

#include <float.h>
#include <math.h>

enum { GFIT_MAX_STACK_PIXELS = 4096 * 4096 }; /* in one image */

/* Where a stack's images come from. */
typedef struct {
    size_t count; /* 0 if it is unknown until the end */
    size_t height, width;
    bool in_bytes; /* pixels are grey levels; otherwise finite floats on any scale */
    /* Writes the next image and appends its label, if it has one; or sets *ended. */
    gfit_status (*next)(void *handle, void *pixels, gfit_labels *labels, bool *ended,
                        gfit_error *error);
    void (*close)(void *handle); /* may be null */
    void *handle;
} gfit_stack_supplier;

/* What keeps a number from being a pixel, or null. */
static inline const char *gfit_pixel_fault(double value) {
    if (fabs(value) <= FLT_MAX / 2) return NULL;
    return isnan(value) ? "NaN" : "an infinite or huge value";
}

/* Takes over the supplier's handle, even on failure. Borrows `input`, the images' file. */
gfit_status gfit_stack_open(gfit_stack_supplier supplier, const char *input, gfit_ink ink,
                            gfit_reader **out, gfit_error *error);

/* The sides of an image that is stored as one row: those of the options' cell, or of a square. */
bool gfit_unflatten(size_t pixels, const gfit_source_options *options, size_t *height,
                    size_t *width);

#endif
