/* Some of each class's glyphs are the probes. They are scored by a second model, made without them,
 * unless every template averages so many glyphs that one more hardly draws it nearer. */
#include "classify/train/held_out.h"

#include "classify/score/calibration.h"

#include <stdlib.h>

enum {
    HELD_SHARE = 5,   /* at most about one in this many is a probe */
    AMPLE_MEAN = 100, /* glyphs a template, on average over a class */
};

/* Writes the probes, and the rest of the set. Every class keeps a glyph. */
static size_t hold_out(const gfit_model *model, const gfit_training_set *set, gfit_member *probes,
                       gfit_training_set *rest) {
    const size_t classes = gfit_training_set_classes(set);
    size_t count = 0;
    for (size_t first = 0, c = 0, size; first < set->count; first += size, c++) {
        const gfit_member *class = set->members + first;
        size = gfit_class_size(class, set->count - first);
        const size_t allowed = GFIT_MAX_PROBES * (c + 1) / classes - GFIT_MAX_PROBES * c / classes;
        const size_t wanted = gfit_min(allowed, (size + HELD_SHARE - 2) / HELD_SHARE);
        for (size_t i = 0, taken = 0; i < size; i++)
            if (taken < wanted && i == gfit_evenly(taken, wanted, size)) {
                probes[count++] =
                    (gfit_member){class[i].pixels, NULL, gfit_model_find(model, class->label)};
                taken++;
            } else {
                rest->members[rest->count++] = class[i];
            }
    }
    return count;
}

static bool has_ample_means(const gfit_model *model) {
    for (size_t c = 0; c < gfit_model_classes(model); c++)
        if (gfit_model_learnt(model, c) < AMPLE_MEAN * gfit_model_examples(model, c)) return false;
    return true;
}

gfit_status gfit_calibrate_held_out(gfit_model *model, const gfit_training_set *set, gfit_plan plan,
                                    const gfit_context *context, gfit_error *error) {
    gfit_training_set rest = {.members = malloc(set->count * sizeof *rest.members)};
    if (!rest.members) return gfit_fail_memory(error);
    gfit_member probes[GFIT_MAX_PROBES];
    const size_t count = hold_out(model, set, probes, &rest);
    gfit_model *second = NULL;
    gfit_status status =
        has_ample_means(model) ? GFIT_OK : gfit_model_draft(&rest, plan, context, &second, error);
    if (status == GFIT_OK)
        status = gfit_calibrate_on(second ? second : model, probes, count, context, error);
    if (second) {
        model->calibration = second->calibration;
        second->calibration = (gfit_calibration){0};
    }
    gfit_model_free(second);
    free(rest.members);
    return status;
}
