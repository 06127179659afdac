/* The page: a sheet of paper that lies wholly inside a picture, on a desk or in a plot. */
#ifndef GFIT_DATA_PAGE_H
#define GFIT_DATA_PAGE_H

#include "data/easel.h"

/* Looks in easel->grey for a large, solid shape with four straight sides. If there is one, gives
 * the upright box that fits inside it, in pixels of the picture. Overwrites every plane but the
 * colours. */
bool gfit_find_page(gfit_easel *easel, gfit_box *inside);

#endif
