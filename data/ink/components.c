#include "data/ink/components.h"

#include <math.h>
#include <string.h>

static bool in_margin(int at, int side) {
    return (float)gfit_min(at, side - 1 - at) < GFIT_MARGIN * (float)side;
}

static void add_pixel(const gfit_ink_workspace *work, int x, int y, gfit_component *component) {
    static const int sides[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const int width = work->mask.width, height = work->mask.height, at = y * width + x;
    const float *contrast = work->contrast.at;
    if (!component->area++ || contrast[at] > contrast[component->darkest]) component->darkest = at;
    component->mass += contrast[at];
    component->box = gfit_box_union(component->box, (gfit_box){x, y, x + 1, y + 1});
    component->in_margin += in_margin(x, width) || in_margin(y, height);
    for (int side = 0; side < 4; side++) {
        const int u = x + sides[side][0], v = y + sides[side][1];
        if (u < 0 || v < 0 || u >= width || v >= height) {
            component->border++;
        } else if (work->mask.at[v * width + u] <= 0) {
            component->outline++;
            component->falls += contrast[at] - contrast[v * width + u];
            component->steps += work->grey.at[v * width + u] - work->grey.at[at];
        }
    }
}

static gfit_component flood(gfit_ink_workspace *work, const gfit_plane *joins, int start,
                            int label) {
    gfit_component component = {.box = GFIT_NO_BOX};
    int queued = 0;
    work->labels[work->queue[queued++] = start] = label;
    while (queued) {
        const int at = work->queue[--queued], x = at % joins->width, y = at / joins->width;
        if (work->mask.at[at] > 0) add_pixel(work, x, y, &component);
        const gfit_box around =
            gfit_box_grow((gfit_box){x, y, x + 1, y + 1}, 1, joins->width, joins->height);
        for (int v = around.top; v < around.bottom; v++)
            for (int u = around.left; u < around.right; u++) {
                const int next = v * joins->width + u;
                if (joins->at[next] > 0 && !work->labels[next])
                    work->labels[work->queue[queued++] = next] = label;
            }
    }
    return component;
}

void gfit_find_components(gfit_ink_workspace *work, const gfit_plane *joins) {
    const int area = gfit_plane_area(joins);
    memset(work->labels, 0, (size_t)area * sizeof *work->labels);
    int count = 0;
    for (int at = 0; at < area; at++)
        if (work->mask.at[at] > 0 && !work->labels[at]) {
            work->components[count] = flood(work, joins, at, count + 1);
            count++;
        }
    work->component_count = count;
}

void gfit_measure_component(gfit_ink_workspace *work, int index, gfit_box box) {
    gfit_component *component = &work->components[index];
    *component = (gfit_component){.box = GFIT_NO_BOX};
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left, at = y * work->mask.width + x; x < box.right; x++, at++)
            if (work->labels[at] == index + 1 && work->mask.at[at] > 0)
                add_pixel(work, x, y, component);
}

/* Steps along the axes overstate a curve's length by 4 / pi on average. */
float gfit_stroke_width(const gfit_component *component) {
    return (float)(8 / M_PI) * (float)component->area /
           (float)(component->outline + component->border);
}
