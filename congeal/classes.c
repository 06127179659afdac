#include "congeal/classes.h"

#include <stdlib.h>
#include <string.h>

size_t gfit_members_of(const gfit_glyphs *glyphs, size_t first_position, gfit_member *members) {
    size_t count = 0;
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, i);
        if (glyph->state == GFIT_GLYPH_INKED)
            members[count++] = (gfit_member){glyph->pixels, glyph->label, first_position + i};
    }
    return count;
}

static int compare_members(const void *left, const void *right) {
    const gfit_member *a = left, *b = right;
    const int order = gfit_class_compare(a->label, b->label);
    return order ? order : (a->position > b->position) - (a->position < b->position);
}

void gfit_members_sort(gfit_member *members, size_t count) {
    qsort(members, count, sizeof *members, compare_members);
}

static int compare_pixels(const gfit_member *a, const gfit_member *b) {
    enum { MIDDLE = GFIT_GLYPH_PIXELS / 2 }; /* glyphs differ there at once, but start out black */
    const int order = memcmp(a->pixels + MIDDLE, b->pixels + MIDDLE, MIDDLE);
    return order ? order : memcmp(a->pixels, b->pixels, MIDDLE);
}

static int by_pixels(const void *left, const void *right) {
    const int order = compare_pixels(left, right);
    return order ? order : compare_members(left, right);
}

void gfit_members_sort_by_pixels(gfit_member *members, size_t count) {
    qsort(members, count, sizeof *members, by_pixels);
}

bool gfit_members_differ(const gfit_member *a, const gfit_member *b) {
    return compare_pixels(a, b) != 0;
}

size_t gfit_class_size(const gfit_member *members, size_t count) {
    size_t size = 1;
    while (size < count && gfit_class_compare(members[0].label, members[size].label) == 0) size++;
    return size;
}

size_t gfit_balanced_sample(size_t k, size_t chosen, const size_t *class_start, size_t classes) {
    const uint64_t whole = 2 * (uint64_t)chosen, place = (2 * (uint64_t)k + 1) * classes;
    const size_t *start = class_start + place / whole;
    return start[0] + (size_t)(place % whole * (start[1] - start[0]) / whole);
}
