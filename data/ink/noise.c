#include "data/ink/noise.h"

#include "data/image/histogram.h"

enum { BINS_PER_LEVEL = 4, BINS = GFIT_LEVELS * BINS_PER_LEVEL };

/* The best split in two explains 0.64 of a normal distribution's variance, and 0.75 of a uniform
 * one's. More than this means that there are two kinds of pixel. */
static const double TWO_KINDS = 0.72;
/* The deviation comes from a low quantile, which the soft edges of strokes do not reach. */
static const double SPREAD_SHARE = 0.7;
static const float SPREAD_DEVIATIONS = 0.524F; /* that quantile of the standard normal */

/* The share of a box that says something about its paper. */
static const double LEAST_SAMPLE = 0.05;

/* How many of the first bins hold paper: those below Otsu's threshold if there is enough ink to
 * make a class of its own, and otherwise all. */
static int paper_bins(const size_t *counts, int bins) {
    double total = 0, sum = 0, squares = 0;
    for (int bin = 0; bin < bins; bin++) {
        total += (double)counts[bin];
        sum += (double)counts[bin] * bin;
        squares += (double)counts[bin] * bin * bin;
    }
    double best = TWO_KINDS * (squares - sum * sum / total), below = 0, sum_below = 0;
    int split = bins;
    for (int bin = 0; bin < bins - 1; bin++) {
        if (!counts[bin]) continue;
        below += (double)counts[bin];
        sum_below += (double)counts[bin] * bin;
        const double gap = sum_below * total - sum * below;
        const double explained = gap * gap / (total * below * (total - below));
        if (explained > best) {
            best = explained;
            split = bin + 1;
        }
    }
    return split;
}

static int bin_of(float contrast) {
    return gfit_min((int)(contrast * BINS_PER_LEVEL), BINS - 1);
}

static gfit_noise noise_of(const size_t *counts, int bins) {
    const float median = (float)gfit_histogram_quantile(counts, bins, 0.5) / BINS_PER_LEVEL;
    const float upper = (float)gfit_histogram_quantile(counts, bins, SPREAD_SHARE) / BINS_PER_LEVEL;
    return (gfit_noise){median, (upper - median) / SPREAD_DEVIATIONS};
}

gfit_noise gfit_measure_noise(const gfit_plane *contrast) {
    size_t counts[BINS] = {0};
    int bins = 0;
    for (int i = 0; i < gfit_plane_area(contrast); i++) {
        const int bin = bin_of(contrast->at[i]);
        counts[bin]++;
        bins = gfit_max(bins, bin + 1);
    }
    return noise_of(counts, paper_bins(counts, bins));
}

/* Ink is what has over half of the glyph's highest contrast, and the ceiling is no higher. */
gfit_noise gfit_measure_noise_near(const gfit_plane *contrast, gfit_box box, float pen,
                                   gfit_plane *spare) {
    const float limit = gfit_plane_range(contrast, box).highest / 2;
    const int soft_edge = 1 + (int)(pen / 2);
    gfit_plane_copy(contrast, spare);
    gfit_plane_dilate(spare, soft_edge, soft_edge);

    box = gfit_box_grow(box, gfit_box_extent(box) / 2 + 2, contrast->width, contrast->height);
    size_t all[BINS] = {0}, clear[BINS] = {0}, clear_count = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++) {
            const int bin = bin_of(gfit_plane_row(contrast, y)[x]);
            const bool is_clear = gfit_plane_row(spare, y)[x] <= limit;
            all[bin]++;
            clear[bin] += is_clear;
            clear_count += is_clear;
        }
    /* Nothing is clear in a tight crop, whose bare paper is 0, nor in very heavy noise. */
    const double enough = LEAST_SAMPLE * gfit_box_width(box) * gfit_box_height(box);
    const bool heavy = (double)clear_count < enough && (double)all[0] < enough;
    gfit_noise noise = noise_of(heavy ? all : clear, bin_of(limit) + 1);
    noise.deviation = gfit_min(noise.deviation, (limit - noise.median) / GFIT_CEILING_DEVIATIONS);
    return noise;
}
