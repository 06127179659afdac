#include "congeal/classes.h"

#include "base/text.h"

#include <stdlib.h>

size_t gfit_members_of(const gfit_glyphs *glyphs, size_t first_position, gfit_member *members) {
    size_t count = 0;
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, i);
        if (glyph->state == GFIT_GLYPH_INKED)
            members[count++] = (gfit_member){glyph->pixels, glyph->label, first_position + i};
    }
    return count;
}

int gfit_class_compare(const char *left, const char *right) {
    if (left == right) return 0;
    if (!left || !right) return left ? -1 : 1;
    return gfit_label_compare(left, right);
}

static int compare_members(const void *left, const void *right) {
    const gfit_member *a = left, *b = right;
    const int order = gfit_class_compare(a->label, b->label);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

void gfit_members_sort(gfit_member *members, size_t count) {
    qsort(members, count, sizeof *members, compare_members);
}

size_t gfit_class_size(const gfit_member *members, size_t count) {
    size_t size = 1;
    while (size < count && gfit_class_compare(members[0].label, members[size].label) == 0) size++;
    return size;
}
