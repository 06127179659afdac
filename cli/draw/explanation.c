#include "cli/draw/explanation.h"

#include "cli/draw/page.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* In pixels. Above, the steps from the input to the glyph; below, a row for each class. */
enum {
    SIDE = 128,
    PITCH = SIDE + 24,
    STEP_PITCH = SIDE + 56,
    BAR_HEIGHT = 8,
    CLASS_X = CLI_MARGIN,
    TRANSFORM_X = CLASS_X + PITCH,
    WORDS_X = TRANSFORM_X + SIDE + 12,
    LATENT_X = WORDS_X + 140,
    EXAMPLE_X = LATENT_X + PITCH,
    OVERLAY_X = EXAMPLE_X + PITCH,
    TERMS_X = OVERLAY_X + PITCH + 24,
    TERMS_WIDTH = 230,
    PAGE_WIDTH = TERMS_X + TERMS_WIDTH + CLI_MARGIN,
    STEPS_Y = CLI_PAGE_TOP + 2 * CLI_LINE,
    ROWS_Y = STEPS_Y + SIDE + 5 * CLI_LINE,
    ROW_PITCH = SIDE + 16,
};

static const double DEGREES_A_RADIAN = 180 / M_PI;

/* Two lines that end just above y. */
static void draw_heading(cairo_t *canvas, double x, double y, const char *name, const char *gloss) {
    const double baseline = y - CLI_LINE / 2.0;
    cli_canvas_text(canvas, x, baseline - CLI_LINE, cli_strong_font(CLI_LEFT, 0), "%s", name);
    cli_canvas_text(canvas, x, baseline, cli_quiet_font(CLI_LEFT, 0), "%s", gloss);
}

/* Prints it as a press would: the lack of red is cyan ink, and so on. Fails without memory. */
static bool draw_input(cairo_t *canvas, cli_box box, const gfit_picture *input) {
    static const uint32_t inks[] = {0x00ffff, 0xff00ff, 0xffff00};
    const size_t width = input->width, height = input->height;
    uint8_t *plate = malloc(width * height);
    if (!plate) return false;
    const size_t plates = input->colours == 1 ? 1 : sizeof inks / sizeof *inks;
    for (size_t colour = 0; colour < plates; colour++) {
        for (size_t i = 0; i < width * height; i++)
            plate[i] = UINT8_MAX - input->pixels[i * plates + colour];
        cli_canvas_ink(canvas, box, plate, width, height, plates == 1 ? 0 : inks[colour]);
    }
    free(plate);
    return true;
}

/* Frames a step and points from it to the next, whose box it returns. */
static cli_box next_step(cairo_t *canvas, cli_box box) {
    cli_canvas_outline(canvas, box, CLI_PALE);
    cli_font font = cli_title_font(0);
    font.anchor = CLI_CENTRE;
    font.colour = CLI_GREY;
    cli_canvas_text(canvas, box.x + (SIDE + STEP_PITCH) / 2.0, box.y + (SIDE + CLI_LINE) / 2.0,
                    font, "\u2192");
    box.x += STEP_PITCH;
    return box;
}

static bool draw_steps(cairo_t *canvas, const cli_explanation *explanation) {
    const gfit_picture *ink = explanation->ink;
    cli_box box = {CLI_MARGIN, STEPS_Y, SIDE, SIDE};
    draw_heading(canvas, box.x, box.y, "Input", "the picture");
    if (!draw_input(canvas, box, explanation->input)) return false;
    box = next_step(canvas, box);
    const uint8_t *all = explanation->all_ink->pixels;
    const bool whole = memcmp(all, ink->pixels, ink->width * ink->height) == 0;
    draw_heading(canvas, box.x, box.y, "Ink", whole ? "without the paper" : "orange is left out");
    if (!whole) cli_canvas_ink(canvas, box, all, ink->width, ink->height, CLI_ORANGE);
    cli_canvas_ink(canvas, box, ink->pixels, ink->width, ink->height, CLI_BLACK);
    box = next_step(canvas, box);
    draw_heading(canvas, box.x, box.y, "Framed glyph", "centred and scaled");
    cli_page_tile(canvas, box.x, box.y, SIDE, explanation->glyph->pixels, CLI_BLACK);

    static const char *const guide[] = {
        "Each row below tries one class. The glyph is turned, slanted and stretched",
        "until it lies over what the model knows of that class. Two terms then rate",
        "the class: how alike the two images are, and how usual such a transform",
        "is among writers. Both are log-likelihoods, so higher is better.",
    };
    for (size_t i = 0; i < sizeof guide / sizeof *guide; i++)
        cli_canvas_text(canvas, EXAMPLE_X, (double)(STEPS_Y + (i + 2) * CLI_LINE),
                        cli_plain_font(CLI_LEFT, 0), "%s", guide[i]);
    return true;
}

