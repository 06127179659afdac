#include "congeal/raw_image.h"

#include "base/arithmetic.h"
#include "congeal/affine.h"
#include "congeal/motion.h"

#include <stdlib.h>

enum { PARAMETERS = GFIT_AFFINE_PARAMETERS, MAX_STEPS = 10 };

/* The weight of the prior's |log a|^2 + |t / radius|^2. */
#define STIFFNESS 1.0
/* A difference of this many standard deviations has half the weight (Cauchy's loss). */
#define OUTLIER 1.5
/* No two pictures are taken to differ by less than this variance. */
#define NOISE_FLOOR 1e-4
/* In the level's pixels, at the radius. */
#define MAX_MOVE     2.0
#define SETTLED_MOVE 0.005

void gfit_raw_shape(size_t width, size_t height, int block, gfit_raw_image *image) {
    image->plane.width = gfit_blocks((int)width, block);
    image->plane.height = gfit_blocks((int)height, block);
    image->block = block;
    image->centre[0] = (double)width / (2 * block) - 0.5;
    image->centre[1] = (double)height / (2 * block) - 0.5;
}

bool gfit_raw_reduce(const gfit_picture *picture, int block, gfit_raw_image *out) {
    enum { PLANES = 4 }; /* grey, and three colours */
    static const float luma[] = {GFIT_LUMA}, whole[] = {1};
    gfit_raw_shape(picture->width, picture->height, block, out);
    const size_t area = (size_t)gfit_plane_area(&out->plane);
    float *room = out->plane.at = malloc(PLANES * area * sizeof *room);
    if (!room) return false;
    const int colours = (int)picture->colours, width = (int)picture->width;
    const gfit_raster raster = {.width = width,
                                .height = (int)picture->height,
                                .colours = colours,
                                .origin = (uint8_t *)picture->pixels,
                                .across = colours,
                                .down = (ptrdiff_t)colours * width};
    gfit_plane planes[] = {{.at = room + area}, {.at = room + 2 * area}, {.at = room + 3 * area}};
    gfit_plane_reduce(&raster, block, planes);
    gfit_plane_mix(planes, colours == 1 ? whole : luma, colours, &out->plane);
    gfit_plane_blur(&out->plane, planes);
    return true;
}

/* Bilinear. Each pixel reaches half way to where its neighbour would be. */
static float sample(const gfit_plane *plane, double x, double y) {
    if (!(x >= -0.5 && y >= -0.5 && x <= plane->width - 0.5 && y <= plane->height - 0.5))
        return NAN;
    const int left = (int)x, top = (int)y, right = gfit_min(left + 1, plane->width - 1);
    const float *upper = gfit_plane_row(plane, top);
    const float *lower = gfit_plane_row(plane, gfit_min(top + 1, plane->height - 1));
    const float u = x > 0 ? (float)(x - left) : 0, v = y > 0 ? (float)(y - top) : 0;
    return (1 - v) * (upper[left] + u * (upper[right] - upper[left])) +
           v * (lower[left] + u * (lower[right] - lower[left]));
}

static double match_levels(const gfit_plane *target, float *moved) {
    const int area = gfit_plane_area(target);
    double known = 0, both = 0, sum[2] = {0}, square[2] = {0};
    for (int p = 0; p < area; p++) {
        known += !isnan(target->at[p]);
        if (isnan(moved[p] + target->at[p])) continue;
        const double pair[] = {moved[p], target->at[p]};
        both++;
        for (int k = 0; k < 2; k++) {
            sum[k] += pair[k];
            square[k] += pair[k] * pair[k];
        }
    }
    if (both == 0) {
        for (int p = 0; p < area; p++) moved[p] = NAN;
        return INFINITY;
    }
    double variance[2], difference = 0;
    for (int k = 0; k < 2; k++)
        variance[k] = fmax(square[k] / both - sum[k] * sum[k] / (both * both), 0) + NOISE_FLOOR;
    const double gain = sqrt(variance[1] / variance[0]), bias = (sum[1] - gain * sum[0]) / both;
    for (int p = 0; p < area; p++) {
        moved[p] = (float)(gain * moved[p] + bias);
        const double residual = target->at[p] - moved[p];
        if (!isnan(residual)) difference += residual * residual;
    }
    /* Relative to the variance, or a flat corner would match anything. */
    return (difference / both / variance[1] + NOISE_FLOOR) * (known / both) * (known / both);
}

double gfit_raw_warp(const gfit_raw_image *moving, gfit_affine sampling,
                     const gfit_raw_image *target, float *out) {
    const gfit_plane *frame = &target->plane;
    const double x0 = moving->centre[0] + sampling.t[0] / moving->block;
    const double y0 = moving->centre[1] + sampling.t[1] / moving->block;
    for (int row = 0; row < frame->height; row++)
        for (int column = 0; column < frame->width; column++) {
            const double u = column - target->centre[0], v = row - target->centre[1];
            out[row * frame->width + column] =
                sample(&moving->plane, x0 + sampling.a[0][0] * u + sampling.a[0][1] * v,
                       y0 + sampling.a[1][0] * u + sampling.a[1][1] * v);
        }
    return match_levels(frame, out);
}

