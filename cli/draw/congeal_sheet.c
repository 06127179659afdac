#include "cli/draw/congeal_sheet.h"

#include "base/text.h"
#include "cli/draw/page.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_CLASSES = 40,
    ACROSS = 8,     /* images in a row of one half */
    ROWS_WANTED = 6 /* a few classes get several rows each, to fill about this many */
};

/* In pixels. A half is a block of images and then their mean. */
enum { CELL = 52, GAP = 12, HALF_GAP = 40, LABEL_WIDTH = 72, MAX_MEAN = 3 * CELL };

typedef struct {
    size_t count;
    bool has_more;
    size_t most_images;
    struct {
        const char *label; /* null for the unlabelled */
        size_t images;
    } at[MAX_CLASSES];
} class_list;

typedef struct {
    size_t rows; /* a class */
    double mean_side;
} sheet_layout;

/* Keeps the list in order, dropping the last class if it overflows. */
static void count_label(class_list *classes, const char *label) {
    size_t rank = 0;
    while (rank < classes->count && gfit_class_compare(classes->at[rank].label, label) < 0) rank++;
    if (rank == classes->count || gfit_class_compare(classes->at[rank].label, label) != 0) {
        if (classes->count == MAX_CLASSES)
            classes->has_more = true;
        else
            classes->count++;
        if (rank == MAX_CLASSES) return;
        memmove(&classes->at[rank + 1], &classes->at[rank],
                (classes->count - 1 - rank) * sizeof *classes->at);
        classes->at[rank].label = label;
        classes->at[rank].images = 0;
    }
    if (++classes->at[rank].images > classes->most_images) classes->most_images++;
}

static bool is_shown(const cli_stack *stack, size_t i) {
    return stack->raw ? gfit_glyphs_input(stack->glyphs, i) != NULL
                      : gfit_glyphs_at(stack->glyphs, i)->state == GFIT_GLYPH_INKED;
}

/* A raw picture is reduced to a glyph's size, and its dark parts are the ink. */
static void draw_small(const cli_stack *stack, size_t i, gfit_affine transform, uint8_t *drawn) {
    enum { FINER = 2, SIDE = FINER * GFIT_GLYPH_SIDE };
    if (!stack->raw) {
        gfit_warp_original(stack->glyphs, i, &transform, drawn);
        return;
    }
    const gfit_picture *input = gfit_glyphs_input(stack->glyphs, i);
    const double scale =
        SIDE / (double)(input->width > input->height ? input->width : input->height);
    for (int row = 0; row < 2; row++) {
        transform.a[row][0] *= scale;
        transform.a[row][1] *= scale;
        transform.t[row] *= scale;
    }
    uint8_t fine[SIDE * SIDE];
    gfit_warp_input(stack->glyphs, i, &transform, SIDE, SIDE, fine);
    for (size_t p = 0; p < GFIT_GLYPH_PIXELS; p++) {
        const uint8_t *at = fine + FINER * (p / GFIT_GLYPH_SIDE * SIDE + p % GFIT_GLYPH_SIDE);
        drawn[p] = (uint8_t)(UINT8_MAX - (at[0] + at[1] + at[SIDE] + at[SIDE + 1]) / 4);
    }
}

static void draw_half(cairo_t *canvas, double x, double y, sheet_layout layout,
                      const cli_stack *stack, const char *label, bool after) {
    const gfit_affine identity = {.a = {{1, 0}, {0, 1}}};
    uint8_t drawn[GFIT_GLYPH_PIXELS];
    size_t sum[GFIT_GLYPH_PIXELS] = {0}, count = 0;
    for (size_t i = 0; i < gfit_glyphs_count(stack->glyphs); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(stack->glyphs, i);
        if (!is_shown(stack, i) || gfit_class_compare(glyph->label, label) != 0) continue;
        draw_small(stack, i, after ? stack->transforms[i] : identity, drawn);
        for (size_t p = 0; p < GFIT_GLYPH_PIXELS; p++) sum[p] += drawn[p];
        const size_t row = count / ACROSS, column = count % ACROSS;
        if (row < layout.rows)
            cli_canvas_glyph(
                canvas,
                (cli_box){x + (double)(column * CELL), y + (double)(row * CELL), CELL, CELL}, drawn,
                CLI_BLACK);
        count++;
    }
    for (size_t p = 0; count > 0 && p < GFIT_GLYPH_PIXELS; p++)
        drawn[p] = (uint8_t)(sum[p] / count);
    cli_page_tile(canvas, x + ACROSS * CELL + GAP, y, layout.mean_side, drawn, CLI_BLUE);
}

static sheet_layout lay_out(const class_list *classes) {
    const size_t filled = (classes->most_images + ACROSS - 1) / ACROSS;
    size_t rows =
        classes->count > 0 && classes->count < ROWS_WANTED ? ROWS_WANTED / classes->count : 1;
    if (rows > filled) rows = filled;
    return (sheet_layout){rows, (double)(rows * CELL < MAX_MEAN ? rows * CELL : MAX_MEAN)};
}

cairo_t *cli_draw_sheet(const cli_stack *stack) {
    class_list classes = {0};
    for (size_t i = 0; i < gfit_glyphs_count(stack->glyphs); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(stack->glyphs, i);
        if (is_shown(stack, i)) count_label(&classes, glyph->label);
    }
    const sheet_layout layout = lay_out(&classes);
    const double half_width = ACROSS * CELL + GAP + layout.mean_side;
    const double left = CLI_MARGIN + (classes.at[0].label ? LABEL_WIDTH : 0);
    const double top = CLI_PAGE_TOP + CLI_LINE, pitch = (double)(layout.rows * CELL + GAP);
    char subtitle[256];
    snprintf(subtitle, sizeof subtitle,
             "The first images of each class%s, and in blue the mean of them all. The better they "
             "are aligned, the sharper the mean.",
             classes.has_more ? " (not every class fits)" : "");
    cairo_t *canvas =
        cli_page_new(left + 2 * half_width + HALF_GAP + CLI_MARGIN,
                     top + (double)classes.count * pitch + CLI_LINE, "Congealing", subtitle);
    for (int after = 0; after <= 1; after++) {
        const double x = left + after * (half_width + HALF_GAP);
        cli_canvas_text(canvas, x + GAP, top - GAP, cli_strong_font(CLI_LEFT, 0), "%s",
                        after ? "After" : "Before");
        cli_canvas_text(canvas, x + half_width - layout.mean_side / 2, top - GAP,
                        cli_quiet_font(CLI_CENTRE, 0), "mean");
        for (size_t i = 0; i < classes.count; i++) {
            const double y = top + (double)i * pitch;
            if (!after && classes.at[i].label)
                cli_canvas_text(canvas, CLI_MARGIN, y + (CELL + GAP) / 2.0,
                                cli_strong_font(CLI_LEFT, LABEL_WIDTH), "%s", classes.at[i].label);
            draw_half(canvas, x, y, layout, stack, classes.at[i].label, after);
        }
    }
    return canvas;
}
