/* The steps: locate the likeliest mark, look closer at it, gather the marks that belong with it,
 * and paint them. */
#include "data/ink.h"

#include "base/error.h"
#include "data/closeup.h"
#include "data/gather.h"
#include "data/marks.h"
#include "data/mount.h"

#include <stdlib.h>
#include <string.h>

/* A speck is under this many stroke widths long, and under this share of the picture. */
static const float SPECK_WIDTHS = 3.5F, SPECK_SHARE = 0.08F;
/* A page or a finger is fewer stroke widths across than the boldest glyph. */
static const float BLOB_WIDTHS = 2.6F;
/* In a photo, the faintest stroke that is brought to full ink, as a share of the usual contrast. */
static const float FAINTEST_STROKE = 0.6F;
/* The share of a stroke's contrast below which a photo is bare paper; twice that in heavy grain. */
static const float BARE_LEVEL = 0.25F;
/* The share of the contrast that compression, or an erased line, leaves behind in a drawing. */
static const float RIPPLE_LEVEL = 0.1F;

/* What the best mark on blank paper turns out to be: a speck, a line, a shadow or the page itself.
 */
static bool is_blank(const gfit_easel *easel, const gfit_closeup *view, gfit_box glyph,
                     bool boxed) {
    const gfit_mark *chief = view->chief;
    const float extent = (float)gfit_box_extent(glyph);
    const float side = (float)gfit_plane_extent(&easel->mask);
    if (extent < SPECK_WIDTHS * view->pen && extent < SPECK_SHARE * side) return true;
    /* A drawing's only stroke may lie anywhere, unless it runs from one side to the other. */
    const bool alone = gfit_box_extent(chief->box) == gfit_box_extent(glyph);
    const bool drawn = view->flat && !boxed && !gfit_is_tight(easel, chief);
    if (alone && !drawn && gfit_is_edge_line(easel, chief)) return true;
    if (boxed && gfit_is_frame(easel, chief)) return true;
    if (view->flat) return false;
    const bool blob = extent < BLOB_WIDTHS * view->sighted_pen;
    const bool peeps_in = chief->border > 0 && !gfit_is_tight(easel, chief);
    if (peeps_in && (blob || extent < SPECK_SHARE * side || !gfit_has_true_edge(chief)))
        return true;
    return gfit_intrudes(easel, chief) || (blob && gfit_is_slab(easel, chief));
}

/* Leaves the mask positive on the kept marks and on their soft edges, but not on other marks. */
static void mask_glyph(gfit_easel *easel, const gfit_closeup *view) {
    const int area = gfit_plane_area(&easel->mask);
    gfit_plane *kept = &easel->spare;
    for (int i = 0; i < area; i++)
        kept->at[i] = easel->mask.at[i] > 0 && easel->marks[easel->labels[i] - 1].kept ? 1 : 0;
    const int fringe = view->flat ? 3 + (int)view->pen : 1 + (int)(view->pen / 2);
    gfit_plane_dilate(kept, fringe, fringe);
    for (int i = 0; i < area; i++) {
        const bool other = easel->labels[i] && !easel->marks[easel->labels[i] - 1].kept;
        easel->mask.at[i] = other ? 0 : kept->at[i];
    }
}

/* A photo's grey levels tell only of grain and of the pen's pressure, so they are stretched until
 * paper is 0 and every stroke is full. */
static void stretch(gfit_easel *easel, const gfit_closeup *view) {
    gfit_plane *ink = &easel->contrast, *peak = &easel->spare;
    const gfit_grain grain = view->grain;
    gfit_plane_copy(ink, peak);
    gfit_plane_dilate(peak, (int)view->pen + 1, (int)view->pen + 1);
    const int area = gfit_plane_area(ink);
    for (int i = 0; i < area; i++) {
        const float full =
            gfit_clamp(peak->at[i] - grain.median, FAINTEST_STROKE * view->level, view->level);
        const float bare =
            gfit_clamp(2 * grain.deviation, BARE_LEVEL * full, 2 * BARE_LEVEL * full);
        ink->at[i] = UINT8_MAX * (ink->at[i] - grain.median - bare) / (full - bare);
    }
}

/* Enlarges the masked contrast, less `bare`, to fill a grey raster. */
static void paint(const gfit_easel *easel, float bare, const gfit_raster *out) {
    const int block = easel->block;
    for (int y = 0; y < easel->mask.height; y++)
        for (int x = 0; x < easel->mask.width; x++) {
            if (gfit_plane_row(&easel->mask, y)[x] <= 0) continue;
            const float ink = gfit_plane_row(&easel->contrast, y)[x] - bare;
            const uint8_t value = (uint8_t)gfit_clamp(ink + 0.5F, 0, UINT8_MAX);
            for (int v = y * block; v < gfit_lesser((y + 1) * block, out->height); v++)
                for (int u = x * block; u < gfit_lesser((x + 1) * block, out->width); u++)
                    *gfit_raster_at(out, u, v) = value;
        }
}

static void trace(gfit_easel *easel, const gfit_raster *raster, gfit_ink_hints hints,
                  const gfit_raster *out) {
    const gfit_sighting sighting = gfit_locate(easel, raster, hints);
    if (sighting.score == 0) return;
    const gfit_closeup view = gfit_look_closer(easel, raster, &sighting, hints.boxed);
    if (!view.chief) return;
    const gfit_box glyph = gfit_gather(easel, view.chief, view.flat);
    if (is_blank(easel, &view, glyph, hints.boxed)) return;

    mask_glyph(easel, &view);
    if (!view.flat) stretch(easel, &view);
    const bool rippled = view.flat && (raster->lossy || view.ruled);
    const gfit_raster region = gfit_raster_crop(out, view.region);
    paint(easel, rippled ? RIPPLE_LEVEL * view.level : 0, &region);
}

gfit_status gfit_find_ink(const gfit_raster *raster, gfit_ink_hints hints, gfit_image *out,
                          gfit_error *error) {
    *out = (gfit_image){(size_t)raster->width, (size_t)raster->height, NULL};
    gfit_easel *easel = gfit_easel_new(raster);
    if (easel) out->pixels = calloc(out->width, out->height);
    if (out->pixels) {
        const gfit_box box = gfit_inside_mount(raster);
        const gfit_raster canvas = gfit_raster_of_image(out);
        const gfit_raster from = gfit_raster_crop(raster, box), to = gfit_raster_crop(&canvas, box);
        trace(easel, &from, hints, &to);
    }
    gfit_easel_free(easel);
    return out->pixels ? GFIT_OK : gfit_fail_memory(error);
}

gfit_status gfit_find_ink_into(const gfit_raster *raster, gfit_ink_hints hints, gfit_image *out,
                               gfit_error *error) {
    gfit_image found;
    GFIT_TRY(gfit_find_ink(raster, hints, &found, error));
    memcpy(out->pixels, found.pixels, found.width * found.height);
    free(found.pixels);
    return GFIT_OK;
}
