#include "data/ink/stray/first_reading.h"

#include "data/glyph/frame_measure.h"
#include "data/ink/stray/lines.h"
#include "data/ink/stray/removals.h"
#include "data/ink/stray/specks.h"

#include <math.h>
#include <string.h>

/* No glyph has this many dots of one pixel, nor this many faint strokes that stand apart. */
enum { SPECKLED = 6, STAINED = 3 };
enum { SPECK = 4 };       /* pixels, at most */
enum { MOST_OBLONG = 2 }; /* a cell's longer side over its shorter */

/* Shares of a side: how much of it a plain glyph takes at most; the margin where a cell's lines
 * are; the narrower one, which a round glyph leaves even when it is tightly cropped; and the paper
 * that such a crop may have. */
static const float PLAIN_SPAN = 0.75F, MARGIN = 0.2F, BORDER = 0.12F, CLEARANCE = 0.03F;

/* A line is thinner than the pen below this share of its width. */
static const float THINNER = 0.75F;
/* The lines of an empty box are at most this share of its side wide. */
static const float BOX_LINE = 0.1F;
/* Shares of the ink: what is next to nothing, and a small part. */
static const float TRACE = 0.06F, SCRAP = 0.3F;

static bool has_stains(const gfit_thumbnail *t, const gfit_bitmap *ink) {
    const gfit_bitmap stains = gfit_find_stains(t);
    return (float)gfit_bitmap_area(&stains) > TRACE * (float)gfit_bitmap_area(ink);
}

static bool fills(const gfit_thumbnail *t, gfit_box box) {
    return (float)gfit_box_width(box) > PLAIN_SPAN * (float)t->width ||
           (float)gfit_box_height(box) > PLAIN_SPAN * (float)t->height;
}

bool gfit_is_plain(const gfit_thumbnail *t) {
    gfit_bitmap ink = gfit_thumbnail_above(t, GFIT_INKED), first;
    if (!gfit_bitmap_take_component(&ink, &first)) return true;
    return !gfit_bitmap_area(&ink) && !fills(t, gfit_bitmap_box(&first)) && !has_stains(t, &first);
}

static gfit_box box_of(const gfit_thumbnail *t) {
    const gfit_bitmap ink = gfit_thumbnail_above(t, GFIT_INKED);
    return gfit_bitmap_box(&ink);
}

static int gap_to_border(const gfit_thumbnail *t, gfit_box box) {
    return gfit_min(gfit_min(box.left - t->image.left, t->image.right - box.right),
                    gfit_min(box.top - t->image.top, t->image.bottom - box.bottom));
}

/* Whether a box reaches two opposite sides of another, as the ink of a tight crop does. */
static bool spans(gfit_box inner, gfit_box outer) {
    const int across = (int)(CLEARANCE * (float)gfit_box_width(outer)),
              down = (int)(CLEARANCE * (float)gfit_box_height(outer));
    return gfit_max(inner.left - outer.left, outer.right - inner.right) <= across ||
           gfit_max(inner.top - outer.top, outer.bottom - inner.bottom) <= down;
}

static float pen_of(const gfit_thumbnail *t) {
    const gfit_image ink = {(size_t)t->width, (size_t)t->height, (uint8_t *)t->pixels};
    gfit_ink_measures measures;
    return gfit_measure_ink(&ink, &measures) ? (float)measures.stroke_width : 0;
}

/* Whether both ends are within the margin at one side of a box. */
static bool is_outer(const gfit_stray_line *line, gfit_box box) {
    const float low = (float)(line->upright ? box.left : box.top),
                high = (float)(line->upright ? box.right : box.bottom) - 1;
    const float margin = MARGIN * (high - low);
    return gfit_max(line->start, line->end) < low + margin ||
           gfit_min(line->start, line->end) > high - margin;
}

bool gfit_is_cluttered(const gfit_thumbnail *t) {
    gfit_bitmap ink = gfit_thumbnail_above(t, GFIT_INKED), component;
    const gfit_box box = gfit_bitmap_box(&ink);
    int components = 0;
    while (gfit_bitmap_take_component(&ink, &component))
        components += gfit_bitmap_area(&component) > SPECK;
    return components + fills(t, box) > 2 || (gap_to_border(t, box) == 0 && !spans(box, t->image));
}

/* Gives what is left without some ink, if that has paper all round it within `bounds`. */
static bool leaves_a_glyph(const gfit_thumbnail *t, const gfit_bitmap *part, gfit_box bounds,
                           gfit_thumbnail *rest) {
    *rest = *t;
    gfit_remove_ink(rest, part);
    return gfit_thumbnail_mass(rest) >= TRACE * gfit_thumbnail_mass(t) &&
           !spans(box_of(rest), bounds);
}

static bool is_box_line(const gfit_stray_line *line, gfit_box box) {
    return line->printed && is_outer(line, box) &&
           line->width <= BOX_LINE * (float)gfit_box_extent(box);
}

/* A closed box of thin lines, round the glyph. */
static bool remove_box(gfit_thumbnail *t, const gfit_stray_line *lines, int count) {
    const gfit_box inked = box_of(t);
    gfit_bitmap box = {0};
    int sides = 0, width = 0;
    for (const gfit_stray_line *line = lines; line < lines + count; line++) {
        if (!is_box_line(line, inked)) continue;
        gfit_bitmap_unite(&box, &line->hidden);
        width = gfit_max(width, (int)ceilf(line->width));
        sides++;
    }
    gfit_thumbnail rest;
    if (sides < GFIT_SIDES ||
        !leaves_a_glyph(t, &box, gfit_box_grow(inked, -width, t->width, t->height), &rest))
        return false;
    *t = rest;
    return true;
}

