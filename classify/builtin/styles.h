/* The styles of styles.txt, and glyphs drawn in them. */
#ifndef GFIT_CLASSIFY_BUILTIN_STYLES_H
#define GFIT_CLASSIFY_BUILTIN_STYLES_H

#include "classify/builtin/writer.h"

#include <glyphfit/data.h>

enum { GFIT_STYLE_BYTES = 256 };

typedef struct {
    char label[8];
    size_t count; /* of drawings */
    const gfit_writer *writer;
    char strokes[GFIT_STYLE_BYTES];
} gfit_style;

typedef struct {
    gfit_style *at;
    size_t count, capacity;
} gfit_styles;

/* Free styles->at, after a failure too. */
gfit_status gfit_styles_load(const char *path, gfit_styles *styles, gfit_error *error);

/* Frames and appends the style's drawings, from number `first` on. A drawing depends only on the
 * strokes, the writer and its number, so editing one style leaves the others as they were. */
gfit_status gfit_style_draw(const gfit_style *style, size_t first, gfit_glyphs *glyphs,
                            gfit_error *error);

#endif
