/* What poppler's programs do not tell of a PDF, from its objects as libqpdf reads them. */
#ifndef GFIT_DATA_CODEC_PDF_OBJECTS_H
#define GFIT_DATA_CODEC_PDF_OBJECTS_H

#include "base/io/stream.h"

#include <qpdf/qpdf-c.h>

/* An image that a page draws. */
typedef struct {
    int object, generation;
    const char *key; /* if it is a mask, its key in that object; otherwise null */
    bool jpeg;
    double bytes; /* that it must have if it is no JPEG: some writers skimp the last row */
} gfit_pdf_image;

/* Borrows the bytes, and serves one thread. Close *out even after a failure. */
gfit_status gfit_pdf_open(gfit_head file, qpdf_data *out, gfit_error *error);
void gfit_pdf_close(qpdf_data pdf);

/* The page's unit of length, in 72nds of an inch. Pages are numbered from 0. */
double gfit_pdf_user_unit(qpdf_data pdf, size_t page);

/* Whether the page may show anything but images: paths, text, forms or annotations. */
bool gfit_pdf_has_marks(qpdf_data pdf, size_t page);

/* Fails if the image's data ends too soon, or is a damaged JPEG. poppler draws what there is of
 * those, and says nothing. */
gfit_status gfit_pdf_check_image(qpdf_data pdf, const gfit_pdf_image *image, gfit_error *error);

#endif
