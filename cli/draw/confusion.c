#include "cli/draw/confusion.h"

#include "cli/draw/page.h"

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
    size_t classes[MAX_SHOWN + 2]; /* in increasing order */
    /* The columns are those, and then GFIT_TURNED_AWAY and GFIT_NONE, for the rest, if needed. */
    size_t columns;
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
    gfit_confusion largest[MAX_SHOWN * MAX_SHOWN];
    const size_t count = gfit_evaluation_mix_ups(evaluation, largest, MAX_SHOWN * MAX_SHOWN);
    for (size_t i = 0; i < count; i++) {
        choose(&shown, largest[i].truth);
        choose(&shown, largest[i].answer);
    }
    for (size_t i = 0; i < gfit_evaluation_totals(evaluation)->classes; i++)
        if (gfit_evaluation_class(evaluation, i)->count > 0) choose(&shown, i);
    return shown;
}

/* Images of class `truth` whose answer is missing, or has no column; not those turned away. */
static size_t count_elsewhere(const gfit_evaluation *evaluation, const selection *shown,
                              size_t truth) {
    size_t count = gfit_evaluation_class(evaluation, truth)->count -
                   gfit_evaluation_confusion(evaluation, truth, GFIT_TURNED_AWAY);
    for (size_t i = 0; i < shown->count; i++)
        count -= gfit_evaluation_confusion(evaluation, truth, shown->classes[i]);
    return count;
}

static void choose_columns(const gfit_evaluation *evaluation, selection *shown) {
    size_t turned_away = 0, elsewhere = 0;
    for (size_t i = 0; i < shown->count; i++) {
        turned_away += gfit_evaluation_confusion(evaluation, shown->classes[i], GFIT_TURNED_AWAY);
        elsewhere += count_elsewhere(evaluation, shown, shown->classes[i]);
    }
    shown->columns = shown->count;
    if (turned_away > 0) shown->classes[shown->columns++] = GFIT_TURNED_AWAY;
    if (elsewhere > 0) shown->classes[shown->columns++] = GFIT_NONE;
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
        widest =
            fmax(widest,
                 cli_canvas_measure(ruler, cli_strong_font(CLI_LEFT, LABEL_WIDTH),
                                    gfit_evaluation_class(evaluation, shown->classes[i])->label));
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
                          const gfit_model *model, const selection *shown, bool turned) {
    const double right = (double)(LEFT + shown->columns * CELL);
    cli_canvas_text(canvas, LEFT - CELL, TOP - PAD, cli_quiet_font(CLI_RIGHT, 0),
                    "True label \u2193");
    cli_canvas_text(canvas, right + RECALL_WIDTH, TOP - PAD, cli_quiet_font(CLI_RIGHT, 0),
                    "Correct");
    for (size_t i = 0; i < shown->count; i++) {
        const double x = (double)(LEFT + i * CELL);
        draw_column_label(canvas, x, gfit_evaluation_class(evaluation, shown->classes[i])->label,
                          turned);
        draw_icon(canvas, x, TOP - CELL, model, shown->classes[i]);
    }
    for (size_t i = shown->count; i < shown->columns; i++)
        cli_canvas_text(canvas, (double)(LEFT + i * CELL) + CELL / 2.0, TOP - PAD,
                        cli_quiet_font(CLI_CENTRE, 0),
                        shown->classes[i] == GFIT_NONE ? "other" : "away");
}

static void draw_row(cairo_t *canvas, double y, const gfit_evaluation *evaluation,
                     const selection *shown, size_t truth, size_t right_answer) {
    const size_t columns = shown->columns;
    const gfit_class_counts *counts = gfit_evaluation_class(evaluation, truth);
    cli_canvas_text(canvas, LEFT - CELL, y + BASELINE, cli_strong_font(CLI_RIGHT, LABEL_WIDTH),
                    "%s", counts->label);
    for (size_t i = 0; i < columns; i++) {
        const size_t answer = shown->classes[i];
        const size_t count = answer == GFIT_NONE
                                 ? count_elsewhere(evaluation, shown, truth)
                                 : gfit_evaluation_confusion(evaluation, truth, answer);
        draw_cell(canvas, (double)(LEFT + i * CELL), y, count, counts->count,
                  answer == right_answer ? CLI_BLUE : CLI_ORANGE);
    }
    if (counts->count > 0)
        cli_canvas_text(canvas, (double)(LEFT + columns * CELL + RECALL_WIDTH), y + BASELINE,
                        cli_plain_font(CLI_RIGHT, 0), "%.1f%%",
                        100.0 * (double)counts->correct / (double)counts->count);
}

gfit_status cli_draw_confusion(const gfit_evaluation *evaluation, const gfit_model *model,
                               const char *path, gfit_error *error) {
    const gfit_totals *totals = gfit_evaluation_totals(evaluation);
    selection shown = choose_classes(evaluation);
    choose_columns(evaluation, &shown);
    size_t images_shown = 0;
    for (size_t i = 0; i < shown.count; i++)
        images_shown += gfit_evaluation_class(evaluation, shown.classes[i])->count;
    char title[128], subtitle[192];
    snprintf(title, sizeof title, "%.2f%% correct: %zu of %zu", 100 * totals->accuracy,
             totals->correct, totals->count);
    snprintf(subtitle, sizeof subtitle,
             "Each cell counts the images of one true label that got one answer. Blue is right, "
             "orange is wrong.%s",
             images_shown < totals->count ? " Only the most confused classes are shown." : "");
    const double width = (double)(LEFT + shown.columns * CELL + RECALL_WIDTH + CLI_MARGIN);
    const double extra = headroom(evaluation, &shown);
    cairo_t *canvas =
        cli_page_new(fmax(width, MIN_PAGE_WIDTH),
                     extra + (double)(TOP + shown.count * CELL + CLI_MARGIN), title, subtitle);
    cli_canvas_text(canvas, LEFT, CLI_PAGE_TOP + PAD, cli_quiet_font(CLI_LEFT, 0),
                    "Read as \u2192");
    cairo_translate(canvas, 0, extra);
    draw_headings(canvas, evaluation, model, &shown, extra > 0);
    for (size_t i = 0; i < shown.count; i++) {
        const double y = (double)(TOP + i * CELL);
        const size_t truth = shown.classes[i];
        draw_icon(canvas, LEFT - CELL, y, model, truth);
        draw_row(canvas, y, evaluation, &shown, truth,
                 truth < gfit_model_classes(model) ? truth : GFIT_TURNED_AWAY);
    }
    return cli_canvas_save(canvas, path, error);
}
