/* Ruled tables and boxed forms: their cells, and the ink without their ruling.
 *
 * This comes between flattening and thresholding. Positions are in pixels of the plane given, with
 * the top left corner of its first pixel at 0, 0. */
#ifndef GFIT_DATA_TABLE_TABLE_H
#define GFIT_DATA_TABLE_TABLE_H

#include "data/image/plane.h"

typedef struct {
    float x, y;
} gfit_corner;

/* Cells are numbered in reading order, from 0. */
typedef struct {
    int rows, columns;
    gfit_corner *corners; /* rows + 1 rows of columns + 1; some may lie outside the plane */
    int *merged_into;     /* for each cell, the top left one of those merged with it, or itself */
    float rule_width;     /* a usual one's */
} gfit_table;

static inline int gfit_table_cells(const gfit_table *table) {
    return table->rows * table->columns;
}

/* In reading order. */
typedef struct {
    int count;
    gfit_table *at;
} gfit_tables;

/* Finds the tables in a page's contrast, and erases their ruling from it, but for the strokes that
 * cross it. A lone box is a table of one cell. Squared paper is erased too, and is no table. Fails
 * only if memory runs out. Free *out with gfit_tables_free, also after a failure. */
gfit_status gfit_extract_tables(gfit_plane *contrast, gfit_tables *out, gfit_error *error);
void gfit_tables_free(gfit_tables *tables);
void gfit_drop_lone_boxes(gfit_tables *tables);

/* Makes room for the corners, and merges no cells. Returns false if memory runs out. Free the table
 * either way. */
bool gfit_table_allocate(gfit_table *table, int rows, int columns);
void gfit_table_free(gfit_table *table);

/* The smallest table that holds a point, or -1. */
int gfit_tables_find(const gfit_tables *tables, float x, float y);
/* The cell that holds a point, as `merged_into` names it, or -1 if the table does not. It is found
 * the sooner, the nearer it is to the cell `start`. */
int gfit_table_cell_near(const gfit_table *table, int start, float x, float y);
/* The box round a cell and those merged into it, and that round the table. Neither is clipped. */
gfit_box gfit_table_cell_box(const gfit_table *table, int cell);
gfit_box gfit_table_box(const gfit_table *table);

#endif
