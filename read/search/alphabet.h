/* The symbols that a line can be read as, and the size and place that each is expected to have. */
#ifndef GFIT_READ_SEARCH_ALPHABET_H
#define GFIT_READ_SEARCH_ALPHABET_H

#include "read/search/miscuts.h"

/* The first symbols. A model's classes follow, in their order. */
enum {
    GFIT_SYMBOL_DIRT,    /* ink that is left unread */
    GFIT_SYMBOL_UNKNOWN, /* a glyph of no known class */
    GFIT_SYMBOL_POINT,   /* the signs are single strokes, known by their size and place alone */
    GFIT_SYMBOL_COMMA,
    GFIT_SYMBOL_MINUS,
    GFIT_SYMBOL_SLASH,
    GFIT_FIRST_CLASS,
};

static inline bool gfit_is_sign(int symbol) {
    return symbol >= GFIT_SYMBOL_POINT && symbol < GFIT_FIRST_CLASS;
}

typedef struct {
    float mean, deviation;
} gfit_normal;

typedef struct {
    const char *label;
    bool possible;          /* it is searched for */
    bool silent;            /* it is found, and left out of the text */
    gfit_normal size, drop; /* as in gfit_place */
    gfit_normal width;      /* a sign's log width; otherwise gfit_aspect */
    float examples;         /* the log of how many the model has */
    float frequency;        /* the log of how much more often it was seen than the mean class */
} gfit_symbol;

/* Any number of threads may share one. */
typedef struct {
    const gfit_model *model; /* may be null, and then every glyph is unknown */
    gfit_symbol *symbols;
    int count;
    bool spaced; /* spaces separate the labels in a text */
    /* The index's, or a copy that is infinite for the examples that are to be hidden. */
    const float *half_norms;
    gfit_miscuts miscuts;
} gfit_alphabet;

/* Borrows the model; without one, the context is not used. A model that has the ten digits gets the
 * signs that it lacks. Free *alphabet even after a failure. */
gfit_status gfit_alphabet_make(const gfit_model *model, const gfit_context *context,
                               gfit_alphabet *alphabet, gfit_error *error);
void gfit_alphabet_free(gfit_alphabet *alphabet);

/* The sign with this label, or GFIT_SYMBOL_UNKNOWN. */
int gfit_sign_named(const char *label);
/* The possible symbol with this label, or GFIT_SYMBOL_UNKNOWN. */
int gfit_alphabet_find(const gfit_alphabet *alphabet, const char *label);

/* Leaves only the classes of a text possible, and makes the other signs silent. */
gfit_status gfit_alphabet_restrict(gfit_alphabet *alphabet, const char *only, gfit_error *error);

/* The log of the ratio of ink's spread across, once its own slant is taken out, to that down. */
float gfit_aspect(double xx, double xy, double yy);

#endif
