/* Gathering a glyph: which marks are its other strokes and dots, and which are dirt. */
#ifndef GFIT_DATA_GATHER_H
#define GFIT_DATA_GATHER_H

#include "data/easel.h"

/* Sets `kept` on the chief mark and on those that belong with it, and returns their box. On `flat`
 * paper, as in a drawing program, marks are taken from further away than in a photo. */
gfit_box gfit_gather(gfit_easel *easel, gfit_mark *chief, bool flat);

#endif
