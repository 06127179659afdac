/* The features of an arc. Its weight is their sum, each times a fitted weight. */
#ifndef GFIT_READ_SEARCH_FEATURES_H
#define GFIT_READ_SEARCH_FEATURES_H

#include "read/line/segments.h"
#include "read/search/alphabet.h"
#include "read/search/lattice.h"

/* Lengths are in heights of a usual glyph, and a segment's `length` is that of its strokes. A
 * misfit grows with the distance from what the symbol expects, in deviations. */
/* clang-format off */
#define GFIT_FEATURE_LIST(X)                                                                       \
    /* Of every glyph, known or not. */                                                            \
    X(TOO_HIGH) X(TOO_LOW) X(TOO_WIDE) X(TOO_NARROW) X(OFF_LINE) /* misfits */                     \
    X(VAGUENESS)   /* the sum of the logs of their deviations */                                   \
    X(SPAN)        /* its width, beyond what the symbol expects */                                 \
    X(WIDTH) X(FLATNESS) /* its width beyond a glyph's height, and beyond its own */               \
    X(CUTS) X(CUT_INK) X(CUTS_BY_LENGTH) X(PARTS) X(SECOND_PART) X(INNER_GAP)                      \
    X(GAP_EXCESS)  /* of the inner gap over the smaller clearance */                               \
    X(CLEARANCE) X(OVERLAP) X(FAINTNESS) X(AT_BORDER)                                              \
    X(SHARED) X(SHARED_LENGTH) X(SHARED_WIDTH) X(SHARED_HEIGHT) /* of ink that it shares */        \
    /* Of a glyph of a class. A measure may also count by length, and again if the glyph is cut. */ \
    X(KNOWN) X(KNOWN_LENGTH) X(EXAMPLES) X(EXAMPLES_LENGTH) X(FREQUENCY)                           \
    X(DISTANCE) X(DISTANCE_LENGTH) X(DISTANCE_IF_CUT)                                              \
    X(RIVAL) X(RIVAL_IF_CUT)       /* the distance, less the least of any class */                 \
    X(CONTRAST) X(CONTRAST_LENGTH) /* less the mean of the classes' */                             \
    X(LEAD)                        /* less the second least */                                     \
    X(MISCUT) X(MISCUT_IF_CUT)     /* less that to the class's nearest whole example */            \
    X(NON_GLYPH) X(NON_GLYPH_LENGTH) X(NON_GLYPH_IF_CUT) /* less that to the nearest non-glyph */  \
    X(SCORE) X(SCORE_LENGTH) X(SCORE_CUTS)                                                         \
    X(LOG_PROBABILITY) X(LOG_PROBABILITY_IF_CUT) X(FAMILIARITY)                                    \
    X(LOG_PROBABILITY_IF_FEW) X(RIVAL_IF_FEW) X(MISFIT_IF_FEW) /* times examples^(-1/4) */         \
    /* Of an unknown glyph. */                                                                     \
    X(UNKNOWN) X(UNKNOWN_LENGTH) X(UNKNOWN_CUTS) X(UNKNOWN_MISFIT) X(UNKNOWN_WIDTH)                \
    /* Of a sign. */                                                                               \
    X(POINT) X(COMMA) X(MINUS) X(SLASH) X(SIGN_MISFIT) X(SIGN_OFF_LINE)                            \
    X(SIGN_THICKNESS) /* across its main axis, beyond a stroke's */                                \
    X(SIGN_CUTS) X(SIGN_FAINTNESS) X(SIGN_AT_BORDER) X(SIGN_OVERLAP)                               \
    X(SLASH_LEAN)  /* beyond the line's slant */                                                   \
    /* Of each piece that is left unread. Most count by its length. */                             \
    X(DIRT) X(DIRT_LENGTH) X(DIRT_ROOT_LENGTH) X(DIRT_HEIGHT) X(DIRT_CUTS) X(DIRT_OFF_LINE)        \
    X(DIRT_FAINTNESS) X(DIRT_AT_BORDER) X(DIRT_WITHIN) /* it lies amid a glyph's pieces */
/* clang-format on */

#define GFIT_FEATURE_NUMBER(name) GFIT_##name,
enum { GFIT_FEATURE_LIST(GFIT_FEATURE_NUMBER) GFIT_FEATURES };

/* What the search has found out about a segment. Distances are logs, between codes. */
typedef struct {
    gfit_place place; /* the segment's, or once some glyphs are known, its place among them */
    bool promising;   /* it is worth the next stage as a glyph */
    float least_distance, second_distance, mean_distance; /* of the classes */
    float non_glyph_distance;
    float familiarity; /* the most of any class, searched for or not */
} gfit_evidence;

/* Whether a segment is enough like a single stroke to be tried as this sign. */
bool gfit_may_be_sign(const gfit_segmented_line *line, const gfit_segment *segment,
                      const gfit_symbol *sign);

void gfit_arc_features(const gfit_alphabet *alphabet, const gfit_segmented_line *line,
                       const gfit_evidence *evidence, const gfit_arc *arc,
                       float features[GFIT_FEATURES]);

#endif
