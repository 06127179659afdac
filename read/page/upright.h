/* Which way up a page is, by how familiar its components are to a model. */
#ifndef GFIT_READ_PAGE_UPRIGHT_H
#define GFIT_READ_PAGE_UPRIGHT_H

#include "classify/model/model.h"
#include "data/ink/page_ink.h"

/* Sets *turns to the quarter turns clockwise that bring the writing upright: 0 if in doubt. */
gfit_status gfit_find_upright(const gfit_page_ink *page, const gfit_model *model, int *turns,
                              gfit_error *error);

#endif
