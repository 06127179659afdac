#include "data/easel.h"

#include <stdlib.h>

gfit_easel *gfit_easel_new(const gfit_raster *raster) {
    gfit_easel *easel = calloc(1, sizeof *easel);
    if (!easel) return NULL;
    gfit_plane *const planes[] = {
        &easel->colours[0], &easel->colours[1], &easel->colours[2], &easel->grey,
        &easel->paper,      &easel->contrast,   &easel->mask,       &easel->spare,
    };
    const size_t count = sizeof planes / sizeof(gfit_plane *);
    const int width = gfit_lesser(raster->width, GFIT_EASEL_SIDE);
    const int height = gfit_lesser(raster->height, GFIT_EASEL_SIDE);
    const size_t area = (size_t)width * (size_t)height;
    /* No two marks touch, so a square of four pixels meets one at most. */
    const size_t most_marks = (size_t)gfit_blocks(width, 2) * (size_t)gfit_blocks(height, 2);

    float *values = easel->colours[0].at = malloc(count * area * sizeof *values);
    easel->labels = malloc(area * sizeof *easel->labels);
    easel->queue = malloc(area * sizeof *easel->queue);
    easel->marks = malloc(most_marks * sizeof *easel->marks);
    if (!values || !easel->labels || !easel->queue || !easel->marks) {
        gfit_easel_free(easel);
        return NULL;
    }
    for (size_t i = 1; i < count; i++) planes[i]->at = values + i * area;
    return easel;
}

void gfit_easel_free(gfit_easel *easel) {
    if (!easel) return;
    free(easel->colours[0].at);
    free(easel->labels);
    free(easel->queue);
    free(easel->marks);
    free(easel);
}

void gfit_easel_load(gfit_easel *easel, const gfit_raster *raster) {
    easel->block = gfit_blocks(gfit_greater(raster->width, raster->height), GFIT_EASEL_SIDE);
    gfit_plane_reduce(raster, easel->block, easel->colours);
}

void gfit_easel_mix_evenly(gfit_easel *easel, int colours) {
    const float share = 1 / (float)colours, weights[] = {share, share, share};
    gfit_plane_mix(easel->colours, weights, colours, &easel->grey);
}

/* Whether to close with the window hanging over `side`; over neither side of the axis if it is 0.
 */
static bool is_needed(unsigned side, unsigned allowed) {
    return side ? side & allowed : !allowed;
}

void gfit_easel_lift_ink(gfit_easel *easel, gfit_window window) {
    static const unsigned across[] = {0, GFIT_LEFT, GFIT_RIGHT},
                          down[] = {0, GFIT_TOP, GFIT_BOTTOM};
    const int area = gfit_plane_area(&easel->grey);
    gfit_plane *paper = &easel->paper, *closed = paper;
    for (int i = 0; i < 3; i++)
        for (int j = 0; j < 3; j++) {
            if (!is_needed(across[i], window.overhang & (GFIT_LEFT | GFIT_RIGHT)) ||
                !is_needed(down[j], window.overhang & (GFIT_TOP | GFIT_BOTTOM)))
                continue;
            gfit_plane_copy(&easel->grey, closed);
            gfit_plane_close(closed,
                             (gfit_window){window.width, window.height, across[i] | down[j]});
            for (int at = 0; at < area && closed != paper; at++)
                paper->at[at] = gfit_lower(paper->at[at], closed->at[at]);
            closed = &easel->contrast;
        }
    gfit_plane_copy(paper, &easel->contrast);
    for (int at = 0; at < area; at++) easel->contrast.at[at] -= easel->grey.at[at];
}
