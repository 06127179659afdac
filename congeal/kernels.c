#include "congeal/kernels.h"

#include "base/simd.h"

enum { FULL = GFIT_FULL_SIDE, HALF = GFIT_HALF_SIDE };

/* A symmetric filter: `weights` from the centre outward, `spacing` pixels apart. */
typedef struct {
    int radius, spacing;
    float weights[4];
} filter;

/* Binomial filters, named by their variance in square pixels. */
static const filter variance_0_5 = {1, 1, {2 / 4.F, 1 / 4.F}};
static const filter variance_1_5 = {3, 1, {20 / 64.F, 15 / 64.F, 6 / 64.F, 1 / 64.F}};
static const filter variance_4 = {2, 2, {6 / 16.F, 4 / 16.F, 1 / 16.F}};

SPECIALISED void convolve(const float *in, int count, int stride, filter f, float *out) {
    for (int i = 0; i < count; i += LANES) {
        vfloat sum = f.weights[0] * vload(in + i);
        UNROLLED for (int tap = 1; tap <= f.radius; tap++) {
            const int offset = tap * f.spacing * stride;
            sum += f.weights[tap] * (vload(in + i - offset) + vload(in + i + offset));
        }
        vstore(out + i, sum);
    }
}

SPECIALISED void blur(float *pixels, int side, filter f) {
    gfit_full_plane columns;
    float *between = gfit_guard(columns.guarded, side * side + 2 * GFIT_GUARD);
    convolve(pixels, side * side, side, f, between);
    convolve(between, side * side, 1, f, pixels);
}

static void pack(const float *pixels, gfit_texture *texture) {
    int32_t bytes[(FULL + 2) * FULL];
    memset(bytes, 0, FULL * sizeof *bytes);
    memset(bytes + (FULL - 1) * FULL, 0, 3 * FULL * sizeof *bytes);
    for (int i = FULL; i < (FULL - 1) * FULL; i += LANES) {
        const vint x = vto_int(viota()) + i % FULL;
        const vint inner = vto_int(vload(pixels + i) + 0.5F) & (x > 0) & (x < FULL - 1);
        memcpy(bytes + i, &inner, sizeof inner);
    }
    for (int i = 0; i < FULL * FULL; i++) {
        const uint32_t upper = bytes[i] | bytes[i + 1] << 8;
        const uint32_t lower = bytes[i + FULL] | bytes[i + FULL + 1] << 8;
        texture->corners[i] = (int32_t)(upper | lower << 16);
    }
}

static void build_pyramid(const uint8_t *glyph, gfit_pyramid *pyramid) {
    gfit_full_plane plane;
    float *pixels = GFIT_PLANE_START(plane);
    for (int i = 0; i < FULL * FULL; i++) pixels[i] = glyph[i];
    pack(pixels, &pyramid->sharp);
    blur(pixels, FULL, variance_1_5);
    pack(pixels, &pyramid->fine);
    blur(pixels, FULL, variance_4);
    pack(pixels, &pyramid->coarse);
}

/* Where column or row `index` of a plane lies, in glyph pixels from the centre. */
SPECIALISED float position(int index, int side) {
    return ((float)index - (float)(side - 1) / 2) * FULL / (float)side;
}

SPECIALISED vfloat positions(int first, int side) {
    return position(first, side) + viota() * (FULL / (float)side);
}

static inline vfloat sample(const gfit_texture *texture, vfloat x, vfloat y) {
    x = vmin(vmax(x, vsplat(0)), vsplat(FULL - 1));
    y = vmin(vmax(y, vsplat(0)), vsplat(FULL - 1));
    const vint column = vto_int(x), row = vto_int(y);
    const vfloat right = x - vto_float(column), down = y - vto_float(row);
    const vint bytes = vgather(texture->corners, row * FULL + column);
    const vfloat a = vto_float(bytes & 255), b = vto_float(bytes >> 8 & 255);
    const vfloat c = vto_float(bytes >> 16 & 255), d = vto_float(bytes >> 24 & 255);
    const vfloat upper = a + right * (b - a), lower = c + right * (d - c);
    return upper + down * (lower - upper);
}

SPECIALISED float warp_at(const gfit_texture *texture, const gfit_affine *sampling,
                          const gfit_bend *bend, int side, float *restrict out) {
    const float a11 = (float)sampling->a[0][0], a12 = (float)sampling->a[0][1];
    const float a21 = (float)sampling->a[1][0], a22 = (float)sampling->a[1][1];
    const float tx = (float)sampling->t[0] + (FULL - 1) / 2.F;
    const float ty = (float)sampling->t[1] + (FULL - 1) / 2.F;
    vfloat squares = {0};
    for (int row = 0; row < side; row++)
        UNROLLED for (int column = 0; column < side; column += LANES) {
            const int i = row * side + column;
            vfloat x = positions(column, side), y = vsplat(position(row, side));
            if (bend) {
                x += bend->amount * vload(bend->x + i);
                y += bend->amount * vload(bend->y + i);
            }
            const vfloat value =
                sample(texture, a11 * x + (a12 * y + tx), a21 * x + (a22 * y + ty));
            squares += value * value;
            vstore(out + i, value);
        }
    const float norm = sqrtf(vsum(squares)), gain = norm > 0 ? 1 / norm : 0;
    for (int i = 0; i < side * side; i += LANES) vstore(out + i, gain * vload(out + i));
    return norm;
}

