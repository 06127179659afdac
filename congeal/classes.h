/* Sorting glyphs into their classes. */
#ifndef GFIT_CONGEAL_CLASSES_H
#define GFIT_CONGEAL_CLASSES_H

#include "base/text.h"

#include <glyphfit/data.h>

/* A glyph and its label, both borrowed. */
typedef struct {
    const uint8_t *pixels;
    const char *label; /* may be null */
    size_t position;   /* in the list that it came from; it orders the members of a class */
} gfit_member;

/* Writes the glyphs that have ink, numbered from `first_position`, and returns how many. */
size_t gfit_members_of(const gfit_glyphs *glyphs, size_t first_position, gfit_member *members);

/* Sorts by class, and then by position. */
void gfit_members_sort(gfit_member *members, size_t count);

/* Brings exact copies together, in the order that gfit_members_sort would give them. */
void gfit_members_sort_by_pixels(gfit_member *members, size_t count);
bool gfit_members_differ(const gfit_member *a, const gfit_member *b);

/* How many of `count` sorted members, at least one, are of the first one's class. */
size_t gfit_class_size(const gfit_member *members, size_t count);

/* Item k of a sample of `chosen` in which every class has the same share, whatever its size. Class
 * c is the items from class_start[c] to class_start[c + 1]. */
size_t gfit_balanced_sample(size_t k, size_t chosen, const size_t *class_start, size_t classes);

#endif
