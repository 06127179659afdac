#include "read/page/skew.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Slopes are tried in steps of 0.01 up to 27 degrees. The prior halves a score at the second
 * slope, or at the third for each body, since a few line up by chance. */
enum { STEPS = 50 };
static const float STEP = 0.01F, UNLIKELY_SLOPE = 0.55F, SLOPE_A_BODY = 0.04F;
/* The profile has this many bins to a body's height. */
static const float BINS_PER_HEIGHT = 4;
/* The expected slope counts as this sum of squares of x, in heights. */
static const double PRIOR_SPREAD = 12;

typedef struct {
    double total, x, y, xx, xy; /* the last two are about the means */
} regression;

static float mean_x(const gfit_grouping *grouping) {
    double sum = 0;
    for (int i = 0; i < grouping->count; i++) sum += grouping->blobs[i].x;
    return (float)(sum / gfit_max(grouping->count, 1));
}

/* The sum of squares of the profile of the bodies' middles, smoothed by the filter 1 2 1. */
static double sharpness(const gfit_grouping *grouping, float slope, float origin, float bin,
                        float *profile, size_t bins) {
    memset(profile, 0, bins * sizeof *profile);
    for (const gfit_blob *blob = grouping->blobs; blob < grouping->blobs + grouping->count;
         blob++) {
        if (!blob->is_body) continue;
        const float at = (origin + blob->y - slope * blob->x) / bin + 2, part = at - floorf(at);
        const float weight = blob->weight;
        profile[(size_t)at] += weight * (1 - part);
        profile[(size_t)at + 1] += weight * part;
    }
    double squares = 0;
    for (size_t i = 1; i + 1 < bins; i++) {
        const double smooth = profile[i - 1] + 2 * profile[i] + profile[i + 1];
        squares += smooth * smooth;
    }
    return squares;
}

float gfit_level_blobs(gfit_grouping *grouping, float height) {
    float right = 0, bottom = 0, bodies = 0;
    for (int i = 0; i < grouping->count; i++) {
        right = gfit_max(right, grouping->blobs[i].x);
        bottom = gfit_max(bottom, grouping->blobs[i].y);
        bodies += grouping->blobs[i].weight;
    }
    const float bin = gfit_max(height / BINS_PER_HEIGHT, 1), origin = STEPS * STEP * right + 1;
    const size_t bins = (size_t)((bottom + 2 * origin) / bin) + 7;
    float *profile = malloc(bins * sizeof *profile), best = 0;
    if (!profile) return NAN;
    double most = 0;
    for (int step = -STEPS; step <= STEPS; step++) {
        const float slope = STEP * (float)step,
                    odd = slope / gfit_min(UNLIKELY_SLOPE, SLOPE_A_BODY * bodies);
        const double score =
            sharpness(grouping, slope, origin, bin, profile, bins) / (1 + odd * odd);
        if (score <= most) continue;
        most = score;
        best = slope;
    }
    free(profile);
    const float middle = mean_x(grouping);
    for (gfit_blob *blob = grouping->blobs; blob < grouping->blobs + grouping->count; blob++)
        blob->level = blob->y - best * (blob->x - middle);
    return best;
}

/* Of the bodies' levels, or their y, on their x. */
static regression regress(const gfit_grouping *grouping, int group, bool of_levels) {
    regression r = {0};
    for (int i = grouping->groups[group].first; i >= 0; i = grouping->blobs[i].next) {
        const gfit_blob *blob = &grouping->blobs[i];
        if (!blob->is_body) continue;
        const double weight = blob->weight;
        const double x = blob->x, y = of_levels ? blob->level : blob->y;
        r = (regression){r.total + weight, r.x + weight * x, r.y + weight * y,
                         r.xx + weight * x * x, r.xy + weight * x * y};
    }
    if (r.total == 0) return r;
    return (regression){r.total, r.x / r.total, r.y / r.total, r.xx - r.x * r.x / r.total,
                        r.xy - r.x * r.y / r.total};
}

void gfit_level_groups(gfit_grouping *grouping, float height) {
    const double prior = PRIOR_SPREAD * height * height;
    double total = 0, level = 0, slope = 0, squares = 0, products = 0;
    for (int g = 0; g < grouping->count; g++) {
        const regression r = regress(grouping, g, true);
        total += r.xx;
        level += r.xx * r.y;
        slope += r.xy;
        squares += r.xx * r.y * r.y;
        products += r.xy * r.y;
    }
    if (total < prior) return;
    level /= total;
    /* The slope is not expected to change much within ten heights. */
    const double change = (products - slope * level) /
                          (squares - total * level * level + 100 * prior * height * height);
    const float middle = mean_x(grouping);
    for (gfit_blob *blob = grouping->blobs; blob < grouping->blobs + grouping->count; blob++) {
        const double own = slope / (total + prior) + change * (blob->level - level);
        blob->level -= (float)own * (blob->x - middle);
        gfit_range *levels = &grouping->groups[blob->group].levels;
        *levels = (gfit_range){gfit_min(levels->lowest, blob->level - blob->height / 2),
                               gfit_max(levels->highest, blob->level + blob->height / 2)};
    }
}

float gfit_group_slope(const gfit_grouping *grouping, int group, float height, float expected) {
    const regression r = regress(grouping, group, false);
    const double prior = PRIOR_SPREAD * height * height;
    return (float)((r.xy + prior * expected) / (r.xx + prior));
}
