/* Where a page's pixels come from: a file, or the caller's memory. */
#ifndef GFIT_READ_DOCUMENT_H
#define GFIT_READ_DOCUMENT_H

#include "data/codec/pages.h"

#include <glyphfit/read.h>

struct gfit_document {
    gfit_pages pages;
    char name[];
};

/* As gfit_pages_decode, but that it checks the page's number. */
gfit_status gfit_document_decode(const gfit_document *document, size_t page, gfit_raster *raster,
                                 gfit_ink *ink, gfit_error *error);

/* A view of the caller's picture, once it is checked. */
gfit_status gfit_raster_of_picture(const gfit_picture *picture, gfit_raster *raster,
                                   gfit_error *error);

#endif
