#include "classify/roster.h"

#include <glyphfit/classify.h>

#include <stdlib.h>
#include <string.h>

static int by_position(const void *left, const void *right) {
    const gfit_member *a = left, *b = right;
    return (a->position > b->position) - (a->position < b->position);
}

static int compare_pixels(const gfit_member *a, const gfit_member *b) {
    enum { MIDDLE = GFIT_GLYPH_PIXELS / 2 }; /* glyphs differ there at once, but start out black */
    const int order = memcmp(a->pixels + MIDDLE, b->pixels + MIDDLE, MIDDLE);
    return order ? order : memcmp(a->pixels, b->pixels, MIDDLE);
}

static int by_pixels(const void *left, const void *right) {
    const int order = compare_pixels(left, right);
    return order ? order : by_position(left, right);
}

size_t gfit_roster_admit(gfit_roster *roster, size_t count) {
    gfit_member *members = roster->members;
    const size_t before = roster->count, total = before + count;
    gfit_members_sort(members, total);
    roster->count = 0;
    for (size_t first = 0, size; first < total; first += size) {
        size = gfit_class_size(members + first, total - first);
        qsort(members + first, size, sizeof *members, by_pixels);
        gfit_member *distinct = members + roster->count;
        size_t kept = 0;
        for (size_t i = first; i < first + size; i++)
            if (kept == 0 || compare_pixels(&distinct[kept - 1], &members[i]) != 0)
                distinct[kept++] = members[i];
        qsort(distinct, kept, sizeof *distinct, by_position);
        roster->count += kept;
    }
    return roster->count > before ? roster->count - before : 0;
}

static gfit_status check_classes(const gfit_roster *roster, gfit_error *error) {
    size_t classes = 0;
    for (size_t i = 0; i < roster->count; classes++)
        i += gfit_class_size(roster->members + i, roster->count - i);
    if (classes <= GFIT_MAX_CLASSES) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%zu different labels, but the limit is %d classes",
                     classes, GFIT_MAX_CLASSES);
}

gfit_status gfit_roster_enrol(gfit_roster *roster, const gfit_glyphs *glyphs,
                              const gfit_context *context, gfit_error *error) {
    const size_t offered = gfit_glyphs_count(glyphs);
    gfit_member *added = roster->members + roster->count;
    const size_t inked = gfit_members_of(glyphs, roster->next_position, added);
    if (inked == 0) return gfit_fail(error, GFIT_BAD_INPUT, "there is no ink to learn from");
    for (size_t i = 0; i < inked; i++) {
        if (added[i].label) continue;
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, added[i].position - roster->next_position);
        return gfit_fail(error, GFIT_BAD_INPUT, "%s%simage %zu has no label to learn", glyph->input,
                         *glyph->input ? ": " : "", glyph->index);
    }
    roster->next_position += offered;
    const size_t distinct = gfit_roster_admit(roster, inked);
    if (inked < offered)
        gfit_note(context, "skipped %zu of %zu images, which hold no ink", offered - inked,
                  offered);
    if (distinct < inked)
        gfit_note(context, "skipped %zu of %zu images, which are copies of others in their class",
                  inked - distinct, offered);
    return check_classes(roster, error);
}
