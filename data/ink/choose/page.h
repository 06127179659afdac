/* The page: a sheet of paper that lies wholly inside a picture, on a desk or in a plot. */
#ifndef GFIT_DATA_INK_CHOOSE_PAGE_H
#define GFIT_DATA_INK_CHOOSE_PAGE_H

#include "data/ink/workspace.h"

/* Looks in work->grey for a large, solid shape with four straight sides. If there is one, gives
 * the upright box that fits inside it, in pixels of the picture. Overwrites every plane but the
 * colours. */
bool gfit_find_page(gfit_ink_workspace *work, gfit_box *inside);

#endif
