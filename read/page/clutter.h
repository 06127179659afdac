/* What is on a page's picture beside its writing: the desk, the page's edge, and lone rules. */
#ifndef GFIT_READ_PAGE_CLUTTER_H
#define GFIT_READ_PAGE_CLUTTER_H

#include "data/ink/page_ink.h"
#include "data/table/table.h"

/* Thresholds a flattened page, and leaves `kept` only on the components that may be writing.
 * `colours` is its raster's. Returns false if memory runs out. */
bool gfit_find_writing(gfit_page_ink *page, const gfit_tables *tables, int colours);

#endif