/* In the level's pixels. Shifts are measured in it, which makes every parameter a pure number. */
static double radius_of(const gfit_raw_image *image) {
    return gfit_plane_extent(&image->plane) / 2.0;
}

/* How far a sampling map is from rest. Fails if it has turned so far that this is not real. */
static bool strain_of(const gfit_raw_match *match, gfit_affine sampling,
                      double strain[PARAMETERS]) {
    const gfit_affine moved = gfit_affine_compose(gfit_affine_inverse(match->rest), sampling);
    gfit_mat2 log = {0};
    const bool real = gfit_mat2_log(gfit_affine_linear(moved), &log);
    gfit_mat2_write(log, strain);
    for (int i = 0; i < 2; i++)
        strain[4 + i] = moved.t[i] / (radius_of(match->target) * match->target->block);
    return real;
}

double gfit_raw_cost(const gfit_raw_match *match, gfit_affine sampling) {
    double strain[PARAMETERS];
    if (!strain_of(match, sampling, strain)) return INFINITY;
    double cost = log(gfit_raw_warp(match->moving, sampling, match->target, match->room));
    for (int i = 0; i < PARAMETERS; i++) cost += STIFFNESS * strain[i] * strain[i];
    return cost;
}

/* J is from the mean of both gradients, which converges at second order. The equations are means
 * over the pixels, in units of the variance. */
static void linearise(const gfit_raw_image *target, const float *moved, double variance,
                      gfit_normal_equations *out) {
    const int width = target->plane.width;
    const float *fixed = target->plane.at;
    const double radius = radius_of(target);
    double matrix[PARAMETERS][PARAMETERS] = {0}, vector[PARAMETERS] = {0}, total = 0;
    for (int row = 1; row + 1 < target->plane.height; row++)
        for (int column = 1, p = row * width + 1; column + 1 < width; column++, p++) {
            const double dx = (moved[p + 1] - moved[p - 1] + fixed[p + 1] - fixed[p - 1]) / 4;
            const double dy =
                (moved[p + width] - moved[p - width] + fixed[p + width] - fixed[p - width]) / 4;
            const double residual = fixed[p] - moved[p];
            if (isnan(dx + dy + residual)) continue;
            const double u = column - target->centre[0], v = row - target->centre[1];
            const double slope[] = {dx * u, dx * v, dy * u, dy * v, dx * radius, dy * radius};
            const double weight = 1 / (variance + residual * residual / (OUTLIER * OUTLIER));
            total++;
            for (int i = 0; i < PARAMETERS; i++) {
                vector[i] += weight * slope[i] * residual;
                for (int j = i; j < PARAMETERS; j++) matrix[i][j] += weight * slope[i] * slope[j];
            }
        }
    for (int i = 0; i < PARAMETERS; i++) {
        out->vector[i] = (float)(vector[i] / fmax(total, 1));
        for (int j = i; j < PARAMETERS; j++)
            out->matrix[i][j] = (float)(matrix[i][j] / fmax(total, 1));
    }
}

gfit_affine gfit_raw_descend(const gfit_raw_match *match, gfit_affine sampling) {
    const double radius = radius_of(match->target);
    gfit_affine last_sound = sampling;
    for (int steps = 0; steps < MAX_STEPS; steps++) {
        double strain[PARAMETERS];
        const double variance = gfit_raw_warp(match->moving, sampling, match->target, match->room);
        if (isinf(variance) || !strain_of(match, sampling, strain)) return last_sound;
        last_sound = sampling;
        gfit_normal_equations equations;
        linearise(match->target, match->room, variance, &equations);
        for (int i = 0; i < PARAMETERS; i++) {
            equations.matrix[i][i] += (float)STIFFNESS;
            equations.vector[i] -= (float)(STIFFNESS * strain[i]);
        }
        gfit_motion_solve(match->group, &equations);
        const float *step = equations.vector;
        double move = 0;
        for (int i = 0; i < PARAMETERS; i++) move = hypot(move, radius * step[i]);
        const double share = move > MAX_MOVE ? MAX_MOVE / move : 1;
        gfit_affine change = gfit_affine_of(gfit_mat2_exp(
            (gfit_mat2){{{share * step[0], share * step[1]}, {share * step[2], share * step[3]}}}));
        for (int i = 0; i < 2; i++)
            change.t[i] = share * step[4 + i] * radius * match->target->block;
        sampling = gfit_motion_nearest(match->group, gfit_affine_compose(sampling, change));
        if (move < SETTLED_MOVE) break;
    }
    return sampling;
}
