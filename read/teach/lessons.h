/* Lessons: the lines of some transcripts, cut into segments, each with the labels that it holds. */
#ifndef GFIT_READ_TEACH_LESSONS_H
#define GFIT_READ_TEACH_LESSONS_H

#include "read/search/search.h"
#include "read/teach/transcripts.h"
#include "read/text.h"

typedef struct {
    const char *name; /* of its picture */
    size_t row;       /* of a sheet, from 1, whose one label stands for all its glyphs; or 0 */
    float sheet_unit; /* the height of a usual glyph of that sheet, in the line image's pixels */
    gfit_spelling text;
    gfit_segmented_line line; /* with no segments if the picture is blank */
} gfit_lesson;

typedef struct {
    gfit_lesson *at;
    size_t count;
} gfit_lessons;

/* Borrows the transcripts. Free *lessons even after a failure. */
gfit_status gfit_lessons_make(const gfit_transcripts *transcripts, bool tokens,
                              const gfit_context *context, gfit_lessons *lessons,
                              gfit_error *error);
void gfit_lessons_free(gfit_lessons *lessons);

/* Writes the symbols of a lesson's text, and returns the constraint that they are spelt. */
gfit_constraint gfit_lesson_constraint(const gfit_lesson *lesson, const gfit_alphabet *alphabet,
                                       int *symbols);

#endif