/* A square of 2 x 2 cells about the origin, under `transform`, centred in the box at (x, y). */
static void draw_grid(cairo_t *canvas, double x, double y, gfit_affine transform, uint32_t colour) {
    const double half = SIDE * 0.28; /* leaves room for a large transform */
    const cairo_matrix_t map = {transform.a[0][0], transform.a[1][0], transform.a[0][1],
                                transform.a[1][1], x + SIDE / 2.0,    y + SIDE / 2.0};
    cairo_save(canvas);
    cairo_rectangle(canvas, x, y, SIDE, SIDE);
    cairo_clip(canvas);
    cairo_transform(canvas, &map);
    for (int line = -1; line <= 1; line++) {
        cairo_move_to(canvas, line * half, -half);
        cairo_line_to(canvas, line * half, half);
        cairo_move_to(canvas, -half, line * half);
        cairo_line_to(canvas, half, line * half);
    }
    cairo_identity_matrix(canvas);
    cli_canvas_colour(canvas, colour);
    cairo_set_line_width(canvas, 2);
    cairo_set_line_cap(canvas, CAIRO_LINE_CAP_ROUND);
    cairo_stroke(canvas);
    cairo_restore(canvas);
}

/* In words, by its QR decomposition: a = rotation(turn) [[1, -tan slant], [0, 1]] diag(width,
 * height). As y points down, both angles are clockwise. */
static void draw_transform(cairo_t *canvas, double y, gfit_affine transform) {
    draw_grid(canvas, TRANSFORM_X, y, (gfit_affine){.a = {{1, 0}, {0, 1}}}, CLI_PALE);
    draw_grid(canvas, TRANSFORM_X, y, transform, CLI_BLUE);
    cli_canvas_outline(canvas, (cli_box){TRANSFORM_X, y, SIDE, SIDE}, CLI_PALE);

    const double a = transform.a[0][0], b = transform.a[0][1];
    const double c = transform.a[1][0], d = transform.a[1][1];
    const double width = hypot(a, c), determinant = a * d - b * c;
    const long turn = lround(DEGREES_A_RADIAN * atan2(c, a));
    const long slant = lround(DEGREES_A_RADIAN * atan2(-(a * b + c * d), determinant));
    const cli_font font = cli_plain_font(CLI_LEFT, 0);
    y += 2 * CLI_LINE;
    cli_canvas_text(canvas, WORDS_X, y, font, "turn %ld\u00b0 %s", labs(turn),
                    turn > 0   ? "right"
                    : turn < 0 ? "left"
                               : "");
    cli_canvas_text(canvas, WORDS_X, y + CLI_LINE, font, "slant %ld\u00b0 %s", labs(slant),
                    slant > 0   ? "right"
                    : slant < 0 ? "left"
                                : "");
    cli_canvas_text(canvas, WORDS_X, y + 2 * CLI_LINE, font, "width \u00d7 %.2f", width);
    cli_canvas_text(canvas, WORDS_X, y + 3 * CLI_LINE, font, "height \u00d7 %.2f",
                    determinant / width);
}

static void draw_class(cairo_t *canvas, double y, const char *label, double probability) {
    const bool fits_large = cli_canvas_measure(canvas, cli_title_font(0), label) <= SIDE;
    cli_canvas_text(canvas, CLASS_X, y + 2.5 * CLI_LINE,
                    fits_large ? cli_title_font(SIDE) : cli_strong_font(CLI_LEFT, SIDE), "%s",
                    label);
    cli_canvas_text(canvas, CLASS_X, y + 4 * CLI_LINE, cli_plain_font(CLI_LEFT, 0), "%s",
                    cli_percent(probability).text);
    const double bar_y = round(y + 4.5 * CLI_LINE);
    cli_canvas_fill(canvas, (cli_box){CLASS_X, bar_y, SIDE, BAR_HEIGHT}, CLI_PALE);
    cli_canvas_fill(canvas, (cli_box){CLASS_X, bar_y, SIDE * probability, BAR_HEIGHT}, CLI_BLACK);
}

