/* Squared distances from a query to a run of samples, for both precisions and every vector level.
 *
 * On GL+(2), let U and V be the query and a sample scaled to determinant 1, M = U^-1 V and
 * t = tr M / 2. The squared distance is that of the scales plus f(t)^2 n, where n is the squared
 * norm of M - t I, and f(cos a) = a / sin a, f(cosh a) = a / sinh a. With D = V - U,
 *
 *     w = 2 - 2t = det D,    n = w (w/2 - 2) + z^2,    z = M12 - M21, which is linear in D.
 *
 * Working from D keeps the relative error small however near the two matrices are. */
#ifndef GFIT_DENSITY_KERNEL_DISTANCES_SIMD_H
#define GFIT_DENSITY_KERNEL_DISTANCES_SIMD_H

#include "density/kernel/kernel_sum.h"
#include "density/kernel/real_vector.h"

/* For t from 0 to 3, which is w from -4 to 2, f^2 is the ratio of these polynomials in w: a minimax
 * fit, lowest power first. */
static const real LEAST_W = -4, MOST_W = 2;
#if GFIT_REAL_BITS == 32
#define TILES single_tiles
/* Good to 3e-5. */
static const real F2_ABOVE[] = {1, -5.41965664e-2F, -1.05298947e-3F};
static const real F2_BELOW[] = {1, -3.87574842e-1F, 3.36968244e-2F};
#else
#define TILES tiles
/* Good to 1e-9. */
static const real F2_ABOVE[] = {1, -3.02251781245264e-1, 2.25237236033823e-2, -2.28892727374620e-4,
                                -1.64085199230724e-6};
static const real F2_BELOW[] = {1, -6.35585117459621e-1, 1.39940986177195e-1, -1.22452249620080e-2,
                                3.38629359907791e-4};
#endif

/* Within this of t = -1, where f has a pole and then jumps, w has too few digits left. */
static const real POLE_MARGIN = (real)1 / 1024;
/* Past this t, n may overflow a float. */
static const real LARGEST_T = (real)1e15;

static inline const real *lanes_of(const gfit_kernel_sum *sum, size_t sample) {
    const size_t lane = sample % GFIT_TILE;
    return sum->TILES + (sample - lane) * sum->stride + lane;
}

static inline vreal coordinate(const real *lanes, size_t k) {
    return rload(lanes + k * GFIT_TILE);
}

static inline vreal f_squared(vreal w) {
    return RPOLYNOMIAL(F2_ABOVE, w) / RPOLYNOMIAL(F2_BELOW, w);
}

/* The squared distances of samples `first` onward, when some have w outside the fit. Halving the
 * angle, f(t) = f(t') / t' with t' = sqrt((1 + t) / 2), brings them within it. */
static __attribute__((noinline)) vreal wide_distances(const gfit_kernel_sum *sum,
                                                      const gfit_origin *query, size_t first,
                                                      vreal w, vreal n, vreal scale2) {
    const vreal t = 1 - w / 2, one = rsplat(1);
    /* For t < -1 the eigenvalues are negative, and log M = log(-M) + i pi I. */
    const vreal turn = rselect_less(t, -one, rsplat((real)(2 * M_PI * M_PI)), rsplat(0));
    vreal halved = rmin(rselect_less(t, -one, -t, t), rsplat(LARGEST_T)), divisor = one;
    do {
        const vreal square = (1 + halved) / 2;
        divisor *= square;
        halved = rsqrt(square);
    } while (!rall_within(2 - 2 * halved, LEAST_W, MOST_W));
    vreal distances = scale2 + turn + n * f_squared(2 - 2 * halved) / divisor;

    const vreal from_pole = rabs(t + 1);
    if (rall_within(from_pole, POLE_MARGIN, LARGEST_T)) return distances;
    for (size_t lane = 0; lane < REAL_LANES; lane++) {
        if (from_pole[lane] >= POLE_MARGIN && from_pole[lane] <= LARGEST_T) continue;
        const size_t sample =
            first + lane < sum->samples.count ? first + lane : sum->samples.count - 1;
        distances[lane] =
            (real)gfit_origin_distance2(query, gfit_sample_at(&sum->samples, sample)).linear;
    }
    return distances;
}

/* These write the distances of `count` samples, rounded up to whole vectors, and return the
 * least in each lane. */
