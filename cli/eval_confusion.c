#include "cli/eval_confusion.h"

#include "cli/page.h"

#include <math.h>
#include <stdio.h>

enum { MAX_SHOWN = 30 };

/* In pixels. Each row and column is headed by its label and its class's mean glyph. */
enum {
    CELL = 48,
    ICON = 32,
    PAD = (CELL - ICON) / 2,
    LABEL_WIDTH = 130,
    RECALL_WIDTH = 70,
    LEFT = CLI_MARGIN + LABEL_WIDTH + CELL,
    TOP = CLI_PAGE_TOP + 2 * CLI_LINE + CELL,
    MIN_PAGE_WIDTH = 780,
    BASELINE = CELL / 2 + 5, /* centres small text in a cell */
};

typedef struct {
    size_t count;
    size_t classes[MAX_SHOWN]; /* in increasing order */
} selection;

static void choose(selection *shown, size_t number) {
    for (size_t i = 0; i < shown->count; i++)
        if (shown->classes[i] == number) return;
    if (shown->count == MAX_SHOWN) return;
    size_t at = shown->count++;
    for (; at > 0 && shown->classes[at - 1] > number; at--)
        shown->classes[at] = shown->classes[at - 1];
    shown->classes[at] = number;
}

/* The classes of the commonest confusions, then any others that have images. */
static selection choose_classes(const gfit_evaluation *evaluation) {
    selection shown = {0};
    gfit_mix_up largest[MAX_SHOWN * MAX_SHOWN];
    const size_t count = gfit_evaluation_mix_ups(evaluation, largest, MAX_SHOWN * MAX_SHOWN);
    for (size_t i = 0; i < count; i++) {
        choose(&shown, largest[i].truth);
        choose(&shown, largest[i].answer);
    }
    for (size_t i = 0; i < evaluation->class_count; i++)
        if (evaluation->classes[i].count > 0) choose(&shown, i);
    return shown;
}

/* Images of class `truth` whose answer is missing, or has no column. */
static size_t count_elsewhere(const gfit_evaluation *evaluation, const selection *shown,
                              size_t truth) {
    size_t count = evaluation->classes[truth].count;
    for (size_t i = 0; i < shown->count; i++)
        count -= gfit_evaluation_confusion(evaluation, truth, shown->classes[i]);
    return count;
}

/* The tint follows the root of the cell's share of its row, so that rare mistakes still show. */
static void draw_cell(cairo_t *canvas, double x, double y, size_t count, size_t row_count,
                      uint32_t colour) {
    const cli_box box = {x, y, CELL + 1, CELL + 1};
    if (count > 0) {
        const double tint = sqrt((double)count / (double)row_count);
        cairo_save(canvas);
        cairo_rectangle(canvas, x, y, CELL, CELL);
        cairo_clip(canvas);
        cli_canvas_colour(canvas, colour);
        cairo_paint_with_alpha(canvas, tint);
        cairo_restore(canvas);
        cli_font font = cli_plain_font(CLI_CENTRE, 0);
        if (tint > 0.75) font.colour = CLI_WHITE; /* where it has the better contrast */
        cli_canvas_text(canvas, x + CELL / 2.0, y + BASELINE, font, "%zu", count);
    }
    cli_canvas_outline(canvas, box, CLI_PALE);
}

static void draw_icon(cairo_t *canvas, double x, double y, const gfit_model *model, size_t number) {
    if (number >= gfit_model_classes(model)) return;
    cli_canvas_glyph(canvas, (cli_box){x + PAD, y + PAD, ICON, ICON},
                     gfit_model_template(model, number), CLI_GREY);
}

/* How much more room than a line the columns' labels need: none unless they must be turned. */
static double headroom(const gfit_evaluation *evaluation, const selection *shown) {
    cairo_t *ruler = cli_canvas_new(1, 1);
    double widest = 0;
    for (size_t i = 0; i < shown->count; i++)
        widest = fmax(widest, cli_canvas_measure(ruler, cli_strong_font(CLI_LEFT, LABEL_WIDTH),
                                                 evaluation->classes[shown->classes[i]].label));
    cairo_destroy(ruler);
    return widest < CELL - PAD ? 0 : ceil(widest) - PAD;
}

