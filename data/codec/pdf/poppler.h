/* Running one of poppler's programs on a PDF. No shell is involved, and the file is its standard
 * input, so no name of the user's is ever an argument. */
#ifndef GFIT_DATA_CODEC_PDF_POPPLER_H
#define GFIT_DATA_CODEC_PDF_POPPLER_H

#include "base/io/stream.h"

#include <stdio.h>

#define GFIT_POPPLER_INPUT "/dev/stdin"

/* A copy for the programs to read, in TMPDIR. It has no name, and goes when it is closed. Close
 * *out unless it is null, also after a failure. */
gfit_status gfit_poppler_copy(gfit_head pdf, FILE **out, gfit_error *error);

typedef struct {
    char *bytes; /* with a zero after them */
    size_t size, capacity;
} gfit_printed;

typedef struct {
    gfit_printed output, complaints;
} gfit_poppler_result;

/* `arguments` start with the program's name, and end with a null pointer. Fails unless it exits
 * with 0. Any number of threads may run programs on one copy. Free *result even after a failure. */
gfit_status gfit_poppler_run(const char *const *arguments, FILE *copy, gfit_poppler_result *result,
                             gfit_error *error);
void gfit_poppler_result_free(gfit_poppler_result *result);

#endif
