#include "classify/builtin/writer.h"

#include "base/arithmetic.h"
#include "data/image/resample.h"

#include <complex.h>
#include <string.h>

/* Points are complex numbers, x + iy. */
typedef double complex point;

enum { SIDE = GFIT_DRAWING_SIDE, STEPS_A_CURVE = 8 };
static const double pixels_a_unit = 0.24;

static const gfit_writer writers[] = {
    {.name = "hand",
     .jitter = 3,
     .overshoot = 7,
     .bend = 2.5,
     .slant = 0.05,
     .slant_spread = 0.2,
     .turn_spread = 0.09,
     .width_spread = 0.17,
     .thinnest = 6.5,
     .thickest = 18,
     .contrast = 0.15,
     .pressure = 0.28},
    {.name = "hasty",
     .jitter = 4.5,
     .overshoot = 9,
     .bend = 5,
     .slant = 0.05,
     .slant_spread = 0.22,
     .turn_spread = 0.11,
     .width_spread = 0.2,
     .thinnest = 6,
     .thickest = 18,
     .contrast = 0.15,
     .pressure = 0.35},
    {.name = "print",
     .jitter = 0.5,
     .overshoot = 1,
     .bend = 0.5,
     .slant = 0.02,
     .slant_spread = 0.06,
     .turn_spread = 0.02,
     .width_spread = 0.1,
     .thinnest = 6,
     .thickest = 22,
     .contrast = 0.7},
};

const gfit_writer *gfit_find_writer(const char *name) {
    for (size_t i = 0; i < sizeof writers / sizeof *writers; i++)
        if (strcmp(writers[i].name, name) == 0) return &writers[i];
    return NULL;
}

static point normal_point(gfit_rng *rng) {
    const double x = gfit_rng_normal(rng);
    return x + I * gfit_rng_normal(rng);
}

static point unit(point p) {
    return p / (cabs(p) + 1e-9);
}

static point point_of(const gfit_strokes *strokes, size_t i) {
    return strokes->at[i].x + I * strokes->at[i].y;
}

static bool starts_stroke(const gfit_strokes *strokes, size_t i) {
    return i == 0 || strokes->at[i - 1].kind == GFIT_KNOT_LAST;
}

/* The direction in which a stroke would go on past a knot that ends it; 0 at any other. */
static point outward(const gfit_strokes *strokes, size_t i) {
    if (starts_stroke(strokes, i)) return unit(point_of(strokes, i) - point_of(strokes, i + 1));
    if (strokes->at[i].kind != GFIT_KNOT_LAST) return 0;
    return unit(point_of(strokes, i) - point_of(strokes, i - 1));
}

/* Writes the knots' places, in pixels. The warp is a sum of plane waves, whose lengths are about
 * those of a digit. Unlike the jitter, it keeps together the strokes that meet. */
static void place_knots(const gfit_writer *writer, const gfit_strokes *strokes, gfit_rng *rng,
                        point *places) {
    enum { WAVES = 4 };
    const point middle = 30 + 50 * I;
    const double wave_number = 2 * M_PI / 200;
    point waves[WAVES], pushes[WAVES];
    double phases[WAVES];
    for (int k = 0; k < WAVES; k++) {
        waves[k] = wave_number * normal_point(rng);
        pushes[k] = writer->bend * sqrt(2.0 / WAVES) * normal_point(rng);
        phases[k] = 2 * M_PI * gfit_rng_uniform(rng);
    }
    const double width = exp(writer->width_spread * gfit_rng_normal(rng));
    const double slant = writer->slant + writer->slant_spread * gfit_rng_normal(rng);
    const point turn = cexp(I * writer->turn_spread * gfit_rng_normal(rng));
    for (size_t i = 0; i < strokes->count; i++) {
        const point given = point_of(strokes, i) - middle;
        point p = given + writer->jitter * normal_point(rng);
        p += writer->overshoot * gfit_rng_normal(rng) * outward(strokes, i);
        for (int k = 0; k < WAVES; k++)
            p += pushes[k] * sin(creal(given * conj(waves[k])) + phases[k]);
        p = width * creal(p) - slant * cimag(p) + I * cimag(p);
        places[i] = pixels_a_unit * turn * p + SIDE / 2.0 * (1 + I);
    }
}

/* An elliptical nib: `radius` pixels across, and `flatness` times that up and down. */
typedef struct {
    double radius, flatness;
} nib;

