/* Components, the third step in finding ink: the connected patches of a mask, measured. */
#ifndef GFIT_DATA_INK_COMPONENTS_H
#define GFIT_DATA_INK_COMPONENTS_H

#include "data/ink/workspace.h"

/* Sets `labels` and `components`, from `mask`, `contrast` and `grey`. A component is made of the
 * pixels of `mask` that are joined, also diagonally, through positive pixels of `joins`: the mask
 * itself, or a dilation of it. */
void gfit_find_components(gfit_ink_workspace *work, const gfit_plane *joins);

/* Measures a component anew, after its labels have changed. All of them lie in the box. */
void gfit_measure_component(gfit_ink_workspace *work, int index, gfit_box box);

/* The width of a ribbon with the component's area and outline. */
float gfit_stroke_width(const gfit_component *component);

/* The mean contrast. */
static inline float gfit_component_contrast(const gfit_component *component) {
    return component->mass / (float)component->area;
}

#endif
