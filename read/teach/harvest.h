/* Taking from a lesson the glyphs that its labels stand for. */
#ifndef GFIT_READ_TEACH_HARVEST_H
#define GFIT_READ_TEACH_HARVEST_H

#include "read/teach/lessons.h"

typedef struct {
    const char *label; /* the lesson's */
    int segment;
    float certainty; /* the probability, given the text, that the glyph is about this ink */
    gfit_place place;
    uint8_t pixels[GFIT_GLYPH_PIXELS];
} gfit_found_glyph;

/* Start with all zeros. */
typedef struct {
    gfit_found_glyph *glyphs;
    size_t count;
    uint8_t *non_glyphs; /* framed ink that the model would take for a glyph, and is none */
    size_t non_glyph_count;
    /* -log p(text | line), for each of its labels; infinite if the line cannot hold the text. */
    double surprise;
    size_t changes; /* how many glyphs differ from those of the harvest before */
} gfit_harvest;

/* Sets an empty harvest's glyphs to those that the best path spells. Returns false if memory runs
 * out. */
bool gfit_take_glyphs(const gfit_lesson *lesson, const gfit_readings *readings, gfit_harvest *out);

/* Replaces *harvest by aligning a line with its text. The examples that the old harvest
 * gave to the model are hidden meanwhile, since a wrong cut would match itself. */
gfit_status gfit_harvest_line(const gfit_lesson *lesson, const gfit_alphabet *alphabet,
                              gfit_harvest *harvest, gfit_error *error);
void gfit_harvest_free(gfit_harvest *harvest);

#endif
