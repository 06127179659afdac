/* A libtiff handle on bytes in memory, which keeps its complaints to itself. */
#ifndef GFIT_DATA_CODEC_TIFF_FILE_H
#define GFIT_DATA_CODEC_TIFF_FILE_H

#include "data/codec/pages.h"

#include <tiffio.h>

typedef struct {
    TIFF *tiff;
    const gfit_pages *pages;
    toff_t position;
    bool cut_short;  /* libtiff has asked for bytes past the end */
    char fault[200]; /* the first error, or warning of lost pixels; empty if there is none */
} gfit_tiff_file;

/* *file must not move while it is open. Close file->tiff with TIFFClose. */
gfit_status gfit_tiff_open(const gfit_pages *pages, gfit_tiff_file *file, gfit_error *error);
/* Reports the fault. */
gfit_status gfit_tiff_fail(const gfit_tiff_file *file, gfit_error *error);

#endif
