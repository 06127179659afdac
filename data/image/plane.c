#include "data/image/plane.h"

#include <math.h>
#include <string.h>

static void reduce_block(const gfit_raster *raster, gfit_box box, gfit_plane colours[], int at) {
    /* A grey raster is summed three times over, which keeps the loop free of branches. */
    const int step = raster->colours > 1;
    uint64_t sums[3] = {0};
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++) {
            const uint8_t *pixel = gfit_raster_at(raster, x, y);
            sums[0] += pixel[0];
            sums[1] += pixel[step];
            sums[2] += pixel[step + step];
        }
    const float count = (float)(gfit_box_width(box) * gfit_box_height(box));
    for (int c = 0; c < 3 && c < raster->colours; c++) colours[c].at[at] = (float)sums[c] / count;
}

void gfit_plane_reduce(const gfit_raster *raster, int block, gfit_plane colours[]) {
    for (int c = 0; c < raster->colours; c++) {
        colours[c].width = gfit_blocks(raster->width, block);
        colours[c].height = gfit_blocks(raster->height, block);
    }
    int at = 0;
    for (int y = 0; y < raster->height; y += block)
        for (int x = 0; x < raster->width; x += block) {
            const gfit_box box = {x, y, gfit_min(x + block, raster->width),
                                  gfit_min(y + block, raster->height)};
            reduce_block(raster, box, colours, at++);
        }
}

void gfit_plane_mix(const gfit_plane planes[], const float weights[], int count, gfit_plane *out) {
    *out = (gfit_plane){planes->width, planes->height, out->at};
    const int area = gfit_plane_area(out);
    memset(out->at, 0, (size_t)area * sizeof *out->at);
    for (int c = 0; c < count; c++)
        for (int i = 0; i < area; i++) out->at[i] += weights[c] * planes[c].at[i];
}

void gfit_plane_copy(const gfit_plane *plane, gfit_plane *out) {
    *out = (gfit_plane){plane->width, plane->height, out->at};
    memcpy(out->at, plane->at, (size_t)gfit_plane_area(plane) * sizeof *plane->at);
}

void gfit_plane_transpose(const gfit_plane *plane, gfit_plane *out) {
    *out = (gfit_plane){plane->height, plane->width, out->at};
    for (int y = 0; y < plane->height; y++)
        for (int x = 0; x < plane->width; x++)
            gfit_plane_row(out, x)[y] = gfit_plane_row(plane, y)[x];
}

void gfit_plane_negate(gfit_plane *plane) {
    const int area = gfit_plane_area(plane);
    for (int i = 0; i < area; i++) plane->at[i] = -plane->at[i];
}

void gfit_plane_halve(gfit_plane *plane) {
    const gfit_plane full = *plane;
    *plane = (gfit_plane){gfit_blocks(full.width, 2), gfit_blocks(full.height, 2), full.at};
    float *out = plane->at;
    for (int y = 0; y < full.height; y += 2) {
        const float *upper = gfit_plane_row(&full, y);
        const float *lower = gfit_plane_row(&full, gfit_min(y + 1, full.height - 1));
        for (int x = 0; x < full.width; x += 2) {
            const int next = gfit_min(x + 1, full.width - 1);
            *out++ = ((upper[x] + upper[next]) + (lower[x] + lower[next])) / 4;
        }
    }
}

void gfit_plane_blur(gfit_plane *plane, gfit_plane *spare) {
    const int width = plane->width, height = plane->height;
    *spare = (gfit_plane){width, height, spare->at};
    for (int y = 0; y < height; y++) {
        const float *above = gfit_plane_row(plane, gfit_max(y - 1, 0));
        const float *below = gfit_plane_row(plane, gfit_min(y + 1, height - 1));
        const float *row = gfit_plane_row(plane, y);
        float *out = gfit_plane_row(spare, y);
        for (int x = 0; x < width; x++) out[x] = (above[x] + below[x] + 2 * row[x]) / 4;
    }
    for (int y = 0; y < height; y++) {
        const float *row = gfit_plane_row(spare, y);
        float *out = gfit_plane_row(plane, y);
        out[0] = row[0];
        for (int x = 1; x < width - 1; x++) out[x] = (row[x - 1] + row[x + 1] + 2 * row[x]) / 4;
        out[width - 1] = row[width - 1];
    }
}

