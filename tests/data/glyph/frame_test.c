#include "data/glyph/frame.h"
#include "data/glyph/frame_measure.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    size_t size;
    double cx, cy, radius, pen;
    int brightness;
} ring;

/* To be freed. The stroke's edges fade over one pixel. */
static gfit_image draw(ring r) {
    const gfit_image image = {r.size, r.size, malloc(r.size * r.size)};
    for (size_t y = 0; y < r.size; y++)
        for (size_t x = 0; x < r.size; x++) {
            const double off = fabs(hypot((double)x - r.cx, (double)y - r.cy) - r.radius);
            image.pixels[y * r.size + x] = r.brightness * fmin(1, fmax(0, r.pen / 2 + 0.5 - off));
        }
    return image;
}

static gfit_placement frame_ring(ring r, uint8_t *glyph) {
    const gfit_image image = draw(r);
    gfit_placement placement;
    cr_assert(gfit_frame(&image, glyph, &placement, NULL));
    free(image.pixels);
    return placement;
}

static double relative_gap(const uint8_t *a, const uint8_t *b) {
    double gap = 0, total = 0;
    for (int i = 0; i < GFIT_GLYPH_PIXELS; i++) {
        gap += abs(a[i] - b[i]);
        total += a[i];
    }
    return gap / total;
}

Test(frame, measures_a_ring_as_geometry_does) {
    const gfit_image image = draw((ring){200, 90.5, 70, 50, 6, 255});
    gfit_ink_measures m;
    cr_assert(gfit_measure_ink(&image, &m));
    free(image.pixels);
    cr_expect(fabs(m.centre[0] - 90.5) <= 0.01 && fabs(m.centre[1] - 70) <= 0.01);
    cr_expect(fabs(m.covariance[0][0] / (50 * 50 / 2.0) - 1) <= 0.02);
    cr_expect(fabs(m.covariance[0][1]) <= 0.5);
    cr_expect(fabs(m.stroke_width - 6) <= 0.1, "%g", m.stroke_width);
}

Test(frame, size_place_and_brightness_do_not_matter) {
    uint8_t want[GFIT_GLYPH_PIXELS], got[GFIT_GLYPH_PIXELS];
    frame_ring((ring){28, 13.5, 13.5, 9, 3, 255}, want);
    const ring others[] = {{60, 40.2, 20, 15, 5, 90}, {900, 200, 650, 150, 50, 255}};
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        const gfit_placement placement = frame_ring(others[i], got);
        cr_expect(relative_gap(want, got) <= 0.08, "%zu: %g", i, relative_gap(want, got));
        cr_expect(fabs(placement.cx - others[i].cx) <= 0.05);
        cr_expect(fabs(placement.scale * others[i].radius - 8.6) <= 0.2);
    }
}

Test(frame, a_thin_pen_comes_out_as_bright_as_a_thick_one) {
    uint8_t thin[GFIT_GLYPH_PIXELS], thick[GFIT_GLYPH_PIXELS];
    frame_ring((ring){1000, 500, 500, 400, 2, 255}, thin);
    frame_ring((ring){1000, 500, 500, 400, 92, 255}, thick);
    cr_expect(relative_gap(thick, thin) <= 0.2, "%g", relative_gap(thick, thin));
}

Test(frame, a_dithered_stroke_is_not_taken_for_a_thin_one) {
    const ring thick = {400, 200, 200, 150, 50, 255};
    uint8_t want[GFIT_GLYPH_PIXELS], got[GFIT_GLYPH_PIXELS];
    gfit_placement placement = frame_ring(thick, want);
    const gfit_image image = draw(thick);
    for (size_t i = 0; i < thick.size * thick.size; i += 7) image.pixels[i] = 0;
    cr_assert(gfit_frame(&image, got, &placement, NULL));
    free(image.pixels);
    cr_expect(relative_gap(want, got) <= 0.16, "%g", relative_gap(want, got));
}

Test(frame, any_ink_at_all_makes_a_glyph_and_none_makes_none) {
    enum { LONG = 3000 };
    uint8_t pixels[LONG] = {0}, glyph[GFIT_GLYPH_PIXELS];
    const uint8_t black[GFIT_GLYPH_PIXELS] = {0};
    gfit_placement placement;
    cr_expect_not(gfit_frame(&(gfit_image){50, 60, pixels}, glyph, &placement, NULL));
    cr_expect_arr_eq(glyph, black, sizeof black);
    pixels[0] = pixels[LONG - 1] = 1;
    const gfit_image images[] = {
        {1, 1, pixels}, {LONG, 1, pixels}, {1, LONG, pixels}, {50, 60, pixels}};
    for (size_t i = 0; i < sizeof images / sizeof *images; i++) {
        cr_expect(gfit_frame(&images[i], glyph, &placement, NULL));
        cr_expect_arr_neq(glyph, black, sizeof black, "image %zu", i);
    }
}
