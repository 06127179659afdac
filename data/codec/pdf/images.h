/* Checking the images of a PDF's page. poppler draws what there is of one that ends too soon, and
 * says nothing. */
#ifndef GFIT_DATA_CODEC_PDF_IMAGES_H
#define GFIT_DATA_CODEC_PDF_IMAGES_H

#include "data/codec/pdf/objects.h"

/* An image that pdfimages lists. */
typedef struct {
    int object, generation;
    const char *key; /* if it is a mask, its key in that object; otherwise null */
    bool jpeg;
    double bytes; /* that it must have if it is no JPEG: some writers skimp the last row */
} gfit_pdf_image;

/* Fails if the image's data ends too soon, or is a damaged JPEG. */
gfit_status gfit_pdf_check_image(qpdf_data pdf, const gfit_pdf_image *image, gfit_error *error);

/* The same for the JPEGs that pdfimages gives no object for: those of the page's patterns, and
 * those that stand in its content. */
gfit_status gfit_pdf_check_patterns(qpdf_data pdf, qpdf_oh page, gfit_error *error);
gfit_status gfit_pdf_check_inline(qpdf_data pdf, qpdf_oh page, gfit_error *error);

#endif
