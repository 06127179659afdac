#include "data/table/ridges.h"

#include "data/image/histogram.h"

#include <math.h>
#include <stdlib.h>

/* How far from a peak its valleys are sought, which is about the width of the thickest rule. */
enum { VALLEY_REACH = 12 };

/* A ridge rises by this many grey levels, and this many deviations of its profile's noise. */
static const float LEAST_STRENGTH = 2, LEAST_DEVIATIONS = 2;
/* A neighbour with more than this many times the least strength is ink, and not noise. */
static const float MOST_CLUTTER = 3;

static void average_strips(const gfit_axis_view *view, gfit_plane *profiles) {
    for (int strip = 0; strip < profiles->height; strip++) {
        float *profile = gfit_plane_row(profiles, strip);
        const int first = strip * GFIT_STRIP, count = gfit_min(GFIT_STRIP, view->length - first);
        for (int across = 0; across < view->breadth; across++) {
            float sum = 0;
            for (int i = 0; i < count; i++) sum += *gfit_view_address(view, first + i, across);
            profile[across] = sum / (float)count;
        }
    }
}

/* From the differences between each strip and the next, in which rules and tints cancel. For normal
 * noise, their median size is 0.95 deviations, and their lower quartile 0.45. A median of 8 grey
 * levels is not noise, but writing. On a whole page it is that of a dense table, whose faint rules
 * it must not hide; in a line that is cut out, it keeps strokes from being traced as rules. */
static float noise_deviation(const gfit_plane *profiles) {
    enum { BINS_A_LEVEL = 8, SAMPLED = 7, NOISIEST = 8, LEAST_PAGE_SIDE = 400 };
    size_t counts[GFIT_LEVELS] = {0};
    for (int i = profiles->width; i < gfit_plane_area(profiles); i += SAMPLED) {
        const float change = fabsf(profiles->at[i] - profiles->at[i - profiles->width]);
        counts[gfit_min((int)(BINS_A_LEVEL * change), GFIT_LEVELS - 1)]++;
    }
    const int median = gfit_histogram_quantile(counts, GFIT_LEVELS, 0.5);
    const bool is_page =
        gfit_min(profiles->width, profiles->height * GFIT_STRIP) >= LEAST_PAGE_SIDE;
    if (!is_page || median < NOISIEST * BINS_A_LEVEL) return (float)median / (0.95F * BINS_A_LEVEL);
    return (float)gfit_histogram_quantile(counts, GFIT_LEVELS, 0.25) / (0.45F * BINS_A_LEVEL);
}

/* The lowest value on one side of a peak, before a higher one. Past the ends lies bare paper. */
static float valley(const float *profile, int count, int peak, int step) {
    float lowest = profile[peak];
    for (int i = peak + step; abs(i - peak) <= VALLEY_REACH; i += step) {
        if (i < 0 || i >= count) return 0;
        if (profile[i] > profile[peak] || (step < 0 && profile[i] == profile[peak])) break;
        lowest = gfit_min(lowest, profile[i]);
    }
    return lowest;
}

/* Where the profile falls to `level` on one side of a peak. */
static float flank(const float *profile, int count, int peak, int step, float level) {
    for (int i = peak;; i += step) {
        const float next = i + step < 0 || i + step >= count ? 0 : profile[i + step];
        if (next <= level)
            return (float)i + 0.5F + (float)step * (profile[i] - level) / (profile[i] - next);
    }
}

static int find_peaks(const float *profile, int count, float least, gfit_ridge *out) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        if (profile[i] < least || (i > 0 && profile[i - 1] >= profile[i]) ||
            (i + 1 < count && profile[i + 1] > profile[i]))
            continue;
        const float strength =
            profile[i] - gfit_max(valley(profile, count, i, -1), valley(profile, count, i, 1));
        if (strength < least) continue;
        const float half = profile[i] - strength / 2;
        const float from = flank(profile, count, i, -1, half);
        const float to = flank(profile, count, i, 1, half);
        out[found++] = (gfit_ridge){(from + to) / 2, to - from, strength, least, false};
    }
    for (int i = 1; i + 1 < found; i++)
        if (out[i + 1].across - out[i - 1].across < 2 * VALLEY_REACH)
            out[i].clutter =
                gfit_min(gfit_min(out[i - 1].strength, out[i + 1].strength), MOST_CLUTTER * least);
    return found;
}

bool gfit_find_ridges(const gfit_axis_view *view, gfit_ridges *out) {
    const int strips = gfit_blocks(view->length, GFIT_STRIP), breadth = view->breadth;
    *out = (gfit_ridges){
        .profiles = {breadth, strips, malloc((size_t)strips * (size_t)breadth * sizeof(float))},
        .starts = calloc((size_t)strips + 1, sizeof *out->starts),
        .at = malloc((size_t)strips * (size_t)gfit_blocks(breadth, 2) * sizeof *out->at),
    };
    if (!out->profiles.at || !out->starts || !out->at) return false;
    average_strips(view, &out->profiles);
    const float least =
        gfit_max(LEAST_STRENGTH, LEAST_DEVIATIONS * noise_deviation(&out->profiles));
    for (int strip = 0; strip < strips; strip++) {
        const int start = out->starts[strip];
        const float *profile = gfit_plane_row(&out->profiles, strip);
        out->starts[strip + 1] = start + find_peaks(profile, breadth, least, out->at + start);
    }
    return true;
}

void gfit_ridges_free(gfit_ridges *ridges) {
    free(ridges->profiles.at);
    free(ridges->starts);
    free(ridges->at);
}

gfit_ridge *gfit_ridge_near(const gfit_ridges *ridges, int strip, float across, float reach) {
    const int end = ridges->starts[strip + 1];
    int low = ridges->starts[strip];
    for (int high = end; low < high;) {
        const int middle = (low + high) / 2;
        if (ridges->at[middle].across < across - reach)
            low = middle + 1;
        else
            high = middle;
    }
    gfit_ridge *nearest = NULL;
    for (int i = low; i < end && ridges->at[i].across <= across + reach; i++) {
        if (ridges->at[i].taken) continue;
        nearest = &ridges->at[i];
        reach = fabsf(nearest->across - across);
    }
    return nearest;
}
