/* Arithmetic on affine maps p -> a p + t.
 *
 * A glyph's TRANSFORM maps observed positions to latent ones. Drawing the latent image needs its
 * inverse, the SAMPLING map, which says where in the observed glyph each latent pixel comes from.
 */
#ifndef GFIT_CONGEAL_AFFINE_H
#define GFIT_CONGEAL_AFFINE_H

#include "density/group/gl2.h"

#include <glyphfit/congeal.h>
#include <math.h>

static inline gfit_affine gfit_affine_of(gfit_mat2 a) {
    return (gfit_affine){.a = {{a.m[0][0], a.m[0][1]}, {a.m[1][0], a.m[1][1]}}};
}

static inline gfit_mat2 gfit_affine_linear(gfit_affine f) {
    return (gfit_mat2){{{f.a[0][0], f.a[0][1]}, {f.a[1][0], f.a[1][1]}}};
}

static inline gfit_affine gfit_affine_identity(void) {
    return gfit_affine_of(gfit_mat2_identity());
}

/* From x towards y, which is clockwise as it is seen. */
static inline gfit_affine gfit_affine_turn(double angle) {
    return (gfit_affine){.a = {{cos(angle), -sin(angle)}, {sin(angle), cos(angle)}}};
}

/* The angle of the turn that is nearest to the linear part. */
static inline double gfit_affine_radians(gfit_affine f) {
    return atan2(f.a[1][0] - f.a[0][1], f.a[0][0] + f.a[1][1]);
}

/* p -> f(g(p)) */
static inline gfit_affine gfit_affine_compose(gfit_affine f, gfit_affine g) {
    gfit_affine h =
        gfit_affine_of(gfit_mat2_multiply(gfit_affine_linear(f), gfit_affine_linear(g)));
    for (int i = 0; i < 2; i++) h.t[i] = f.a[i][0] * g.t[0] + f.a[i][1] * g.t[1] + f.t[i];
    return h;
}

static inline gfit_affine gfit_affine_inverse(gfit_affine f) {
    gfit_affine g = gfit_affine_of(gfit_mat2_inverse(gfit_affine_linear(f)));
    for (int i = 0; i < 2; i++) g.t[i] = -(g.a[i][0] * f.t[0] + g.a[i][1] * f.t[1]);
    return g;
}

#endif
