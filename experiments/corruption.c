#include "experiments/corruption.h"

#include "base/arithmetic.h"
#include "data/image/resample.h"

#include <stdbool.h>

enum { WHITE = UINT8_MAX };

static bool toss(gfit_rng *rng) {
    return gfit_rng_bits(rng) & 1;
}

/* Ink adds to ink as the brighter of the two. What falls outside the image is lost. */
static void add_ink(const gfit_image *image, size_t x, size_t y, uint8_t grey) {
    if (x >= image->width || y >= image->height) return;
    uint8_t *pixel = &image->pixels[y * image->width + x];
    if (grey > *pixel) *pixel = grey;
}

static void fill(const gfit_image *image, size_t left, size_t top, size_t width, size_t height) {
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) add_ink(image, left + x, top + y, WHITE);
}

/* Where a run of `length` starts that lies at most `gap` from either end of `side`. */
static size_t near_an_end(size_t side, size_t length, size_t gap, gfit_rng *rng) {
    const size_t inset = gfit_rng_below(rng, gap + 1);
    return toss(rng) || inset + length > side ? inset : side - length - inset;
}

/* Where a run of `length` starts that lies anywhere within `side`. */
static size_t anywhere(size_t side, size_t length, gfit_rng *rng) {
    return side > length ? gfit_rng_below(rng, side - length + 1) : 0;
}

static void leave_clean(const gfit_image *image, gfit_image_list others, gfit_rng *rng) {
    (void)image, (void)others, (void)rng;
}

static void add_corner_dot(const gfit_image *image, gfit_image_list others, gfit_rng *rng) {
    (void)others;
    enum { SIDE = 3, GAP = 1 };
    const size_t left = near_an_end(image->width, SIDE, GAP, rng);
    fill(image, left, near_an_end(image->height, SIDE, GAP, rng), SIDE, SIDE);
}

static void add_box_edges(const gfit_image *image, gfit_image_list others, gfit_rng *rng) {
    (void)others;
    enum { GAP = 2 };
    const size_t pen = 1 + toss(rng);
    fill(image, near_an_end(image->width, pen, GAP, rng), 0, pen, image->height);
    fill(image, 0, near_an_end(image->height, pen, GAP, rng), image->width, pen);
}

/* A random height in the middle two thirds of the image, where its glyph is. */
static double height_of_glyph(const gfit_image *image, gfit_rng *rng) {
    return ((double)image->height - 1) * (1 + 4 * gfit_rng_uniform(rng)) / 6;
}

/* A pixel gets the share of it that the line covers. The line is drawn in the first `on` columns
 * of every `period`. */
static void draw_line(const gfit_image *image, size_t on, size_t period, gfit_rng *rng) {
    const double pen = 1.25, start = height_of_glyph(image, rng), end = height_of_glyph(image, rng);
    const double slope = (end - start) / fmax((double)image->width - 1, 1);
    for (size_t x = 0; x < image->width; x++)
        for (size_t y = 0; x % period < on && y < image->height; y++) {
            const double distance = fabs((double)y - start - slope * (double)x) / hypot(1, slope);
            add_ink(image, x, y, gfit_to_grey((float)(WHITE * ((pen + 1) / 2 - distance))));
        }
}

static void add_line(const gfit_image *image, gfit_image_list others, gfit_rng *rng) {
    (void)others;
    draw_line(image, 1, 1, rng);
}

static void add_dotted_line(const gfit_image *image, gfit_image_list others, gfit_rng *rng) {
    (void)others;
    draw_line(image, 2, 4, rng);
}

static void add_salt_and_pepper(const gfit_image *image, gfit_image_list others, gfit_rng *rng) {
    (void)others;
    const double share = 0.1;
    for (size_t i = 0; i < image->width * image->height; i++)
        if (gfit_rng_uniform(rng) < share) image->pixels[i] = toss(rng) ? WHITE : 0;
}

static void add_gaussian_noise(const gfit_image *image, gfit_image_list others, gfit_rng *rng) {
    (void)others;
    const double deviation = 0.3 * WHITE;
    for (size_t i = 0; i < image->width * image->height; i++)
        image->pixels[i] =
            gfit_to_grey((float)(image->pixels[i] + deviation * gfit_rng_normal(rng)));
}

