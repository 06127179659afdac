#include "read/search/alphabet.h"

#include "congeal/pose.h"
#include "read/text.h"

#include <glyphfit/read.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The signs' sizes and widths are logs: a point is about a sixth of a glyph across. */
static const gfit_symbol FIRST_SYMBOLS[GFIT_FIRST_CLASS] = {
    [GFIT_SYMBOL_DIRT] = {"", true, true},
    [GFIT_SYMBOL_UNKNOWN] = {GFIT_UNKNOWN_TEXT, true, false, {0, 0.22F}, {0, 0.13F}, {-0.2F, 0.4F}},
    [GFIT_SYMBOL_POINT] = {".", false, false, {-1.75F, 0.35F}, {0.36F, 0.14F}, {-1.75F, 0.4F}},
    [GFIT_SYMBOL_COMMA] = {",", false, false, {-0.95F, 0.28F}, {0.48F, 0.15F}, {-1.55F, 0.4F}},
    [GFIT_SYMBOL_MINUS] = {"-", false, false, {-1.85F, 0.4F}, {0.03F, 0.2F}, {-0.5F, 0.4F}},
    [GFIT_SYMBOL_SLASH] = {"/", false, false, {0.25F, 0.15F}, {0, 0.15F}, {-0.45F, 0.35F}},
};

/* Before any of a class is seen, it is expected to be placed as an unknown glyph is, or as the sign
 * with its label. That is worth some glyphs for the mean, and more for the deviation, which another
 * writer keeps from falling below a share of itself. */
static const float ASPECT_DEVIATION = 0.25F, LEAST_DEVIATION = 0.6F;
static const double MEAN_WORTH = 0.3, DEVIATION_WORTH = 6;
/* Added to each class's count before they are compared. */
static const double FREQUENCY_SMOOTHING = 20;
/* This share of the height's variance is added to the width's, so that pens hardly matter. */
static const double ASPECT_DAMPING = 0.04;
enum { ASPECT_SAMPLE = 64 };

float gfit_aspect(double xx, double xy, double yy) {
    const double damping = ASPECT_DAMPING * (xx + yy), slant = xy / (yy + damping);
    const double across = xx - 2 * slant * xy + slant * slant * yy;
    return (float)log((across + damping) / (yy + damping)) / 2;
}

static gfit_normal estimate(gfit_normal prior, gfit_sums seen) {
    if (seen.count < 1) return prior;
    const double scatter = fmax(seen.squares - seen.sum * seen.sum / seen.count, 0);
    const double variance = (scatter + DEVIATION_WORTH * prior.deviation * prior.deviation) /
                            (seen.count - 1 + DEVIATION_WORTH);
    return (gfit_normal){(float)((seen.sum + MEAN_WORTH * prior.mean) / (seen.count + MEAN_WORTH)),
                         gfit_max((float)sqrt(variance), LEAST_DEVIATION * prior.deviation)};
}

static gfit_normal aspect_of_class(const gfit_model *model, size_t class_index) {
    const size_t examples = gfit_model_examples(model, class_index);
    const size_t count = gfit_min(examples, ASPECT_SAMPLE);
    gfit_sums seen = {0};
    for (size_t k = 0; k < count; k++) {
        const gfit_mat2 spread =
            gfit_spread(gfit_model_example(model, class_index, gfit_evenly(k, count, examples)));
        gfit_sums_add(&seen, gfit_aspect(spread.m[0][0], spread.m[0][1], spread.m[1][1]));
    }
    return estimate((gfit_normal){(float)(seen.sum / seen.count), ASPECT_DEVIATION}, seen);
}

int gfit_sign_named(const char *label) {
    for (int sign = GFIT_SYMBOL_POINT; sign < GFIT_FIRST_CLASS; sign++)
        if (strcmp(FIRST_SYMBOLS[sign].label, label) == 0) return sign;
    return GFIT_SYMBOL_UNKNOWN;
}

static gfit_symbol symbol_of_class(const gfit_model *model, size_t c, double mean_count) {
    const gfit_place_sums seen =
        model->metrics.places ? model->metrics.places[c] : (gfit_place_sums){0};
    const gfit_symbol *like = &FIRST_SYMBOLS[gfit_sign_named(model->labels[c])];
    return (gfit_symbol){
        .label = model->labels[c],
        .possible = true,
        .size = estimate(like->size, seen.size),
        .drop = estimate(like->drop, seen.drop),
        .width = aspect_of_class(model, c),
        .examples = logf((float)gfit_model_examples(model, c)),
        .frequency = (float)log((seen.drop.count + FREQUENCY_SMOOTHING) /
                                (mean_count + FREQUENCY_SMOOTHING)),
    };
}

