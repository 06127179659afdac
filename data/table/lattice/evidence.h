/* What the page shows along the edges of a lattice, and inside its cells. */
#ifndef GFIT_DATA_TABLE_LATTICE_EVIDENCE_H
#define GFIT_DATA_TABLE_LATTICE_EVIDENCE_H

#include "data/table/lattice/lattice.h"

/* The part of a line between two neighbouring lines of the other direction. */
typedef struct {
    float length; /* inside the page */
    float drawn;  /* the share of it that shows */
    float joined; /* the same beside its ends, which a rule reaches and writing seldom does */
    float share;  /* of the rule's strength that it has where nothing is beside it, or else 1 */
    bool crossed; /* by a stroke */
} gfit_edge;

/* Of any rule of the direction `axis`, from the line `from` of the other direction to the next. */
gfit_edge gfit_measure_edge(const gfit_ruling *lattice, int axis, const gfit_rule *rule, int from);

/* Whether the line `line` of `axis` is drawn from the line `from` of the other to the next. */
bool gfit_is_drawn(const gfit_ruling *lattice, int axis, int line, int from);

/* Whether there is ink in the cell after the line `line` of `axis`, and `from` of the other. */
bool gfit_cell_has_ink(const gfit_ruling *lattice, int axis, int line, int from);

#endif
