/* Teaching is Viterbi training. Each round aligns the lines with their texts, and makes a model
 * from the glyphs that this finds, with which the next round aligns them better. From nothing, the
 * first round has only the shapes and the number of labels to go by. */
#include "base/options.h"
#include "classify/model/manifest.h"
#include "read/quantile.h"
#include "read/teach/row.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The rounds end when less than this share of the glyphs change. */
enum { MOST_ROUNDS = 10 };
static const double SETTLED = 0.04;
/* A class that was learnt from this many glyphs needs no second round. */
enum { WELL_KNOWN = 100 };
/* A line does not fit its text if its surprise exceeds the median line's by this much. */
static const float MISFIT = 3.5F;
/* A glyph that is less certain than this is not kept, unless its class would have no other. */
static const float LEAST_CERTAINTY = 0.7F;

typedef struct {
    gfit_teach_options options;
    bool tokens;
    bool signs; /* the model will have the digits, and so read the signs without examples */
    gfit_lessons lessons;
    gfit_harvest *harvests; /* one a lesson */
    gfit_alphabet alphabet;
    double most_surprise;
} teacher;

static bool has_label(const teacher *t, const char *label) {
    if (t->options.model && gfit_model_find(t->options.model, label) != GFIT_NONE) return true;
    for (size_t i = 0; t->options.glyphs && i < gfit_glyphs_count(t->options.glyphs); i++) {
        const char *own = gfit_glyphs_at(t->options.glyphs, i)->label;
        if (own && strcmp(own, label) == 0) return true;
    }
    for (const gfit_lesson *own = t->lessons.at; own < t->lessons.at + t->lessons.count; own++)
        for (size_t i = 0; i < own->text.count; i++)
            if (strcmp(own->text.labels[i].text, label) == 0) return true;
    return false;
}

static bool will_read_signs(const teacher *t) {
    for (char digit[] = "0"; *digit <= '9'; ++*digit)
        if (!has_label(t, digit)) return false;
    return !t->tokens;
}

static gfit_status harvest_one(void *shared, size_t item, const gfit_context *nested,
                               gfit_error *error) {
    (void)nested;
    const teacher *t = shared;
    const gfit_lesson *lesson = &t->lessons.at[item];
    gfit_harvest *harvest = &t->harvests[item];
    if (!lesson->row) return gfit_harvest_line(lesson, &t->alphabet, harvest, error);
    return harvest->glyphs ? GFIT_OK : gfit_harvest_row(lesson, harvest, error);
}

static gfit_status set_most_surprise(teacher *t, gfit_error *error) {
    gfit_weighted *surprises = malloc(t->lessons.count * sizeof *surprises);
    if (!surprises) return gfit_fail_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < t->lessons.count; i++)
        if (!t->lessons.at[i].row && t->harvests[i].count > 0)
            surprises[count++] = (gfit_weighted){(float)t->harvests[i].surprise, 1};
    t->most_surprise = gfit_weighted_quantile(surprises, count, 0.5F) + MISFIT;
    free(surprises);
    return GFIT_OK;
}

static gfit_status harvest_all(teacher *t, const gfit_model *model, const gfit_context *context,
                               gfit_error *error) {
    gfit_status status = gfit_alphabet_make(model, context, &t->alphabet, error);
    for (int sign = GFIT_SYMBOL_POINT; sign < GFIT_FIRST_CLASS && status == GFIT_OK; sign++)
        if (!model) t->alphabet.symbols[sign].possible = t->signs;
    if (status == GFIT_OK)
        status = gfit_parallel_try(context, "aligning", t->lessons.count, harvest_one, t, error);
    gfit_alphabet_free(&t->alphabet);
    GFIT_TRY(status);
    return set_most_surprise(t, error);
}

static bool fits(const teacher *t, size_t lesson) {
    return t->harvests[lesson].count > 0 && t->harvests[lesson].surprise <= t->most_surprise;
}

static bool is_settled(const teacher *t) {
    size_t changes = 0, count = 0;
    for (size_t i = 0; i < t->lessons.count; i++) {
        changes += fits(t, i) ? t->harvests[i].changes : 0;
        count += t->harvests[i].count;
    }
    return (double)changes <= SETTLED * (double)count;
}

/* Such a model aligns best before it has learnt from its own cuts. */
static bool knows_every_label(const teacher *t) {
    const gfit_model *model = t->options.model;
    for (const gfit_lesson *own = t->lessons.at; own < t->lessons.at + t->lessons.count; own++)
        for (size_t i = 0; model && i < own->text.count; i++) {
            const char *label = own->text.labels[i].text;
            if (gfit_model_learnt(model, gfit_model_find(model, label)) < WELL_KNOWN &&
                gfit_sign_named(label) == GFIT_SYMBOL_UNKNOWN)
                return false;
        }
    return model;
}

static bool is_plain_sign(const teacher *t, const gfit_lesson *lesson, const char *label) {
    return t->signs && !lesson->row && gfit_sign_named(label) != GFIT_SYMBOL_UNKNOWN &&
           !(t->options.model && gfit_model_find(t->options.model, label) != GFIT_NONE);
}

