/* The picture that explain draws. */
#ifndef GFIT_CLI_EXPLAIN_PICTURE_H
#define GFIT_CLI_EXPLAIN_PICTURE_H

#include "data/raster.h"

#include <glyphfit/classify.h>

typedef struct {
    const gfit_model *model;
    gfit_score score;
    const gfit_raster *picture; /* null if the image is not a whole picture file */
    const gfit_image *ink;      /* null if it was not kept */
    const gfit_glyph *glyph;
    const gfit_match *matches; /* best first */
    size_t match_count;
} cli_explanation;

gfit_status cli_draw_explanation(const cli_explanation *explanation, const char *path,
                                 gfit_error *error);

#endif
