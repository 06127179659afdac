/* A picture file's pixels, as the rest of the library gets them. */
#ifndef GFIT_TESTS_SUPPORT_DECODED_H
#define GFIT_TESTS_SUPPORT_DECODED_H

#include "data/image/image.h"

#include <glyphfit/base.h>

typedef struct {
    size_t pages;
    gfit_image grey; /* of the first page: its green, if it has colours */
    double resolution;
} decoded;

/* The pixels last until the test ends. `out` may be null. */
gfit_status decode_bytes(const void *bytes, size_t size, decoded *out, gfit_error *error);
/* Asserts success. */
decoded decode_file(const char *path);

/* The largest difference of two grey levels, or 256 if the sides differ. */
int grey_gap(const gfit_image *a, const gfit_image *b);

/* A string literal's bytes and their count, as two arguments. */
#define BYTES(text) text, sizeof(text) - 1

#endif