static float warp(const gfit_texture *texture, const gfit_affine *sampling, const gfit_bend *bend,
                  int side, float *out) {
    return side == FULL ? warp_at(texture, sampling, bend, FULL, out)
                        : warp_at(texture, sampling, bend, HALF, out);
}

/* The mean of two images' central differences along `stride`, for each glyph pixel. */
SPECIALISED vfloat mean_slope(const float *a, const float *b, int stride, int side) {
    const vfloat rise =
        vload(a + stride) - vload(a - stride) + vload(b + stride) - vload(b - stride);
    return rise * ((float)side / (4 * FULL));
}

/* J = (gx x, gx y, gy x, gy y, gx, gy), so J'J and J'r are moments of five images: gx gx, gx gy,
 * gy gy, gx r and gy r. x is constant down a lane, so only the moments in y need the inner loop. */
SPECIALISED void linearise_at(const float *moving, const float *target, int side,
                              gfit_normal_equations *equations) {
    enum { XX, XY, YY, XR, YR, PRODUCTS };
    float moment[PRODUCTS][3][3] = {{{0}}}; /* [image][power of x][power of y] */
    for (int column = 0; column < side; column += LANES) {
        vfloat sums[PRODUCTS][3] = {{{0}}};
        for (int row = 0; row < side; row++) {
            const float *m = moving + row * side + column, *t = target + row * side + column;
            const vfloat gx = mean_slope(m, t, 1, side), gy = mean_slope(m, t, side, side);
            const vfloat r = vload(t) - vload(m);
            const vfloat product[PRODUCTS] = {gx * gx, gx * gy, gy * gy, gx * r, gy * r};
            const float y = position(row, side);
            UNROLLED for (int k = 0; k < PRODUCTS; k++) {
                sums[k][0] += product[k];
                sums[k][1] += product[k] * y;
                if (k < XR) sums[k][2] += product[k] * (y * y);
            }
        }
        const vfloat x = positions(column, side), x_power[3] = {vsplat(1), x, x * x};
        UNROLLED for (int k = 0; k < PRODUCTS; k++) {
            const int order = k < XR ? 2 : 1;
            UNROLLED for (int p = 0; p <= order; p++) {
                UNROLLED for (int q = 0; q <= order - p; q++) {
                    moment[k][p][q] += vsum(sums[k][q] * x_power[p]);
                }
            }
        }
    }
    static const struct {
        int axis, x, y;
    } of[GFIT_AFFINE_PARAMETERS] = {{0, 1, 0}, {0, 0, 1}, {1, 1, 0},
                                    {1, 0, 1}, {0, 0, 0}, {1, 0, 0}};
    UNROLLED for (int i = 0; i < GFIT_AFFINE_PARAMETERS; i++) {
        equations->vector[i] = moment[XR + of[i].axis][of[i].x][of[i].y];
        UNROLLED for (int j = i; j < GFIT_AFFINE_PARAMETERS; j++) {
            equations->matrix[i][j] =
                moment[of[i].axis + of[j].axis][of[i].x + of[j].x][of[i].y + of[j].y];
        }
    }
}

static void linearise(const float *moving, const float *target, int side,
                      gfit_normal_equations *equations) {
    if (side == FULL)
        linearise_at(moving, target, FULL, equations);
    else
        linearise_at(moving, target, HALF, equations);
}

/* The step is u = gain <r g> / (<|g|^2> + floor), with <> a local mean: each neighbourhood's own
 * least-squares shift, as in Thirion's demons. The floor keeps empty regions still. */
#define RELAX_GAIN  0.8F
#define RELAX_FLOOR 3e-5F

static void relax(const float *forward, const float *backward, gfit_field *field) {
    gfit_half_plane planes[3];
    float *pull_x = GFIT_PLANE_START(planes[0]), *pull_y = GFIT_PLANE_START(planes[1]);
    float *contrast = GFIT_PLANE_START(planes[2]);
    for (int i = 0; i < HALF * HALF; i += LANES) {
        const vfloat gx = mean_slope(forward + i, backward + i, 1, HALF);
        const vfloat gy = mean_slope(forward + i, backward + i, HALF, HALF);
        const vfloat r = vload(backward + i) - vload(forward + i);
        vstore(pull_x + i, r * gx);
        vstore(pull_y + i, r * gy);
        vstore(contrast + i, gx * gx + gy * gy);
    }
    for (int k = 0; k < 3; k++) blur(GFIT_PIXELS(planes[k]), HALF, variance_1_5);
    float *x = GFIT_PIXELS(field->x), *y = GFIT_PIXELS(field->y);
    for (int i = 0; i < HALF * HALF; i += LANES) {
        const vfloat gain = RELAX_GAIN / (vload(contrast + i) + RELAX_FLOOR);
        vstore(x + i, vload(x + i) + gain * vload(pull_x + i));
        vstore(y + i, vload(y + i) + gain * vload(pull_y + i));
    }
    blur(x, HALF, variance_0_5);
    blur(y, HALF, variance_0_5);
}