static vreal gl2_distances(const gfit_kernel_sum *sum, gfit_kernel_query query, size_t first,
                           size_t count, real *out) {
    real u[GFIT_LINEAR_COORDINATES];
    for (size_t k = 0; k < GFIT_LINEAR_COORDINATES; k++) u[k] = (real)query.coordinates[k];
    const gfit_kernel_sum local = *sum; /* which no store through `out` can change */
    vreal least = rsplat(INFINITY);
    for (size_t i = 0; i < count; i += REAL_LANES) {
        const real *v = lanes_of(&local, first + i);
        const vreal d11 = coordinate(v, 0) - u[0], d12 = coordinate(v, 1) - u[1];
        const vreal d21 = coordinate(v, 2) - u[2], d22 = coordinate(v, 3) - u[3];
        const vreal scale = coordinate(v, 4) - u[4];
        const vreal w = d11 * d22 - d12 * d21;
        const vreal z = u[3] * d12 - u[1] * d22 + u[2] * d11 - u[0] * d21;
        const vreal n = w * (w / 2 - 2) + z * z;
        const vreal distances =
            __builtin_expect(rall_within(w, LEAST_W, MOST_W), true)
                ? scale * scale + n * f_squared(w)
                : wide_distances(sum, query.origin, first + i, w, n, scale * scale);
        rstore(out + i, distances);
        least = rmin(distances, least);
    }
    return least;
}

/* Between unit quaternions an angle a apart, the shorter chord has c = 4 sin^2(a / 4) as its
 * square. For c from 0 to 2, a^2 / 4c is the ratio of these polynomials: a minimax fit, good to
 * 2e-12. */
static const real ARC_ABOVE[] = {1, (real)-0.47690489954478826, (real)0.07101254277872199,
                                 (real)-0.0033400588272966283, (real)1.927967745041781e-05};
static const real ARC_BELOW[] = {1, (real)-0.5602382328318809, (real)0.1065879505059525,
                                 (real)-0.00778323072165846, (real)0.000166532191039176};

static vreal quaternion_distances(const gfit_kernel_sum *sum, gfit_kernel_query query, size_t first,
                                  size_t count, real *out) {
    real u[GFIT_LINEAR_COORDINATES];
    for (size_t k = 0; k < GFIT_LINEAR_COORDINATES; k++) u[k] = (real)query.coordinates[k];
    const gfit_kernel_sum local = *sum;
    vreal least = rsplat(INFINITY);
    for (size_t i = 0; i < count; i += REAL_LANES) {
        const real *v = lanes_of(&local, first + i);
        vreal to_same = rsplat(0), to_opposite = rsplat(0);
        UNROLLED
        for (size_t k = 0; k < 4; k++) {
            const vreal minus = coordinate(v, k) - u[k], plus = coordinate(v, k) + u[k];
            to_same += minus * minus;
            to_opposite += plus * plus;
        }
        const vreal c = rmin(to_same, to_opposite), scale = coordinate(v, 4) - u[4];
        const vreal distances =
            scale * scale + 8 * c * RPOLYNOMIAL(ARC_ABOVE, c) / RPOLYNOMIAL(ARC_BELOW, c);
        rstore(out + i, distances);
        least = rmin(distances, least);
    }
    return least;
}

static vreal euclidean_distances(const gfit_kernel_sum *sum, gfit_kernel_query query, size_t first,
                                 size_t count, real *out) {
    const gfit_kernel_sum local = *sum;
    vreal least = rsplat(INFINITY);
    for (size_t i = 0; i < count; i += REAL_LANES) {
        const real *v = lanes_of(&local, first + i);
        vreal distances = rsplat(0);
        for (size_t k = 0; k < local.coordinates; k++) {
            const vreal difference = coordinate(v, k) - (real)query.coordinates[k];
            distances += difference * difference;
        }
        rstore(out + i, distances);
        least = rmin(distances, least);
    }
    return least;
}

/* These two add to the distances that are there. A shift is measured in the query's frame. */
static vreal add_shifts(const gfit_kernel_sum *sum, gfit_kernel_query query, size_t first,
                        size_t count, real *out) {
    const size_t n = sum->group->shifts;
    const double *shift = query.coordinates + GFIT_LINEAR_COORDINATES;
    vreal least = rsplat(INFINITY);
    for (size_t i = 0; i < count; i += REAL_LANES) {
        const real *v = lanes_of(sum, first + i);
        vreal distances = rload(out + i);
        for (size_t row = 0; row < n; row++) {
            vreal along = rsplat(0);
            for (size_t k = 0; k < n; k++)
                along += (real)query.origin->inverse[row * n + k] *
                         (coordinate(v, GFIT_LINEAR_COORDINATES + k) - (real)shift[k]);
            distances += along * along;
        }
        rstore(out + i, distances);
        least = rmin(distances, least);
    }
    return least;
}

static vreal add_handicaps(const gfit_kernel_sum *sum, real h, size_t first, size_t count,
                           real *out) {
    vreal least = rsplat(INFINITY);
    for (size_t i = 0; i < count; i += REAL_LANES) {
        const vreal distances =
            rload(out + i) + h * coordinate(lanes_of(sum, first + i), sum->coordinates);
        rstore(out + i, distances);
        least = rmin(distances, least);
    }
    return least;
}

#endif
