/* The steps: locate the likeliest component, refine it at the scale of its strokes, select the
 * components that belong with it, and paint them. */
#include "data/ink/ink.h"

#include "base/error.h"
#include "data/ink/choose/border.h"
#include "data/ink/choose/refine.h"
#include "data/ink/choose/select.h"
#include "data/ink/choose/shape.h"
#include "data/ink/polarity.h"

#include <stdlib.h>
#include <string.h>

/* A speck is under this many stroke widths long, and under this share of the picture. */
static const float SPECK_WIDTHS = 3.5F, SPECK_SHARE = 0.08F;
/* A page or a finger is fewer stroke widths across than the boldest glyph. */
static const float BLOB_WIDTHS = 2.6F;
/* In a photo, the faintest stroke that is brought to full ink, as a share of the usual contrast. */
static const float FAINTEST_STROKE = 0.6F;
/* The share of a stroke's contrast below which a photo is bare paper; twice that in heavy noise. */
static const float BARE_LEVEL = 0.25F;
/* The share of the contrast that compression, or an erased line, leaves behind in a drawing. */
static const float RIPPLE_LEVEL = 0.1F;

/* What the best component on blank paper turns out to be: a speck, a shadow or the page. */
static bool is_blank(const gfit_ink_workspace *work, const gfit_detail *view, gfit_box glyph) {
    const gfit_component *primary = view->primary;
    const float extent = (float)gfit_box_extent(glyph);
    const float side = (float)gfit_min(work->mask.width, work->mask.height);
    const float pen = gfit_max(view->pen, view->detected_pen);
    if (extent < SPECK_WIDTHS * pen && extent < SPECK_SHARE * side) return true;
    if (view->flat) return false;
    if (gfit_is_edge_line(work, primary) && gfit_box_extent(primary->box) == gfit_box_extent(glyph))
        return true;
    const bool blob = extent < BLOB_WIDTHS * view->detected_pen;
    const bool peeps_in = primary->border > 0 && !gfit_is_tight(work, primary);
    if (peeps_in && (blob || extent < SPECK_SHARE * side || !gfit_has_true_edge(primary)))
        return true;
    return gfit_intrudes(work, primary) || (blob && gfit_is_slab(work, primary));
}

/* Leaves the mask positive on the kept components and on their soft edges, but not on others. */
static void mask_glyph(gfit_ink_workspace *work, const gfit_detail *view) {
    const int area = gfit_plane_area(&work->mask);
    gfit_plane *kept = &work->spare;
    for (int i = 0; i < area; i++)
        kept->at[i] = work->mask.at[i] > 0 && work->components[work->labels[i] - 1].kept ? 1 : 0;
    const int fringe = view->flat ? 3 + (int)view->pen : 1 + (int)(view->pen / 2);
    gfit_plane_dilate(kept, fringe, fringe);
    for (int i = 0; i < area; i++) {
        const bool other = work->labels[i] && !work->components[work->labels[i] - 1].kept;
        work->mask.at[i] = other ? 0 : kept->at[i];
    }
}

/* A photo's grey levels tell only of noise and of the pen's pressure, so they are stretched until
 * paper is 0 and every stroke is full. */
static void stretch(gfit_ink_workspace *work, const gfit_detail *view) {
    gfit_plane *ink = &work->contrast, *peak = &work->spare;
    const gfit_noise noise = view->noise;
    gfit_plane_copy(ink, peak);
    gfit_plane_dilate(peak, (int)view->pen + 1, (int)view->pen + 1);
    const int area = gfit_plane_area(ink);
    for (int i = 0; i < area; i++) {
        const float full =
            gfit_clamp(peak->at[i] - noise.median, FAINTEST_STROKE * view->level, view->level);
        const float bare =
            gfit_clamp(2 * noise.deviation, BARE_LEVEL * full, 2 * BARE_LEVEL * full);
        ink->at[i] = UINT8_MAX * (ink->at[i] - noise.median - bare) / (full - bare);
    }
}

/* Enlarges the masked contrast, less `bare`, to fill a grey raster. */
static void paint(const gfit_ink_workspace *work, float bare, const gfit_raster *out) {
    const int block = work->block;
    for (int y = 0; y < work->mask.height; y++)
        for (int x = 0; x < work->mask.width; x++) {
            if (gfit_plane_row(&work->mask, y)[x] <= 0) continue;
            const float ink = gfit_plane_row(&work->contrast, y)[x] - bare;
            const uint8_t value = (uint8_t)gfit_clamp(ink + 0.5F, 0, UINT8_MAX);
            for (int v = y * block; v < gfit_min((y + 1) * block, out->height); v++)
                for (int u = x * block; u < gfit_min((x + 1) * block, out->width); u++)
                    *gfit_raster_at(out, u, v) = value;
        }
}

/* Returns how many other glyphs it saw. */
static int trace(gfit_ink_workspace *work, const gfit_raster *raster, gfit_ink_hints hints,
                 const gfit_raster *out) {
    const gfit_detection detection = gfit_locate(work, raster, hints);
    if (detection.score == 0) return 0;
    const gfit_detail view = gfit_refine(work, raster, &detection, hints.boxed);
    if (!view.primary) return 0;
    const gfit_box glyph = gfit_select_components(work, view.primary, view.flat);
    if (is_blank(work, &view, glyph)) return 0;

    mask_glyph(work, &view);
    const int others = gfit_count_other_glyphs(work, view.primary, view.flat);
    if (!view.flat) stretch(work, &view);
    const bool rippled = view.flat && (raster->lossy || view.ruled);
    const gfit_raster region = gfit_raster_crop(out, view.region);
    paint(work, rippled ? RIPPLE_LEVEL * view.level : 0, &region);
    return others;
}

/* A small, grey picture on even paper is read just as an array would be. */
static bool read_as_array(const gfit_raster *raster, gfit_ink_hints hints, gfit_image *out) {
    if (gfit_max(raster->width, raster->height) > GFIT_SMALL_SIDE || raster->lossy || hints.boxed)
        return false;
    if (gfit_raster_copy_grey(raster, out->pixels) &&
        gfit_remove_even_paper(out, hints.ink ? hints.ink : gfit_polarity_find(out, 1)))
        return true;
    memset(out->pixels, 0, out->width * out->height);
    return false;
}

gfit_status gfit_find_ink(const gfit_raster *raster, gfit_ink_hints hints, gfit_image *out,
                          int *others, gfit_error *error) {
    *out = (gfit_image){(size_t)raster->width, (size_t)raster->height, NULL};
    *others = 0;
    gfit_ink_workspace *work = gfit_ink_workspace_new(raster, GFIT_WORKING_SIDE);
    if (work) out->pixels = calloc(out->width, out->height);
    if (out->pixels && !read_as_array(raster, hints, out)) {
        const gfit_box box = gfit_inside_border(raster);
        const gfit_raster canvas = gfit_raster_of_image(out);
        const gfit_raster from = gfit_raster_crop(raster, box), to = gfit_raster_crop(&canvas, box);
        *others = trace(work, &from, hints, &to);
    }
    gfit_ink_workspace_free(work);
    return out->pixels ? GFIT_OK : gfit_fail_memory(error);
}

gfit_status gfit_find_ink_into(const gfit_raster *raster, gfit_ink_hints hints, gfit_image *out,
                               gfit_error *error) {
    gfit_image found;
    int others;
    GFIT_TRY(gfit_find_ink(raster, hints, &found, &others, error));
    memcpy(out->pixels, found.pixels, found.width * found.height);
    free(found.pixels);
    return GFIT_OK;
}
