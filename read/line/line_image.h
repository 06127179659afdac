/* A line's ink alone, levelled and at a standard size, with the measures of its writing. */
#ifndef GFIT_READ_LINE_LINE_IMAGE_H
#define GFIT_READ_LINE_LINE_IMAGE_H

#include "read/page/text_line.h"

/* Lengths are in the image's pixels. The workspace's mask is the ink, from 0 to 1. */
typedef struct {
    gfit_ink_workspace *work;
    float origin[2], step[2]; /* on the page: pixel (0, 0), and the way to the next on the right */
    gfit_box page;            /* the bounds of the page's workspace */
    float level;              /* the contrast of a usual stroke */
    float unit, pen;          /* a usual glyph's height, and a stroke's width */
    float slant;              /* x + slant y is constant along the writer's uprights */
    float *middle;            /* for each column, the y of the middle of the writing there */
} gfit_line_image;

/* Free *image even after a failure, which is only for lack of memory. */
gfit_status gfit_line_image_make(const gfit_page_ink *page, const gfit_text_line *line,
                                 gfit_line_image *image, gfit_error *error);
void gfit_line_image_free(gfit_line_image *image);

/* The pixels of the page's workspace to one of the image. */
float gfit_line_image_scale(const gfit_line_image *image);

/* The pixel of the page's workspace that a pixel of the image shows. */
gfit_box gfit_line_image_source(const gfit_line_image *image, int x, int y);

#endif
