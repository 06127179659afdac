#include "congeal/descent.h"

#include "congeal/affine.h"
#include "congeal/motion.h"

#include <math.h>

enum { PARAMETERS = GFIT_AFFINE_PARAMETERS, LINEAR_PARAMETERS = 4 };

/* Added to the diagonal, for directions in which nothing changes, such as along a straight bar. */
#define DAMPING 1e-4F
/* A step's length is measured by how far it moves ink at this distance from the centre. */
#define INK_RADIUS 8.0F
/* In pixels. The linearisation does not hold past the first, and the second is too small to see. */
#define MAX_MOVE     4.0F
#define SETTLED_MOVE 0.1F
/* The greatest |log|^2 from the rest position: a turn of 70 degrees, or a fourfold stretch. */
#define MAX_STRAIN 4.0

/* Cayley's approximation log M = 2 (M - I)(M + I)^-1, which is right to second order, keeps
 * log M^-1 = -log M, and needs no transcendental function. */
static gfit_mat2 quick_log(gfit_mat2 m) {
    const gfit_mat2 less = {
        {{2 * m.m[0][0] - 2, 2 * m.m[0][1]}, {2 * m.m[1][0], 2 * m.m[1][1] - 2}}};
    const gfit_mat2 more = {{{m.m[0][0] + 1, m.m[0][1]}, {m.m[1][0], m.m[1][1] + 1}}};
    return gfit_mat2_multiply(less, gfit_mat2_inverse(more));
}

static float move_of(const float step[PARAMETERS]) {
    float sum = 0;
    for (int i = 0; i < PARAMETERS; i++)
        sum += step[i] * step[i] * (i < LINEAR_PARAMETERS ? INK_RADIUS * INK_RADIUS : 1);
    return sqrtf(sum);
}

/* p -> (I + D + D^2 / 2) p + d: exp to second order, whose determinant is never negative. */
static gfit_affine map_of(const float step[PARAMETERS], double share) {
    const gfit_mat2 d = {{{share * step[0], share * step[1]}, {share * step[2], share * step[3]}}};
    const gfit_mat2 square = gfit_mat2_multiply(d, d);
    gfit_affine map = {.t = {share * step[4], share * step[5]}};
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++) map.a[i][j] = (i == j) + d.m[i][j] + square.m[i][j] / 2;
    return map;
}

gfit_affine gfit_descend(const gfit_descent *descent, gfit_affine sampling) {
    const gfit_congeal_kernels *kernels = gfit_best_congeal_kernels();
    const gfit_mat2 from_rest = gfit_mat2_inverse(gfit_affine_linear(descent->rest));
    gfit_mat2 strain = quick_log(gfit_mat2_multiply(from_rest, gfit_affine_linear(sampling)));
    gfit_full_plane plane;
    float *moved = gfit_guard(plane.guarded, descent->side * descent->side + 2 * GFIT_GUARD);
    for (int step = 0; step < descent->max_steps; step++) {
        gfit_normal_equations equations;
        kernels->warp(descent->moving, &sampling, NULL, descent->side, moved);
        kernels->linearise(moved, descent->target, descent->side, &equations);
        for (int i = 0; i < PARAMETERS; i++) equations.matrix[i][i] += DAMPING;
        for (int i = 0; i < LINEAR_PARAMETERS; i++) {
            equations.matrix[i][i] += (float)descent->stiffness;
            equations.vector[i] -= (float)(descent->stiffness * strain.m[i / 2][i % 2]);
        }
        gfit_motion_solve(descent->group, &equations);
        const float move = move_of(equations.vector);
        const gfit_affine next = gfit_affine_compose(
            sampling, map_of(equations.vector, move > MAX_MOVE ? MAX_MOVE / move : 1));
        strain = quick_log(gfit_mat2_multiply(from_rest, gfit_affine_linear(next)));
        if (!(gfit_mat2_norm2(strain) <= MAX_STRAIN)) break;
        sampling = next;
        if (move < SETTLED_MOVE) break;
    }
    return gfit_motion_nearest(descent->group, sampling);
}
