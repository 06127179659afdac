/* A congealed stack, and its before-and-after picture. */
#ifndef GFIT_CLI_CONGEAL_SHEET_H
#define GFIT_CLI_CONGEAL_SHEET_H

#include <glyphfit/congeal.h>

typedef struct {
    gfit_glyphs *glyphs;     /* with their ink kept */
    gfit_affine *transforms; /* one a glyph */
} cli_stack;

/* At least one image must have ink. */
gfit_status cli_draw_sheet(const cli_stack *stack, const char *path, gfit_error *error);

#endif