/* An unknown glyph is as wide as one of any class. */
static gfit_normal pooled_aspect(const gfit_symbol *classes, size_t count) {
    gfit_sums seen = {0};
    for (size_t c = 0; c < count; c++) {
        gfit_sums_add(&seen, classes[c].width.mean);
        seen.squares += classes[c].width.deviation * classes[c].width.deviation;
    }
    return estimate(FIRST_SYMBOLS[GFIT_SYMBOL_UNKNOWN].width, seen);
}

static bool has_digits(const gfit_model *model) {
    for (char digit[] = "0"; *digit <= '9'; ++*digit)
        if (gfit_model_find(model, digit) == GFIT_NONE) return false;
    return true;
}

/* Whether it has several characters, as the name of a symbol does. */
static bool is_word(const char *label) {
    gfit_label first;
    return gfit_next_label(&label, false, &first, NULL) != GFIT_OK || *label;
}

gfit_status gfit_alphabet_make(const gfit_model *model, const gfit_context *context,
                               gfit_alphabet *alphabet, gfit_error *error) {
    const size_t classes = model ? gfit_model_classes(model) : 0;
    gfit_symbol *symbols = malloc((GFIT_FIRST_CLASS + classes) * sizeof *symbols);
    *alphabet = (gfit_alphabet){
        .model = model, .symbols = symbols, .count = GFIT_FIRST_CLASS + (int)classes};
    if (!symbols) return gfit_fail_memory(error);
    memcpy(symbols, FIRST_SYMBOLS, sizeof FIRST_SYMBOLS);
    if (!model) return GFIT_OK;

    double seen = 0;
    for (size_t c = 0; c < classes && model->metrics.places; c++)
        seen += model->metrics.places[c].drop.count;
    alphabet->spaced = model->metrics.tokens;
    alphabet->half_norms = model->index.table.half_norms;
    for (size_t c = 0; c < classes; c++) {
        symbols[GFIT_FIRST_CLASS + c] = symbol_of_class(model, c, seen / (double)classes);
        alphabet->spaced |= is_word(model->labels[c]);
    }
    symbols[GFIT_SYMBOL_UNKNOWN].width = pooled_aspect(symbols + GFIT_FIRST_CLASS, classes);
    for (int sign = GFIT_SYMBOL_POINT; sign < GFIT_FIRST_CLASS; sign++)
        symbols[sign].possible = !model->metrics.tokens && has_digits(model) &&
                                 gfit_model_find(model, symbols[sign].label) == GFIT_NONE;
    return gfit_miscuts_make(model, context, &alphabet->miscuts, error);
}

void gfit_alphabet_free(gfit_alphabet *alphabet) {
    free(alphabet->symbols);
    gfit_miscuts_free(&alphabet->miscuts);
    *alphabet = (gfit_alphabet){0};
}

int gfit_alphabet_find(const gfit_alphabet *alphabet, const char *label) {
    const size_t class_index =
        alphabet->model ? gfit_model_find(alphabet->model, label) : GFIT_NONE;
    if (class_index != GFIT_NONE) return GFIT_FIRST_CLASS + (int)class_index;
    const int sign = gfit_sign_named(label);
    return alphabet->symbols[sign].possible ? sign : GFIT_SYMBOL_UNKNOWN;
}

static gfit_status find_named(const gfit_alphabet *alphabet, const char *only, bool *named,
                              gfit_error *error) {
    for (bool any = false;; any = true) {
        gfit_label label;
        if (gfit_next_label(&only, alphabet->spaced, &label, error) != GFIT_OK)
            return gfit_fail_at(error, GFIT_BAD_ARGUMENT, "`only`");
        if (!*label.text)
            return any ? GFIT_OK : gfit_fail(error, GFIT_BAD_ARGUMENT, "`only` names no label");
        const int symbol = gfit_alphabet_find(alphabet, label.text);
        if (symbol == GFIT_SYMBOL_UNKNOWN)
            return gfit_fail(error, GFIT_BAD_ARGUMENT, "`only` has '%s', which the model lacks%s",
                             label.text, alphabet->spaced ? "; put spaces between its labels" : "");
        named[symbol] = true;
    }
}

gfit_status gfit_alphabet_restrict(gfit_alphabet *alphabet, const char *only, gfit_error *error) {
    bool *named = calloc((size_t)alphabet->count, sizeof *named);
    if (!named) return gfit_fail_memory(error);
    const gfit_status status = find_named(alphabet, only, named, error);
    for (int symbol = GFIT_SYMBOL_POINT; symbol < alphabet->count; symbol++)
        if (gfit_is_sign(symbol))
            alphabet->symbols[symbol].silent = !named[symbol];
        else
            alphabet->symbols[symbol].possible = named[symbol];
    free(named);
    return status;
}
