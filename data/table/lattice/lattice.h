/* A lattice: the rules of one table, in order, each continued right across it. */
#ifndef GFIT_DATA_TABLE_LATTICE_LATTICE_H
#define GFIT_DATA_TABLE_LATTICE_LATTICE_H

#include "data/table/rule.h"

/* Of one direction. Further traces, which are the shortest, are left out. */
enum { GFIT_MOST_LINES = 400 };

/* Borrows its rules. */
typedef struct {
    int count;
    gfit_rule *at[GFIT_MOST_LINES + 2]; /* with room for two borders that were not drawn */
} gfit_lines;

typedef struct {
    const gfit_plane *contrast;
    float ink_level; /* the contrast that writing exceeds */
    gfit_lines lines[GFIT_AXES];
} gfit_ruling;

/* Adds a trace, no longer than those before it, as a further piece of a line or as a new line. A
 * new one is continued in step with its neighbours, which follows perspective and a bent page. */
void gfit_lines_add(gfit_lines *lines, gfit_rule *trace);

void gfit_lines_insert(gfit_lines *lines, int place, gfit_rule *rule);
void gfit_lines_remove(gfit_lines *lines, int place);

/* The median, of those that are drawn. */
float gfit_lines_usual_width(const gfit_lines *lines);

/* The distance from a line to the next, at the middle of the lattice. */
float gfit_ruling_spacing(const gfit_ruling *lattice, int axis, int line);
/* The spacing that half of the lattice's extent exceeds, so that narrow gaps count for little. */
float gfit_ruling_usual_spacing(const gfit_ruling *lattice, int axis);

#endif