/* White noise blurred by a Gaussian, which repeats every FIELD_SIDE pixels. */
enum { FIELD_SIDE = 32 };
typedef struct {
    float at[FIELD_SIDE][FIELD_SIDE];
} smooth_field;

static smooth_field blur_rows_and_transpose(const smooth_field *field) {
    enum { REACH = 5 };
    const float deviation = 1.5F;
    smooth_field out = {0};
    for (int step = -REACH; step <= REACH; step++) {
        const float weight = expf((float)(-step * step) / (2 * deviation * deviation));
        for (int y = 0; y < FIELD_SIDE; y++)
            for (int x = 0; x < FIELD_SIDE; x++)
                out.at[x][y] += weight * field->at[y][(x + step + FIELD_SIDE) % FIELD_SIDE];
    }
    return out;
}

static float field_at(const smooth_field *field, const gfit_image *image, size_t pixel) {
    return field->at[pixel / image->width % FIELD_SIDE][pixel % image->width % FIELD_SIDE];
}

/* The level that `share` of the image's pixels lie above in the field, by bisection. */
static float level_below(double share, const smooth_field *field, const gfit_image *image) {
    const size_t area = image->width * image->height;
    float low = -FIELD_SIDE, high = FIELD_SIDE; /* over ten deviations of the field */
    while (high - low > 1e-3F) {
        const float middle = (low + high) / 2;
        size_t above = 0;
        for (size_t i = 0; i < area; i++) above += field_at(field, image, i) > middle;
        *((double)above > share * (double)area ? &low : &high) = middle;
    }
    return high;
}

static void add_blobs(const gfit_image *image, gfit_image_list others, gfit_rng *rng) {
    (void)others;
    const float share = 0.12F, grey = 0.45F;
    smooth_field field;
    for (int y = 0; y < FIELD_SIDE; y++)
        for (int x = 0; x < FIELD_SIDE; x++) field.at[y][x] = (float)gfit_rng_normal(rng);
    for (int axis = 0; axis < 2; axis++) field = blur_rows_and_transpose(&field);
    const float level = level_below(share, &field, image);
    for (size_t i = 0; i < image->width * image->height; i++)
        if (field_at(&field, image, i) > level) image->pixels[i] = gfit_to_grey(grey * WHITE);
}

/* Scraps are cut from the middle half of an image, so that most have ink. */
static void add_scraps(const gfit_image *image, gfit_image_list others, gfit_rng *rng) {
    const size_t scraps = 4, side = 6;
    for (size_t scrap = 0; scrap < scraps; scrap++) {
        const gfit_image *from = &others.at[gfit_rng_below(rng, others.count)];
        const size_t margin_x = from->width / 4, margin_y = from->height / 4;
        const size_t from_x = margin_x + anywhere(from->width - 2 * margin_x, side, rng);
        const size_t from_y = margin_y + anywhere(from->height - 2 * margin_y, side, rng);
        const size_t left = anywhere(image->width, side, rng);
        const size_t top = anywhere(image->height, side, rng);
        for (size_t y = 0; y < gfit_min(side, from->height - from_y); y++)
            for (size_t x = 0; x < gfit_min(side, from->width - from_x); x++)
                add_ink(image, left + x, top + y,
                        from->pixels[(from_y + y) * from->width + from_x + x]);
    }
}

const gfit_corruption gfit_corruptions[GFIT_CORRUPTIONS] = {
    [GFIT_CLEAN] = {"clean", leave_clean},
    [GFIT_CORNER_DOT] = {"dot", add_corner_dot},
    [GFIT_BOX_EDGES] = {"box", add_box_edges},
    [GFIT_LINE] = {"line", add_line},
    [GFIT_DOTTED_LINE] = {"dotted", add_dotted_line},
    [GFIT_SALT_AND_PEPPER] = {"specks", add_salt_and_pepper},
    [GFIT_GAUSSIAN_NOISE] = {"noise", add_gaussian_noise},
    [GFIT_BLOBS] = {"blobs", add_blobs},
    [GFIT_SCRAPS] = {"scraps", add_scraps},
};
