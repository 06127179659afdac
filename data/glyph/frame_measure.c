#include "data/glyph/frame_measure.h"

#include "data/image/resample.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    size_t first, last;
    uint64_t mass, x, xx; /* sums of v, v x and v x^2 */
    int brightest;
} row_sums;

static row_sums sum_row(const uint8_t *row, size_t width) {
    row_sums sums = {.last = width - 1};
    while (sums.first < width && !row[sums.first]) sums.first++;
    if (sums.first == width) return sums;
    while (!row[sums.last]) sums.last--;
    for (size_t x = sums.first; x <= sums.last; x++) {
        sums.mass += row[x];
        sums.x += row[x] * x;
        sums.xx += row[x] * x * x;
        if (row[x] > sums.brightest) sums.brightest = row[x];
    }
    return sums;
}

static uint64_t absolute_difference(const uint8_t *a, const uint8_t *b, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) sum += (unsigned)abs(a[i] - b[i]);
    return sum;
}

/* The sum of |dv/dx| + |dv/dy| that belongs to one inked row, with black outside the image. Steps
 * down to the next row are that row's, unless it is blank. */
static uint64_t row_variation(const uint8_t *row, size_t width, row_sums sums, bool ink_above,
                              bool ink_below) {
    const uint8_t *start = row + sums.first;
    return (uint64_t)row[sums.first] + row[sums.last] +
           absolute_difference(start, start + 1, sums.last - sums.first) +
           (ink_above ? absolute_difference(row - width, row, width) : sums.mass) +
           (ink_below ? 0 : sums.mass);
}

bool gfit_measure_ink(const gfit_image *ink, gfit_ink_measures *measures) {
    if (!ink->width || !ink->height) return false;
    gfit_ink_measures m = {.first = {SIZE_MAX, SIZE_MAX}};
    double mass = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0, variation = 0;
    row_sums above = {0}, here = sum_row(ink->pixels, ink->width);
    for (size_t line = 0; line < ink->height; line++) {
        const uint8_t *row = ink->pixels + line * ink->width;
        const row_sums below =
            line + 1 < ink->height ? sum_row(row + ink->width, ink->width) : (row_sums){0};
        if (here.mass) {
            const double at = (double)line;
            mass += (double)here.mass;
            x += (double)here.x;
            xx += (double)here.xx;
            y += at * (double)here.mass;
            xy += at * (double)here.x;
            yy += at * at * (double)here.mass;
            variation += (double)row_variation(row, ink->width, here, above.mass, below.mass);
            if (here.first < m.first[0]) m.first[0] = here.first;
            if (here.last > m.last[0]) m.last[0] = here.last;
            if (line < m.first[1]) m.first[1] = line;
            m.last[1] = line;
            if (here.brightest > m.brightest) m.brightest = here.brightest;
        }
        above = here;
        here = below;
    }
    if (mass == 0) return false;

    m.centre[0] = x / mass;
    m.centre[1] = y / mass;
    m.covariance[0][0] = xx / mass - m.centre[0] * m.centre[0] + GFIT_PIXEL_VARIANCE;
    m.covariance[1][1] = yy / mass - m.centre[1] * m.centre[1] + GFIT_PIXEL_VARIANCE;
    m.covariance[0][1] = m.covariance[1][0] = xy / mass - m.centre[0] * m.centre[1];
    /* width = 2 area / perimeter. Over all directions, |dx| + |dy| overstates a length by 4/pi. */
    m.stroke_width = 2 * mass / (variation * M_PI / 4);
    *measures = m;
    return true;
}
