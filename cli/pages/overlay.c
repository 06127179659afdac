#include "cli/pages/overlay.h"

#include "base/arithmetic.h"
#include "cli/draw/canvas.h"
#include "cli/pages/writer.h"

#include <math.h>

/* A line or a glyph is marked as doubtful below this probability. */
static const double SURE = 0.9;
/* A small picture is enlarged, to leave room for labels, and a large one is thinned out. */
enum { LEAST_SIDE = 800, MOST_SIDE = 5000 };
/* A label's size, as a share of its line's tallest glyph and at least in pixels. */
static const double LABEL_SHARE = 0.42, LEAST_LABEL = 11;

typedef struct {
    cairo_t *canvas;
    const gfit_page *page;
    double scale;
} overlay;

/* Draws the picture a little paler than it is, so that the reading stands out. */
static void paint_picture(const overlay *self) {
    const gfit_picture *picture = &self->page->picture;
    const size_t step = (size_t)ceil(1 / self->scale), green = picture->colours / 3;
    const size_t width = (picture->width + step - 1) / step;
    const size_t height = (picture->height + step - 1) / step;
    cairo_surface_t *copy = cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)width, (int)height);
    uint32_t *out = (void *)cairo_image_surface_get_data(copy);
    for (size_t y = 0; out && y < height; y++)
        for (size_t x = 0; x < width; x++) {
            const uint8_t *in =
                picture->pixels + (y * picture->width + x) * step * picture->colours;
            *out++ = (uint32_t)in[0] << 16 | (uint32_t)in[green] << 8 | in[2 * green];
        }
    cairo_surface_mark_dirty(copy);

    const gfit_rectangle origin = cli_page_upright(self->page, (gfit_rectangle){0});
    cairo_save(self->canvas);
    cairo_scale(self->canvas, self->scale, self->scale);
    cairo_translate(self->canvas, origin.x, origin.y);
    cairo_rotate(self->canvas, self->page->quarter_turns * M_PI_2);
    cairo_scale(self->canvas, (double)step, (double)step);
    cairo_set_source_surface(self->canvas, copy, 0, 0);
    cairo_paint_with_alpha(self->canvas, 0.75);
    cairo_restore(self->canvas);
    cairo_surface_destroy(copy);
}

static cli_box on_canvas(const overlay *self, gfit_rectangle box) {
    box = cli_page_upright(self->page, box);
    const double scale = self->scale;
    return (cli_box){round(scale * box.x), round(scale * box.y), round(scale * box.width),
                     round(scale * box.height)};
}

static void tint(cairo_t *canvas, cli_box box, uint32_t colour) {
    cairo_save(canvas);
    cairo_rectangle(canvas, box.x, box.y, box.width, box.height);
    cairo_clip(canvas);
    cli_canvas_colour(canvas, colour);
    cairo_paint_with_alpha(canvas, 0.2);
    cairo_restore(canvas);
}

/* The label stands above the glyph, or inside it at the top of the picture. */
static void draw_glyph(const overlay *self, const gfit_line_glyph *glyph, double size) {
    const cli_box box = on_canvas(self, glyph->box);
    if (glyph->unknown) {
        tint(self->canvas, box, CLI_GREY);
        return;
    }
    const uint32_t colour = glyph->probability < SURE ? CLI_ORANGE : CLI_BLUE;
    cli_canvas_outline(self->canvas, box, colour);
    const cli_font font = {.size = size, .colour = colour, .anchor = CLI_CENTRE, .bold = true};
    cli_canvas_text(self->canvas, box.x + box.width / 2, fmax(box.y - 2, 0.8 * size), font, "%s",
                    glyph->label);
}

static void draw_line(const overlay *self, const gfit_line *line) {
    double tallest = 0;
    size_t unknown = 0;
    for (size_t i = 0; i < line->glyph_count; i++) {
        tallest = fmax(tallest, on_canvas(self, line->glyphs[i].box).height);
        unknown += line->glyphs[i].unknown;
    }
    if (line->probability < SURE && (!unknown || unknown < line->glyph_count))
        tint(self->canvas, on_canvas(self, line->box), CLI_ORANGE);
    for (size_t i = 0; i < line->glyph_count; i++)
        draw_glyph(self, &line->glyphs[i], fmax(LABEL_SHARE * tallest, LEAST_LABEL));
}

gfit_status cli_save_overlay(const gfit_page *page, const char *path, gfit_error *error) {
    const double side = (double)gfit_max(page->width, page->height);
    overlay self = {.page = page,
                    .scale =
                        side < LEAST_SIDE ? ceil(LEAST_SIDE / side) : 1 / ceil(side / MOST_SIDE)};
    const cli_box all =
        on_canvas(&self, (gfit_rectangle){0, 0, (int)page->width, (int)page->height});
    self.canvas = cli_canvas_new(fmax(all.width, 1), fmax(all.height, 1));
    paint_picture(&self);
    for (size_t i = 0; i < page->line_count; i++) draw_line(&self, &page->lines[i]);
    for (size_t i = 0; i < page->table_count; i++) {
        const gfit_page_table *table = &page->tables[i];
        cli_canvas_outline(self.canvas, on_canvas(&self, table->box), CLI_BLUE);
        for (size_t cell = 0; cell < table->rows * table->columns; cell++)
            draw_line(&self, &table->cells[cell]);
    }
    return cli_canvas_save(self.canvas, path, error);
}
