#include "tests/support/forms.h"

#include "tests/support/files.h"

#include <math.h>
#include <string.h>

form blank_form(int width, int height) {
    return (form){.ruling = no_ink(width, height), .writing = no_ink(width, height)};
}

form_point form_place(const form *sheet, double x, double y) {
    const double width = (double)sheet->ruling.width, height = (double)sheet->ruling.height;
    const double depth = 1 - sheet->recede * (y / height - 0.5);
    const double u = (x - width / 2) / depth;
    const double v = (y - height / 2 - sheet->bend * sin(M_PI * x / width)) / depth;
    return (form_point){width / 2 + u * cos(sheet->turn) - v * sin(sheet->turn),
                        height / 2 + u * sin(sheet->turn) + v * cos(sheet->turn)};
}

static void draw_on(const form *sheet, const gfit_image *ink, form_point from, form_point to,
                    double pen) {
    const int steps = 1 + (int)(hypot(to.x - from.x, to.y - from.y) / 16);
    form_point last = form_place(sheet, from.x, from.y);
    for (int i = 1; i <= steps; i++) {
        const form_point next = form_place(sheet, from.x + (to.x - from.x) * i / steps,
                                           from.y + (to.y - from.y) * i / steps);
        draw_stroke(ink, last.x, last.y, next.x, next.y, pen);
        last = next;
    }
}

void draw_rule(const form *sheet, double x0, double y0, double x1, double y1) {
    draw_on(sheet, &sheet->ruling, (form_point){x0, y0}, (form_point){x1, y1}, 2);
}

void draw_grid(const form *sheet, form_grid grid) {
    const double right = grid.left + grid.columns * grid.width;
    const double bottom = grid.top + grid.rows * grid.height;
    for (int i = 0; i <= grid.rows; i++)
        draw_rule(sheet, grid.left, grid.top + i * grid.height, right, grid.top + i * grid.height);
    for (int i = 0; i <= grid.columns; i++)
        draw_rule(sheet, grid.left + i * grid.width, grid.top, grid.left + i * grid.width, bottom);
}

/* A path is pairs of digits, x and y, in ninths of the glyph's height. */
static const char *path_of(char glyph) {
    switch (glyph) {
    case '0':
        return "3011030618395866635130";
    case '2':
        return "021130405153540969";
    case '4':
        return "49500676";
    case '7':
        return "00606129";
    case 'N':
        return "09007970";
    case 'V':
        return "004980";
    case '-':
        return "1555";
    default:
        return "";
    }
}

void write_text(const form *sheet, const char *text, double x, double y, double height) {
    const double unit = height / 9, advance = 9.5 * unit;
    double left = x - advance * (double)strlen(text) / 2 + unit;
    for (; *text; text++) {
        form_point last = {NAN, NAN};
        for (const char *at = path_of(*text); *at; at += 2) {
            const form_point next = {left + unit * (at[0] - '0'), y + unit * (at[1] - '0' - 4.5)};
            if (!isnan(last.x)) draw_on(sheet, &sheet->writing, last, next, height / 11);
            last = next;
        }
        left += advance;
    }
}

void write_cells(const form *sheet, form_grid grid, const char *texts) {
    for (int cell = 0; *texts; cell++) {
        const int length = (int)strcspn(texts, ","), row = cell / grid.columns;
        write_text(sheet, text_of("%.*s", length, texts),
                   grid.left + (cell % grid.columns + 0.5) * grid.width,
                   grid.top + (row + 0.5) * grid.height, 0.6 * grid.height);
        texts += length + (texts[length] == ',');
    }
}

scene scene_of_form(const form *sheet, colour rules, colour pen) {
    const scene page = scene_of(&sheet->ruling, rules, GREY(245));
    lay_ink(&page, &sheet->writing, pen);
    return page;
}
