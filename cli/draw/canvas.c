#include "cli/draw/canvas.h"

#include "cli/text.h"

#include <glyphfit/data.h>

#include <fontconfig/fontconfig.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum {
    MAX_TEXT = 1024,     /* bytes, which is more than fits across any page */
    MAX_SPELLING = 16,   /* bytes for one character, such as "U+10FFFF " */
    MAX_MASK_SIDE = 1024 /* larger images are averaged down: cairo's limit is 32767 */
};

static const char ELLIPSIS[] = "\u2026";
enum { LINE_BYTES = MAX_TEXT + sizeof ELLIPSIS };

/* cairo and fontconfig keep caches, which leak checkers would otherwise report. */
static void release_fonts(void) {
    cairo_debug_reset_static_data();
    FcFini();
}

cairo_t *cli_canvas_new(double width, double height) {
    static bool started;
    if (!started) started = atexit(release_fonts) == 0;
    cairo_surface_t *page =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)ceil(width), (int)ceil(height));
    cairo_t *canvas = cairo_create(page);
    cairo_surface_destroy(page);
    /* Not the desktop's setting, whose colour fringes suit only one kind of screen. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(canvas, options);
    cairo_font_options_destroy(options);
    cli_canvas_colour(canvas, CLI_WHITE);
    cairo_paint(canvas);
    return canvas;
}

typedef struct {
    FILE *stream;
    const cli_mark *mark;
    size_t written;
} png_output;

/* A failed write is reported, with its cause, when the file is closed. */
static cairo_status_t write_bytes(void *user, const unsigned char *bytes, unsigned length) {
    png_output *png = user;
    for (unsigned i = 0; i < length; i++) {
        if (png->written++ == CLI_MARK_OFFSET) cli_mark_write(png->mark, png->stream);
        putc_unlocked(bytes[i], png->stream);
    }
    return CAIRO_STATUS_SUCCESS;
}

gfit_status cli_canvas_write(cairo_t *canvas, const cli_mark *mark, const gfit_atomic_file *file,
                             gfit_error *error) {
    cairo_status_t drawn = cairo_status(canvas);
    if (drawn == CAIRO_STATUS_SUCCESS)
        drawn = cairo_surface_write_to_png_stream(cairo_get_target(canvas), write_bytes,
                                                  &(png_output){file->stream, mark, 0});
    if (drawn == CAIRO_STATUS_SUCCESS) return GFIT_OK;
    return gfit_fail(error, GFIT_IO_ERROR, "%s: cannot draw: %s", file->path,
                     cairo_status_to_string(drawn));
}

gfit_status cli_canvas_save(cairo_t *canvas, const char *path, gfit_error *error) {
    gfit_atomic_file file;
    gfit_status status = cli_check_ours(path, NULL, error);
    if (status == GFIT_OK) status = gfit_atomic_file_open(&file, path, error);
    if (status == GFIT_OK)
        status = gfit_atomic_file_close(
            &file, cli_canvas_write(canvas, &(cli_mark){""}, &file, error), error);
    cairo_destroy(canvas);
    return status;
}

void cli_canvas_colour(cairo_t *canvas, uint32_t colour) {
    cairo_set_source_rgb(canvas, (colour >> 16 & 0xff) / 255.0, (colour >> 8 & 0xff) / 255.0,
                         (colour & 0xff) / 255.0);
}

void cli_canvas_fill(cairo_t *canvas, cli_box box, uint32_t colour) {
    cli_canvas_colour(canvas, colour);
    cairo_rectangle(canvas, box.x, box.y, box.width, box.height);
    cairo_fill(canvas);
}

void cli_canvas_outline(cairo_t *canvas, cli_box box, uint32_t colour) {
    cli_canvas_colour(canvas, colour);
    cairo_set_line_width(canvas, 1);
    cairo_rectangle(canvas, box.x + 0.5, box.y + 0.5, box.width - 1, box.height - 1);
    cairo_stroke(canvas);
}

static double text_width(cairo_t *canvas, const char *text) {
    cairo_text_extents_t extents;
    cairo_text_extents(canvas, text, &extents);
    return extents.x_advance;
}

/* Index 0 is a font's sign for a missing character. */
static bool font_has(cairo_t *canvas, const char *character, size_t length) {
    cairo_glyph_t *glyphs = NULL;
    int count = 0;
    cairo_scaled_font_text_to_glyphs(cairo_get_scaled_font(canvas), 0, 0, character, (int)length,
                                     &glyphs, &count, NULL, NULL, NULL);
    const bool has = count > 0 && glyphs[0].index != 0;
    cairo_glyph_free(glyphs);
    return has;
}

