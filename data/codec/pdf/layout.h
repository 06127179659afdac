/* The size of each page of a PDF, its images, and the resolution that they call for. Lengths are in
 * what poppler takes for inches: 72 of the page's units. */
#ifndef GFIT_DATA_CODEC_PDF_LAYOUT_H
#define GFIT_DATA_CODEC_PDF_LAYOUT_H

#include "data/codec/pdf/images.h"

#include <stdio.h>

typedef struct {
    double width, height;
    double unit;                      /* true inches in one of those */
    double resolution;                /* to draw it at */
    double scan, finest;              /* those of an image that fills it and of any, or 0 */
    double image_width, image_height; /* of its largest image, in pixels */
    int layers;                       /* how many images it draws, without their masks */
    size_t first_image, image_count;  /* those that gfit_pdf_check_image can check */
    bool lossy, inline_jpeg, has_patterns;
} gfit_pdf_page;

/* Starts as {0}. Free both lists, also after a failure. */
typedef struct {
    gfit_pdf_page *pages;
    gfit_pdf_image *images;
    size_t page_count, image_count, page_capacity, image_capacity;
} gfit_pdf_layout;

/* `copy` is of the file, from gfit_poppler_copy. */
gfit_status gfit_pdf_read_layout(gfit_head file, FILE *copy, gfit_pdf_layout *layout,
                                 gfit_error *error);

#endif
