/* Pruning: telling the rules of a lattice from the strokes of writing that touch them. */
#ifndef GFIT_DATA_TABLE_LATTICE_PRUNE_H
#define GFIT_DATA_TABLE_LATTICE_PRUNE_H

#include "data/table/lattice/lattice.h"

/* Leaves the lines that are rules. Returns whether they are ruling: at least two each way, thin for
 * their spacing, and not the outline of a square glyph. */
bool gfit_prune_lattice(gfit_ruling *lattice);

#endif
