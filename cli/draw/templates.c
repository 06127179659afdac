#include "cli/draw/templates.h"

#include "base/arithmetic.h"
#include "cli/draw/page.h"

enum { ACROSS = 20, MAX_ROWS = 200 };

/* In pixels. A row is a label, its templates and their counts. */
enum { SIDE = 64, PITCH = SIDE + 6, ROW = CLI_LINE + SIDE + CLI_LINE + 12 };

static size_t count_in(const gfit_model *model, size_t c) {
    return gfit_model_templates(model) ? gfit_model_examples(model, c) : 1;
}

/* A class follows the last on its row if it fits there, and else starts a new one. */
static size_t first_cell(size_t free_cell, size_t count) {
    const size_t column = free_cell % ACROSS;
    return column > 0 && column + count > ACROSS ? free_cell + ACROSS - column : free_cell;
}

static void draw_cell(cairo_t *canvas, const gfit_model *model, size_t c, size_t k, size_t cell) {
    const size_t row = cell / ACROSS, column = cell % ACROSS;
    const double x = CLI_MARGIN + (double)(column * PITCH), y = CLI_PAGE_TOP + (double)(row * ROW);
    const bool mixed = gfit_model_templates(model);
    const size_t averaged = mixed ? gfit_model_averaged(model, c, k) : gfit_model_learnt(model, c);
    if (k == 0) {
        const double width = (double)(gfit_min(count_in(model, c), ACROSS) * PITCH);
        cli_canvas_text(canvas, x, y + CLI_LINE - 5, cli_strong_font(CLI_LEFT, width), "%s",
                        gfit_model_label(model, c));
    }
    cli_page_tile(canvas, x, y + CLI_LINE, SIDE,
                  mixed ? gfit_model_example(model, c, k) : gfit_model_template(model, c),
                  averaged < GFIT_FEWEST_AVERAGED ? CLI_ORANGE : CLI_BLACK);
    cli_canvas_text(canvas, x + SIDE / 2.0, y + CLI_LINE + SIDE + CLI_LINE - 3,
                    cli_quiet_font(CLI_CENTRE, SIDE), "%zu", averaged);
}

gfit_status cli_draw_templates(const gfit_model *model, const char *path, gfit_error *error) {
    size_t classes = 0, cells = 0;
    for (; classes < gfit_model_classes(model); classes++) {
        const size_t count = count_in(model, classes), end = first_cell(cells, count) + count;
        if (classes > 0 && end > MAX_ROWS * ACROSS) break;
        cells = end;
    }
    const size_t rows = gfit_min((cells + ACROSS - 1) / ACROSS, MAX_ROWS);
    cairo_t *canvas = cli_page_new(
        2 * CLI_MARGIN + ACROSS * PITCH, CLI_PAGE_TOP + (double)(rows * ROW) + CLI_LINE,
        classes < gfit_model_classes(model) ? "Templates of the first classes" : "Templates",
        "Each is the mean of some images, aligned to one another. Their number is below it, and it "
        "is orange if they are too few to be hidden in it.");
    for (size_t c = 0, cell = 0; c < classes; c++) {
        cell = first_cell(cell, count_in(model, c));
        for (size_t k = 0; k < count_in(model, c); k++) draw_cell(canvas, model, c, k, cell++);
    }
    return cli_canvas_save(canvas, path, error);
}