/* Printed lines that run off the image: thin ones in its margin, and any that are thinner than the
 * pen. In a tight crop the glyph's own bars lie in the margin, and what is left touches the border.
 */
static void remove_ruling(gfit_thumbnail *t, const gfit_stray_line *lines, int count) {
    gfit_bitmap outer = {0};
    float widest = 0;
    for (const gfit_stray_line *line = lines; line < lines + count; line++)
        if (line->runs_off && is_box_line(line, t->image)) {
            gfit_bitmap_unite(&outer, &line->hidden);
            widest = gfit_max(widest, line->width);
        }
    gfit_thumbnail rest;
    if (gfit_bitmap_area(&outer) && leaves_a_glyph(t, &outer, t->image, &rest) &&
        (gap_to_border(t, box_of(&rest)) > 0 || widest < THINNER * pen_of(&rest)))
        *t = rest;
    for (const gfit_stray_line *line = lines; line < lines + count; line++)
        if (line->printed && line->runs_off && !is_outer(line, t->image) &&
            leaves_a_glyph(t, &line->hidden, t->image, &rest) &&
            line->width < THINNER * pen_of(&rest))
            *t = rest;
}

/* The pixels that are not along the image's border. */
static gfit_bitmap middle_of(const gfit_thumbnail *t) {
    const int across = (int)ceilf(BORDER * (float)gfit_box_width(t->image)),
              down = (int)ceilf(BORDER * (float)gfit_box_height(t->image));
    gfit_bitmap middle = {0};
    for (int y = gfit_max(t->image.top + down, 0); y < gfit_min(t->image.bottom - down, t->height);
         y++)
        for (int x = gfit_max(t->image.left + across, 0);
             x < gfit_min(t->image.right - across, t->width); x++)
            gfit_bitmap_put(&middle, x, y);
    return middle;
}

static int area_within(gfit_bitmap set, const gfit_bitmap *region) {
    gfit_bitmap_intersect(&set, region);
    return gfit_bitmap_area(&set);
}

/* An empty cell has ink only along its border. So may a tight crop, but not printed lines. */
static bool is_empty_cell(const gfit_thumbnail *t, const gfit_stray_line *lines, int count) {
    if (gfit_box_extent(t->image) >
        MOST_OBLONG * gfit_min(gfit_box_width(t->image), gfit_box_height(t->image)))
        return false;

    const gfit_bitmap middle = middle_of(t);
    gfit_bitmap ink = gfit_thumbnail_above(t, GFIT_INKED);
    const float most = TRACE * (float)gfit_bitmap_area(&ink);
    bool ruled = false;
    for (const gfit_stray_line *line = lines; line < lines + count; line++) {
        if (!is_box_line(line, t->image)) continue;
        gfit_bitmap_subtract(&ink, &line->hidden);
        ruled |= line->runs_off || count >= GFIT_SIDES;
    }
    if (!ruled) ink = gfit_thumbnail_above(t, GFIT_INKED);
    return (float)area_within(ink, &middle) <= most &&
           (ruled || (gap_to_border(t, box_of(t)) <= 1 && !spans(box_of(t), t->image)));
}

/* Whether the image was cut out of a line of writing, rather than cropped to the glyph: its ink is
 * tall, and yet has paper above or below it. */
static bool is_cut_from_a_line(const gfit_thumbnail *t, gfit_box ink) {
    return gfit_box_height(ink) > gfit_box_width(ink) &&
           (float)gfit_box_height(ink) < (1 - BORDER) * (float)gfit_box_height(t->image);
}

/* A scrap is cut by the border, or lies just inside it, and is small or keeps to one side. If the
 * glyph touches the border too, only a neighbour at the side is told from a part of it. */
static void remove_scraps(gfit_thumbnail *t) {
    const gfit_bitmap middle = middle_of(t);
    gfit_bitmap ink = gfit_thumbnail_above(t, GFIT_INKED), component, scraps = {0},
                neighbours = {0}, glyph = {0};
    const float most = SCRAP * (float)gfit_bitmap_area(&ink);
    const bool from_a_line = is_cut_from_a_line(t, gfit_bitmap_box(&ink));
    const int third = gfit_box_width(t->image) / 3;
    while (gfit_bitmap_take_component(&ink, &component)) {
        const gfit_box box = gfit_bitmap_box(&component);
        const int gap = gap_to_border(t, box);
        const bool outer = gap == 0 || (gap == 1 && !area_within(component, &middle));
        const bool aside = box.right <= t->image.left + third || box.left >= t->image.right - third;
        gfit_bitmap_unite(outer && (aside || (float)gfit_bitmap_area(&component) < most) ? &scraps
                                                                                         : &glyph,
                          &component);
        if (gap == 0 && aside && from_a_line) gfit_bitmap_unite(&neighbours, &component);
    }
    if (!gfit_bitmap_area(&scraps) || (float)gfit_bitmap_area(&glyph) < most) return;
    gfit_remove_ink(t, gap_to_border(t, gfit_bitmap_box(&glyph)) > 1 ? &scraps : &neighbours);
}

void gfit_first_reading(gfit_thumbnail *t) {
    if (gfit_count_specks(t) >= SPECKLED) gfit_remove_specks(t);
    if (gfit_count_stains(t) >= STAINED) gfit_remove_stains(t);
    gfit_stray_line lines[GFIT_MAX_STRAY_LINES];
    const int count = gfit_find_stray_lines(t, lines);
    if (is_empty_cell(t, lines, count)) {
        memset(t->pixels, 0, sizeof t->pixels);
        return;
    }
    if (!remove_box(t, lines, count)) remove_ruling(t, lines, count);
    remove_scraps(t);
}
