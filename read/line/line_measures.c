#include "read/line/line_measures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The middle of the writing is a mean over about this many glyph heights each way. */
static const float SMOOTHING = 2;
/* A glyph's height, in mean distances of its ink from its middle. */
static const float HEIGHT_IN_DEVIATIONS = 4.3F;
/* Ink that is lower than this share of the height expected is a sign, or dirt. */
static const float LEAST_UNIT = 0.6F;
/* Slants are tried in these steps, from leaning back by 17 degrees to forward by 48. */
static const float SLANT_STEP = 0.1F;
enum { FIRST_SLANT = -3, LAST_SLANT = 11 };

static float pen_of(const gfit_ink_workspace *work) {
    gfit_component all = {.outline = 1};
    for (int i = 0; i < work->component_count; i++) {
        all.area += work->components[i].area;
        all.outline += work->components[i].outline;
    }
    return gfit_max(gfit_stroke_width(&all), 1);
}

/* Spreads each value both ways, falling by e in every `reach` places. */
static void smooth(double *values, int count, double reach) {
    const double kept = exp(-1 / reach);
    for (int i = 1; i < count; i++) values[i] += kept * values[i - 1];
    for (int i = count - 2; i >= 0; i--) values[i] += kept * values[i + 1];
}

/* A component counts by its height, so that dots, dashes and rules hardly do. */
static float weight_at(const gfit_line_image *image, int x, int y) {
    const gfit_ink_workspace *work = image->work;
    const int at = y * work->mask.width + x, label = work->labels[at];
    if (!label) return 0;
    const float height = (float)gfit_box_height(work->components[label - 1].box) / image->unit;
    return work->mask.at[at] * gfit_min(2 * height * height, 1);
}

static void find_middle_and_unit(gfit_line_image *image, double *mass, double *moment) {
    const int width = image->work->mask.width, height = image->work->mask.height;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            mass[x] += weight_at(image, x, y);
            moment[x] += weight_at(image, x, y) * (float)y;
        }
    smooth(mass, width, SMOOTHING * image->unit / 2);
    smooth(moment, width, SMOOTHING * image->unit / 2);
    for (int x = 0; x < width; x++)
        image->middle[x] = mass[x] > 0 ? (float)(moment[x] / mass[x]) : (float)height / 2;

    double total = 0, distance = 0;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            total += weight_at(image, x, y);
            distance += weight_at(image, x, y) * fabsf((float)y - image->middle[x]);
        }
    const float unit = total > 0 ? HEIGHT_IN_DEVIATIONS * (float)(distance / total) : 0;
    if (unit > LEAST_UNIT * image->unit) image->unit = unit;
}

/* The slant along which the ink falls into the fewest columns. */
static float find_slant(const gfit_plane *ink, double *columns, size_t count) {
    float best = 0;
    double most = 0;
    for (int step = FIRST_SLANT; step <= LAST_SLANT; step++) {
        const float slant = SLANT_STEP * (float)step;
        memset(columns, 0, count * sizeof *columns);
        for (int y = 0; y < ink->height; y++) {
            double *shifted = columns + ink->height + lroundf(slant * (float)y);
            for (int x = 0; x < ink->width; x++) shifted[x] += gfit_plane_row(ink, y)[x];
        }
        double squares = 0;
        for (size_t i = 0; i < count; i++) squares += columns[i] * columns[i];
        if (squares <= most) continue;
        most = squares;
        best = slant;
    }
    return best;
}

bool gfit_measure_line(gfit_line_image *image) {
    const gfit_plane *ink = &image->work->mask;
    const size_t count = 2 * (size_t)ink->width + 3 * (size_t)ink->height;
    double *columns = calloc(count, sizeof *columns);
    if (!columns) return false;
    image->pen = pen_of(image->work);
    find_middle_and_unit(image, columns, columns + ink->width);
    image->slant = find_slant(ink, columns, count);
    free(columns);
    return true;
}
