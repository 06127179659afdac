#include "classify/builtin/strokes.h"

#include <stdlib.h>
#include <string.h>

static bool read_number(const char **text, double *value) {
    char *end;
    *value = strtod(*text, &end);
    const bool found = end != *text;
    *text = end;
    return found;
}

static bool skip(const char **text, char mark) {
    *text += strspn(*text, " ");
    if (**text != mark) return false;
    ++*text;
    return true;
}

/* "20", or "20~60" for a value that lies `share` of the way from one to the other. */
static bool read_coordinate(const char **text, double share, double *value) {
    if (!read_number(text, value)) return false;
    double other = *value;
    if (skip(text, '~') && !read_number(text, &other)) return false;
    *value += share * (other - *value);
    return true;
}

/* The ranges of one stroke's x move together, and so do those of its y. */
static bool read_stroke(const char **text, gfit_rng *rng, gfit_strokes *strokes) {
    const size_t first = strokes->count;
    const double share_x = gfit_rng_uniform(rng), share_y = gfit_rng_uniform(rng);
    do {
        if (strokes->count == GFIT_MAX_KNOTS) return false;
        gfit_knot *knot = &strokes->at[strokes->count++];
        if (!read_coordinate(text, share_x, &knot->x) || !skip(text, ',') ||
            !read_coordinate(text, share_y, &knot->y))
            return false;
        knot->kind = skip(text, '!') ? GFIT_KNOT_CORNER : GFIT_KNOT_SMOOTH;
        *text += strspn(*text, " ");
    } while (!strchr("|?\n", **text));
    strokes->at[strokes->count - 1].kind = GFIT_KNOT_LAST;
    return strokes->count - first > 1;
}

gfit_status gfit_strokes_read(const char *text, gfit_rng *rng, gfit_strokes *strokes,
                              gfit_error *error) {
    strokes->count = 0;
    for (bool optional = false;; optional = *text++ == '?') {
        const size_t first = strokes->count;
        if (!read_stroke(&text, rng, strokes))
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "expected strokes of two or more points X,Y, and %d points at most",
                             GFIT_MAX_KNOTS);
        if (optional && gfit_rng_bits(rng) & 1) strokes->count = first;
        if (!*text || *text == '\n') return GFIT_OK;
    }
}
