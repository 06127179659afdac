/* Listing the best classes for each glyph of a list. */
#include "base/options.h"
#include "classify/score.h"
#include "congeal/affine.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const gfit_member *glyphs;
    size_t classes, top;
    gfit_match *matches;
} listing;

static int better_first(const void *left, const void *right) {
    const gfit_match *a = left, *b = right;
    if (a->score != b->score) return a->score > b->score ? -1 : 1;
    return a->class_index < b->class_index ? -1 : 1;
}

static void list_best(void *shared, size_t item, gfit_match *row) {
    const listing *list = shared;
    if (list->top > 1) {
        qsort(row, list->classes, sizeof *row, better_first);
    } else {
        for (size_t c = 1; c < list->classes; c++)
            if (better_first(&row[c], row) < 0) row[0] = row[c];
    }
    memcpy(list->matches + list->glyphs[item].position * list->top, row,
           gfit_smaller(list->top, list->classes) * sizeof *row);
}

gfit_status gfit_classify(const gfit_model *model, const gfit_glyphs *glyphs,
                          const gfit_classify_options *options, const gfit_context *context,
                          gfit_match *matches, gfit_error *error) {
    gfit_classify_options our_options;
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&our_options, sizeof our_options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    if ((unsigned)our_options.score > GFIT_SCORE_LATENT)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "there is no score %d", (int)our_options.score);
    const size_t total = gfit_glyphs_count(glyphs), top = our_options.top ? our_options.top : 1;
    if (total == 0) return GFIT_OK;

    const gfit_match none = {
        GFIT_NONE, GFIT_NONE, 0, -INFINITY, -INFINITY, -INFINITY, gfit_affine_identity(), 0};
    for (size_t i = 0; i < total * top; i++) matches[i] = none;
    gfit_member *inked = malloc(total * sizeof *inked);
    if (!inked) return gfit_fail_memory(error);
    listing list = {inked, model->gallery.class_count, top, matches};
    const gfit_scoring scoring = {
        model, our_options.score, inked, gfit_members_of(glyphs, 0, inked), list_best, &list,
    };
    const gfit_status status = gfit_score_glyphs(&scoring, &our_context, error);
    free(inked);
    return status;
}
