/* A rule is erased a stretch at a time. The median of its cross-sections there is what it looks
 * like without writing. A pixel under it keeps the greater of two things: what it has beyond the
 * rule's own contrast, and the contrast of a stroke that goes in at one side and out at the other.
 */
#include "data/table/erase.h"

#include "data/table/median.h"

#include <stdlib.h>

enum {
    STRETCH = 32,  /* pixels of the reduced copy that share a cross-section */
    SECTIONS = 11, /* taken over three stretches, so that few fall on any one glyph */
    MOST_REACH = 48,
    WIDEST_LEANT = 12, /* across a wider rule, 45 degrees would join things that are unrelated */
};

/* A rule ends at this share of its height above the paper. */
static const float SKIRT = 0.08F;
/* A rule may be this much darker than its median, from place to place. */
static const float UNEVENNESS = 1.35F;

typedef struct {
    const gfit_axis_view *view;
    const gfit_rule *rule;
    float block;
} course;

/* Offsets from the middle of the rule index `at` from MOST_REACH on. */
typedef struct {
    float at[2 * MOST_REACH + 1];
    int low, high; /* the offsets of the paper on each side */
    float paper;
} section;

static float middle_at(const course *self, int along) {
    return self->block * gfit_rule_at(self->rule, ((float)along + 0.5F) / self->block);
}

static void measure_section(const course *self, int from, int to, section *out) {
    const float width = self->block * self->rule->width;
    const int reach = gfit_min((int)(1.25F * width + self->block) + 2, MOST_REACH);
    float *at = out->at + MOST_REACH, middles[SECTIONS], values[SECTIONS];
    int places[SECTIONS];
    for (int i = 0; i < SECTIONS; i++) {
        places[i] = from + (int)gfit_evenly((size_t)i, SECTIONS, (size_t)(to - from));
        middles[i] = middle_at(self, places[i]);
    }
    for (int offset = -reach; offset <= reach; offset++) {
        for (int i = 0; i < SECTIONS; i++)
            values[i] = gfit_view_sample(self->view, places[i], middles[i] + (float)offset);
        at[offset] = gfit_sort_for_median(values, SECTIONS);
    }
    out->paper = gfit_min(at[-reach], at[reach]);
    const float height = gfit_max(at[0], gfit_max(at[-1], at[1])) - out->paper;
    const float skirt = out->paper + SKIRT * height;
    out->low = -1;
    out->high = 1;
    while (out->low > -reach && at[out->low] > skirt) out->low--;
    while (out->high < reach && at[out->high] > skirt) out->high++;
}

/* The contrast at a pixel of the darkest straight stroke that passes through both `low` and `high`,
 * upright or leaning by up to 45 degrees. */
static float crossing(const gfit_axis_view *view, int along, int across, int low, int high) {
    float darkest = 0;
    const int most = high - low > WIDEST_LEANT ? 1 : 2;
    for (int lean = -most; lean <= most; lean++) {
        const float before = gfit_view_pixel(view, along + lean * (low - across) / 2, low);
        const float after = gfit_view_pixel(view, along + lean * (high - across) / 2, high);
        darkest = gfit_max(darkest, gfit_min(before, after));
    }
    return darkest;
}

static void erase_across(const course *self, int along, const section *rule) {
    const gfit_axis_view *view = self->view;
    const int middle = gfit_floor(middle_at(self, along));
    const int low = middle + rule->low - 1, high = middle + rule->high + 1;
    for (int across = gfit_max(low + 1, 0); across < gfit_min(high, view->breadth); across++) {
        float *pixel = gfit_view_address(view, along, across), own = 0;
        if (*pixel <= rule->paper) continue;
        /* The rule's place is known only to a pixel. */
        const int offset = across - middle;
        for (int i = gfit_max(offset - 1, rule->low); i <= gfit_min(offset + 1, rule->high); i++)
            own = gfit_max(own, rule->at[MOST_REACH + i] - rule->paper);
        const float beyond = gfit_max(*pixel - UNEVENNESS * own, rule->paper);
        *pixel = gfit_min(*pixel, gfit_max(beyond, crossing(view, along, across, low, high)));
    }
}

bool gfit_erase_rule(const gfit_axis_view *view, int block, const gfit_rule *rule, float start,
                     float end) {
    const float scale = (float)block, length = (float)view->length;
    const int first = (int)gfit_clamp(scale * start, 0, length);
    const int span = (int)gfit_clamp(scale * end + 1, 0, length) - first;
    if (span <= 0) return true;
    const course self = {view, rule, scale};
    const int count = gfit_blocks(span, STRETCH * block);
    section *sections = calloc((size_t)count, sizeof *sections);
    if (!sections) return false;
    for (int i = 0; i < count; i++)
        measure_section(&self, first + span * gfit_max(i - 1, 0) / count,
                        first + span * gfit_min(i + 2, count) / count, &sections[i]);
    for (int i = 0; i < span; i++) erase_across(&self, first + i, &sections[i * count / span]);
    free(sections);
    return true;
}