/* `best` is the highest value of this term among the classes shown. */
static void draw_term(cairo_t *canvas, double y, const char *name, double value, double best) {
    const double right = TERMS_X + TERMS_WIDTH;
    cli_canvas_text(canvas, TERMS_X, y, cli_plain_font(CLI_LEFT, 0), "%s", name);
    cli_canvas_text(canvas, right, y, cli_strong_font(CLI_RIGHT, 0), "%.2f", value);
    const cli_font font = cli_quiet_font(CLI_RIGHT, 0);
    if (value == best)
        cli_canvas_text(canvas, right, y + CLI_LINE, font, "the best shown");
    else
        cli_canvas_text(canvas, right, y + CLI_LINE, font, "%.2f behind", best - value);
}

static void draw_rows(cairo_t *canvas, const cli_explanation *explanation) {
    const gfit_match *matches = explanation->matches;
    const bool examples = matches[0].example != GFIT_NONE;
    draw_heading(canvas, CLASS_X, ROWS_Y, "Class", "and its probability");
    draw_heading(canvas, TRANSFORM_X, ROWS_Y, "Transform", "what it does to a square");
    draw_heading(canvas, LATENT_X, ROWS_Y, "Latent image", "the glyph, after it");
    draw_heading(canvas, EXAMPLE_X, ROWS_Y,
                 examples && !gfit_model_templates(explanation->model) ? "Example" : "Template",
                 examples ? "the class's closest" : "the class's mean");
    draw_heading(canvas, OVERLAY_X, ROWS_Y, "Both", "dark where they agree");
    draw_heading(canvas, TERMS_X, ROWS_Y, "Log-likelihoods",
                 explanation->score == GFIT_SCORE_FACTORED    ? "ranked by their weighted sum"
                 : explanation->score == GFIT_SCORE_TRANSFORM ? "ranked by the second alone"
                                                              : "ranked by the first alone");
    double best_latent = -INFINITY, best_transform = -INFINITY;
    for (size_t i = 0; i < explanation->match_count; i++) {
        best_latent = fmax(best_latent, matches[i].log_latent);
        best_transform = fmax(best_transform, matches[i].log_transform);
    }
    for (size_t i = 0; i < explanation->match_count; i++) {
        const gfit_match *match = &matches[i];
        const double y = (double)(ROWS_Y + i * ROW_PITCH);
        const uint8_t *example = cli_matched_glyph(explanation->model, match);
        uint8_t latent[GFIT_GLYPH_PIXELS];
        gfit_warp(explanation->glyph->pixels, &match->transform, latent);
        draw_class(canvas, y, gfit_model_label(explanation->model, match->class_index),
                   match->probability);
        draw_transform(canvas, y, match->transform);
        cli_page_tile(canvas, LATENT_X, y, SIDE, latent, CLI_BLUE);
        cli_page_tile(canvas, EXAMPLE_X, y, SIDE, example, CLI_ORANGE);
        cli_page_tile(canvas, OVERLAY_X, y, SIDE, latent, CLI_BLUE);
        cli_page_tile(canvas, OVERLAY_X, y, SIDE, example, CLI_ORANGE);
        draw_term(canvas, y + 2 * CLI_LINE,
                  match->flags & GFIT_MATCH_ESTIMATED ? "latent, estimated" : "latent image",
                  match->log_latent, best_latent);
        draw_term(canvas, y + 4.5 * CLI_LINE, "transform", match->log_transform, best_transform);
    }
}

gfit_status cli_draw_explanation(const cli_explanation *explanation, const char *path,
                                 gfit_error *error) {
    const gfit_glyph *glyph = explanation->glyph;
    char title[512] = "No ink was found", subtitle[512];
    if (explanation->match_count > 0)
        snprintf(title, sizeof title, "Read as \u201c%s\u201d, with probability %s",
                 gfit_model_label(explanation->model, explanation->matches[0].class_index),
                 cli_percent(explanation->matches[0].probability).text);
    if (!explanation->one_of_many)
        snprintf(subtitle, sizeof subtitle, "%s", glyph->input);
    else
        snprintf(subtitle, sizeof subtitle, "Image %zu of %s", glyph->index, glyph->input);
    cairo_t *canvas =
        cli_page_new(PAGE_WIDTH, (double)(ROWS_Y + explanation->match_count * ROW_PITCH + CLI_LINE),
                     title, subtitle);
    if (!draw_steps(canvas, explanation)) {
        cairo_destroy(canvas);
        return gfit_fail_memory(error);
    }
    if (explanation->match_count > 0) draw_rows(canvas, explanation);
    return cli_canvas_save(canvas, path, error);
}