/* Each of `count` values becomes the highest of the `window` that start at it, `stride` apart.
 * Every pass doubles the span, so the time grows with the window's logarithm. */
static void highest_ahead(float *values, int count, int stride, int window) {
    for (int span = 1; span < window; span *= 2) {
        const int shift = gfit_min(span, window - span) * stride;
        for (int i = 0; i < count - shift; i++) values[i] = gfit_max(values[i], values[i + shift]);
    }
}

/* The same for the `window` values that end at each. */
static void highest_behind(float *values, int count, int stride, int window) {
    for (int span = 1; span < window; span *= 2) {
        const int shift = gfit_min(span, window - span) * stride;
        for (int i = count - 1; i >= shift; i--) values[i] = gfit_max(values[i], values[i - shift]);
    }
}

typedef void running_filter(float *values, int count, int stride, int window);

static void filter_rows(gfit_plane *plane, running_filter *filter, int window) {
    for (int y = 0; y < plane->height && window > 1; y++)
        filter(gfit_plane_row(plane, y), plane->width, 1, window);
}

static void filter_columns(gfit_plane *plane, running_filter *filter, int window) {
    filter(plane->at, gfit_plane_area(plane), plane->width, window);
}

void gfit_plane_dilate(gfit_plane *plane, int reach_x, int reach_y) {
    filter_rows(plane, highest_ahead, reach_x + 1);
    filter_rows(plane, highest_behind, reach_x + 1);
    filter_columns(plane, highest_ahead, reach_y + 1);
    filter_columns(plane, highest_behind, reach_y + 1);
}

/* The lowest, over the windows that hold a pixel, of the highest value in the window. Each window
 * is known by the corner opposite its overhang; those that stick out unasked are struck off. */
void gfit_plane_close(gfit_plane *plane, gfit_window window) {
    const int width = gfit_min(window.width, plane->width);
    const int height = gfit_min(window.height, plane->height);
    const bool left = window.overhang & GFIT_LEFT, top = window.overhang & GFIT_TOP;
    filter_rows(plane, left ? highest_behind : highest_ahead, width);
    filter_columns(plane, top ? highest_behind : highest_ahead, height);

    gfit_plane_negate(plane);
    const int columns = plane->width - (window.overhang & (GFIT_LEFT | GFIT_RIGHT) ? 0 : width - 1);
    const int rows = plane->height - (window.overhang & (GFIT_TOP | GFIT_BOTTOM) ? 0 : height - 1);
    for (int y = 0; y < plane->height; y++)
        for (int x = y < rows ? columns : 0; x < plane->width; x++)
            gfit_plane_row(plane, y)[x] = -INFINITY;
    filter_rows(plane, left ? highest_ahead : highest_behind, width);
    filter_columns(plane, top ? highest_ahead : highest_behind, height);
    gfit_plane_negate(plane);
}

gfit_range gfit_plane_range(const gfit_plane *plane, gfit_box box) {
    gfit_range range = {INFINITY, -INFINITY};
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++) {
            range.lowest = gfit_min(range.lowest, gfit_plane_row(plane, y)[x]);
            range.highest = gfit_max(range.highest, gfit_plane_row(plane, y)[x]);
        }
    return range;
}

float gfit_plane_mean_round(const gfit_plane *plane, gfit_box box) {
    float sum = 0;
    for (int x = box.left; x < box.right; x++)
        sum += gfit_plane_row(plane, box.top)[x] + gfit_plane_row(plane, box.bottom - 1)[x];
    for (int y = box.top; y < box.bottom; y++)
        sum += gfit_plane_row(plane, y)[box.left] + gfit_plane_row(plane, y)[box.right - 1];
    return sum / (float)(2 * (gfit_box_width(box) + gfit_box_height(box)));
}
