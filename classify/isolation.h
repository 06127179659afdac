/* Measuring how near each example of a gallery is to glyphs of no class of its own. */
#ifndef GFIT_CLASSIFY_ISOLATION_H
#define GFIT_CLASSIFY_ISOLATION_H

#include "classify/gallery.h"

/* Fills in gallery->isolation from its codes. The gallery's own glyphs, turned and mirrored, are
 * always among the foreigners: they have its strokes but, as a rule, none of its shapes. */
gfit_status gfit_measure_isolation(gfit_gallery *gallery, gfit_foreigners foreigners,
                                   const gfit_context *context, gfit_error *error);

#endif
