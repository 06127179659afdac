/* A line of writing, as some of a page's components. */
#ifndef GFIT_READ_PAGE_TEXT_LINE_H
#define GFIT_READ_PAGE_TEXT_LINE_H

#include "data/ink/page_ink.h"

/* Lengths are in pixels of the page's workspace. */
typedef struct {
    const int *components; /* their indices */
    size_t count;
    float angle;  /* of its direction, in radians clockwise from the right */
    float height; /* of a usual glyph */
    /* It goes on from the one before, in writing of another size, as an answer follows a prompt. */
    bool continues;
    float least_space; /* in heights; no narrower gap is a space */
} gfit_text_line;

/* From top to bottom. */
typedef struct {
    gfit_text_line *at;
    size_t count;
    int *components; /* what the lines point into */
} gfit_text_lines;

/* Which of a page's components to look at. All zeros means every one that is kept. */
typedef struct {
    const int *components;
    size_t count;
    bool one_line; /* they are a single line, with perhaps some ink of its neighbours */
} gfit_line_search;

/* Leaves out specks that are near no line. Free *lines even after a failure, which is only for lack
 * of memory. */
gfit_status gfit_find_lines(const gfit_page_ink *page, gfit_line_search search,
                            gfit_text_lines *lines, gfit_error *error);
void gfit_text_lines_free(gfit_text_lines *lines);

#endif
