#include "cli/draw/chart.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The page, in pixels. */
enum {
    PAGE_WIDTH = 960,
    PAGE_HEIGHT = 520,
    EDGE = 24,
    PLOT_LEFT = 76,
    PLOT_TOP = 112,
    PLOT_BOTTOM = 416,
    PANEL_GAP = 32,
    LINE_HEIGHT = 22,
    TEXT_GAP = 8,
    HALF_TEXT_HEIGHT = 4,
    SAMPLE_LENGTH = 28, /* of a line in the legend */
    DODGE = 4,          /* between colours at the same x, so that their intervals stay apart */
    DOT_RADIUS = 4,
};

enum { MOST_TICKS = 8, GREEN = 0x009e73 };
static const uint32_t palette[] = {CLI_BLUE, CLI_ORANGE, GREEN};
static const double count_padding = 0.08; /* of the panel's width, at each end */

static const cli_font title_font = {.size = 18, .colour = CLI_BLACK, .bold = true};
static const cli_font label_font = {.size = 13, .colour = CLI_GREY};

typedef struct {
    cairo_t *canvas;
    const gfit_report *report;
    double low, high, step; /* of the vertical axis, in the units shown */
    double least_count, most_count;
} chart;

static cli_font anchored(cli_font font, cli_anchor anchor) {
    font.anchor = anchor;
    return font;
}

static bool same_key(const gfit_report_row *a, const gfit_report_row *b, int key) {
    return strcmp(a->keys[key], b->keys[key]) == 0;
}

static bool is_first_with_key(const gfit_report *report, const gfit_report_row *row, int key) {
    for (const gfit_report_row *earlier = report->rows; earlier < row; earlier++)
        if (same_key(earlier, row, key)) return false;
    return true;
}

/* Numbers a key's values in the order that they first appear. A null `row` counts them all. */
static size_t rank(const gfit_report *report, const gfit_report_row *row, int key) {
    size_t found = 0;
    for (size_t i = 0; i < report->count && !(row && same_key(&report->rows[i], row, key)); i++)
        found += is_first_with_key(report, &report->rows[i], key);
    return found;
}

static double count_of(const gfit_report_row *row) {
    return strtod(row->keys[GFIT_KEY_X], NULL);
}

typedef struct {
    double mean, margin;
} estimate;

/* In the units shown. */
static estimate estimate_of(const gfit_report *report, const gfit_report_row *row) {
    const gfit_running_mean *running = &row->figures[report->layout->charted];
    const double scale = report->layout->figures[report->layout->charted].is_share ? 100 : 1;
    return (estimate){scale * running->mean, scale * fmax(gfit_running_mean_margin(running), 0)};
}

/* The least of 1, 2 and 5 times a power of ten that is no less than `least`. */
static double round_step(double least) {
    const double power = pow(10, floor(log10(least)));
    if (least <= power) return power;
    if (least <= 2 * power) return 2 * power;
    return least <= 5 * power ? 5 * power : 10 * power;
}

static void choose_axes(chart *c) {
    double low = INFINITY, high = -INFINITY;
    c->least_count = INFINITY;
    for (size_t i = 0; i < c->report->count; i++) {
        const gfit_report_row *row = &c->report->rows[i];
        const estimate value = estimate_of(c->report, row);
        c->least_count = fmin(c->least_count, count_of(row));
        c->most_count = fmax(c->most_count, count_of(row));
        if (!isfinite(value.mean)) continue;
        low = fmin(low, value.mean - value.margin);
        high = fmax(high, value.mean + value.margin);
    }
    if (low > high) low = high = 0;
    c->step = low < high ? round_step((high - low) / MOST_TICKS) : 1;
    c->high = ceil(high / c->step) * c->step;
    c->low = fmin(floor(low / c->step) * c->step, c->high - c->step);
}

