#include "data/ink/stray/removals.h"

#include "data/ink/stray/inpaint.h"
#include "data/ink/stray/lines.h"
#include "data/ink/stray/specks.h"

enum { MOST_COMPONENTS = 8, MOST_PIECES = 10, PIECES_ACROSS = 9 };

static const float GLYPH_HEIGHT = 0.6F; /* as a share of a line's */

typedef struct {
    const gfit_thumbnail *whole;
    gfit_removal_visitor *visit;
    void *shared;
} listing;

void gfit_remove_ink(gfit_thumbnail *t, const gfit_bitmap *part) {
    if (!gfit_bitmap_area(part)) return;
    gfit_bitmap rest = gfit_thumbnail_above(t, GFIT_INKED), hidden = gfit_thumbnail_above(t, 0);
    gfit_bitmap_subtract(&rest, part);
    gfit_bitmap_dilate(&rest);
    gfit_bitmap_subtract(&hidden, &rest);
    gfit_bitmap_unite(&hidden, part);
    gfit_inpaint(t, &hidden, false);
}

static void offer(const listing *list, gfit_stray kind, const gfit_bitmap *part) {
    gfit_thumbnail left = *list->whole;
    gfit_remove_ink(&left, part);
    list->visit(list->shared, kind, &left);
}

static void list_lines(const listing *list, bool strokes) {
    gfit_stray_line lines[GFIT_MAX_STRAY_LINES];
    gfit_bitmap all = {0};
    gfit_stray all_kind = GFIT_STRAY_PATTERN;
    const int count = gfit_find_stray_lines(list->whole, lines);
    for (int i = 0; i < count; i++) {
        const gfit_stray kind =
            lines[i].runs_off && lines[i].printed ? GFIT_STRAY_PATTERN : GFIT_STRAY_STROKE;
        if (kind == GFIT_STRAY_STROKE && !strokes) continue;
        if (kind == GFIT_STRAY_STROKE) all_kind = kind;
        offer(list, kind, &lines[i].hidden);
        gfit_bitmap_unite(&all, &lines[i].hidden);
    }
    if (count > 1) offer(list, all_kind, &all);
}

static void list_noise(const listing *list) {
    gfit_thumbnail left = *list->whole;
    if (gfit_count_specks(&left) > 1) {
        gfit_remove_specks(&left);
        list->visit(list->shared, GFIT_STRAY_PATTERN, &left);
        left = *list->whole;
    }
    gfit_remove_stains(&left);
    list->visit(list->shared, GFIT_STRAY_PATTERN, &left);
}

/* Whether a component is nearly as tall as all the ink, and not cut by a side of the image. */
static bool stands_alone(const gfit_thumbnail *t, const gfit_bitmap *component, gfit_box ink) {
    const gfit_box box = gfit_bitmap_box(component);
    return (float)gfit_box_height(box) >= GLYPH_HEIGHT * (float)gfit_box_height(ink) &&
           box.left > t->image.left && box.right < t->image.right;
}

int gfit_count_glyphs(const gfit_thumbnail *t) {
    gfit_bitmap ink = gfit_thumbnail_above(t, GFIT_INKED), component;
    const gfit_box box = gfit_bitmap_box(&ink);
    int count = 0;
    while (gfit_bitmap_take_component(&ink, &component)) count += stands_alone(t, &component, box);
    return count;
}

static void list_components(const listing *list) {
    const gfit_bitmap ink = gfit_thumbnail_above(list->whole, GFIT_INKED);
    const int area = gfit_bitmap_area(&ink);

    gfit_bitmap unseen = ink, component;
    for (int k = 0; k < MOST_COMPONENTS && gfit_bitmap_take_component(&unseen, &component); k++) {

        offer(list, GFIT_STRAY_STROKE, &component);
        if (4 * gfit_bitmap_area(&component) < area) continue;
        gfit_bitmap others = ink;
        gfit_bitmap_subtract(&others, &component);
        offer(list, GFIT_STRAY_STROKE, &others);
    }
}

/* The pixel of a set that is furthest from the middle of a box. */
static gfit_bitmap outermost(const gfit_bitmap *set, gfit_box box) {
    int furthest = -1, best_x = 0, best_y = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++) {
            const int dx = 2 * x + 1 - box.left - box.right, dy = 2 * y + 1 - box.top - box.bottom;
            if (!gfit_bitmap_has(set, x, y) || dx * dx + dy * dy <= furthest) continue;
            furthest = dx * dx + dy * dy;
            best_x = x;
            best_y = y;
        }
    gfit_bitmap pixel = {0};
    gfit_bitmap_put(&pixel, best_x, best_y);
    return pixel;
}

/* A piece is the ink within some steps of a pixel, along the strokes. Each is tried at two sizes.
 */
static void list_pieces(const listing *list) {
    const gfit_bitmap ink = gfit_thumbnail_above(list->whole, GFIT_INKED);
    const gfit_box box = gfit_bitmap_box(&ink);
    const int reach = 1 + gfit_box_extent(box) / PIECES_ACROSS;
    gfit_bitmap unseen = ink;
    for (int k = 0; k < MOST_PIECES && gfit_bitmap_area(&unseen); k++) {
        gfit_bitmap piece = outermost(&unseen, box);
        for (int step = 1; step <= 2 * reach; step++) {
            gfit_bitmap_dilate(&piece);
            gfit_bitmap_intersect(&piece, &ink);
            if (step % reach) continue;
            offer(list, GFIT_STRAY_STROKE, &piece);
            if (step == reach) gfit_bitmap_subtract(&unseen, &piece);
        }
    }
}

void gfit_list_removals(const gfit_thumbnail *thumbnail, bool pieces, gfit_removal_visitor *visit,
                        void *shared) {
    const listing list = {thumbnail, visit, shared};
    const bool alone = gfit_count_glyphs(thumbnail) <= 1;
    list_lines(&list, alone);
    list_noise(&list);
    if (!alone) return;
    list_components(&list);
    if (pieces) list_pieces(&list);
}
