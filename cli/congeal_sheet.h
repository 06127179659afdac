/* A congealed stack, and its before-and-after picture. */
#ifndef GFIT_CLI_CONGEAL_SHEET_H
#define GFIT_CLI_CONGEAL_SHEET_H

#include <glyphfit/congeal.h>

typedef struct {
    gfit_glyphs *glyphs;     /* with their ink kept */
    gfit_affine *transforms; /* one a glyph */
} cli_stack;

/* Draws one image under `transform`, resampling its original ink once. */
void cli_stack_draw(const cli_stack *stack, size_t position, const gfit_affine *transform,
                    uint8_t drawn[GFIT_GLYPH_PIXELS]);

/* At least one image must have ink. */
gfit_status cli_draw_sheet(const cli_stack *stack, const char *path, gfit_error *error);

#endif
