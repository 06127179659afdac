/* Layout: from the rules that are drawn to the cells that they mean. */
#ifndef GFIT_DATA_TABLE_LATTICE_LAYOUT_H
#define GFIT_DATA_TABLE_LATTICE_LAYOUT_H

#include "data/table/lattice/lattice.h"
#include "data/table/table.h"

/* Makes double rules single, adds the borders that are not drawn, and finds the merged cells. The
 * corners are multiplied by `scale`. Leaves *out zero for squared paper. Uses up
 * the lattice. Returns false if memory runs out. */
bool gfit_lay_out_table(gfit_ruling *lattice, float scale, gfit_table *out);

#endif
