#include "data/codec/alpha.h"

#include "data/image/histogram.h"

#include <math.h>
#include <stdlib.h>

/* In grey levels. */
enum {
    DISTINCT = 24,    /* a colour that differs by this much in some channel is another colour */
    NEAR_WHITE = 240, /* in every channel */
};

/* Solid pixels are at least this opaque, relative to the most opaque. Only their colours count:
 * programs disagree about the colour of the rest. */
static const double SOLID = 0.95;
/* A page fills this share of its box even when turned, and of the square round that. Its outline
 * is hardly longer than the box's, when both are counted in steps along the axes. */
static const double PAGE_BOX_FILL = 0.45, PAGE_SQUARE_FILL = 0.25, PAGE_LONGEST_OUTLINE = 1.1;
/* The share of a page that ink covers, at the least. */
static const double LEAST_INK = 2e-5;
/* The share of a drawing's strokes that must be white, and not white, to show an eraser's work. */
static const double LEAST_ERASED = 0.1;

typedef struct {
    int least_alpha;
    double area, outline, white;
    gfit_box box;
    uint8_t colour[3], rim[3]; /* the medians of all the pixels, and of those on the outline */
} solid_region;

static int alpha_at(const gfit_raster *raster, int x, int y) {
    return gfit_raster_at(raster, x, y)[raster->colours];
}

static bool is_solid(const gfit_raster *raster, const solid_region *solid, int x, int y) {
    return x >= 0 && y >= 0 && x < raster->width && y < raster->height &&
           alpha_at(raster, x, y) >= solid->least_alpha;
}

/* The highest alpha, or 0 if it is the same everywhere. */
static int varying_alpha(const gfit_raster *raster) {
    int least = UINT8_MAX, most = 0;
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            least = gfit_min(least, alpha_at(raster, x, y));
            most = gfit_max(most, alpha_at(raster, x, y));
        }
    return least < most ? most : 0;
}

static solid_region measure(const gfit_raster *raster, int most_alpha) {
    solid_region solid = {.least_alpha = (int)ceil(SOLID * most_alpha), .box = GFIT_NO_BOX};
    size_t all[3][GFIT_LEVELS] = {{0}}, rim[3][GFIT_LEVELS] = {{0}};
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            if (!is_solid(raster, &solid, x, y)) continue;
            const int edges =
                !is_solid(raster, &solid, x - 1, y) + !is_solid(raster, &solid, x + 1, y) +
                !is_solid(raster, &solid, x, y - 1) + !is_solid(raster, &solid, x, y + 1);
            const uint8_t *pixel = gfit_raster_at(raster, x, y);
            bool white = true;
            for (int c = 0; c < raster->colours; c++) {
                all[c][pixel[c]]++;
                rim[c][pixel[c]] += edges > 0;
                white = white && pixel[c] >= NEAR_WHITE;
            }
            solid.area++;
            solid.outline += edges;
            solid.white += white;
            solid.box = gfit_box_union(solid.box, (gfit_box){x, y, x + 1, y + 1});
        }
    for (int c = 0; c < raster->colours; c++) {
        solid.colour[c] = (uint8_t)gfit_histogram_quantile(all[c], GFIT_LEVELS, 0.5);
        solid.rim[c] = (uint8_t)gfit_histogram_quantile(rim[c], GFIT_LEVELS, 0.5);
    }
    return solid;
}

static int difference(const uint8_t *a, const uint8_t *b, int colours) {
    int most = 0;
    for (int c = 0; c < colours; c++) most = gfit_max(most, abs(a[c] - b[c]));
    return most;
}

/* The share of the solid pixels that are not of their usual colour. */
static double marked_share(const gfit_raster *raster, const solid_region *solid) {
    size_t marked = 0;
    for (int y = solid->box.top; y < solid->box.bottom; y++)
        for (int x = solid->box.left; x < solid->box.right; x++)
            marked += is_solid(raster, solid, x, y) &&
                      difference(gfit_raster_at(raster, x, y), solid->colour, raster->colours) >=
                          DISTINCT;
    return (double)marked / solid->area;
}

static bool is_page_shaped(const solid_region *solid) {
    const double width = gfit_box_width(solid->box), height = gfit_box_height(solid->box);
    return solid->area >= PAGE_SQUARE_FILL * pow(fmax(width, height), 2) &&
           solid->area >= PAGE_BOX_FILL * width * height &&
           solid->outline <= PAGE_LONGEST_OUTLINE * 2 * (width + height);
}

static void composite(const gfit_raster *raster, const uint8_t paper[3]) {
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            uint8_t *pixel = gfit_raster_at(raster, x, y);
            const int alpha = pixel[raster->colours];
            for (int c = 0; c < gfit_min(raster->colours, 3); c++) {
                const int mixed = pixel[c] * alpha + paper[c] * (UINT8_MAX - alpha);
                pixel[c] = (uint8_t)((mixed + UINT8_MAX / 2) / UINT8_MAX);
            }
        }
}

void gfit_remove_alpha(gfit_raster *raster, gfit_ink *ink) {
    static const uint8_t white[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const int most_alpha = raster->has_alpha ? varying_alpha(raster) : 0;
    raster->has_alpha = false;
    if (!most_alpha) return;

    const solid_region solid = measure(raster, most_alpha);
    const double marked = marked_share(raster, &solid), erased = solid.white / solid.area;
    if (marked >= LEAST_INK && is_page_shaped(&solid)) {
        composite(raster, solid.rim);
    } else if (marked >= LEAST_ERASED && erased >= LEAST_ERASED && erased <= 1 - LEAST_ERASED) {
        composite(raster, white);
    } else {
        raster->origin += raster->colours;
        raster->colours = 1;
        *ink = GFIT_INK_AUTO; /* strokes may also be cut out of an opaque ground */
    }
}