static cli_box panel_of(const chart *c, const gfit_report_row *row) {
    const double panels = (double)rank(c->report, NULL, GFIT_KEY_PANEL);
    const double pitch = (PAGE_WIDTH - EDGE - PLOT_LEFT + PANEL_GAP) / panels;
    return (cli_box){PLOT_LEFT + pitch * (double)rank(c->report, row, GFIT_KEY_PANEL), PLOT_TOP,
                     pitch - PANEL_GAP, PLOT_BOTTOM - PLOT_TOP};
}

static double tick_x(const chart *c, const gfit_report_row *row) {
    const cli_box panel = panel_of(c, row);
    const double places = (double)rank(c->report, NULL, GFIT_KEY_X);
    double share = ((double)rank(c->report, row, GFIT_KEY_X) + 0.5) / places;
    if (c->report->layout->x_is_count && places > 1)
        share = count_padding + (1 - 2 * count_padding) * log(count_of(row) / c->least_count) /
                                    log(c->most_count / c->least_count);
    return panel.x + share * panel.width;
}

static double point_x(const chart *c, const gfit_report_row *row) {
    const double middle = ((double)rank(c->report, NULL, GFIT_KEY_COLOUR) - 1) / 2;
    return tick_x(c, row) + DODGE * ((double)rank(c->report, row, GFIT_KEY_COLOUR) - middle);
}

static double y_of(const chart *c, double value) {
    return PLOT_BOTTOM - (PLOT_BOTTOM - PLOT_TOP) * (value - c->low) / (c->high - c->low);
}

static uint32_t colour_of(const chart *c, const gfit_report_row *row) {
    return palette[rank(c->report, row, GFIT_KEY_COLOUR) % (sizeof palette / sizeof *palette)];
}

static void draw_line(cairo_t *canvas, cli_box span, uint32_t colour, bool dashed) {
    static const double dashes[] = {6, 4};
    cli_canvas_colour(canvas, colour);
    cairo_set_line_width(canvas, 1.5);
    cairo_set_dash(canvas, dashes, dashed ? 2 : 0, 0);
    cairo_move_to(canvas, span.x, span.y);
    cairo_rel_line_to(canvas, span.width, span.height);
    cairo_stroke(canvas);
}

static void draw_panel(const chart *c, const gfit_report_row *row) {
    const gfit_report_layout *layout = c->report->layout;
    const cli_box panel = panel_of(c, row);
    for (long tick = lround(c->low / c->step); tick <= lround(c->high / c->step); tick++) {
        const double value = (double)tick * c->step, y = round(y_of(c, value));
        cli_canvas_fill(c->canvas, (cli_box){panel.x, y, panel.width, 1},
                        tick == 0 ? CLI_GREY : CLI_PALE);
        if (row == c->report->rows)
            cli_canvas_text(c->canvas, panel.x - TEXT_GAP, y + HALF_TEXT_HEIGHT,
                            anchored(label_font, CLI_RIGHT), "%g", value);
    }
    cli_font heading = anchored(label_font, CLI_CENTRE);
    const double middle = panel.x + panel.width / 2;
    cli_canvas_text(c->canvas, middle, PLOT_BOTTOM + 2 * LINE_HEIGHT, heading, "%s",
                    layout->x_label);
    heading.bold = true;
    if (layout->keys[GFIT_KEY_PANEL])
        cli_canvas_text(c->canvas, middle, PLOT_TOP - 2 * TEXT_GAP, heading, "%s: %s",
                        layout->keys[GFIT_KEY_PANEL], row->keys[GFIT_KEY_PANEL]);
}

static bool same_line(const gfit_report_row *a, const gfit_report_row *b) {
    return same_key(a, b, GFIT_KEY_PANEL) && same_key(a, b, GFIT_KEY_COLOUR) &&
           same_key(a, b, GFIT_KEY_DASH);
}

