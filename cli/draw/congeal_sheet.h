/* A congealed stack, and its before-and-after picture. */
#ifndef GFIT_CLI_DRAW_CONGEAL_SHEET_H
#define GFIT_CLI_DRAW_CONGEAL_SHEET_H

#include "cli/aligned.h"
#include "cli/draw/canvas.h"

#include <glyphfit/congeal.h>

/* At least one image must have ink. Destroy the canvas with cairo_destroy. */
cairo_t *cli_draw_sheet(const cli_stack *stack);

#endif
