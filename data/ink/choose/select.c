#include "data/ink/choose/select.h"

#include "data/ink/choose/shape.h"

#include <math.h>

/* A component is a stroke if it has this share of the primary one's mass, or of its extent. */
static const float STROKE_MASS = 0.15F, STROKE_EXTENT = 0.25F;
/* A glyph is taken to be at least this many pens across, so that one dot of a colon reaches the
 * other. */
static const float LEAST_EXTENT = 5;
/* A pen leaves no dot smaller than this share of its width squared. */
static const float SMALLEST_DOT = 0.35F;
/* Writing that shows through from the back has less than this share of the ink's contrast. */
static const float FAINTEST = 0.5F;

/* A component on ground this much darker than the page is on the desk. Such a component, or one in
 * a photo's margin, is a stroke only if it is this near, in extents of the glyph. */
static const float DESK_LEVEL = 0.6F, CLOSE_REACH = 0.2F;

/* What paper can be trusted with. */
typedef struct {
    float stroke_reach, dot_reach; /* the widest gaps, in extents of the glyph so far */
    int most_dots;                 /* more loose dots than this are dirt */
} tolerance;

static const tolerance PHOTO = {0.8F, 0.6F, 4}, DRAWING = {1.5F, 1, 8};

typedef struct {
    const gfit_ink_workspace *work;
    const gfit_component *primary;
    bool flat;
    tolerance allowed;
    gfit_box box;       /* of the components kept so far */
    float smallest_dot; /* an area */
} selection;

static bool is_within(const selection *glyph, const gfit_component *component, float reach) {
    return (float)gfit_box_gap(glyph->box, component->box) <=
           reach * gfit_max((float)gfit_box_extent(glyph->box),
                            LEAST_EXTENT * gfit_stroke_width(glyph->primary));
}

static bool is_stroke(const selection *glyph, const gfit_component *component) {
    const float extent = (float)gfit_box_extent(component->box);
    return component->mass >= STROKE_MASS * glyph->primary->mass ||
           extent >= STROKE_EXTENT * (float)gfit_box_extent(glyph->primary->box);
}

/* On flat paper, that includes a gap in something lighter, which is no darker than the paper. */
static bool is_faint(const selection *glyph, const gfit_component *component) {
    const gfit_ink_workspace *work = glyph->work;
    const float least = FAINTEST * gfit_component_contrast(glyph->primary);
    const float below_paper =
        work->paper.at[glyph->primary->darkest] - work->grey.at[component->darkest];
    return gfit_component_contrast(component) < least || (glyph->flat && below_paper < least);
}

/* A line along a side, or something that comes in from outside: a desk, a finger, a neighbour. */
static bool is_foreign(const selection *glyph, const gfit_component *component) {
    const gfit_ink_workspace *work = glyph->work;
    if (glyph->flat) return false;
    if (gfit_is_frame(work, component) || !gfit_has_true_edge(component)) return true;
    if (gfit_is_tight(work, glyph->primary)) return false;
    const float paper = fabsf(work->paper.at[component->darkest]);
    const bool on_desk = paper < DESK_LEVEL * fabsf(work->paper.at[glyph->primary->darkest]);
    const bool off_page = (on_desk || component->in_margin == component->area) &&
                          !is_within(glyph, component, CLOSE_REACH);
    return component->border > 0 || off_page || gfit_is_edge_line(work, component);
}

static bool belongs(const selection *glyph, const gfit_component *component) {
    if (is_faint(glyph, component) || is_foreign(glyph, component)) return false;
    if ((float)component->area < glyph->smallest_dot) return false;
    const tolerance *allowed = &glyph->allowed;
    return is_within(glyph, component,
                     is_stroke(glyph, component) ? allowed->stroke_reach : allowed->dot_reach);
}

/* Dots that are many, or too far away to belong, show how large this paper's specks are. */
static float largest_speck(const selection *glyph) {
    int dots = 0, largest = 0, largest_far = 0;
    for (int i = 0; i < glyph->work->component_count; i++) {
        const gfit_component *component = &glyph->work->components[i];
        if (is_stroke(glyph, component) || is_faint(glyph, component) || component->border > 0)
            continue;
        dots++;
        largest = gfit_max(largest, component->area);
        if (!is_within(glyph, component, glyph->allowed.stroke_reach))
            largest_far = gfit_max(largest_far, component->area);
    }
    return (float)(dots > glyph->allowed.most_dots ? largest : largest_far);
}

gfit_box gfit_select_components(gfit_ink_workspace *work, gfit_component *primary, bool flat) {
    selection glyph = {work, primary, flat, flat ? DRAWING : PHOTO, primary->box, 0};
    const float pen = gfit_stroke_width(primary);
    glyph.smallest_dot = gfit_max(SMALLEST_DOT * pen * pen, largest_speck(&glyph) + 1);
    primary->kept = true;
    for (bool grown = true; grown;) {
        grown = false;
        for (int i = 0; i < work->component_count; i++) {
            gfit_component *component = &work->components[i];
            if (component->kept || !belongs(&glyph, component)) continue;
            component->kept = grown = true;
            glyph.box = gfit_box_union(glyph.box, component->box);
        }
    }
    return glyph.box;
}

int gfit_count_other_glyphs(const gfit_ink_workspace *work, const gfit_component *primary,
                            bool flat) {
    const selection glyph = {.work = work, .primary = primary, .flat = flat};
    const int height = gfit_box_height(primary->box);
    int count = 0;
    for (int i = 0; i < work->component_count; i++) {
        const gfit_component *other = &work->components[i];
        const int other_height = gfit_box_height(other->box);
        count += !other->kept && !other->border && 2 * other_height > height &&
                 other_height < 2 * height && !is_faint(&glyph, other) &&
                 !is_foreign(&glyph, other);
    }
    return count;
}
