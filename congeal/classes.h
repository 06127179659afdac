/* Sorting glyphs into their classes. */
#ifndef GFIT_CONGEAL_CLASSES_H
#define GFIT_CONGEAL_CLASSES_H

#include <glyphfit/data.h>

/* A glyph and its label, both borrowed. */
typedef struct {
    const uint8_t *pixels;
    const char *label; /* may be null */
    size_t position;   /* in the list that it came from; it orders the members of a class */
} gfit_member;

/* Writes the glyphs that have ink, numbered from `first_position`, and returns how many. */
size_t gfit_members_of(const gfit_glyphs *glyphs, size_t first_position, gfit_member *members);

/* The order of classes: gfit_label_compare's, with null, for the unlabelled, last. */
int gfit_class_compare(const char *left, const char *right);

/* Sorts by class, and then by position. */
void gfit_members_sort(gfit_member *members, size_t count);

/* How many of `count` sorted members, at least one, are of the first one's class. */
size_t gfit_class_size(const gfit_member *members, size_t count);

#endif
