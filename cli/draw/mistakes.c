#include "cli/draw/mistakes.h"

#include "base/text.h"
#include "cli/draw/page.h"

#include <stdio.h>
#include <string.h>

/* A card holds two glyphs side by side, with two lines above and two below. */
enum {
    CARDS_ACROSS = 5,
    SIDE = 108,
    PAIR_GAP = 6,
    CARD_WIDTH = 2 * SIDE + PAIR_GAP,
    CARD_HEIGHT = SIDE + 5 * CLI_LINE,
    CARD_GAP = 30,
    PAGE_WIDTH = 2 * CLI_MARGIN + CARDS_ACROSS * (CARD_WIDTH + CARD_GAP) - CARD_GAP,
};

void cli_mistakes_offer(cli_mistakes *mistakes, const gfit_glyph *glyph, size_t truth,
                        const gfit_match *match) {
    size_t rank = mistakes->count;
    while (rank > 0 && mistakes->at[rank - 1].match.probability < match->probability) rank--;
    if (rank == CLI_MISTAKES_KEPT) return;
    if (mistakes->count < CLI_MISTAKES_KEPT) mistakes->count++;
    cli_mistake *mistake = &mistakes->at[rank];
    memmove(mistake + 1, mistake, (mistakes->count - 1 - rank) * sizeof *mistake);

    *mistake = (cli_mistake){.truth = truth, .match = *match};
    memcpy(mistake->pixels, glyph->pixels, sizeof mistake->pixels);
    const char *name = gfit_base_name(glyph->input);
    if (glyph->index == 0)
        snprintf(mistake->origin, sizeof mistake->origin, "%s", name);
    else
        snprintf(mistake->origin, sizeof mistake->origin, "#%zu of %s", glyph->index, name);
}

static void draw_side(cairo_t *canvas, double x, double y, const char *role, const char *label,
                      const uint8_t *glyph, uint32_t colour) {
    cli_canvas_text(canvas, x, y, cli_quiet_font(CLI_LEFT, 0), "%s", role);
    cli_font font = cli_strong_font(CLI_LEFT, SIDE);
    font.colour = colour;
    cli_canvas_text(canvas, x, y + CLI_LINE, font, "%s", label);
    cli_page_tile(canvas, x, y + CLI_LINE + PAIR_GAP, SIDE, glyph, colour);
}

static void draw_card(cairo_t *canvas, double x, double y, const cli_mistake *mistake,
                      const gfit_evaluation *evaluation, const gfit_model *model) {
    const double bottom = y + CLI_LINE + PAIR_GAP + SIDE;
    draw_side(canvas, x, y, "true label", gfit_evaluation_class(evaluation, mistake->truth)->label,
              mistake->pixels, CLI_BLACK);
    draw_side(canvas, x + SIDE + PAIR_GAP, y, "read as",
              gfit_model_label(model, mistake->match.class_index),
              cli_matched_glyph(model, &mistake->match), CLI_ORANGE);
    cli_canvas_text(canvas, x, bottom + CLI_LINE, cli_plain_font(CLI_LEFT, CARD_WIDTH), "%s sure",
                    cli_percent(mistake->match.probability).text);
    cli_canvas_text(canvas, x, bottom + 2 * CLI_LINE, cli_quiet_font(CLI_LEFT, CARD_WIDTH), "%s",
                    mistake->origin);
}

gfit_status cli_draw_mistakes(const cli_mistakes *mistakes, const gfit_evaluation *evaluation,
                              const gfit_model *model, const char *path, gfit_error *error) {
    const gfit_totals *totals = gfit_evaluation_totals(evaluation);
    char title[128];
    snprintf(title, sizeof title, "The most confident mistakes: %zu of %zu", mistakes->count,
             totals->count - totals->correct - totals->unanswered - totals->wrongly_turned_away);
    const size_t rows = (mistakes->count + CARDS_ACROSS - 1) / CARDS_ACROSS;
    cairo_t *canvas = cli_page_new(
        PAGE_WIDTH, (double)(CLI_PAGE_TOP + rows * (CARD_HEIGHT + CLI_LINE)),
        rows ? title : "No mistakes",
        rows ? "Each image is in black. Beside it, in orange, is what the model matched it with."
             : "Every image that was given a label was given its true one.");
    for (size_t i = 0; i < mistakes->count; i++) {
        const size_t row = i / CARDS_ACROSS, column = i % CARDS_ACROSS;
        draw_card(canvas, (double)(CLI_MARGIN + column * (CARD_WIDTH + CARD_GAP)),
                  (double)(CLI_PAGE_TOP + CLI_LINE + row * (CARD_HEIGHT + CLI_LINE)),
                  &mistakes->at[i], evaluation, model);
    }
    return cli_canvas_save(canvas, path, error);
}
