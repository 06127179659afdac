/* Drawing strokes as one of many writers, or printers, would. */
#ifndef GFIT_CLASSIFY_BUILTIN_WRITER_H
#define GFIT_CLASSIFY_BUILTIN_WRITER_H

#include "classify/builtin/strokes.h"

/* Room for any glyph of the styles, at about the resolution of a scanned form. */
enum { GFIT_DRAWING_SIDE = 64 };

typedef struct {
    uint8_t pixels[GFIT_DRAWING_SIDE * GFIT_DRAWING_SIDE]; /* bright on black */
} gfit_drawing;

/* How a kind of writer varies. Lengths are in the strokes' units. */
typedef struct {
    const char *name;
    double jitter;              /* the deviation of each knot */
    double overshoot;           /* that of the length of a stroke, at each end */
    double bend;                /* that of a smooth warp of the whole glyph */
    double slant, slant_spread; /* the mean and deviation of the shear, forward */
    double turn_spread;         /* of the rotation, in radians */
    double width_spread;        /* of the log of the glyph's width */
    double thinnest, thickest;  /* pen */
    double contrast; /* the most by which horizontal strokes are thinner than upright ones */
    double pressure; /* the deviation of the log of the pen's width along a stroke */
} gfit_writer;

/* Null if there is no writer of that name. */
const gfit_writer *gfit_find_writer(const char *name);

void gfit_write_strokes(const gfit_writer *writer, gfit_strokes strokes, gfit_rng *rng,
                        gfit_drawing *drawing);

#endif
