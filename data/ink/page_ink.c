#include "data/ink/page_ink.h"

#include "base/error.h"
#include "data/image/histogram.h"
#include "data/ink/flatten.h"
#include "data/ink/threshold.h"

#include <math.h>

/* A larger page is reduced. This leaves A4 at 150 dots an inch or more. */
static const double MOST_PIXELS = 4e6;
/* Ink is light only if light ridges outweigh dark ones this many times. */
static const double LIGHT_ODDS = 1.2;
/* The window that finds the paper, in stroke widths. It must not fit into a filled loop. */
static const float WINDOW_WIDTHS = 5;
/* Noise is blurred away if the strokes are this many pixels wide. */
static const float THINNEST_BLURRED = 2.5F;
/* A grey level too dark to tell the light by, and the most that contrast is raised for shade. */
static const float BLACK_LEVEL = 32, DEEPEST_SHADE = 3;
/* A stroke's contrast is this quantile of the ink's, found from a first guess at the other. */
static const double STROKE_QUANTILE = 0.75, FIRST_QUANTILE = 0.97;
/* The ceiling of the noise is kept between these shares of a stroke's contrast, but at no less than
 * this share of what was measured. */
static const float LOWEST_CEILING = 0.2F, HIGHEST_CEILING = 0.5F, LEAST_NOISE = 0.6F;
/* A component is ink if its peak is this many deviations of noise high, and this share of a
 * stroke's contrast. The last share is enough, whatever the noise, for one that is larger than a
 * speck. */
static const float PEAK_DEVIATIONS = 5, LEAST_PEAK = 0.3F, AMPLE_PEAK = 0.75F;
enum { SPECK_AREA = 30 };

/* A ridge differs from both sides, as a stroke does and the edge of a shadow does not. */
static bool has_light_ink(const gfit_plane *grey) {
    const int step = 1 + gfit_plane_area(grey) / 100000;
    double dark = 0, light = 0;
    for (int y = 0; y < grey->height; y += step) {
        const float *row = gfit_plane_row(grey, y);
        for (int reach = 2; reach <= 32; reach *= 4)
            for (int x = reach; x < grey->width - reach; x++) {
                const float left = row[x - reach] - row[x], right = row[x + reach] - row[x];
                if (left * right > 0) *(left > 0 ? &dark : &light) += left * right;
            }
    }
    return light > LIGHT_ODDS * dark;
}

/* Ink is the upper of two classes whose means have the threshold midway between them. */
float gfit_stroke_contrast(const gfit_plane *contrast, gfit_noise noise) {
    size_t counts[GFIT_LEVELS] = {0};
    const int area = gfit_plane_area(contrast);
    const float ceiling = gfit_max(gfit_noise_ceiling(noise), noise.median + GFIT_LEAST_CONTRAST);
    for (int i = 0; i < area; i++)
        if (contrast->at[i] > ceiling)
            counts[gfit_min((int)(contrast->at[i] - noise.median), GFIT_LEVELS - 1)]++;
    int level = gfit_histogram_quantile(counts, GFIT_LEVELS, FIRST_QUANTILE);
    for (int round = 0; round < 2; round++) {
        const int half = level / 2;
        level = half + gfit_histogram_quantile(counts + half, GFIT_LEVELS - half, STROKE_QUANTILE);
    }
    return gfit_max((float)level, ceiling - noise.median);
}

/* Twice the area of the ink over the length of its outline. */
static float pen_width(const gfit_plane *contrast, float threshold) {
    size_t area = 0, outline = 1;
    for (int i = contrast->width; i < gfit_plane_area(contrast); i++) {
        const bool ink = contrast->at[i] > threshold;
        area += ink;
        outline += (size_t)(ink != (contrast->at[i - 1] > threshold)) +
                   (size_t)(ink != (contrast->at[i - contrast->width] > threshold));
    }
    return (float)(8 / M_PI) * (float)area / (float)outline;
}

/* Ink and paper both take a share of the light, so in shade there is less contrast between them. */
static void even_out_shade(gfit_ink_workspace *work) {
    const float brightest = gfit_plane_range(&work->paper, gfit_plane_box(&work->paper)).highest;
    const int area = gfit_plane_area(&work->paper);
    for (int i = 0; i < area && brightest > 0; i++)
        work->contrast.at[i] *=
            gfit_min((brightest + BLACK_LEVEL) / (work->paper.at[i] + BLACK_LEVEL), DEEPEST_SHADE);
}

