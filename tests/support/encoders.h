/* Grey pages as files of each picture format, for the tests and as the fuzzer's seeds. */
#ifndef GFIT_TESTS_SUPPORT_ENCODERS_H
#define GFIT_TESTS_SUPPORT_ENCODERS_H

#include "data/image/image.h"

#include <stdbool.h>

typedef struct encoder {
    const char *name; /* which does as a file's name */
    bool exact;       /* it is neither lossy nor bilevel */
    bool paged;       /* otherwise it takes one page */
    /* Fails if it cannot write the file, or if the system's library has no encoder. */
    bool (*save)(const char *path, const gfit_image *pages, size_t count, int form);
    int form;
} encoder;

/* The first is PNG, and the last is all zeros. */
extern const encoder ENCODERS[];

/* Null if this build lacks it. */
const encoder *encoder_named(const char *name);

#endif
