#include "data/ink/polarity.h"

#include "data/image/histogram.h"
#include "data/image/plane.h"
#include "data/image/resample.h"
#include "data/ink/ink.h"

#include <math.h>
#include <stdlib.h>

/* The share of bare pixels at one level that makes the paper flat. Noise that is clipped at black
 * leaves only half of them at 0. */
static const double FLAT_SHARE = 0.7;
/* A glyph that fills its image leaves this share of it at the paper's level, and less than the next
 * as faint fringes that are not beside strong ink. */
static const double LEAST_PAPER_SHARE = 0.1, FRINGE_SHARE = 0.15;
/* A level that this share of an image has is its paper, even if a box covers its corners. */
static const double MOST_SHARE = 0.55;
/* Noise reaches this many times further above the paper's usual level than its low one is below. */
static const float NOISE_SPREADS = 1.5F;
/* The second difference at a rough pixel. Slighter noise is dealt with as in a photo. */
enum { ROUGHNESS = 38 };
/* The share of its border, and of all its pixels, at which an image's paper is beyond doubt. */
static const double PLAIN_BORDER_SHARE = 0.9, PLAIN_SHARE = 0.5;

/* The level that most pixels have. Failing one, it is the median of the four corners, since a glyph
 * that fills its image reaches into a corner or two. */
static double paper_level(const gfit_image *image) {
    const size_t pixels = image->width * image->height;
    size_t counts[GFIT_LEVELS] = {0};
    for (size_t at = 0; at < pixels; at++)
        if ((double)++counts[image->pixels[at]] > MOST_SHARE * (double)pixels)
            return image->pixels[at];

    const size_t corners[] = {0, image->width - 1, pixels - image->width, pixels - 1};
    int sum = 0, least = UINT8_MAX, most = 0;
    for (size_t i = 0; i < sizeof corners / sizeof *corners; i++) {
        const int level = image->pixels[corners[i]];
        sum += level;
        least = gfit_min(least, level);
        most = gfit_max(most, level);
    }
    return (sum - least - most) / 2.0;
}

gfit_ink gfit_polarity_find(const gfit_image *first, size_t count) {
    const size_t pixels = first->width * first->height;
    /* Cubes let the ink outweigh uneven light, which is wider but fainter. */
    double skew = 0;
    for (size_t i = 0; i < gfit_min(count, (size_t)GFIT_POLARITY_SAMPLE); i++) {
        const gfit_image image = {first->width, first->height, first->pixels + i * pixels};
        const double paper = paper_level(&image);
        for (size_t at = 0; at < pixels; at++) {
            const double excess = image.pixels[at] - paper;
            skew += excess * excess * excess;
        }
    }
    const bool dark = skew < 0 || (skew == 0 && paper_level(first) > UINT8_MAX / 2.0);
    return dark ? GFIT_INK_DARK : GFIT_INK_LIGHT;
}

typedef struct {
    uint8_t least, most;
} level_range;

static level_range range_of(const gfit_image *image) {
    level_range range = {UINT8_MAX, 0};
    for (size_t at = 0; at < image->width * image->height; at++) {
        range.least = gfit_min(range.least, image->pixels[at]);
        range.most = gfit_max(range.most, image->pixels[at]);
    }
    return range;
}

static double share_at(const gfit_image *image, uint8_t level) {
    const size_t pixels = image->width * image->height;
    unsigned count = 0;
    for (size_t at = 0; at < pixels; at++) count += image->pixels[at] == level;
    return count / (double)pixels;
}

static bool is_plain_paper(const gfit_image *image, uint8_t level) {
    const size_t width = image->width, height = image->height;
    size_t count = 0;
    for (size_t x = 0; x < width; x++)
        count += (image->pixels[x] == level) + (image->pixels[(height - 1) * width + x] == level);
    for (size_t row = 0; row < width * height; row += width)
        count += (image->pixels[row] == level) + (image->pixels[row + width - 1] == level);
    return (double)count >= PLAIN_BORDER_SHARE * 2 * (double)(width + height) &&
           share_at(image, level) > PLAIN_SHARE;
}

gfit_ink gfit_polarity_of(const gfit_image *image, gfit_ink usual) {
    const level_range range = range_of(image);
    if (is_plain_paper(image, usual == GFIT_INK_DARK ? range.least : range.most))
        return usual == GFIT_INK_DARK ? GFIT_INK_LIGHT : GFIT_INK_DARK;
    return usual;
}

