#include "data/table/lattice/evidence.h"

/* A rule shows where it stands this share of its strength above the paper beside it. */
static const float SHOWING = 0.35F;
/* The pixels at each end of an edge that tell whether it is joined. */
enum { END_PIXELS = 3 };
/* An edge is drawn if it has the first share of its rule's strength, or the second and is joined.
 */
static const float PLAIN = 0.5F, FADED = 0.15F, JOINED = 0.3F;
/* Fewer dark pixels than this in a cell, on every other row and column, are a speck. */
enum { LEAST_INK = 4 };

/* The distance from the middle of a rule to clear paper. */
static float clearance(const gfit_rule *rule) {
    return 0.75F * rule->width + 1;
}

/* The pixels along a rule that lie clear between two lines of the other direction. */
static void find_span(const gfit_ruling *lattice, int axis, const gfit_rule *rule, int from,
                      int *start, int *end) {
    const gfit_rule *before = lattice->lines[!axis].at[from];
    const gfit_rule *after = lattice->lines[!axis].at[from + 1];
    const float length = (float)gfit_view_of(lattice->contrast, axis).length;
    *start = (int)gfit_clamp(gfit_rule_meets(rule, before) + clearance(before) + 0.5F, 0, length);
    *end = (int)gfit_clamp(gfit_rule_meets(rule, after) - clearance(after) + 0.5F, 0, length);
}

gfit_edge gfit_measure_edge(const gfit_ruling *lattice, int axis, const gfit_rule *rule, int from) {
    const gfit_axis_view view = gfit_view_of(lattice->contrast, axis);
    const float reach = clearance(rule) + 0.5F;
    int start, end, length = 0, drawn = 0, ends = 0, joined = 0;
    find_span(lattice, axis, rule, from, &start, &end);
    int clear = 0, last_ink = start - END_PIXELS;
    float rise = 0;
    int last_before = INT_MIN / 2, last_after = last_before; /* ink, on each side */
    bool crossed = false;
    for (int along = start; along < end; along++) {
        const float across = gfit_rule_at(rule, (float)along + 0.5F);
        if (across < 0 || across > (float)view.breadth) continue;
        const float before = gfit_view_sample(&view, along, across - reach);
        const float after = gfit_view_sample(&view, along, across + reach);
        const float beside = gfit_min(before, after);
        const float on = gfit_max(gfit_view_sample(&view, along, across - 0.5F),
                                  gfit_view_sample(&view, along, across + 0.5F));
        const bool shows = on - beside > SHOWING * rule->strength;
        const bool at_end = along - start < END_PIXELS || end - along <= END_PIXELS;
        length++;
        drawn += shows;
        ends += at_end;
        joined += at_end && shows;
        if (before > lattice->ink_level) last_before = along;
        if (after > lattice->ink_level) last_after = along;
        crossed |= !at_end && (float)(along - gfit_min(last_before, last_after)) <= 2 * reach;
        const float further = gfit_max(gfit_view_sample(&view, along, across - 2 * reach),
                                       gfit_view_sample(&view, along, across + 2 * reach));
        if (gfit_max(gfit_max(before, after), further) > lattice->ink_level) last_ink = along;
        if (along - last_ink < END_PIXELS) continue;
        clear++;
        rise += gfit_min(on - (before + after) / 2, rule->strength);
    }
    return (gfit_edge){(float)length, (float)drawn / (float)gfit_max(length, 1),
                       (float)joined / (float)gfit_max(ends, 1),
                       clear ? rise / ((float)clear * rule->strength) : 1, crossed};
}

bool gfit_is_drawn(const gfit_ruling *lattice, int axis, int line, int from) {
    const gfit_edge edge = gfit_measure_edge(lattice, axis, lattice->lines[axis].at[line], from);
    return edge.length == 0 || edge.share >= (edge.joined >= JOINED ? FADED : PLAIN);
}

bool gfit_cell_has_ink(const gfit_ruling *lattice, int axis, int line, int from) {
    const gfit_axis_view view = gfit_view_of(lattice->contrast, axis);
    const gfit_rule *near = lattice->lines[axis].at[line], *far = lattice->lines[axis].at[line + 1];
    int start, end, far_start, far_end, dark = 0;
    find_span(lattice, axis, near, from, &start, &end);
    find_span(lattice, axis, far, from, &far_start, &far_end);
    for (int along = gfit_max(start, far_start) + 1; along < gfit_min(end, far_end) - 1;
         along += 2) {
        const float top = gfit_rule_at(near, (float)along) + clearance(near) + 1;
        const float bottom = gfit_rule_at(far, (float)along) - clearance(far) - 1;
        const int limit = (int)gfit_clamp(bottom, 0, (float)view.breadth);
        for (int across = (int)gfit_clamp(top + 1, 0, (float)limit); across < limit; across += 2)
            dark += *gfit_view_address(&view, along, across) > lattice->ink_level;
        if (dark >= LEAST_INK) return true;
    }
    return false;
}
