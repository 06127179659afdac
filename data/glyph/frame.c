#include "data/glyph/frame.h"

#include "data/glyph/frame_measure.h"
#include "data/image/resample.h"

#include <math.h>
#include <string.h>

enum { SIDE = GFIT_GLYPH_SIDE };
#define MIDDLE ((SIDE - 1) / 2.0)

/* The ink's standard deviation along its main axis, in glyph pixels. It makes the longer side about
 * 20, and unlike a bounding box it hardly changes with a flourish or a rotation. */
#define SPREAD 6.2
/* Outlying ink, such as the dot of an i, is kept within this distance of the centre. */
#define MAX_REACH 16.0
/* Strokes thinner than this, in glyph pixels, are given the ink of one this wide. */
#define MIN_STROKE_WIDTH 2.0

/* Large images are first averaged in blocks, until at most two blocks make a glyph pixel. The cubic
 * filter then reaches four blocks each way, and the ink fits in MAX_BLOCKS. */
enum { MAX_BLOCKS = 2 * SIDE + 8 };

typedef struct {
    float at[MAX_BLOCKS][MAX_BLOCKS];
} grid;

static double choose_scale(const gfit_ink_measures *ink) {
    const double xx = ink->covariance[0][0], yy = ink->covariance[1][1];
    const double main_variance = (xx + yy) / 2 + hypot((xx - yy) / 2, ink->covariance[0][1]);
    double reach = 0;
    for (int axis = 0; axis < 2; axis++) {
        reach = fmax(reach, ink->centre[axis] - (double)ink->first[axis] + 0.5);
        reach = fmax(reach, (double)ink->last[axis] - ink->centre[axis] + 0.5);
    }
    return fmin(SPREAD / sqrt(main_variance), MAX_REACH / reach);
}

/* Sums the ink's bounding box in squares of `block` pixels. */
static void sum_blocks(const gfit_image *image, const gfit_ink_measures *ink, size_t block,
                       size_t rows, grid *out) {
    memset(out->at, 0, rows * sizeof *out->at);
    const size_t width = ink->last[0] + 1 - ink->first[0];
    for (size_t y = ink->first[1]; y <= ink->last[1]; y++) {
        const uint8_t *pixels = image->pixels + y * image->width + ink->first[0];
        float *sums = out->at[(y - ink->first[1]) / block];
        if (block == 1) {
            for (size_t x = 0; x < width; x++) sums[x] = pixels[x];
            continue;
        }
        for (size_t x = 0, column = 0; x < width; x += block, column++) {
            uint32_t sum = 0;
            for (size_t i = x; i < x + block && i < width; i++) sum += pixels[i];
            sums[column] += (float)sum;
        }
    }
}

/* Resamples `rows` rows into SIDE, with row `centre` in the middle, and writes them as columns. Two
 * calls therefore resample both axes and leave the image upright. */
static void resample_and_turn(const grid *in, size_t rows, size_t columns, double centre,
                              double scale, grid *out) {
    const float narrowing = (float)fmin(scale, 1), radius = 2 / narrowing;
    const float step = (float)(1 / scale), start = (float)(centre - MIDDLE / scale);
    for (int y = 0; y < SIDE; y++) {
        const float at = start + (float)y * step;
        float sums[MAX_BLOCKS];
        memset(sums, 0, columns * sizeof *sums);
        for (size_t row = at < radius ? 0 : (size_t)(at - radius) + 1;
             row < rows && (float)row < at + radius; row++) {
            const float weight = narrowing * gfit_cubic(((float)row - at) * narrowing);
            for (size_t x = 0; x < columns; x++) sums[x] += weight * in->at[row][x];
        }
        for (size_t x = 0; x < columns; x++) out->at[x][y] = sums[x];
    }
}

/* Gives each pixel's upper and lower neighbours a `share` of it, and writes rows as columns. */
static void spread_and_turn(const grid *in, float share, grid *out) {
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const float above = y > 0 ? in->at[y - 1][x] : 0;
            const float below = y < SIDE - 1 ? in->at[y + 1][x] : 0;
            out->at[x][y] = (1 - 2 * share) * in->at[y][x] + share * (above + below);
        }
}

/* The ink in a unit length of stroke, in pixels at full brightness, as the resampled image shows
 * it: its strokes' apparent width, 2 area / perimeter, times their typical brightness. */
static double apparent_ink(const grid *image, double gain) {
    float squares = 0, variation = 0;
    for (int y = 1; y < SIDE; y++)
#pragma omp simd reduction(+ : squares, variation)
        for (int x = 1; x < SIDE; x++) {
            const float here = image->at[y][x];
            squares += here * here;
            variation += fabsf(here - image->at[y][x - 1]) + fabsf(here - image->at[y - 1][x]);
        }
    return variation > 0 ? 2 * squares / (variation * M_PI / 4) * gain / UINT8_MAX : 0;
}

bool gfit_frame(const gfit_image *ink, uint8_t glyph[GFIT_GLYPH_PIXELS], gfit_placement *placement,
                gfit_rectangle *box) {
    gfit_ink_measures measures;
    if (!gfit_measure_ink(ink, &measures)) {
        memset(glyph, 0, GFIT_GLYPH_PIXELS);
        *placement = (gfit_placement){.scale = 1};
        return false;
    }
    const double scale = choose_scale(&measures);
    *placement = (gfit_placement){scale, measures.centre[0], measures.centre[1]};
    if (box)
        *box = (gfit_rectangle){(int)measures.first[0], (int)measures.first[1],
                                (int)(measures.last[0] + 1 - measures.first[0]),
                                (int)(measures.last[1] + 1 - measures.first[1])};

    const size_t block = (size_t)ceil(0.5 / scale);
    const double size = (double)block;
    size_t blocks[2];
    double centre[2];
    for (int axis = 0; axis < 2; axis++) {
        blocks[axis] = (measures.last[axis] - measures.first[axis]) / block + 1;
        centre[axis] = (measures.centre[axis] - (double)measures.first[axis] + 0.5) / size - 0.5;
    }
    grid upright, turned;
    sum_blocks(ink, &measures, block, blocks[1], &upright);
    resample_and_turn(&upright, blocks[1], blocks[0], centre[1], scale * size, &turned);
    resample_and_turn(&turned, blocks[0], SIDE, centre[0], scale * size, &upright);

    double gain = UINT8_MAX / (measures.brightest * size * size);
    double width = measures.stroke_width * scale;
    /* Dither and ragged edges pass for a thin pen at full size, but shrinking averages them away.
     */
    if (block > 1) width = fmax(width, apparent_ink(&upright, gain));
    if (width < MIN_STROKE_WIDTH) {
        /* A band of width w has variance w^2 / 12, and the spreading adds twice its share. */
        const float share = (float)((MIN_STROKE_WIDTH * MIN_STROKE_WIDTH - width * width) / 24);
        spread_and_turn(&upright, share, &turned);
        spread_and_turn(&turned, share, &upright);
        gain *= MIN_STROKE_WIDTH / width;
    }
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            glyph[y * SIDE + x] = gfit_to_grey((float)gain * upright.at[y][x]);
    return true;
}
