#include "cli/draw/page.h"

#include <stdio.h>

enum { TITLE_SIZE = 24, STRONG_SIZE = 15, TEXT_SIZE = 13, TITLE_LINE = 50, SUBTITLE_LINE = 76 };

cli_font cli_title_font(double max_width) {
    return (cli_font){TITLE_SIZE, CLI_BLACK, CLI_LEFT, true, max_width};
}

cli_font cli_strong_font(cli_anchor anchor, double max_width) {
    return (cli_font){STRONG_SIZE, CLI_BLACK, anchor, true, max_width};
}

cli_font cli_plain_font(cli_anchor anchor, double max_width) {
    return (cli_font){TEXT_SIZE, CLI_BLACK, anchor, false, max_width};
}

cli_font cli_quiet_font(cli_anchor anchor, double max_width) {
    return (cli_font){TEXT_SIZE, CLI_GREY, anchor, false, max_width};
}

cairo_t *cli_page_new(double width, double height, const char *title, const char *subtitle) {
    cairo_t *canvas = cli_canvas_new(width, height);
    const double room = width - 2 * CLI_MARGIN;
    cli_canvas_text(canvas, CLI_MARGIN, TITLE_LINE, cli_title_font(room), "%s", title);
    cli_canvas_text(canvas, CLI_MARGIN, SUBTITLE_LINE, cli_quiet_font(CLI_LEFT, room), "%s",
                    subtitle);
    return canvas;
}

void cli_page_tile(cairo_t *canvas, double x, double y, double side, const uint8_t *glyph,
                   uint32_t colour) {
    const cli_box box = {x, y, side, side};
    cli_canvas_glyph(canvas, box, glyph, colour);
    cli_canvas_outline(canvas, box, CLI_PALE);
}

const uint8_t *cli_matched_glyph(const gfit_model *model, const gfit_match *match) {
    return match->example == GFIT_NONE
               ? gfit_model_template(model, match->class_index)
               : gfit_model_example(model, match->class_index, match->example);
}

cli_percentage cli_percent(double probability) {
    if (probability > 0.999) return (cli_percentage){"> 99.9%"};
    if (probability < 0.001) return (cli_percentage){"< 0.1%"};
    cli_percentage percentage;
    snprintf(percentage.text, sizeof percentage.text, "%.1f%%", 100 * probability);
    return percentage;
}