/* Appends the certain glyphs, or else the others whose labels are not among `labels` yet. */
static gfit_status append_found(const teacher *t, bool certain, gfit_string_set *labels,
                                gfit_glyphs *glyphs, gfit_error *error) {
    for (size_t i = 0; i < t->lessons.count; i++)
        for (size_t k = 0, number; fits(t, i) && k < t->harvests[i].count; k++) {
            const gfit_found_glyph *own = &t->harvests[i].glyphs[k];
            if (is_plain_sign(t, &t->lessons.at[i], own->label) ||
                (certain ? own->certainty < LEAST_CERTAINTY
                         : gfit_string_set_find(labels, own->label, &number)))
                continue;
            if (!gfit_string_set_add(labels, own->label, &number)) return gfit_fail_memory(error);
            const gfit_glyph glyph = {own->pixels, own->label, t->lessons.at[i].name, k,
                                      .placement.scale = 1};
            GFIT_TRY(gfit_glyphs_append(glyphs, &glyph, error));
        }
    return GFIT_OK;
}

static gfit_status collect(const teacher *t, gfit_glyphs *glyphs, gfit_error *error) {
    for (size_t i = 0; t->options.glyphs && i < gfit_glyphs_count(t->options.glyphs); i++)
        GFIT_TRY(gfit_glyphs_append(glyphs, gfit_glyphs_at(t->options.glyphs, i), error));
    gfit_string_set labels = {0};
    gfit_status status = append_found(t, true, &labels, glyphs, error);
    if (status == GFIT_OK) status = append_found(t, false, &labels, glyphs, error);
    if (status == GFIT_OK && labels.count == 0)
        status = gfit_fail(error, GFIT_BAD_INPUT, "%s: no line could be aligned with its text",
                           t->lessons.at->name);
    gfit_string_set_clear(&labels);
    return status;
}

static gfit_status add_metrics(const teacher *t, bool last, gfit_model *model, gfit_error *error) {
    GFIT_TRY(gfit_metrics_start(model, t->options.model, error));
    model->metrics.tokens = t->tokens;
    for (size_t i = 0; i < t->lessons.count; i++) {
        const gfit_harvest *own = &t->harvests[i];
        if (!fits(t, i)) continue;
        for (size_t k = 0; k < own->count; k++)
            if (own->glyphs[k].certainty >= LEAST_CERTAINTY)
                gfit_metrics_add_place(model, own->glyphs[k].label, own->glyphs[k].place);
        if (last)
            GFIT_TRY(
                gfit_metrics_add_non_glyphs(model, own->non_glyphs, own->non_glyph_count, error));
    }
    return gfit_describe_model(model, error);
}

/* The caller's options, and its notes, are for the last model only. Free *out in any case. */
static gfit_status make_model(const teacher *t, bool last, const gfit_context *context,
                              gfit_model **out, gfit_error *error) {
    gfit_context own = *context;
    if (!last) own.note = NULL;
    gfit_glyphs *glyphs = gfit_glyphs_new();
    gfit_status status = glyphs ? collect(t, glyphs, error) : gfit_fail_memory(error);
    if (status == GFIT_OK)
        status = t->options.model
                     ? gfit_model_add(t->options.model, glyphs, &own, out, error)
                     : gfit_train(glyphs, last ? t->options.train : NULL, &own, out, error);
    gfit_glyphs_free(glyphs);
    return status == GFIT_OK ? add_metrics(t, last, *out, error) : status;
}

static void report(const teacher *t, const gfit_context *context) {
    size_t lines = 0, aligned = 0;
    for (size_t i = 0; i < t->lessons.count; i++) {
        const gfit_lesson *own = &t->lessons.at[i];
        const size_t count = t->harvests[i].count;
        lines += !own->row;
        aligned += !own->row && fits(t, i);
        if (own->row)
            gfit_note(context, "%s: row %zu has %zu of '%s'", own->name, own->row, count,
                      own->text.labels->text);
        else if (!fits(t, i))
            gfit_note(context, "%s: left out, as %s", own->name,
                      !own->text.count   ? "its text is empty"
                      : !own->line.count ? "it has no writing"
                                         : "it cannot be aligned with its text");
    }
    if (lines) gfit_note(context, "aligned %zu of %zu lines with their texts", aligned, lines);
}

static gfit_status teach(teacher *t, const gfit_context *context, gfit_model **out,
                         gfit_error *error) {
    t->signs = will_read_signs(t);
    t->harvests = calloc(t->lessons.count, sizeof *t->harvests);
    if (!t->harvests) return gfit_fail_memory(error);
    gfit_context quiet = *context;
    quiet.note = NULL;
    if (t->options.glyphs && !t->options.model)
        GFIT_TRY(gfit_train(t->options.glyphs, NULL, &quiet, out, error));
    for (int round = 1;; round++) {
        GFIT_TRY(harvest_all(t, *out ? *out : t->options.model, context, error));
        const bool last = round == MOST_ROUNDS || is_settled(t) || knows_every_label(t);
        if (last) report(t, context);
        gfit_model_free(*out);
        *out = NULL;
        GFIT_TRY(make_model(t, last, context, out, error));
        if (last) return GFIT_OK;
    }
}

gfit_status gfit_teach(const gfit_transcripts *transcripts, const gfit_teach_options *options,
                       const gfit_context *context, gfit_model **out, gfit_error *error) {
    *out = NULL;
    teacher t = {0};
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&t.options, sizeof t.options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    if (t.options.model && t.options.train)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "a model that is added to keeps its options");
    t.tokens = transcripts->tokens || (t.options.model && t.options.model->metrics.tokens);
    gfit_status status = gfit_lessons_make(transcripts, t.tokens, &our_context, &t.lessons, error);
    if (status == GFIT_OK) status = teach(&t, &our_context, out, error);
    for (size_t i = 0; t.harvests && i < t.lessons.count; i++) gfit_harvest_free(&t.harvests[i]);
    free(t.harvests);
    gfit_lessons_free(&t.lessons);
    if (status == GFIT_OK) return GFIT_OK;
    gfit_model_free(*out);
    *out = NULL;
    return status;
}
