/* Stationery: the faint lines of ruled or squared paper, on which a table may be drawn in pen. */
#ifndef GFIT_DATA_TABLE_LATTICE_STATIONERY_H
#define GFIT_DATA_TABLE_LATTICE_STATIONERY_H

#include "data/table/lattice/lattice.h"

/* If heavier rules make a whole table, and faint lines of the direction `axis` run on past it,
 * moves those lines from the lattice to *out. */
void gfit_set_stationery_aside(gfit_ruling *lattice, int axis, gfit_lines *out);

#endif
