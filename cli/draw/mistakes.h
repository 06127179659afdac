/* Keeping an evaluation's most confident mistakes, and drawing them. */
#ifndef GFIT_CLI_DRAW_MISTAKES_H
#define GFIT_CLI_DRAW_MISTAKES_H

#include <glyphfit/evaluation.h>

enum { CLI_MISTAKES_KEPT = 30 };

typedef struct {
    uint8_t pixels[GFIT_GLYPH_PIXELS];
    char origin[96]; /* enough to find the image again */
    size_t truth;    /* a class of the evaluation */
    gfit_match match;
} cli_mistake;

/* Starts as {0}. The most confident come first, and the earlier of equals. */
typedef struct {
    size_t count;
    cli_mistake at[CLI_MISTAKES_KEPT];
} cli_mistakes;

void cli_mistakes_offer(cli_mistakes *mistakes, const gfit_glyph *glyph, size_t truth,
                        const gfit_match *match);

gfit_status cli_draw_mistakes(const cli_mistakes *mistakes, const gfit_evaluation *evaluation,
                              const gfit_model *model, const char *path, gfit_error *error);

#endif
