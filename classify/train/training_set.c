#include "classify/train/training_set.h"

#include "base/text.h"
#include "classify/model/model.h"
#include "congeal/orient.h"

#include <stdlib.h>
#include <string.h>

static int by_position(const void *left, const void *right) {
    const gfit_member *a = left, *b = right;
    return (a->position > b->position) - (a->position < b->position);
}

static size_t drop_copies(gfit_member *members, size_t count) {
    gfit_members_sort_by_pixels(members, count);
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (gfit_members_differ(&members[kept - 1], &members[i])) members[kept++] = members[i];
    qsort(members, kept, sizeof *members, by_position);
    return kept;
}

size_t gfit_training_set_merge(gfit_training_set *set, size_t count) {
    gfit_member *members = set->members;
    const size_t before = set->count, total = before + count;
    size_t first_new = SIZE_MAX;
    for (size_t i = before; i < total; i++) first_new = gfit_min(first_new, members[i].position);
    gfit_members_sort(members, total);
    set->count = 0;
    for (size_t first = 0, size; first < total; first += size) {
        size = gfit_class_size(members + first, total - first);
        gfit_member *class = memmove(members + set->count, members + first, size * sizeof *members);
        set->count += class[size - 1].position < first_new ? size : drop_copies(class, size);
    }
    return set->count > before ? set->count - before : 0;
}

size_t gfit_training_set_classes(const gfit_training_set *set) {
    size_t classes = 0;
    for (size_t i = 0; i < set->count; classes++)
        i += gfit_class_size(set->members + i, set->count - i);
    return classes;
}

static const char *name_of(const gfit_glyph *glyph) {
    return *glyph->input ? glyph->input : "the array";
}

static int by_label(const void *label, const void *member) {
    return gfit_label_compare(label, ((const gfit_member *)member)->label);
}

/* Names the first glyph without ink, and the first few that leave their class with no example. */
static void note_skipped(const gfit_training_set *set, const gfit_glyphs *glyphs, size_t skipped,
                         const gfit_context *context) {
    enum { MAX_NAMED = 10 };
    const char *lost = "";
    for (size_t i = 0, seen = 0, named = 0; seen < skipped && named < MAX_NAMED; i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, i);
        if (glyph->state == GFIT_GLYPH_INKED) continue;
        if (seen++ == 0)
            gfit_note(context,
                      "skipped %zu of %zu images, which hold no ink; the first is image %zu of %s",
                      skipped, gfit_glyphs_count(glyphs), glyph->index, name_of(glyph));
        if (!glyph->label || strcmp(glyph->label, lost) == 0 ||
            bsearch(glyph->label, set->members, set->count, sizeof *set->members, by_label))
            continue;
        lost = glyph->label;
        named++;
        gfit_note(context, "%s: holds no ink for the class \"%s\", which is left out",
                  name_of(glyph), lost);
    }
}

gfit_status gfit_training_set_add(gfit_training_set *set, const gfit_glyphs *glyphs,
                                  const gfit_context *context, gfit_error *error) {
    const size_t offered = gfit_glyphs_count(glyphs);
    gfit_member *added = set->members + set->count;
    const size_t inked = gfit_members_of(glyphs, set->next_position, added);
    if (inked == 0) return gfit_fail(error, GFIT_BAD_INPUT, "there is no ink to learn from");
    for (size_t i = 0; i < inked; i++) {
        if (added[i].label) continue;
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, added[i].position - set->next_position);
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: image %zu has no label to learn",
                         name_of(glyph), glyph->index);
    }
    set->next_position += offered;
    const size_t distinct = gfit_training_set_merge(set, inked);
    note_skipped(set, glyphs, offered - inked, context);
    if (distinct < inked)
        gfit_note(context, "skipped %zu of %zu images, which are copies of others in their class",
                  inked - distinct, offered);
    return gfit_check_class_count(gfit_training_set_classes(set), error);
}

gfit_status gfit_training_set_orient(gfit_training_set *set, const gfit_model *old,
                                     const gfit_context *context, gfit_error *error) {
    set->turned = malloc(set->count * sizeof *set->turned);
    gfit_affine *turns = malloc(set->count * sizeof *turns);
    gfit_status status = set->turned && turns ? GFIT_OK : gfit_fail_memory(error);
    for (size_t first = 0, end; first < set->count && status == GFIT_OK; first = end) {
        const uint8_t *anchor =
            old ? gfit_model_example(old, gfit_model_find(old, set->members[first].label), 0)
                : NULL;
        end = first + gfit_class_size(set->members + first, set->count - first);
        while (old && first < end &&
               gfit_index_example_at(&old->index, set->members[first].pixels) != GFIT_NONE)
            first++;
        if (first < end)
            status = gfit_orient(set->members + first, end - first, anchor, context, turns,
                                 set->turned + first, error);
    }
    free(turns);
    return status;
}
