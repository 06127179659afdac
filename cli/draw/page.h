/* What the pictures of explain, eval and congeal share: margins, fonts and a title. */
#ifndef GFIT_CLI_DRAW_PAGE_H
#define GFIT_CLI_DRAW_PAGE_H

#include "cli/draw/canvas.h"

#include <glyphfit/classify.h>

/* In pixels. */
enum {
    CLI_MARGIN = 32,
    CLI_LINE = 19,      /* from one baseline of small text to the next */
    CLI_PAGE_TOP = 108, /* where a page's content starts, below its title */
};

cli_font cli_title_font(double max_width);
cli_font cli_strong_font(cli_anchor anchor, double max_width);
cli_font cli_plain_font(cli_anchor anchor, double max_width);
cli_font cli_quiet_font(cli_anchor anchor, double max_width);

/* A page with a title and a line below it. Save it with cli_canvas_save. */
cairo_t *cli_page_new(double width, double height, const char *title, const char *subtitle);

/* A glyph in an outlined square. */
void cli_page_tile(cairo_t *canvas, double x, double y, double side, const uint8_t *glyph,
                   uint32_t colour);

/* The glyph of the model that a match was aligned to. */
const uint8_t *cli_matched_glyph(const gfit_model *model, const gfit_match *match);

/* A probability as a percentage, which is never rounded to certainty. */
typedef struct {
    char text[16];
} cli_percentage;
cli_percentage cli_percent(double probability);

#endif
