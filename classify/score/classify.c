/* Listing the best classes for each glyph of a list. */
#include "base/options.h"
#include "classify/score/probability.h"
#include "classify/score/readings.h"
#include "classify/score/score.h"
#include "data/glyph/glyphs.h"
#include "data/ink/stray/removals.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

/* Tall components side by side are taken for several glyphs only below this familiarity. */
#define UNFAMILIAR 0.02

/* Of `count` entries of a list, from `first` on. The results are numbered from there. */
typedef struct {
    const gfit_model *model;
    const gfit_glyphs *glyphs;
    size_t first, count;
    gfit_match *matches;
    double *familiarities;  /* may be null */
    gfit_thumbnail *chosen; /* for one entry: see gfit_try_readings */

    size_t top;
    gfit_member *inked;
    bool *several;
    atomic_bool out_of_memory;
} listing;

static int better_first(const void *left, const void *right) {
    const gfit_match *a = left, *b = right;
    if (a->score != b->score) return a->score > b->score ? -1 : 1;
    return a->class_index < b->class_index ? -1 : 1;
}

static void list_best(void *shared, size_t item, gfit_match *row) {
    const listing *list = shared;
    const size_t classes = list->model->index.class_count;
    if (list->top > 1)
        qsort(row, classes, sizeof *row, better_first);
    else
        row[0] = *gfit_best_match(row, classes);
    memcpy(list->matches + list->inked[item].position * list->top, row,
           gfit_min(list->top, classes) * sizeof *row);
}

/* For the factored score by the examples. */
static void recognise(void *shared, size_t item, gfit_match *row) {
    listing *list = shared;
    const size_t number = list->inked[item].position, position = list->first + number;
    if (gfit_try_readings(list->model, list->glyphs, position, row, list->chosen, NULL) != GFIT_OK)
        atomic_store(&list->out_of_memory, true);
    list_best(list, item, row);
    const double familiarity = gfit_familiarity(list->model, row);
    if (list->familiarities) list->familiarities[number] = familiarity;
    gfit_thumbnail whole;
    list->several[number] = familiarity < UNFAMILIAR &&
                            gfit_glyphs_thumbnail(list->glyphs, position, &whole) &&
                            gfit_count_glyphs(&whole) > 1;
}

static void note_several(const listing *list, const gfit_context *context) {
    size_t count = 0, first = 0;
    for (size_t i = 0; i < list->count; i++)
        if (list->several[i] && !count++) first = i;
    if (!count) return;
    const gfit_glyph *glyph = gfit_glyphs_at(list->glyphs, list->first + first);
    gfit_note(context,
              "%s%simage %zu seems to hold several glyphs side by side, but is read as one",
              glyph->input, *glyph->input ? ": " : "", glyph->index);
    if (count > 1) gfit_note(context, "%zu images in all seem to hold several glyphs", count);
}

static gfit_status score_inked(listing *list, const gfit_classify_options *options,
                               const gfit_context *context, gfit_error *error) {
    gfit_scoring scoring = {.model = list->model,
                            .glyphs = list->inked,
                            .visit = recognise,
                            .shared = list,
                            .align_all = options->align_all,
                            .by_examples = true};
    for (size_t i = 0; i < list->count; i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(list->glyphs, list->first + i);
        if (glyph->state == GFIT_GLYPH_INKED)
            list->inked[scoring.count++] = (gfit_member){glyph->pixels, NULL, i};
    }
    const bool usual = options->score == GFIT_SCORE_FACTORED &&
                       gfit_scores_by_examples(list->model, options->score);
    if (usual || list->familiarities) GFIT_TRY(gfit_score_glyphs(&scoring, context, error));
    if (list->out_of_memory) return gfit_fail_memory(error);
    note_several(list, context);
    scoring.score = options->score;
    scoring.visit = list_best;
    scoring.by_examples = false;
    return usual ? GFIT_OK : gfit_score_glyphs(&scoring, context, error);
}

static gfit_status list_all(listing *list, const gfit_classify_options *options,
                            const gfit_context *context, gfit_error *error) {
    gfit_classify_options our_options;
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&our_options, sizeof our_options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    if ((unsigned)our_options.score > GFIT_SCORE_LATENT)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "there is no score %d", (int)our_options.score);
    if (our_options.score == GFIT_SCORE_TRANSFORM &&
        list->model->recipe.rotation == GFIT_ROTATION_ANY)
        return gfit_fail(
            error, GFIT_BAD_ARGUMENT,
            "`score` transform needs a model of upright glyphs, and this one takes any rotation");
    list->top = our_options.top ? our_options.top : 1;
    if (list->count == 0) return GFIT_OK;

    const gfit_match none = {
        GFIT_NONE, GFIT_NONE, 0, -INFINITY, -INFINITY, -INFINITY, gfit_affine_identity(), 0};
    for (size_t i = 0; i < list->count * list->top; i++) list->matches[i] = none;
    for (size_t i = 0; i < list->count && list->familiarities; i++) list->familiarities[i] = NAN;
    list->inked = malloc(list->count * sizeof *list->inked);
    list->several = calloc(list->count, sizeof *list->several);
    const gfit_status status = list->inked && list->several
                                   ? score_inked(list, &our_options, &our_context, error)
                                   : gfit_fail_memory(error);
    free(list->inked);
    free(list->several);
    return status;
}

gfit_status gfit_recognise(const gfit_model *model, const gfit_glyphs *glyphs,
                           const gfit_classify_options *options, const gfit_context *context,
                           gfit_match *matches, double *familiarities, gfit_error *error) {
    listing list = {.model = model, .glyphs = glyphs, .count = gfit_glyphs_count(glyphs)};
    list.matches = matches;
    list.familiarities = familiarities;
    return list_all(&list, options, context, error);
}

gfit_status gfit_classify(const gfit_model *model, const gfit_glyphs *glyphs,
                          const gfit_classify_options *options, const gfit_context *context,
                          gfit_match *matches, gfit_error *error) {
    return gfit_recognise(model, glyphs, options, context, matches, NULL, error);
}

gfit_status gfit_explain(const gfit_model *model, gfit_glyphs *glyphs, size_t position,
                         const gfit_classify_options *options, const gfit_context *context,
                         gfit_match *matches, gfit_error *error) {
    const gfit_glyph *glyph = gfit_glyphs_at(glyphs, position);
    if (!glyph) return gfit_fail(error, GFIT_BAD_ARGUMENT, "the list has no glyph %zu", position);
    gfit_thumbnail chosen = {0};
    listing list = {.model = model,
                    .glyphs = glyphs,
                    .first = position,
                    .count = 1,
                    .matches = matches,
                    .chosen = &chosen};
    GFIT_TRY(list_all(&list, options, context, error));
    if (!chosen.width) return GFIT_OK;
    const gfit_placement before = glyph->placement;
    gfit_glyphs_reframe(glyphs, position, &chosen);
    for (gfit_match *match = matches; match < matches + list.top; match++)
        match->transform =
            gfit_affine_compose(match->transform, gfit_change_of_frame(glyph->placement, before));
    return GFIT_OK;
}
