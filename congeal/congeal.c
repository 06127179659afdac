/* Congealing a list of glyphs, class by class. */
#include "base/options.h"
#include "congeal/affine.h"
#include "congeal/classes.h"
#include "congeal/motion.h"
#include "congeal/orient.h"
#include "congeal/raw_stack.h"
#include "congeal/stack.h"

#include <stdlib.h>

/* At any rotation, it is copies at a common angle that are congealed. */
static gfit_status congeal_glyphs(gfit_member *members, size_t count,
                                  const gfit_congeal_options *options, const gfit_context *context,
                                  gfit_affine *found, gfit_error *error) {
    const size_t turned = options->rotation == GFIT_ROTATION_ANY ? count : 0;
    const uint8_t **glyphs = malloc(count * sizeof *glyphs);
    gfit_affine *turns = malloc((turned + 1) * sizeof *turns);
    uint8_t(*copies)[GFIT_GLYPH_PIXELS] = malloc((turned + 1) * sizeof *copies);
    gfit_status status = glyphs && turns && copies ? GFIT_OK : gfit_fail_memory(error);
    if (status == GFIT_OK && turned)
        status = gfit_orient(members, count, options->target ? options->target->pixels : NULL,
                             context, turns, copies, error);
    if (status == GFIT_OK) {
        uint8_t mean[GFIT_GLYPH_PIXELS];
        for (size_t i = 0; i < count; i++) glyphs[i] = members[i].pixels;
        const gfit_stack stack = {glyphs, count, members[0].label, found, mean};
        status = gfit_stack_congeal(&stack, options, context, error);
    }
    for (size_t i = 0; i < turned && status == GFIT_OK; i++)
        found[i] = gfit_affine_compose(found[i], turns[i]);
    free(glyphs);
    free(turns);
    free(copies);
    return status;
}

static gfit_status congeal_class(const gfit_glyphs *glyphs, gfit_member *members, size_t count,
                                 const gfit_congeal_options *options, const gfit_context *context,
                                 gfit_affine *transforms, gfit_error *error) {
    gfit_affine *found = malloc(count * sizeof *found);
    if (!found) return gfit_fail_memory(error);
    const gfit_status status =
        options->raw ? gfit_raw_congeal(glyphs, members, count, options, context, found, error)
                     : congeal_glyphs(members, count, options, context, found, error);
    const bool any =
        status == GFIT_OK && options->rotation == GFIT_ROTATION_ANY && !options->target;
    const gfit_affine undo = gfit_affine_turn(any ? -gfit_mean_angle(found, count, 0) : 0);
    for (size_t i = 0; i < count && status == GFIT_OK; i++)
        transforms[members[i].position] =
            gfit_motion_nearest(options->group, gfit_affine_compose(undo, found[i]));
    free(found);
    return status;
}

static size_t members_with_input(const gfit_glyphs *glyphs, gfit_member *members) {
    size_t count = 0;
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++)
        if (gfit_glyphs_input(glyphs, i))
            members[count++] = (gfit_member){NULL, gfit_glyphs_at(glyphs, i)->label, i};
    return count;
}

static bool suits(const gfit_picture *target, bool raw) {
    if (!target->pixels) return false;
    if (raw)
        return target->width && target->height && (target->colours == 1 || target->colours == 3);
    return target->width == GFIT_GLYPH_SIDE && target->height == GFIT_GLYPH_SIDE &&
           target->colours == 1;
}

gfit_status gfit_congeal(const gfit_glyphs *glyphs, const gfit_congeal_options *options,
                         const gfit_context *context, gfit_affine *transforms, gfit_error *error) {
    gfit_congeal_options our_options;
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&our_options, sizeof our_options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    if (our_options.max_sweeps < 0)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the number of sweeps cannot be negative");
    if ((unsigned)our_options.group > GFIT_MOTION_RIGID ||
        (unsigned)our_options.rotation > GFIT_ROTATION_ANY)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "an unknown group or rotation");
    if (our_options.target && !suits(our_options.target, our_options.raw))
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "`target` must be a glyph, or with `raw` a picture");
    const size_t total = gfit_glyphs_count(glyphs);
    if (total == 0) return GFIT_OK;
    for (size_t i = 0; i < total; i++) transforms[i] = gfit_affine_identity();

    gfit_member *members = malloc(total * sizeof *members);
    if (!members) return gfit_fail_memory(error);
    const size_t count =
        our_options.raw ? members_with_input(glyphs, members) : gfit_members_of(glyphs, 0, members);
    gfit_members_sort(members, count);
    gfit_status status = GFIT_OK;
    if (our_options.raw && count == 0)
        status = gfit_fail(error, GFIT_BAD_ARGUMENT, "`raw` needs a list that keeps its inputs");
    for (size_t first = 0, size; first < count && status == GFIT_OK; first += size) {
        size = gfit_class_size(members + first, count - first);
        status = congeal_class(glyphs, members + first, size, &our_options, &our_context,
                               transforms, error);
    }
    free(members);
    return status;
}
