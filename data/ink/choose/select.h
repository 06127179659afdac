/* Selecting a glyph: which components are its other strokes and dots, and which are dirt. */
#ifndef GFIT_DATA_INK_CHOOSE_SELECT_H
#define GFIT_DATA_INK_CHOOSE_SELECT_H

#include "data/ink/workspace.h"

/* Sets `kept` on the primary component and on those that belong with it, and returns their box. On
 * `flat` paper, as in a drawing program, components are taken from further away than in a photo. */
gfit_box gfit_select_components(gfit_ink_workspace *work, gfit_component *primary, bool flat);

/* How many of the components that were not kept look like writing of the same size. */
int gfit_count_other_glyphs(const gfit_ink_workspace *work, const gfit_component *primary,
                            bool flat);

#endif
