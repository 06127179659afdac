/* The strokes of a glyph, read from the notation that styles.txt explains. */
#ifndef GFIT_CLASSIFY_BUILTIN_STROKES_H
#define GFIT_CLASSIFY_BUILTIN_STROKES_H

#include "base/error.h"
#include "base/random.h"

enum { GFIT_MAX_KNOTS = 64 };

/* A point that the pen passes through. A digit is about 100 high; x is right and y down. */
typedef struct {
    double x, y;
    enum {
        GFIT_KNOT_SMOOTH,
        GFIT_KNOT_CORNER, /* the pen turns sharply here */
        GFIT_KNOT_LAST,   /* the pen is lifted here */
    } kind;
} gfit_knot;

typedef struct {
    size_t count;
    gfit_knot at[GFIT_MAX_KNOTS];
} gfit_strokes;

/* Reads up to the end of the line, and makes each choice that the text leaves open. */
gfit_status gfit_strokes_read(const char *text, gfit_rng *rng, gfit_strokes *strokes,
                              gfit_error *error);

#endif
