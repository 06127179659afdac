/* What poppler's programs do not tell of a PDF, from its objects as libqpdf reads them. */
#ifndef GFIT_DATA_CODEC_PDF_OBJECTS_H
#define GFIT_DATA_CODEC_PDF_OBJECTS_H

#include "base/io/stream.h"
#include "data/codec/pdf/library.h"

/* Borrows the bytes, and serves one thread. Close *out even after a failure. */
gfit_status gfit_pdf_open(gfit_head file, qpdf_data *out, gfit_error *error);
void gfit_pdf_close(qpdf_data pdf);

/* Of a dictionary or a stream. It is a null object if there is no such dictionary or key. */
qpdf_oh gfit_pdf_value(qpdf_data pdf, qpdf_oh object, const char *key);

/* Pages are numbered from 0. A page has what it inherits. The first call reads every page. */
qpdf_oh gfit_pdf_page_at(qpdf_data pdf, size_t number);

/* An array of the resources of a kind, such as "/XObject", that a page, a form or a pattern has. */
qpdf_oh gfit_pdf_resources(qpdf_data pdf, qpdf_oh owner, const char *kind);

typedef struct {
    unsigned char *bytes; /* free them */
    size_t size;
} gfit_pdf_data;

/* A stream's data or a page's content, with the lossless filters undone; none if that fails. */
gfit_pdf_data gfit_pdf_data_of(qpdf_data pdf, qpdf_oh object);

/* The page's unit of length, in 72nds of an inch. */
double gfit_pdf_user_unit(qpdf_data pdf, qpdf_oh page);

/* Whether the page may show anything but images: paths, visible text or annotations. */
bool gfit_pdf_has_marks(qpdf_data pdf, qpdf_oh page);

#endif
