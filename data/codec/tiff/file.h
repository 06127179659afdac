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
/* A field of the current directory, or its default, or else 0. */
uint16_t gfit_tiff_short(const gfit_tiff_file *file, uint32_t tag);
uint32_t gfit_tiff_long(const gfit_tiff_file *file, uint32_t tag);

/* For a field that libtiff drops or makes up: its first value as the file has it, or else -1. */
int64_t gfit_tiff_stored_field(const gfit_tiff_file *file, uint16_t tag);

/* Reports the fault. */
gfit_status gfit_tiff_fail(const gfit_tiff_file *file, gfit_error *error);

#endif
