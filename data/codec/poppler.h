/* Running one of poppler's programs on a PDF. No shell is involved, and the file is its standard
 * input, so no name of the user's is ever an argument. */
#ifndef GFIT_DATA_CODEC_POPPLER_H
#define GFIT_DATA_CODEC_POPPLER_H

#include "base/error.h"

#include <stdio.h>

#define GFIT_POPPLER_INPUT "/dev/stdin"

/* What it wrote, each with a zero byte after it. Free both, also after a failure. */
typedef struct {
    char *output, *complaints;
    size_t output_size;
} gfit_poppler_result;

/* `arguments` start with the program's name, and end with a null pointer. Fails unless it exits
 * with 0. Any number of threads may run programs on one file. */
gfit_status gfit_poppler_run(const char *const *arguments, FILE *pdf, gfit_poppler_result *result,
                             gfit_error *error);

/* A file with no name, which goes when it is closed. */
gfit_status gfit_scratch_file(FILE **out, gfit_error *error);

#endif
