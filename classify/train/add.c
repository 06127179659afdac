/* Adding glyphs to a model, without working out again what they would hardly change. */
#include "classify/model/manifest.h"
#include "classify/train/build.h"
#include "data/labels/labels.h"

#include <stdlib.h>

/* A smaller model takes no time to build anew. */
enum { MIN_EXTENDED = 2048 };

/* Lists the model's examples, each at its own position, with labels spelled as new ones are.
 * Returns whether that is how the model spells them. */
static bool list_examples(const gfit_model *model, gfit_label *labels, gfit_training_set *set) {
    const gfit_index *index = &model->index;
    bool same = true;
    for (size_t c = 0; c < index->class_count; c++) {
        labels[c] = gfit_label_spelling(model->labels[c]);
        same &= strcmp(labels[c].text, model->labels[c]) == 0;
        for (size_t i = index->class_start[c]; i < index->class_start[c + 1]; i++)
            set->members[i] = (gfit_member){gfit_index_glyph(index, i), labels[c].text, i};
    }
    set->count = set->next_position = index->count;
    return same;
}

static bool can_extend(const gfit_index *index, const gfit_training_set *set) {
    return index->count >= MIN_EXTENDED && !gfit_outgrows(index->count, set->count) &&
           !gfit_outgrows(index->class_count, gfit_training_set_classes(set));
}

static gfit_status add(const gfit_model *model, const gfit_glyphs *glyphs, gfit_label *labels,
                       gfit_training_set *set, const gfit_context *context, gfit_model **out,
                       gfit_error *error) {
    gfit_plan plan = {&model->recipe, &model->index.weights, &model->loan, model};
    const bool has_examples = !model->recipe.templates;
    if (has_examples && !list_examples(model, labels, set)) plan.old = NULL;
    GFIT_TRY(gfit_training_set_add(set, glyphs, context, error));
    if (model->recipe.rotation == GFIT_ROTATION_ANY)
        GFIT_TRY(gfit_training_set_orient(set, model, context, error));
    if (has_examples && !can_extend(&model->index, set)) plan.old = NULL;
    GFIT_TRY(gfit_model_build(set, plan, context, out, error));
    if (!model->metrics.places) return GFIT_OK;
    GFIT_TRY(gfit_metrics_start(*out, model, error));
    return gfit_describe_model(*out, error);
}

gfit_status gfit_model_add(const gfit_model *model, const gfit_glyphs *glyphs,
                           const gfit_context *context, gfit_model **out, gfit_error *error) {
    *out = NULL;
    gfit_context our_context;
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    const size_t room = model->index.count + gfit_glyphs_count(glyphs);
    gfit_training_set set = {.members = calloc(room, sizeof *set.members)};
    gfit_label *labels = malloc(model->index.class_count * sizeof *labels);
    const gfit_status status = set.members && labels
                                   ? add(model, glyphs, labels, &set, &our_context, out, error)
                                   : gfit_fail_memory(error);
    free(labels);
    free(set.members);
    free(set.turned);
    if (status == GFIT_OK) return GFIT_OK;
    gfit_model_free(*out);
    *out = NULL;
    return status;
}
