/* A row for each group: its name and size, its template, and its first and last glyphs by rank. */
#include "base/arithmetic.h"
#include "cli/draw/page.h"
#include "cli/groups/groups.h"

enum { CENTRAL = 7, DOUBTFUL = 5, MAX_ROWS_ALONE = 16 };

/* In pixels, from the left of a row. */
enum {
    CELL = 44,
    GAP = 16,
    PITCH = CELL + 6,
    SIZE_END = 140,
    TEMPLATE_AT = SIZE_END + GAP,
    CENTRAL_AT = TEMPLATE_AT + CELL + GAP,
    DOUBTFUL_AT = CENTRAL_AT + CENTRAL * CELL + GAP,
    ROW_WIDTH = DOUBTFUL_AT + DOUBTFUL * CELL + 2 * GAP,
};

static void draw_glyphs(cairo_t *canvas, double x, double y, const gfit_glyphs *glyphs,
                        const size_t *members, size_t count, uint32_t colour) {
    for (size_t k = 0; k < count; k++)
        cli_canvas_glyph(canvas, (cli_box){x + (double)(k * CELL), y, CELL, CELL},
                         gfit_glyphs_at(glyphs, members[k])->pixels, colour);
}

static void draw_row(cairo_t *canvas, double x, double y, const cli_groups *groups, size_t g) {
    const gfit_glyph_group *group = &groups->clustering->groups[g];
    const size_t count = group->member_count;
    const double baseline = y + (PITCH + GAP / 2.0) / 2 - 2;
    cli_canvas_text(canvas, x, baseline, cli_strong_font(CLI_LEFT, 0), "%s",
                    cli_name_group(groups, g).text);
    cli_canvas_text(canvas, x + SIZE_END, baseline, cli_quiet_font(CLI_RIGHT, 0), "%zu", count);
    cli_page_tile(canvas, x + TEMPLATE_AT, y, CELL, group->mean, CLI_BLUE);
    const size_t central = gfit_min((size_t)CENTRAL, count);
    const size_t doubtful = gfit_min((size_t)DOUBTFUL, count - central);
    draw_glyphs(canvas, x + CENTRAL_AT, y, groups->glyphs, group->members, central, CLI_BLACK);
    draw_glyphs(canvas, x + DOUBTFUL_AT, y, groups->glyphs, group->members + count - doubtful,
                doubtful, CLI_ORANGE);
}

static void draw_headings(cairo_t *canvas, double x, double y) {
    cli_canvas_text(canvas, x + SIZE_END - GAP / 2.0, y, cli_quiet_font(CLI_RIGHT, 0), "glyphs");
    cli_canvas_text(canvas, x + TEMPLATE_AT + CELL / 2.0, y, cli_quiet_font(CLI_CENTRE, 0),
                    "template");
    cli_canvas_text(canvas, x + CENTRAL_AT + GAP, y, cli_quiet_font(CLI_LEFT, 0), "most central");
    cli_canvas_text(canvas, x + DOUBTFUL_AT + GAP, y, cli_quiet_font(CLI_LEFT, 0), "most doubtful");
}

cairo_t *cli_draw_contact_sheet(const cli_groups *groups, size_t first) {
    const size_t total = groups->clustering->group_count;
    const size_t count = gfit_min((size_t)CLI_GROUPS_A_SHEET, total - first);
    const size_t columns = count > MAX_ROWS_ALONE ? 2 : 1, rows = (count + columns - 1) / columns;
    char title[96];
    snprintf(title, sizeof title, "Groups %zu to %zu of %zu", first + 1, first + count, total);
    const double top = CLI_PAGE_TOP + GAP;
    cairo_t *canvas =
        cli_page_new(CLI_MARGIN + (double)(columns * ROW_WIDTH),
                     top + (double)(rows * PITCH) + CLI_MARGIN, title,
                     "Rename each group's folder to its label, merge or delete folders, and train "
                     "on them.");
    for (size_t k = 0; k < count; k++) {
        const size_t column = k / rows, row = k % rows;
        const double x = CLI_MARGIN + (double)(column * ROW_WIDTH);
        if (row == 0) draw_headings(canvas, x, top - GAP / 2.0);
        draw_row(canvas, x, top + (double)(row * PITCH), groups, first + k);
    }
    return canvas;
}
