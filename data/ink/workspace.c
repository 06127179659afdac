#include "data/ink/workspace.h"

#include <stdlib.h>

gfit_ink_workspace *gfit_ink_workspace_new(const gfit_raster *raster, int longest_side) {
    gfit_ink_workspace *work = calloc(1, sizeof *work);
    if (!work) return NULL;
    work->longest_side = longest_side;
    gfit_plane *const planes[] = {
        &work->colours[0], &work->colours[1], &work->colours[2], &work->grey,
        &work->paper,      &work->contrast,   &work->mask,       &work->spare,
    };
    const size_t count = sizeof planes / sizeof(gfit_plane *);
    const int width = gfit_min(raster->width, longest_side);
    const int height = gfit_min(raster->height, longest_side);
    const size_t area = (size_t)width * (size_t)height;
    /* No two components touch, so a square of four pixels meets one at most. */
    work->most_components = gfit_blocks(width, 2) * gfit_blocks(height, 2);

    float *values = work->colours[0].at = malloc(count * area * sizeof *values);
    work->labels = malloc(area * sizeof *work->labels);
    work->queue = malloc(area * sizeof *work->queue);
    work->components = malloc((size_t)work->most_components * sizeof *work->components);
    if (!values || !work->labels || !work->queue || !work->components) {
        gfit_ink_workspace_free(work);
        return NULL;
    }
    for (size_t i = 1; i < count; i++) planes[i]->at = values + i * area;
    return work;
}

void gfit_ink_workspace_free(gfit_ink_workspace *work) {
    if (!work) return;
    free(work->colours[0].at);
    free(work->labels);
    free(work->queue);
    free(work->components);
    free(work);
}

void gfit_ink_workspace_load(gfit_ink_workspace *work, const gfit_raster *raster) {
    work->block = gfit_blocks(gfit_max(raster->width, raster->height), work->longest_side);
    gfit_plane_reduce(raster, work->block, work->colours);
}

void gfit_ink_workspace_mix_evenly(gfit_ink_workspace *work, int colours) {
    const float share = 1 / (float)colours, weights[] = {share, share, share};
    gfit_plane_mix(work->colours, weights, colours, &work->grey);
}
