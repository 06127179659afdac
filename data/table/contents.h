/* Which of a page's ink is written in which cell. */
#ifndef GFIT_DATA_TABLE_CONTENTS_H
#define GFIT_DATA_TABLE_CONTENTS_H

#include "data/ink/workspace.h"
#include "data/table/table.h"

/* Cells are numbered on from one table to the next, and number `cells` is the rest of the page.
 * Cell i holds `components` from starts[i] up to starts[i + 1]. */
typedef struct {
    int cells;
    int *starts, *components;
} gfit_contents;

/* A kept component goes whole to the cell that has most of it, unless it is several cells' writing
 * that touches, which is split. What is left of a rule, and dirt in an empty cell, stop being kept.
 * Returns false if memory runs out. Free *out either way. */
bool gfit_find_contents(gfit_ink_workspace *work, const gfit_tables *tables, gfit_contents *out);
void gfit_contents_free(gfit_contents *contents);

#endif
