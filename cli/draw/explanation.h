/* The picture that explain draws. */
#ifndef GFIT_CLI_DRAW_EXPLANATION_H
#define GFIT_CLI_DRAW_EXPLANATION_H

#include <glyphfit/classify.h>

typedef struct {
    const gfit_model *model;
    gfit_score score;
    const gfit_picture *input, *all_ink, *ink;
    bool one_of_many; /* and so is named with its index */
    const gfit_glyph *glyph;
    const gfit_match *matches; /* best first */
    size_t match_count;
} cli_explanation;

gfit_status cli_draw_explanation(const cli_explanation *explanation, const char *path,
                                 gfit_error *error);

#endif
