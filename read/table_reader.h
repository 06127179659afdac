/* Reading the cells of a page's tables. */
#ifndef GFIT_READ_TABLE_READER_H
#define GFIT_READ_TABLE_READER_H

#include "read/line_reader.h"

/* Cells are numbered as the page's contents number them. */
gfit_line_search gfit_search_in_cell(const gfit_prepared_page *page, int cell);

/* Sets the tables of *out, which gfit_page_free frees even after a failure. */
gfit_status gfit_read_tables(const gfit_page_reader *reader, const gfit_prepared_page *page,
                             const gfit_context *context, gfit_page *out, gfit_error *error);

#endif
