/* The geometry of a table's cells. */
#include "data/table/table.h"

#include <math.h>
#include <stdlib.h>

bool gfit_table_allocate(gfit_table *table, int rows, int columns) {
    const size_t corners = (size_t)(rows + 1) * (size_t)(columns + 1);
    *table = (gfit_table){rows, columns, malloc(corners * sizeof *table->corners),
                          malloc(corners * sizeof *table->merged_into), 0};
    for (int cell = 0; table->merged_into && cell < rows * columns; cell++)
        table->merged_into[cell] = cell;
    return table->corners && table->merged_into;
}

void gfit_table_free(gfit_table *table) {
    free(table->corners);
    free(table->merged_into);
}

static const gfit_corner *corner_at(const gfit_table *table, int row, int column) {
    return &table->corners[row * (table->columns + 1) + column];
}

/* Whether a point is on the right of the way from a to b, as the page is seen. */
static bool is_right_of(const gfit_corner *a, const gfit_corner *b, float x, float y) {
    return (b->x - a->x) * (y - a->y) >= (b->y - a->y) * (x - a->x);
}

/* Walks from cell to cell, each time over an edge that has the point beyond it. */
int gfit_table_cell_near(const gfit_table *table, int start, float x, float y) {
    int row = start / table->columns, column = start % table->columns;
    for (int steps = 2 * (table->rows + table->columns); steps > 0; steps--) {
        const gfit_corner *top = corner_at(table, row, column);
        const gfit_corner *bottom = corner_at(table, row + 1, column);
        const int down = is_right_of(bottom, bottom + 1, x, y) - !is_right_of(top, top + 1, x, y);
        const int right = is_right_of(bottom + 1, top + 1, x, y) - !is_right_of(bottom, top, x, y);
        if (!down && !right) return table->merged_into[row * table->columns + column];
        if (down && row + down >= 0 && row + down < table->rows)
            row += down;
        else if (right && column + right >= 0 && column + right < table->columns)
            column += right;
        else
            break;
    }
    return -1;
}

int gfit_tables_find(const gfit_tables *tables, float x, float y) {
    int found = -1;
    float shortest = INFINITY;
    for (int i = 0; i < tables->count; i++) {
        const gfit_table *table = &tables->at[i];
        const gfit_corner *first = table->corners,
                          *last = corner_at(table, table->rows, table->columns);
        const float diagonal = hypotf(last->x - first->x, last->y - first->y);
        if (diagonal >= shortest || gfit_table_cell_near(table, 0, x, y) < 0) continue;
        found = i;
        shortest = diagonal;
    }
    return found;
}

static gfit_box box_round(const gfit_table *table, gfit_box cells) {
    gfit_box box = GFIT_NO_BOX;
    for (int row = cells.top; row <= cells.bottom; row++)
        for (int column = cells.left; column <= cells.right; column++) {
            const gfit_corner *corner = corner_at(table, row, column);
            const int x = (int)lroundf(corner->x), y = (int)lroundf(corner->y);
            box = gfit_box_union(box, (gfit_box){x, y, x, y});
        }
    return box;
}

gfit_box gfit_table_cell_box(const gfit_table *table, int cell) {
    const int columns = table->columns, row = cell / columns, column = cell % columns;
    const int *into = table->merged_into;
    gfit_box cells = {column, row, column + 1, row + 1};
    while (cells.right < columns && into[row * columns + cells.right] == cell) cells.right++;
    while (cells.bottom < table->rows && into[cells.bottom * columns + column] == cell)
        cells.bottom++;
    return box_round(table, cells);
}

gfit_box gfit_table_box(const gfit_table *table) {
    return box_round(table, (gfit_box){0, 0, table->columns, table->rows});
}
