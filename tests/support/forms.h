/* Ruled forms for tests, flat or as a camera sees them. */
#ifndef GFIT_TESTS_SUPPORT_FORMS_H
#define GFIT_TESTS_SUPPORT_FORMS_H

#include "tests/support/scenes.h"

typedef struct {
    double x, y;
} form_point;

/* Places on the form are in pixels, before it is distorted. */
typedef struct {
    gfit_image ruling, writing;
    double turn;   /* in radians */
    double recede; /* the share by which the scale differs between its top and its bottom */
    double bend;   /* the pixels by which its rows arch */
} form;

typedef struct {
    double left, top, width, height; /* the last two are a cell's */
    int rows, columns;
} form_grid;

form blank_form(int width, int height);
/* Where a place is in the picture. */
form_point form_place(const form *sheet, double x, double y);

void draw_rule(const form *sheet, double x0, double y0, double x1, double y1);
void draw_grid(const form *sheet, form_grid grid);
/* Writes any of "0247NV-" and spaces about a middle. */
void write_text(const form *sheet, const char *text, double x, double y, double height);
/* `texts` has commas between the cells, row by row. */
void write_cells(const form *sheet, form_grid grid, const char *texts);

/* On white paper. */
scene scene_of_form(const form *sheet, colour rules, colour pen);

#endif