/* Whether the pixel and its neighbours are all on the paper's side of the middle level. */
static bool is_bare(const gfit_image *image, size_t x, size_t y, level_range range, bool dark) {
    for (size_t v = y - (y > 0); v <= y + 1 && v < image->height; v++)
        for (size_t u = x - (x > 0); u <= x + 1 && u < image->width; u++)
            if ((2 * image->pixels[v * image->width + u] > range.least + range.most) != dark)
                return false;
    return true;
}

int gfit_flat_paper(const gfit_image *image, gfit_ink ink) {
    const bool dark = ink == GFIT_INK_DARK;
    const level_range range = range_of(image);
    const uint8_t palest = dark ? range.most : range.least;
    const double palest_share = share_at(image, palest);
    if (palest_share >= FLAT_SHARE) return palest;

    size_t counts[GFIT_LEVELS] = {0}, bare = 0;
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < image->width; x++)
            if (is_bare(image, x, y, range, dark)) {
                counts[image->pixels[y * image->width + x]]++;
                bare++;
            }
    const double fringe = FRINGE_SHARE * (double)(image->width * image->height);
    if (palest_share >= LEAST_PAPER_SHARE && (double)(bare - counts[palest]) < fringe)
        return palest;
    const int median = gfit_histogram_quantile(counts, GFIT_LEVELS, 0.5);
    const bool flat = (double)counts[median] >= fmax(FLAT_SHARE * (double)bare, fringe);
    return flat ? median : GFIT_UNEVEN_PAPER;
}

/* Whether most pixels are far from the mean of the two beside them, which no glyph brings about. */
static bool is_rough(const gfit_image *image) {
    const uint8_t *pixels = image->pixels;
    const size_t area = image->width * image->height;
    size_t rough = 0;
    for (size_t at = 1; at + 1 < area; at++)
        rough += abs(pixels[at - 1] - 2 * pixels[at] + pixels[at + 1]) > ROUGHNESS;
    return 2 * rough > area;
}

/* Smooths the noise, and takes off the level that paper then seldom reaches. */
static void remove_rough_paper(gfit_image *image, bool dark) {
    enum { AREA = GFIT_SMALL_SIDE * GFIT_SMALL_SIDE };
    float values[2][AREA];
    gfit_plane smooth = {.at = values[0]}, spare = {.at = values[1]};
    const gfit_raster raster = gfit_raster_of_image(image);
    gfit_plane_reduce(&raster, 1, &smooth);
    gfit_plane_blur(&smooth, &spare);
    const int area = gfit_plane_area(&smooth);
    size_t counts[GFIT_LEVELS] = {0};
    for (int at = 0; at < area; at++) {
        if (dark) smooth.at[at] = UINT8_MAX - smooth.at[at];
        counts[(int)smooth.at[at]]++;
    }
    const int low = gfit_histogram_quantile(counts, GFIT_LEVELS, 0.1),
              paper = gfit_histogram_quantile(counts, GFIT_LEVELS, 0.4);
    const float bare = (float)paper + NOISE_SPREADS * (float)(paper - low);
    for (int at = 0; at < area; at++) image->pixels[at] = gfit_to_grey(smooth.at[at] - bare);
}

bool gfit_remove_even_paper(gfit_image *image, gfit_ink ink) {
    const int paper = gfit_flat_paper(image, ink), sign = ink == GFIT_INK_DARK ? -1 : 1;
    if (paper == GFIT_UNEVEN_PAPER) {
        if (gfit_max(image->width, image->height) > GFIT_SMALL_SIDE || !is_rough(image))
            return false;
        remove_rough_paper(image, ink == GFIT_INK_DARK);
        return true;
    }
    uint8_t *pixels = image->pixels;
    for (size_t at = 0, count = image->width * image->height; at < count; at++)
        pixels[at] = (uint8_t)gfit_max(sign * (pixels[at] - paper), 0);
    return true;
}

gfit_status gfit_remove_paper(gfit_image *image, gfit_ink ink, gfit_error *error) {
    if (gfit_remove_even_paper(image, ink)) return GFIT_OK;
    const gfit_raster raster = gfit_raster_of_image(image);
    return gfit_find_ink_into(&raster, (gfit_ink_hints){.ink = ink}, image, error);
}
