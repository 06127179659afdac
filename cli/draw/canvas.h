/* Drawing pictures with cairo. Units are pixels from the top left, y down. cairo remembers its
 * first failure and then draws nothing, so only cli_canvas_save reports one. */
#ifndef GFIT_CLI_DRAW_CANVAS_H
#define GFIT_CLI_DRAW_CANVAS_H

#include "base/io/atomic_file.h"
#include "cli/results/mark.h"

#include <cairo.h>

/* 0xRRGGBB. Blue and orange stay distinct under the common kinds of colour blindness. */
enum {
    CLI_BLACK = 0x1b1f24,
    CLI_GREY = 0x606872,
    CLI_PALE = 0xd5d9de,
    CLI_WHITE = 0xffffff,
    CLI_BLUE = 0x0072b2,
    CLI_ORANGE = 0xd55e00,
};

typedef struct {
    double x, y, width, height;
} cli_box;

typedef enum { CLI_LEFT, CLI_CENTRE, CLI_RIGHT } cli_anchor;

typedef struct {
    double size;
    uint32_t colour;
    cli_anchor anchor; /* which part of the text is at x */
    bool bold;
    double max_width; /* longer text is cut short with an ellipsis; 0 for no limit */
} cli_font;

/* A white page. Never null. */
cairo_t *cli_canvas_new(double width, double height);
/* Writes a PNG, and frees the canvas. It replaces only a picture that this program drew, which a
 * failure leaves whole. */
gfit_status cli_canvas_save(cairo_t *canvas, const char *path, gfit_error *error);
/* Writes it as PNG to a file that is open, and leaves both to the caller. */
gfit_status cli_canvas_write(cairo_t *canvas, const cli_mark *mark, const gfit_atomic_file *file,
                             gfit_error *error);

void cli_canvas_colour(cairo_t *canvas, uint32_t colour);
void cli_canvas_fill(cairo_t *canvas, cli_box box, uint32_t colour);
/* A line one pixel wide, just inside `box`. */
void cli_canvas_outline(cairo_t *canvas, cli_box box, uint32_t colour);

/* One line of any bytes, with its baseline at y. A character that the font lacks is spelt as
 * U+XXXX. Returns the width drawn. */
double cli_canvas_text(cairo_t *canvas, double x, double y, cli_font font, const char *format, ...)
    GFIT_PRINTF(5);

/* The width that cli_canvas_text would draw. */
double cli_canvas_measure(cairo_t *canvas, cli_font font, const char *text);

/* Lays `colour` over the page as thickly as each byte says, as large as fits in `box`. */
void cli_canvas_ink(cairo_t *canvas, cli_box box, const uint8_t *pixels, size_t width,
                    size_t height, uint32_t colour);
/* The same for GFIT_GLYPH_PIXELS bytes. */
void cli_canvas_glyph(cairo_t *canvas, cli_box box, const uint8_t *glyph, uint32_t colour);

#endif
