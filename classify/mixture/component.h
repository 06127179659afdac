/* One component of a class's mixture: the congealed mean of some glyphs, none of which it keeps. */
#ifndef GFIT_CLASSIFY_MIXTURE_COMPONENT_H
#define GFIT_CLASSIFY_MIXTURE_COMPONENT_H

#include "base/context.h"
#include "classify/features/codebook.h"
#include "classify/model/moments.h"
#include "congeal/classes.h"

typedef struct {
    uint8_t pixels[GFIT_GLYPH_PIXELS]; /* the template */
    float code[GFIT_CODE_SIZE];        /* the mean of the glyphs' codes, not rounded */
    gfit_transform_moments moments;    /* of their transforms to the template; it counts them */
} gfit_class_component;

/* Glyphs of one class, and their codes. */
typedef struct {
    const gfit_member *members;
    const float *codes;
    size_t count;
} gfit_coded_glyphs;

/* Splits the glyphs into `parts`, at most as many, and congeals each into a component. */
gfit_status gfit_class_components_fit(gfit_coded_glyphs glyphs, size_t parts, gfit_rng rng,
                                      const gfit_context *context, gfit_class_component *components,
                                      gfit_error *error);

/* Merges the most alike until at most `most` are left, and each is of GFIT_FEWEST_AVERAGED glyphs
 * or is the only one. Returns how many are left. They come largest first. */
size_t gfit_class_components_reduce(gfit_class_component *components, size_t count, size_t most);

#endif
