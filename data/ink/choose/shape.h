/* How much a component looks like a glyph, by its shape and by its place in the picture. */
#ifndef GFIT_DATA_INK_CHOOSE_SHAPE_H
#define GFIT_DATA_INK_CHOOSE_SHAPE_H

#include "data/ink/components.h"
#include "data/ink/noise.h"

/* Whether the component keeps within `margin` of one side, for at least `length` along it. Both are
 * shares of the picture. */
bool gfit_runs_along_side(const gfit_ink_workspace *work, const gfit_component *component,
                          float length, float margin);

/* Whether the component is a straight line along one side of the picture, or a frame round it. */
bool gfit_is_edge_line(const gfit_ink_workspace *work, const gfit_component *component);
bool gfit_is_frame(const gfit_ink_workspace *work, const gfit_component *component);

/* Whether the component is large and solid, like a page on a desk. */
bool gfit_is_slab(const gfit_ink_workspace *work, const gfit_component *component);

/* Whether the component reaches two opposite sides, as a tightly cropped glyph does. */
bool gfit_is_tight(const gfit_ink_workspace *work, const gfit_component *component);

/* Whether the picture itself has an edge all round the component. */
bool gfit_has_true_edge(const gfit_component *component);

/* Whether the component leans on the border more than a glyph would, even one that is tightly
 * cropped, and so comes in from outside: a shadow, a finger or the desk. */
bool gfit_intrudes(const gfit_ink_workspace *work, const gfit_component *component);

/* From 0 to 1: how well the component's shape and place suit a glyph. It is low for a blob, for
 * what leans on the border, for lines along the sides, and for a page. */
float gfit_component_likelihood(const gfit_ink_workspace *work, const gfit_component *component);

/* The likelihood times the length and the sharpness of the outline; 0 for noise and shading.
 * `range` is that of all the grey levels. */
float gfit_component_score(const gfit_ink_workspace *work, const gfit_component *component,
                           gfit_noise noise, float range);

#endif
