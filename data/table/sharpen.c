/* Richardson-Lucy deconvolution: with G a Gaussian blur, u <- u G(c / G u) turns the contrast c
 * into the image u that would blur to it. Each round starts further along the last one's step,
 * which saves most of them. A rule is thin, so its width is mostly that of the blur. */
#include "data/table/sharpen.h"

#include <math.h>
#include <stdlib.h>

/* Blur matters if rules are wider than this share of a cell's shorter side. */
static const float HARMLESS = 0.085F;
/* The blur's deviation, as a share of the rules' width. For a hairline it would be 0.42. */
static const float DEVIATION = 0.35F;
/* The work is done at a scale where the deviation is at most this many pixels. */
static const float MOST_DEVIATION = 3;
/* Added to the contrast, so that it is positive. */
static const float PEDESTAL = 4;
enum { ROUNDS = 24 };

enum { SEEN, SHARP, START, RATIO, SPARE, PLANES };

/* Each pass adds a variance of one half. */
static void blur(gfit_plane planes[PLANES], float deviation) {
    for (long i = lroundf(2 * deviation * deviation); i > 0; i--)
        gfit_plane_blur(&planes[RATIO], &planes[SPARE]);
}

static void deconvolve(gfit_plane planes[PLANES], float deviation) {
    const int area = gfit_plane_area(&planes[SEEN]);
    float *sharp = planes[SHARP].at, *start = planes[START].at, *ratio = planes[RATIO].at;
    gfit_plane_copy(&planes[SEEN], &planes[SHARP]);
    gfit_plane_copy(&planes[SEEN], &planes[START]);
    for (int round = 0; round < ROUNDS; round++) {
        gfit_plane_copy(&planes[START], &planes[RATIO]);
        blur(planes, deviation);
        for (int i = 0; i < area; i++) ratio[i] = planes[SEEN].at[i] / ratio[i];
        blur(planes, deviation);
        const float momentum = (float)(round + 1) / (float)(round + 4);
        for (int i = 0; i < area; i++) {
            const float next = start[i] * ratio[i];
            start[i] = gfit_max(next + momentum * (next - sharp[i]), PEDESTAL / 4);
            sharp[i] = next;
        }
    }
}

bool gfit_sharpen_table(gfit_plane *contrast, const gfit_table *table) {
    const gfit_box box = gfit_box_grow(gfit_table_box(table), 0, contrast->width, contrast->height);
    const int width = gfit_box_width(box), height = gfit_box_height(box);
    const float side =
        gfit_min((float)height / (float)table->rows, (float)width / (float)table->columns);
    if (table->rule_width < HARMLESS * side || table->rule_width > side) return true;

    const int block = (int)ceilf(DEVIATION * table->rule_width / MOST_DEVIATION);
    const gfit_plane size = {gfit_blocks(width, block), gfit_blocks(height, block), NULL};
    const size_t area = (size_t)gfit_plane_area(&size);
    float *room = malloc(PLANES * area * sizeof *room);
    if (!room) return false;
    gfit_plane planes[PLANES];
    for (size_t i = 0; i < PLANES; i++)
        planes[i] = (gfit_plane){size.width, size.height, room + i * area};
    for (int y = 0; y < height; y += block)
        for (int x = 0; x < width; x += block)
            gfit_plane_row(&planes[SEEN], y / block)[x / block] =
                gfit_max(gfit_plane_row(contrast, box.top + y)[box.left + x], 0) + PEDESTAL;
    deconvolve(planes, DEVIATION * table->rule_width / (float)block);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            gfit_plane_row(contrast, box.top + y)[box.left + x] =
                gfit_max(gfit_plane_row(&planes[SHARP], y / block)[x / block] - PEDESTAL, 0);
    free(room);
    return true;
}