static void draw_segment(gfit_drawing *drawing, point from, point to, nib pen) {
    const double reach = pen.radius + 1;
    const int left = gfit_max((int)(fmin(creal(from), creal(to)) - reach) + 1, 0);
    const int right = gfit_min((int)(fmax(creal(from), creal(to)) + reach), SIDE - 1);
    const int top = gfit_max((int)(fmin(cimag(from), cimag(to)) - reach) + 1, 0);
    const int bottom = gfit_min((int)(fmax(cimag(from), cimag(to)) + reach), SIDE - 1);
    /* Heights are divided by the flatness, which makes the nib round. */
    const float stretch = (float)(1 / pen.flatness);
    const float dx = (float)creal(to - from), dy = stretch * (float)cimag(to - from);
    for (int row = top; row <= bottom; row++)
        for (int column = left; column <= right; column++) {
            float x = (float)(column - creal(from)), y = stretch * (float)(row - cimag(from));
            const float along = gfit_clamp((x * dx + y * dy) / (dx * dx + dy * dy + 1e-6F), 0, 1);
            x -= along * dx;
            y -= along * dy;
            const float distance = sqrtf(x * x + y * y) + 1e-6F;
            const float slope = sqrtf(x * x + y * y * stretch * stretch + 1e-12F) / distance;
            const float inside = ((float)pen.radius - distance) / slope; /* in pixels */
            const uint8_t grey = gfit_to_grey(UINT8_MAX * (inside + 0.5F));
            uint8_t *pixel = &drawing->pixels[row * SIDE + column];
            if (grey > *pixel) *pixel = grey;
        }
}

/* The cubic Hermite curve between two points, with a unit tangent at each. Their length makes it
 * close to a circular arc wherever one fits. */
static void draw_curve(gfit_drawing *drawing, const point ends[2], const point tangents[2],
                       const nib pens[2]) {
    const point chord = ends[1] - ends[0];
    point velocities[2], last = ends[0];
    for (int k = 0; k < 2; k++) {
        const double cosine = fmax(creal(tangents[k] * conj(unit(chord))), 0);
        velocities[k] = tangents[k] * cabs(chord) * 2 / (1 + cosine);
    }
    for (int step = 1; step <= STEPS_A_CURVE; step++) {
        const double t = (double)step / STEPS_A_CURVE, s = 1 - t;
        const point next =
            ends[0] + t * t * (3 - 2 * t) * chord + t * s * (s * velocities[0] - t * velocities[1]);
        draw_segment(drawing, last, next,
                     (nib){s * pens[0].radius + t * pens[1].radius, pens[0].flatness});
        last = next;
    }
}

/* The tangent at a smooth knot is that of the circle through it and its neighbours; 0 at any other.
 */
static point tangent_at(const gfit_strokes *strokes, const point *places, size_t i) {
    if (starts_stroke(strokes, i) || strokes->at[i].kind != GFIT_KNOT_SMOOTH) return 0;
    const point before = places[i] - places[i - 1], after = places[i + 1] - places[i];
    return unit(unit(before) * cabs(after) + unit(after) * cabs(before));
}

void gfit_write_strokes(const gfit_writer *writer, gfit_strokes strokes, gfit_rng *rng,
                        gfit_drawing *drawing) {
    point places[GFIT_MAX_KNOTS] = {0};
    place_knots(writer, &strokes, rng, places);
    const double width =
        writer->thinnest * pow(writer->thickest / writer->thinnest, gfit_rng_uniform(rng));
    const nib usual = {pixels_a_unit * width / 2, 1 - writer->contrast * gfit_rng_uniform(rng)};
    nib pens[GFIT_MAX_KNOTS] = {0};
    for (size_t i = 0; i < strokes.count; i++)
        pens[i] =
            (nib){usual.radius * exp(writer->pressure * gfit_rng_normal(rng)), usual.flatness};
    *drawing = (gfit_drawing){0};
    for (size_t i = 0; i < strokes.count; i++) {
        if (strokes.at[i].kind == GFIT_KNOT_LAST) continue;
        /* A free end leans from the chord half as far as the other end does, the other way. */
        const point chord = unit(places[i + 1] - places[i]);
        point tangents[2] = {tangent_at(&strokes, places, i), tangent_at(&strokes, places, i + 1)};
        for (int k = 0; k < 2; k++)
            if (tangents[k] == 0) tangents[k] = unit(chord + chord * chord * conj(tangents[1 - k]));
        draw_curve(drawing, &places[i], tangents, &pens[i]);
    }
}
