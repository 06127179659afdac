#include "data/alpha.h"

#include "data/histogram.h"

#include <math.h>
#include <stdlib.h>

enum {
    DISTINCT = 24,    /* a colour that differs by this much in some channel is another colour */
    NEAR_WHITE = 240, /* in every channel */
};

/* A page fills its bounding box: a half of it when turned by 45 degrees, 0.79 if it is round.
 * Its outline is short for its area too, which tells it from a bold glyph. */
static const double PAGE_LEAST_FILL = 0.45;
static const double PAGE_LONGEST_OUTLINE = 1.1; /* over the box's, in steps along the axes */
/* The share of a page that ink covers, at the least. */
static const double LEAST_INK = 2e-5;
/* The share of a drawing's strokes that must be white, and not white, to show an eraser's work. */
static const double LEAST_ERASED = 0.1;

/* The solid pixels are those more than half as opaque as the most opaque. */
typedef struct {
    int least_alpha, most_alpha;
    double area, outline, white;
    gfit_box box;
    uint8_t colour[3]; /* their median */
} solid_region;

static int alpha_at(const gfit_raster *raster, int x, int y) {
    return gfit_raster_at(raster, x, y)[raster->colours];
}

static bool is_solid(const gfit_raster *raster, const solid_region *solid, int x, int y) {
    return x >= 0 && y >= 0 && 2 * alpha_at(raster, x, y) > solid->most_alpha;
}

static solid_region alpha_range(const gfit_raster *raster) {
    solid_region solid = {.least_alpha = UINT8_MAX};
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            const int alpha = alpha_at(raster, x, y);
            if (alpha < solid.least_alpha) solid.least_alpha = alpha;
            if (alpha > solid.most_alpha) solid.most_alpha = alpha;
        }
    return solid;
}

static void measure(const gfit_raster *raster, solid_region *solid) {
    size_t histograms[3][GFIT_LEVELS] = {{0}};
    solid->box = GFIT_NO_BOX;
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            if (!is_solid(raster, solid, x, y)) continue;
            const uint8_t *pixel = gfit_raster_at(raster, x, y);
            bool white = true;
            for (int c = 0; c < raster->colours; c++) {
                histograms[c][pixel[c]]++;
                white = white && pixel[c] >= NEAR_WHITE;
            }
            solid->area++;
            solid->white += white;
            /* Each edge on the left or at the top has a twin on the right or at the bottom. */
            solid->outline += 2 * !is_solid(raster, solid, x - 1, y);
            solid->outline += 2 * !is_solid(raster, solid, x, y - 1);
            solid->box = gfit_box_union(solid->box, (gfit_box){x, y, x + 1, y + 1});
        }
    for (int c = 0; c < raster->colours; c++)
        solid->colour[c] = (uint8_t)gfit_histogram_quantile(histograms[c], GFIT_LEVELS, 0.5);
}

/* The share of the solid pixels that are not of their usual colour. */
static double marked_share(const gfit_raster *raster, const solid_region *solid) {
    size_t marked = 0;
    for (int y = solid->box.top; y < solid->box.bottom; y++)
        for (int x = solid->box.left; x < solid->box.right; x++) {
            const uint8_t *pixel = gfit_raster_at(raster, x, y);
            bool differs = false;
            for (int c = 0; c < raster->colours; c++)
                differs = differs || abs(pixel[c] - solid->colour[c]) >= DISTINCT;
            marked += differs && is_solid(raster, solid, x, y);
        }
    return (double)marked / solid->area;
}

static bool is_page_shaped(const solid_region *solid) {
    const double width = gfit_box_width(solid->box), height = gfit_box_height(solid->box);
    const double slimmest = 0.25; /* anything slimmer is a stroke */
    return solid->area >= PAGE_LEAST_FILL * width * height &&
           solid->outline <= PAGE_LONGEST_OUTLINE * 2 * (width + height) &&
           solid->area >= slimmest * pow(fmax(width, height), 2);
}

static void composite(gfit_raster *raster, const uint8_t paper[3]) {
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            uint8_t *pixel = gfit_raster_at(raster, x, y);
            const int alpha = pixel[raster->colours];
            for (int c = 0; c < raster->colours; c++) {
                const int mixed = pixel[c] * alpha + paper[c] * (UINT8_MAX - alpha);
                pixel[c] = (uint8_t)((mixed + UINT8_MAX / 2) / UINT8_MAX);
            }
        }
}

void gfit_remove_alpha(gfit_raster *raster, gfit_ink *ink) {
    static const uint8_t white[3] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    if (!raster->has_alpha) return;
    raster->has_alpha = false;
    solid_region solid = alpha_range(raster);
    if (solid.least_alpha == solid.most_alpha) return;

    measure(raster, &solid);
    const double marked = marked_share(raster, &solid), erased = solid.white / solid.area;
    if (marked >= LEAST_INK && is_page_shaped(&solid)) {
        composite(raster, solid.colour);
    } else if (marked >= LEAST_ERASED && erased >= LEAST_ERASED && erased <= 1 - LEAST_ERASED) {
        composite(raster, white);
    } else {
        raster->origin += raster->colours;
        raster->colours = 1;
        *ink = GFIT_INK_AUTO; /* strokes may also be cut out of an opaque ground */
    }
}
