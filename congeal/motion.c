#include "congeal/motion.h"

#include "congeal/affine.h"

enum {
    PARAMETERS = GFIT_AFFINE_PARAMETERS,
    /* Each pass leaves about a tenth of the drift that it found. */
    DRIFT_PASSES = 3,
};

/* Symmetric elimination, with no pivoting because the matrix is positive definite. The solution
 * replaces the vector. */
static void solve(gfit_normal_equations *e) {
    float inverse_pivot[PARAMETERS];
    for (int i = 0; i < PARAMETERS; i++) {
        inverse_pivot[i] = 1 / e->matrix[i][i];
        for (int j = i + 1; j < PARAMETERS; j++) {
            const float factor = e->matrix[i][j] * inverse_pivot[i];
            for (int k = j; k < PARAMETERS; k++) e->matrix[j][k] -= factor * e->matrix[i][k];
            e->vector[j] -= factor * e->vector[i];
        }
    }
    for (int i = PARAMETERS - 1; i >= 0; i--) {
        for (int k = i + 1; k < PARAMETERS; k++) e->vector[i] -= e->matrix[i][k] * e->vector[k];
        e->vector[i] *= inverse_pivot[i];
    }
}

/* The orthogonal projection P of a step on the turns, the shifts and, for similarities, the changes
 * of size. */
static void project(gfit_motion group, float step[PARAMETERS]) {
    const float turn = (step[2] - step[1]) / 2;
    step[0] = step[3] = group == GFIT_MOTION_SIMILARITY ? (step[0] + step[3]) / 2 : 0;
    step[1] = -turn;
    step[2] = turn;
}

/* H x = v becomes (P H P + I - P) x = P v, whose solution has no part outside the group. */
static void restrict_to(gfit_motion group, gfit_normal_equations *e) {
    float half[PARAMETERS][PARAMETERS]; /* H P */
    for (int i = 0; i < PARAMETERS; i++) {
        for (int j = 0; j < PARAMETERS; j++) half[i][j] = i < j ? e->matrix[i][j] : e->matrix[j][i];
        project(group, half[i]);
    }
    for (int i = 0; i < PARAMETERS; i++) {
        float axis[PARAMETERS] = {0};
        axis[i] = 1;
        project(group, axis);
        for (int j = 0; j < PARAMETERS; j++) e->matrix[i][j] = half[j][i];
        project(group, e->matrix[i]);
        for (int j = 0; j < PARAMETERS; j++) e->matrix[i][j] += (float)(i == j) - axis[j];
    }
    project(group, e->vector);
}

void gfit_motion_solve(gfit_motion group, gfit_normal_equations *equations) {
    if (group != GFIT_MOTION_AFFINE) restrict_to(group, equations);
    solve(equations);
}

gfit_affine gfit_motion_nearest(gfit_motion group, gfit_affine map) {
    if (group == GFIT_MOTION_AFFINE) return map;
    const double c = (map.a[0][0] + map.a[1][1]) / 2, s = (map.a[1][0] - map.a[0][1]) / 2;
    const double k = group == GFIT_MOTION_RIGID ? 1 / hypot(c, s) : 1;
    return (gfit_affine){{{k * c, -k * s}, {k * s, k * c}}, {map.t[0], map.t[1]}};
}

void gfit_remove_drift(gfit_affine *transforms, size_t count) {
    for (int pass = 0; pass < DRIFT_PASSES; pass++) {
        gfit_mat2 mean_log = {0};
        double mean_shift[2] = {0};
        for (size_t i = 0; i < count; i++) {
            gfit_mat2 log = {0};
            gfit_mat2_log(gfit_affine_linear(transforms[i]), &log);
            for (int row = 0; row < 2; row++) {
                mean_log.m[row][0] += log.m[row][0] / (double)count;
                mean_log.m[row][1] += log.m[row][1] / (double)count;
                mean_shift[row] += transforms[i].t[row] / (double)count;
            }
        }
        gfit_affine drift = gfit_affine_of(gfit_mat2_exp(mean_log));
        memcpy(drift.t, mean_shift, sizeof drift.t);
        const gfit_affine undo = gfit_affine_inverse(drift);
        for (size_t i = 0; i < count; i++) transforms[i] = gfit_affine_compose(undo, transforms[i]);
    }
}

double gfit_mean_angle(const gfit_affine *maps, size_t count, double otherwise) {
    double x = 0, y = 0;
    for (size_t i = 0; i < count; i++) {
        const double angle = gfit_affine_radians(maps[i]);
        x += cos(angle);
        y += sin(angle);
    }
    return hypot(x, y) >= (double)count / 3 ? atan2(y, x) : otherwise;
}

double gfit_affine_angle(const gfit_affine *transform) {
    return gfit_affine_radians(*transform) * 180 / M_PI;
}