/* The structure tensor, as its trace and as its anisotropy times (cos 2a, sin 2a), where a is the
 * angle of the stroke's normal. */
static void find_normals(const float *a, const float *b, float *const tensor[3]) {
    for (int i = 0; i < HALF * HALF; i += LANES) {
        const vfloat gx = mean_slope(a + i, b + i, 1, HALF),
                     gy = mean_slope(a + i, b + i, HALF, HALF);
        vstore(tensor[0] + i, gx * gx + gy * gy);
        vstore(tensor[1] + i, gx * gx - gy * gy);
        vstore(tensor[2] + i, 2 * gx * gy);
    }
    for (int k = 0; k < 3; k++) blur(tensor[k], HALF, variance_0_5);
}

static void measure_bend(const float *forward, const float *backward, const gfit_field *field,
                         gfit_bend_statistics *statistics) {
    enum { SUMS = sizeof *statistics / sizeof(float), REST = 2 * GFIT_MOTIONS };
    gfit_half_plane planes[3];
    float *const tensor[] = {GFIT_PLANE_START(planes[0]), GFIT_PLANE_START(planes[1]),
                             GFIT_PLANE_START(planes[2])};
    find_normals(forward, backward, tensor);
    vfloat sums[SUMS] = {{0}};
    for (int i = 0; i < HALF * HALF; i += LANES) {
        const vfloat a = vload(forward + i), b = vload(backward + i), ink = (a * a + b * b) / 2;
        const vfloat p = vload(tensor[1] + i), q = vload(tensor[2] + i);
        const vfloat anisotropy = vsqrt(p * p + q * q) + 1e-12F;
        const vfloat c = p / anisotropy, s = q / anisotropy;
        const vfloat straight = vmin(anisotropy / (vload(tensor[0] + i) + 1e-9F), vsplat(1));
        /* The glyphs part by twice the field. Slides are in units of 8 pixels. */
        const float *x = GFIT_PIXELS(field->x) + i, *y = GFIT_PIXELS(field->y) + i;
        const vfloat u = vload(x) / 4, v = vload(y) / 4;
        const vfloat xx = (vload(x + 1) - vload(x - 1)) / 4,
                     xy = (vload(x + HALF) - vload(x - HALF)) / 4;
        const vfloat yx = (vload(y + 1) - vload(y - 1)) / 4,
                     yy = (vload(y + HALF) - vload(y - HALF)) / 4;
        const vfloat across = (u * u + v * v + c * (u * u - v * v)) / 2 + s * u * v;
        const vfloat normal = c * (xx - yy) + s * (xy + yx), skew = c * (xy + yx) - s * (xx - yy);
        const vfloat turn = skew + (xy - yx), shear = skew - (xy - yx);
        const vfloat stretch = xx + yy - normal, thicken = xx + yy + normal;
        const vfloat squares[GFIT_MOTIONS] = {ink * across,
                                              ink * (u * u + v * v - across),
                                              ink * turn * turn,
                                              ink * stretch * stretch,
                                              ink * thicken * thicken,
                                              ink * shear * shear,
                                              (a - b) * (a - b)};
        UNROLLED for (int k = 0; k < GFIT_MOTIONS; k++) {
            sums[k] += straight * squares[k];
            sums[GFIT_MOTIONS + k] += (1 - straight) * squares[k];
        }
        const vfloat fourth = squares[GFIT_MISMATCH] * squares[GFIT_MISMATCH], none = {0};
        const vfloat rest[SUMS - REST] = {
            ink * u * u,   ink * v * v,  vselect(a > b, fourth, none), vselect(a > b, none, fourth),
            ink * stretch, ink * thicken};
        UNROLLED for (int k = REST; k < SUMS; k++) {
            sums[k] += rest[k - REST];
        }
    }
    float totals[SUMS];
    for (int k = 0; k < SUMS; k++) totals[k] = vsum(sums[k]);
    memcpy(statistics, totals, sizeof totals);
}

const gfit_congeal_kernels GFIT_SIMD_NAME(gfit_congeal_kernels) = {
    .build_pyramid = build_pyramid,
    .warp = warp,
    .linearise = linearise,
    .relax = relax,
    .measure_bend = measure_bend,
};
