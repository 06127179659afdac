/* Networks: sets of traces that are joined to each other by crossing or touching. */
#ifndef GFIT_DATA_TABLE_LATTICE_NETWORK_H
#define GFIT_DATA_TABLE_LATTICE_NETWORK_H

#include "data/table/rule.h"

/* Numbers the horizontal traces from 0, then the vertical ones, and gives for each the lowest
 * number in its network. Separate boxes that stand close in a row are one network. Free the result
 * with free; it is null if memory runs out. */
int *gfit_find_networks(const gfit_rules traces[GFIT_AXES]);

#endif
