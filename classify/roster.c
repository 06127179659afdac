#include "classify/roster.h"

#include "base/text.h"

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

static const char *name_of(const gfit_glyph *glyph) {
    return *glyph->input ? glyph->input : "the array";
}

static int by_label(const void *label, const void *member) {
    return gfit_label_compare(label, ((const gfit_member *)member)->label);
}

/* Names the first glyph without ink, and the first few that leave their class with no example. */
static void note_skipped(const gfit_roster *roster, const gfit_glyphs *glyphs, size_t skipped,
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
            bsearch(glyph->label, roster->members, roster->count, sizeof *roster->members,
                    by_label))
            continue;
        lost = glyph->label;
        named++;
        gfit_note(context, "%s: holds no ink for the class \"%s\", which is left out",
                  name_of(glyph), lost);
    }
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
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: image %zu has no label to learn",
                         name_of(glyph), glyph->index);
    }
    roster->next_position += offered;
    const size_t distinct = gfit_roster_admit(roster, inked);
    note_skipped(roster, glyphs, offered - inked, context);
    if (distinct < inked)
        gfit_note(context, "skipped %zu of %zu images, which are copies of others in their class",
                  inked - distinct, offered);
    return check_classes(roster, error);
}