static void draw_column_label(cairo_t *canvas, double x, const char *label, bool turned) {
    cairo_save(canvas);
    cairo_translate(canvas, x + (turned ? BASELINE : CELL / 2.0), TOP - CELL);
    if (turned) cairo_rotate(canvas, -M_PI / 2);
    cli_canvas_text(canvas, 0, 0, cli_strong_font(turned ? CLI_LEFT : CLI_CENTRE, LABEL_WIDTH),
                    "%s", label);
    cairo_restore(canvas);
}

static void draw_headings(cairo_t *canvas, const gfit_evaluation *evaluation,
                          const gfit_model *model, const selection *shown, size_t columns,
                          bool turned) {
    const double right = (double)(LEFT + columns * CELL);
    cli_canvas_text(canvas, LEFT - CELL, TOP - PAD, cli_quiet_font(CLI_RIGHT, 0),
                    "True label \u2193");
    cli_canvas_text(canvas, right + RECALL_WIDTH, TOP - PAD, cli_quiet_font(CLI_RIGHT, 0),
                    "Correct");
    for (size_t i = 0; i < shown->count; i++) {
        const double x = (double)(LEFT + i * CELL);
        draw_column_label(canvas, x, evaluation->classes[shown->classes[i]].label, turned);
        draw_icon(canvas, x, TOP - CELL, model, shown->classes[i]);
    }
    if (columns > shown->count)
        cli_canvas_text(canvas, right - CELL / 2.0, TOP - PAD, cli_quiet_font(CLI_CENTRE, 0),
                        "other");
}

static void draw_row(cairo_t *canvas, double y, const gfit_evaluation *evaluation,
                     const selection *shown, size_t columns, size_t truth) {
    const gfit_class_tally *tally = &evaluation->classes[truth];
    cli_canvas_text(canvas, LEFT - CELL, y + BASELINE, cli_strong_font(CLI_RIGHT, LABEL_WIDTH),
                    "%s", tally->label);
    for (size_t i = 0; i < columns; i++) {
        const size_t answer = i < shown->count ? shown->classes[i] : GFIT_NONE;
        const size_t count = answer == GFIT_NONE
                                 ? count_elsewhere(evaluation, shown, truth)
                                 : gfit_evaluation_confusion(evaluation, truth, answer);
        draw_cell(canvas, (double)(LEFT + i * CELL), y, count, tally->count,
                  answer == truth ? CLI_BLUE : CLI_ORANGE);
    }
    if (tally->count > 0)
        cli_canvas_text(canvas, (double)(LEFT + columns * CELL + RECALL_WIDTH), y + BASELINE,
                        cli_plain_font(CLI_RIGHT, 0), "%.1f%%",
                        100.0 * (double)tally->correct / (double)tally->count);
}

gfit_status cli_draw_confusion(const gfit_evaluation *evaluation, const gfit_model *model,
                               const char *path, gfit_error *error) {
    const selection shown = choose_classes(evaluation);
    size_t columns = shown.count, images_shown = 0;
    for (size_t i = 0; i < shown.count; i++) {
        if (count_elsewhere(evaluation, &shown, shown.classes[i]) > 0) columns = shown.count + 1;
        images_shown += evaluation->classes[shown.classes[i]].count;
    }
    char title[128], subtitle[192];
    snprintf(title, sizeof title, "%.2f%% correct: %zu of %zu",
             100 * gfit_evaluation_accuracy(evaluation), evaluation->correct, evaluation->count);
    snprintf(subtitle, sizeof subtitle,
             "Each cell counts the images of one true label that got one answer. Blue is right, "
             "orange is wrong.%s",
             images_shown < evaluation->count ? " Only the most confused classes are shown." : "");
    const double width = (double)(LEFT + columns * CELL + RECALL_WIDTH + CLI_MARGIN);
    const double extra = headroom(evaluation, &shown);
    cairo_t *canvas =
        cli_page_new(fmax(width, MIN_PAGE_WIDTH),
                     extra + (double)(TOP + shown.count * CELL + CLI_MARGIN), title, subtitle);
    cli_canvas_text(canvas, LEFT, CLI_PAGE_TOP + PAD, cli_quiet_font(CLI_LEFT, 0),
                    "Read as \u2192");
    cairo_translate(canvas, 0, extra);
    draw_headings(canvas, evaluation, model, &shown, columns, extra > 0);
    for (size_t i = 0; i < shown.count; i++) {
        const double y = (double)(TOP + i * CELL);
        draw_icon(canvas, LEFT - CELL, y, model, shown.classes[i]);
        draw_row(canvas, y, evaluation, &shown, columns, shown.classes[i]);
    }
    return cli_canvas_save(canvas, path, error);
}
