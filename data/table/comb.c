/* Ticks are too short to trace, so they are sought as strokes that stand on a rule. Writing does
 * that too, but not at even steps and to one height, from one end of the rule to the other. */
#include "data/table/comb.h"

#include "data/table/erase.h"
#include "data/table/median.h"

#include <math.h>

/* In pixels. */
enum { LEAST_PITCH = 14, LEAST_HEIGHT = 3, MOST_HEIGHT = 64 };
enum { LEAST_TICKS = 4, MOST_STROKES = 512 };

/* A tick has this share of its rule's strength. */
static const float SHOWING = 0.4F;
/* As shares of the pitch: how far from its expected place a tick may be, and how high. */
static const float SLACK = 0.1F, TALLEST = 0.8F;
/* At least this share of the ticks are within that share of their median height, and a pixel. */
static const float EVEN = 0.6F, UNEVENNESS = 0.15F;

typedef struct {
    int count;
    float along[MOST_STROKES], height[MOST_STROKES];
} strokes;

gfit_corner gfit_beside_rule(const gfit_rule *rule, float along, float height) {
    const float reach = 3 * GFIT_STRIP;
    const float rise = gfit_rule_at(rule, along + reach) - gfit_rule_at(rule, along - reach);
    return (gfit_corner){along - height * rise / (2 * reach), gfit_rule_at(rule, along) + height};
}

/* How far a stroke rises from the rule, or 0. */
static float height_at(const gfit_axis_view *columns, const gfit_rule *rule, float along,
                       int side) {
    const int foot = (int)rule->width + 1;
    int height = foot;
    for (; height < MOST_HEIGHT; height++) {
        const gfit_corner at = gfit_beside_rule(rule, along, (float)(side * height));
        const int y = gfit_floor(at.y);
        const float paper = gfit_min(gfit_view_sample(columns, y, at.x - rule->width - 2),
                                     gfit_view_sample(columns, y, at.x + rule->width + 2));
        if (gfit_view_sample(columns, y, at.x) - paper < SHOWING * rule->strength) break;
    }
    return height - foot < LEAST_HEIGHT ? 0 : (float)height;
}

static void find_strokes(const gfit_plane *contrast, const gfit_rule *rule, int side,
                         strokes *out) {
    const gfit_axis_view columns = gfit_view_of(contrast, GFIT_VERTICAL);
    const int margin = 2 * GFIT_STRIP, end = (int)gfit_rule_end(rule) + margin;
    float tallest = 0;
    out->count = 0;
    for (int x = (int)gfit_rule_start(rule) - margin, run = 0;
         x <= end && out->count < MOST_STROKES; x++) {
        const float height = height_at(&columns, rule, (float)x + 0.5F, side);
        if (height == 0 && run) {
            out->along[out->count] = (float)x - (float)run / 2;
            out->height[out->count++] = tallest;
        }
        run = height > 0 ? run + 1 : 0;
        tallest = run ? gfit_max(tallest, height) : 0;
    }
}

/* Steps from the first stroke to the last. The pitch adapts, as perspective changes it. */
static bool follow_ticks(const strokes *found, float pitch, gfit_comb *out) {
    float heights[GFIT_MOST_TICKS] = {found->height[0]};
    *out = (gfit_comb){1, {found->along[0]}, 0};
    for (int at = 0; at < found->count - 1;) {
        const float from = found->along[at++], expected = from + pitch;
        while (at + 1 < found->count && found->along[at + 1] + found->along[at] < 2 * expected)
            at++;
        if (fabsf(found->along[at] - expected) > 1 + SLACK * pitch || out->count == GFIT_MOST_TICKS)
            return false;
        pitch = (pitch + found->along[at] - from) / 2;
        heights[out->count] = found->height[at];
        out->along[out->count++] = found->along[at];
    }
    if (out->count < LEAST_TICKS) return false;
    const int inner = out->count - 2;
    out->height = gfit_sort_for_median(heights + 1, inner);
    int even = 0;
    for (int i = 1; i <= inner; i++)
        even += fabsf(heights[i] - out->height) <= 1 + UNEVENNESS * out->height;
    return out->height <= gfit_min(TALLEST * pitch, MOST_HEIGHT - 1.0F) &&
           (float)even >= EVEN * (float)inner;
}

bool gfit_find_comb(const gfit_plane *contrast, const gfit_rule *rule, int side, gfit_comb *out) {
    if (!rule->steady || gfit_rule_length(rule) < (LEAST_TICKS - 1) * LEAST_PITCH) return false;
    strokes found;
    find_strokes(contrast, rule, side, &found);
    if (found.count < LEAST_TICKS || found.along[0] > gfit_rule_start(rule) + GFIT_STRIP ||
        found.along[found.count - 1] < gfit_rule_end(rule) - GFIT_STRIP)
        return false;
    for (int second = 1; second < found.count; second++) {
        const float pitch = found.along[second] - found.along[0];
        if (pitch >= LEAST_PITCH && follow_ticks(&found, pitch, out)) return true;
    }
    return false;
}

bool gfit_erase_ticks(gfit_plane *page, int block, const gfit_rule *rule, int side,
                      const gfit_comb *comb) {
    const gfit_axis_view columns = gfit_view_of(page, GFIT_VERTICAL);
    gfit_rule tick = *rule;
    tick.strips = 2; /* a straight line, continued */
    float across[2];
    tick.across = across;
    for (int i = 0; i < comb->count; i++) {
        const gfit_corner foot = gfit_beside_rule(rule, comb->along[i], 0);
        const gfit_corner tip = gfit_beside_rule(rule, foot.x, (float)side * (comb->height + 1));
        for (int strip = 0; strip < tick.strips; strip++) {
            const float y = ((float)strip + 0.5F) * GFIT_STRIP;
            across[strip] = foot.x + (tip.x - foot.x) * (y - foot.y) / (tip.y - foot.y);
        }
        if (!gfit_erase_rule(&columns, block, &tick, gfit_min(foot.y, tip.y) - 1,
                             gfit_max(foot.y, tip.y) + 1))
            return false;
    }
    return true;
}
