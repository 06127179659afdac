/* The inner loops of alignment, compiled once for each level of vector instructions. */
#ifndef GFIT_CONGEAL_KERNELS_H
#define GFIT_CONGEAL_KERNELS_H

#include "base/cpu.h"
#include "congeal/plane.h"

#include <glyphfit/congeal.h>

/* A step's parameters: a11, a12, a21, a22, tx, ty. */
enum { GFIT_AFFINE_PARAMETERS = 6 };

/* Of J'J, only the upper triangle is filled in. */
typedef struct {
    float matrix[GFIT_AFFINE_PARAMETERS][GFIT_AFFINE_PARAMETERS]; /* J'J */
    float vector[GFIT_AFFINE_PARAMETERS];                         /* J'r */
} gfit_normal_equations;

/* Moves position p to p + amount (x[p], y[p]) before the sampling map is applied. */
typedef struct {
    const float *x, *y;
    float amount;
} gfit_bend;

/* What a bend does at one place, in the frame of the stroke there. */
enum {
    GFIT_SLIDE_ACROSS,
    GFIT_SLIDE_ALONG,
    GFIT_TURN,     /* of the stroke's direction */
    GFIT_STRETCH,  /* of its length */
    GFIT_THICKEN,  /* of its width */
    GFIT_SHEAR,    /* of one edge along the other */
    GFIT_MISMATCH, /* the difference in ink that is left */
    GFIT_MOTIONS,
};

/* Sums over the ink. A place counts as straight by the coherence of its gradients, and otherwise as
 * a curve, a junction or an end. */
typedef struct {
    float straight[GFIT_MOTIONS], curved[GFIT_MOTIONS]; /* of the squares */
    float slide[2];                                     /* of the squares, in x and in y */
    float excess[2];        /* of the fourth powers of the ink that only one of the glyphs has */
    float stretch, thicken; /* with their signs */
} gfit_bend_statistics;

/* `side` is GFIT_FULL_SIDE or GFIT_HALF_SIDE. Arrays whose neighbours are read must be planes. */
typedef struct {
    void (*build_pyramid)(const uint8_t *glyph, gfit_pyramid *pyramid);

    /* Samples `texture`, scales the result to unit norm, and returns the norm that it had. `bend`
     * may be null. */
    float (*warp)(const gfit_texture *texture, const gfit_affine *sampling, const gfit_bend *bend,
                  int side, float *out);

    /* Linearises r = target - moving in a step p -> p + D p + d of `moving`'s sampling map. J uses
     * the mean of both images' gradients, which converges at second order. */
    void (*linearise)(const float *moving, const float *target, int side,
                      gfit_normal_equations *equations);

    /* Two half planes have been bent by `field`, `forward` by +1 and `backward` by -1. Changes it
     * to bring them closer. */
    void (*relax)(const float *forward, const float *backward, gfit_field *field);
    /* For the same three, once they have met. */
    void (*measure_bend)(const float *forward, const float *backward, const gfit_field *field,
                         gfit_bend_statistics *statistics);
} gfit_congeal_kernels;

GFIT_SIMD_DECLARE(gfit_congeal_kernels, gfit_congeal_kernels);

static inline const gfit_congeal_kernels *gfit_congeal_kernels_at(gfit_simd_level level) {
    static const gfit_congeal_kernels *const tables[] = {GFIT_SIMD_COPIES(gfit_congeal_kernels)};
    return tables[level];
}

static inline const gfit_congeal_kernels *gfit_best_congeal_kernels(void) {
    return gfit_congeal_kernels_at(gfit_simd_best());
}

#endif
