#include "data/ink/stray/bitmap.h"

enum { SIDE = GFIT_BITMAP_SIDE };

void gfit_bitmap_unite(gfit_bitmap *set, const gfit_bitmap *other) {
    for (int y = 0; y < SIDE; y++) set->rows[y] |= other->rows[y];
}

void gfit_bitmap_intersect(gfit_bitmap *set, const gfit_bitmap *other) {
    for (int y = 0; y < SIDE; y++) set->rows[y] &= other->rows[y];
}

void gfit_bitmap_subtract(gfit_bitmap *set, const gfit_bitmap *other) {
    for (int y = 0; y < SIDE; y++) set->rows[y] &= ~other->rows[y];
}

static uint64_t widened(uint64_t row) {
    return row | row << 1 | row >> 1;
}

void gfit_bitmap_dilate(gfit_bitmap *set) {
    uint64_t above = 0;
    for (int y = 0; y < SIDE; y++) {
        const uint64_t here = set->rows[y];
        set->rows[y] = widened(above | here | (y + 1 < SIDE ? set->rows[y + 1] : 0));
        above = here;
    }
}

int gfit_bitmap_area(const gfit_bitmap *set) {
    int area = 0;
    for (int y = 0; y < SIDE; y++) area += __builtin_popcountll(set->rows[y]);
    return area;
}

gfit_box gfit_bitmap_box(const gfit_bitmap *set) {
    gfit_box box = GFIT_NO_BOX;
    for (int y = 0; y < SIDE; y++)
        if (set->rows[y])
            box = gfit_box_union(box, (gfit_box){__builtin_ctzll(set->rows[y]), y,
                                                 SIDE - __builtin_clzll(set->rows[y]), y + 1});
    return box.left < box.right ? box : (gfit_box){0};
}

/* Moves into row y of the component the runs of the set that touch `seeds`. */
static bool take_runs(gfit_bitmap *set, gfit_bitmap *component, int y, uint64_t seeds) {
    const uint64_t before = set->rows[y];
    while ((seeds = widened(seeds) & set->rows[y])) set->rows[y] &= ~seeds;
    component->rows[y] |= before & ~set->rows[y];
    return set->rows[y] != before;
}

bool gfit_bitmap_take_component(gfit_bitmap *set, gfit_bitmap *component) {
    int top = 0;
    while (top < SIDE && !set->rows[top]) top++;
    if (top == SIDE) return false;
    *component = (gfit_bitmap){0};
    take_runs(set, component, top, set->rows[top] & -set->rows[top]);
    for (bool rising = true; rising;) {
        int y = top;
        for (; y + 1 < SIDE && component->rows[y]; y++)
            take_runs(set, component, y + 1, component->rows[y]);
        for (rising = false; y > top; y--)
            rising |= take_runs(set, component, y - 1, component->rows[y]);
    }
    return true;
}