/* Copies printable `text` to `line`, with what the font lacks spelt out. */
static void spell(cairo_t *canvas, const char *text, char line[MAX_TEXT]) {
    size_t used = 0;
    line[0] = '\0';
    for (size_t length; *text && used + MAX_SPELLING < MAX_TEXT; text += length) {
        wchar_t character;
        length = mbrtowc(&character, text, strlen(text), &(mbstate_t){0});
        if (font_has(canvas, text, length))
            used += (size_t)snprintf(line + used, MAX_SPELLING, "%.*s", (int)length, text);
        else
            used += (size_t)snprintf(line + used, MAX_SPELLING, "U+%04X", (unsigned)character);
    }
}

/* `line` has room for the ellipsis after it. */
static void shorten(cairo_t *canvas, char *line, double max_width) {
    for (size_t end = strlen(line); end > 0 && text_width(canvas, line) > max_width;) {
        do end--;
        while (end > 0 && (line[end] & 0xC0) == 0x80); /* UTF-8's continuation bytes */
        memcpy(line + end, ELLIPSIS, sizeof ELLIPSIS);
    }
}

/* Selects the font, and turns `line` into what will be drawn. Returns its width. */
static double set_line(cairo_t *canvas, cli_font font, char line[LINE_BYTES]) {
    cairo_select_font_face(canvas, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
                           font.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
    cairo_set_font_size(canvas, font.size);
    char *printable = cli_printable(line);
    spell(canvas, printable ? printable : "?", line);
    free(printable);
    if (font.max_width > 0) shorten(canvas, line, font.max_width);
    return text_width(canvas, line);
}

double cli_canvas_measure(cairo_t *canvas, cli_font font, const char *text) {
    char line[LINE_BYTES];
    snprintf(line, MAX_TEXT, "%s", text);
    return set_line(canvas, font, line);
}

double cli_canvas_text(cairo_t *canvas, double x, double y, cli_font font, const char *format,
                       ...) {
    char line[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, MAX_TEXT, format, arguments);
    va_end(arguments);
    const double width = set_line(canvas, font, line);
    const double before = font.anchor == CLI_LEFT    ? 0
                          : font.anchor == CLI_RIGHT ? width
                                                     : width / 2;
    cli_canvas_colour(canvas, font.colour);
    cairo_move_to(canvas, round(x - before), round(y));
    cairo_show_text(canvas, line);
    cairo_new_path(canvas);
    return width;
}

/* The mean of the square of side `step` at (left, top), or of as much as is in the image. */
static uint8_t block_mean(const uint8_t *pixels, size_t width, size_t height, size_t left,
                          size_t top, size_t step) {
    size_t sum = 0, count = 0;
    for (size_t y = top; y < top + step && y < height; y++)
        for (size_t x = left; x < left + step && x < width; x++, count++)
            sum += pixels[y * width + x];
    return count ? (uint8_t)(sum / count) : 0;
}

void cli_canvas_ink(cairo_t *canvas, cli_box box, const uint8_t *pixels, size_t width,
                    size_t height, uint32_t colour) {
    const size_t step = 1 + (width > height ? width : height) / MAX_MASK_SIDE;
    const size_t columns = (width + step - 1) / step, rows = (height + step - 1) / step;
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, (int)columns, (int)rows);
    uint8_t *alpha = cairo_image_surface_get_data(mask);
    const size_t stride = (size_t)cairo_image_surface_get_stride(mask);
    for (size_t y = 0; alpha && y < rows; y++)
        for (size_t x = 0; x < columns; x++)
            alpha[y * stride + x] = block_mean(pixels, width, height, x * step, y * step, step);
    cairo_surface_mark_dirty(mask);

    const double scale = fmin(box.width / (double)columns, box.height / (double)rows);
    cairo_pattern_t *pattern = cairo_pattern_create_for_surface(mask);
    cairo_pattern_set_filter(pattern, scale > 1 ? CAIRO_FILTER_BILINEAR : CAIRO_FILTER_GOOD);
    cairo_pattern_set_extend(pattern, CAIRO_EXTEND_PAD);
    cairo_save(canvas);
    cairo_translate(canvas, box.x + (box.width - scale * (double)columns) / 2,
                    box.y + (box.height - scale * (double)rows) / 2);
    cairo_scale(canvas, scale, scale);
    cairo_rectangle(canvas, 0, 0, (double)columns, (double)rows);
    cairo_clip(canvas);
    cairo_set_operator(canvas, CAIRO_OPERATOR_MULTIPLY); /* two inks darken where they overlap */
    cli_canvas_colour(canvas, colour);
    cairo_mask(canvas, pattern);
    cairo_restore(canvas);
    cairo_pattern_destroy(pattern);
    cairo_surface_destroy(mask);
}

void cli_canvas_glyph(cairo_t *canvas, cli_box box, const uint8_t *glyph, uint32_t colour) {
    cli_canvas_ink(canvas, box, glyph, GFIT_GLYPH_SIDE, GFIT_GLYPH_SIDE, colour);
}
