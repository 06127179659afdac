#include "data/ink/stray/thumbnail.h"

#include "data/glyph/frame.h"
#include "data/glyph/frame_measure.h"
#include "data/image/histogram.h"
#include "data/image/plane.h"

#include <string.h>

/* The margin round the ink of a large image, as a share of the ink's extent. */
static const float MARGIN = 0.2F;
/* The level is the grey that this share of the ink's mass lies below. */
static const double LEVEL_QUANTILE = 0.8;

static gfit_box region_of(const gfit_image *ink) {
    const gfit_box whole = {0, 0, (int)ink->width, (int)ink->height};
    gfit_ink_measures m;
    if (gfit_box_extent(whole) <= GFIT_BITMAP_SIDE || !gfit_measure_ink(ink, &m)) return whole;
    const gfit_box box = {(int)m.first[0], (int)m.first[1], (int)m.last[0] + 1, (int)m.last[1] + 1};
    return gfit_box_grow(box, 2 + (int)(MARGIN * (float)gfit_box_extent(box)), whole.right,
                         whole.bottom);
}

/* The pixels of the image that one of the thumbnail's stands for. */
static gfit_box block_at(const gfit_thumbnail *t, int pixel, const gfit_image *ink) {
    const int x = t->left + pixel % t->width * t->block, y = t->top + pixel / t->width * t->block;
    return gfit_box_grow((gfit_box){x, y, x + t->block, y + t->block}, 0, (int)ink->width,
                         (int)ink->height);
}

static uint8_t mean_in(const gfit_image *ink, gfit_box box) {
    size_t sum = 0, count = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++, count++) sum += ink->pixels[y * ink->width + x];
    return count ? (uint8_t)(sum / count) : 0;
}

void gfit_thumbnail_make(const gfit_image *ink, gfit_thumbnail *t) {
    const gfit_box region = region_of(ink);
    t->left = region.left;
    t->top = region.top;
    t->block = gfit_blocks(gfit_box_extent(region), GFIT_BITMAP_SIDE);
    t->width = gfit_blocks(gfit_box_width(region), t->block);
    t->height = gfit_blocks(gfit_box_height(region), t->block);
    t->image = (gfit_box){-t->left / t->block, -t->top / t->block,
                          gfit_blocks((int)ink->width - t->left, t->block),
                          gfit_blocks((int)ink->height - t->top, t->block)};
    const int area = t->width * t->height;
    if ((size_t)area == ink->width * ink->height)
        memcpy(t->pixels, ink->pixels, (size_t)area);
    else
        for (int i = 0; i < area; i++) t->pixels[i] = mean_in(ink, block_at(t, i, ink));

    size_t masses[GFIT_LEVELS] = {0};
    for (int i = 0; i < area; i++)
        if (t->pixels[i]) masses[t->pixels[i]] += t->pixels[i];
    t->level = gfit_max(gfit_histogram_quantile(masses, GFIT_LEVELS, LEVEL_QUANTILE), 1);
}

gfit_bitmap gfit_thumbnail_above(const gfit_thumbnail *t, float share) {
    const uint8_t cut = (uint8_t)(share * (float)t->level);
    gfit_bitmap set = {0};
    for (int y = 0; y < t->height; y++) {
        uint64_t row = 0;
        for (int x = t->width - 1; x >= 0; x--) row = 2 * row + (t->pixels[y * t->width + x] > cut);
        set.rows[y] = row;
    }
    return set;
}

float gfit_thumbnail_mass(const gfit_thumbnail *t) {
    int sum = 0;
    for (int i = 0; i < t->width * t->height; i++) sum += t->pixels[i];
    return (float)sum / (float)t->level;
}

bool gfit_thumbnail_frame(const gfit_thumbnail *t, uint8_t glyph[GFIT_GLYPH_PIXELS],
                          gfit_placement *placement, gfit_rectangle *box) {
    const gfit_image ink = {(size_t)t->width, (size_t)t->height, (uint8_t *)t->pixels};
    gfit_placement own;
    const bool inked = gfit_frame(&ink, glyph, &own, box);
    if (inked && box)
        *box = (gfit_rectangle){t->left + box->x * t->block, t->top + box->y * t->block,
                                box->width * t->block, box->height * t->block};
    *placement = (gfit_placement){own.scale / t->block, t->left + (own.cx + 0.5) * t->block - 0.5,
                                  t->top + (own.cy + 0.5) * t->block - 0.5};
    return inked;
}

void gfit_thumbnail_apply(const gfit_thumbnail *before, const gfit_thumbnail *after,
                          const gfit_image *ink) {
    for (int i = 0; i < after->width * after->height; i++) {
        /* A block that is black in both may still hold a trace of ink. */
        if (after->pixels[i] && after->pixels[i] == before->pixels[i]) continue;
        const gfit_box box = block_at(after, i, ink);
        for (int y = box.top; y < box.bottom; y++)
            memset(ink->pixels + y * ink->width + box.left, after->pixels[i],
                   (size_t)gfit_box_width(box));
    }
}
