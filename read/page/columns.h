/* Tables with no ruling, whose columns show only as gaps that run through all the lines. */
#ifndef GFIT_READ_PAGE_COLUMNS_H
#define GFIT_READ_PAGE_COLUMNS_H

#include "data/ink/page_ink.h"
#include "data/table/table.h"

/* Replaces the tables by one with a row for each line of the page, or by none if it is blank. Fails
 * only if memory runs out. */
gfit_status gfit_find_columns(const gfit_page_ink *page, gfit_tables *tables, gfit_error *error);

#endif