/* A window that no pen would fill shows how wide this one is. Returns that width. */
static float flatten_page(gfit_ink_workspace *work) {
    gfit_plane *grey = &work->grey;
    const int wide = gfit_min(gfit_min(grey->width, grey->height) / 2 + 1,
                              gfit_max(gfit_plane_extent(grey) / 24, 32));
    gfit_flatten(grey, (gfit_window){wide, wide, 0}, &work->paper, &work->contrast);
    const gfit_noise noise = gfit_measure_noise(&work->contrast);
    const float level = gfit_stroke_contrast(&work->contrast, noise);
    const float pen = pen_width(&work->contrast, noise.median + level / 2);
    if (pen > THINNEST_BLURRED) gfit_plane_blur(grey, &work->spare);
    const int window = gfit_min(wide, (int)(WINDOW_WIDTHS * pen) + 4);
    gfit_flatten(grey, (gfit_window){window, window, 0}, &work->paper, &work->contrast);
    even_out_shade(work);
    return pen;
}

gfit_status gfit_page_flatten(const gfit_raster *raster, gfit_ink ink, gfit_page_ink *page,
                              gfit_error *error) {
    const int block = (int)ceil(sqrt((double)raster->width * raster->height / MOST_PIXELS));
    const int side = gfit_blocks(gfit_max(raster->width, raster->height), block);
    gfit_ink_workspace *work = gfit_ink_workspace_new(raster, side);
    *page = (gfit_page_ink){.work = work};
    if (!work) return gfit_fail_memory(error);
    gfit_ink_workspace_load(work, raster);
    gfit_ink_workspace_mix_evenly(work, raster->colours);
    if (ink == GFIT_INK_LIGHT || (ink == GFIT_INK_AUTO && has_light_ink(&work->grey)))
        gfit_plane_negate(&work->grey);
    page->pen = flatten_page(work);
    return GFIT_OK;
}

/* A line that is cut out has so much ink that it passes for noise, until it is set aside. */
static gfit_noise noise_between_strokes(gfit_page_ink *page) {
    gfit_ink_workspace *work = page->work;
    const gfit_noise all = gfit_measure_noise(&work->contrast);
    const float ink = all.median + gfit_stroke_contrast(&work->contrast, all) / 2;
    const int area = gfit_plane_area(&work->contrast), soft_edge = 1 + (int)(page->pen / 4);
    gfit_plane_copy(&work->contrast, &work->spare);
    gfit_plane_dilate(&work->spare, soft_edge, soft_edge);
    gfit_plane clear = {0, 1, work->mask.at};
    for (int i = 0; i < area; i++)
        if (work->spare.at[i] <= ink) clear.at[clear.width++] = work->contrast.at[i];
    return clear.width > area / 10 ? gfit_measure_noise(&clear) : all;
}

void gfit_page_threshold(gfit_page_ink *page) {
    gfit_ink_workspace *work = page->work;
    page->noise = noise_between_strokes(page);
    gfit_noise floor = page->noise;
    const float level = gfit_stroke_contrast(&work->contrast, floor);
    const float ceiling = gfit_clamp(GFIT_CEILING_DEVIATIONS * floor.deviation,
                                     LOWEST_CEILING * level, HIGHEST_CEILING * level);
    floor.deviation = gfit_max(ceiling / GFIT_CEILING_DEVIATIONS, LEAST_NOISE * floor.deviation);
    const float speck_peak = gfit_max(PEAK_DEVIATIONS * page->noise.deviation, LEAST_PEAK * level);
    const float stroke_peak = gfit_min(speck_peak, AMPLE_PEAK * level);
    gfit_threshold_locally(&work->contrast, floor, 1, &work->mask);
    gfit_plane_copy(&work->mask, &work->spare);
    gfit_plane_dilate(&work->spare, 1, 1);
    gfit_find_components(work, &work->spare);
    for (int i = 0; i < work->component_count; i++) {
        gfit_component *component = &work->components[i];
        const float peak = work->contrast.at[component->darkest] - floor.median;
        const float least = component->area > SPECK_AREA ? stroke_peak : speck_peak;
        component->kept = peak > gfit_max(least, 2 * GFIT_LEAST_CONTRAST);
    }
}

void gfit_page_ink_free(gfit_page_ink *page) {
    gfit_ink_workspace_free(page->work);
    *page = (gfit_page_ink){0};
}
