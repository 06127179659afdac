/* Congealing a list of glyphs, class by class. */
#include "base/options.h"
#include "congeal/affine.h"
#include "congeal/classes.h"
#include "congeal/stack.h"

#include <stdlib.h>

static gfit_status congeal_class(const gfit_member *members, size_t count,
                                 const gfit_congeal_options *options, const gfit_context *context,
                                 gfit_affine *transforms, gfit_error *error) {
    const uint8_t **glyphs = malloc(count * sizeof *glyphs);
    gfit_affine *found = malloc(count * sizeof *found);
    gfit_status status = glyphs && found ? GFIT_OK : gfit_fail_memory(error);
    if (status == GFIT_OK) {
        uint8_t mean[GFIT_GLYPH_PIXELS];
        for (size_t i = 0; i < count; i++) glyphs[i] = members[i].pixels;
        const gfit_stack stack = {glyphs, count, members[0].label, found, mean};
        status = gfit_stack_congeal(&stack, options, context, error);
    }
    for (size_t i = 0; i < count && status == GFIT_OK; i++)
        transforms[members[i].position] = found[i];
    free(glyphs);
    free(found);
    return status;
}

gfit_status gfit_congeal(const gfit_glyphs *glyphs, const gfit_congeal_options *options,
                         const gfit_context *context, gfit_affine *transforms, gfit_error *error) {
    gfit_congeal_options our_options;
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&our_options, sizeof our_options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    if (our_options.max_sweeps < 0)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the number of sweeps cannot be negative");
    const size_t total = gfit_glyphs_count(glyphs);
    if (total == 0) return GFIT_OK;
    for (size_t i = 0; i < total; i++) transforms[i] = gfit_affine_identity();

    gfit_member *members = malloc(total * sizeof *members);
    if (!members) return gfit_fail_memory(error);
    const size_t count = gfit_members_of(glyphs, 0, members);
    gfit_members_sort(members, count);
    gfit_status status = GFIT_OK;
    for (size_t first = 0, size; first < count && status == GFIT_OK; first += size) {
        size = gfit_class_size(members + first, count - first);
        status =
            congeal_class(members + first, size, &our_options, &our_context, transforms, error);
    }
    free(members);
    return status;
}