/* The row before this one on its line, or null. */
static const gfit_report_row *previous_point(const gfit_report *report,
                                             const gfit_report_row *row) {
    for (size_t i = (size_t)(row - report->rows); i-- > 0;)
        if (same_line(&report->rows[i], row)) return &report->rows[i];
    return NULL;
}

static void draw_point(const chart *c, const gfit_report_row *row) {
    const estimate value = estimate_of(c->report, row);
    if (!isfinite(value.mean)) return;
    const double x = point_x(c, row), y = y_of(c, value.mean);
    const double reach = y_of(c, value.mean - value.margin) - y;
    const bool dashed = rank(c->report, row, GFIT_KEY_DASH) > 0;
    const gfit_report_row *previous = previous_point(c->report, row);
    if (c->report->layout->x_is_count && previous) {
        const double rise = y_of(c, estimate_of(c->report, previous).mean) - y;
        if (isfinite(rise))
            draw_line(c->canvas, (cli_box){x, y, point_x(c, previous) - x, rise}, colour_of(c, row),
                      dashed);
    }
    draw_line(c->canvas, (cli_box){x, y - reach, 0, 2 * reach}, colour_of(c, row), false);
    cairo_arc(c->canvas, x, y, DOT_RADIUS, 0, 2 * M_PI);
    if (dashed)
        cairo_stroke(c->canvas);
    else
        cairo_fill(c->canvas);
}

/* Returns where the next entries go. */
static double draw_legend(const chart *c, int key, double x) {
    const char *name = c->report->layout->keys[key];
    if (!name) return x;
    const double baseline = PAGE_HEIGHT - EDGE;
    x += cli_canvas_text(c->canvas, x, baseline, label_font, "%s:", name) + TEXT_GAP;
    for (size_t i = 0; i < c->report->count; i++) {
        const gfit_report_row *row = &c->report->rows[i];
        if (!is_first_with_key(c->report, row, key)) continue;
        draw_line(c->canvas, (cli_box){x, baseline - HALF_TEXT_HEIGHT, SAMPLE_LENGTH, 0},
                  key == GFIT_KEY_COLOUR ? colour_of(c, row) : CLI_BLACK,
                  key == GFIT_KEY_DASH && i > 0);
        x += SAMPLE_LENGTH + TEXT_GAP;
        x += cli_canvas_text(c->canvas, x, baseline, label_font, "%s", row->keys[key]);
        x += 2 * TEXT_GAP;
    }
    return x + PANEL_GAP;
}

/* Each x is labelled once a panel: by the rows of that panel's first line. */
static bool labels_its_x(const gfit_report *report, const gfit_report_row *row) {
    return rank(report, row, GFIT_KEY_COLOUR) == 0 && rank(report, row, GFIT_KEY_DASH) == 0;
}

cairo_t *cli_draw_chart(const gfit_report *report) {
    chart c = {.canvas = cli_canvas_new(PAGE_WIDTH, PAGE_HEIGHT), .report = report};
    choose_axes(&c);
    cli_canvas_text(c.canvas, EDGE, EDGE + 2 * TEXT_GAP, title_font, "%s", report->layout->title);
    cli_canvas_text(c.canvas, EDGE, EDGE + 2 * TEXT_GAP + LINE_HEIGHT, label_font,
                    "%s. Bars are 95%% intervals of the mean.", report->layout->y_label);
    for (size_t i = 0; i < report->count; i++) {
        const gfit_report_row *row = &report->rows[i];
        if (is_first_with_key(report, row, GFIT_KEY_PANEL)) draw_panel(&c, row);
        if (labels_its_x(report, row))
            cli_canvas_text(c.canvas, tick_x(&c, row), PLOT_BOTTOM + LINE_HEIGHT,
                            anchored(label_font, CLI_CENTRE), "%s", row->keys[GFIT_KEY_X]);
        draw_point(&c, row);
    }
    draw_legend(&c, GFIT_KEY_DASH, draw_legend(&c, GFIT_KEY_COLOUR, PLOT_LEFT));
    return c.canvas;
}
