/* The kernel sum, written once for both precisions and every vector level.
 *
 * On GL+(2), let U and V be the query and a sample scaled to determinant 1, M = U^-1 V and
 * t = tr M / 2. The squared distance is that of the scales plus f(t)^2 n, where n is the squared
 * norm of M - t I, and f(cos a) = a / sin a, f(cosh a) = a / sinh a. With D = V - U,
 *
 *     w = 2 - 2t = det D,    n = w (w/2 - 2) + z^2,    z = M12 - M21, which is linear in D.
 *
 * Working from D keeps the relative error small however near the two matrices are. */
#ifndef GFIT_DENSITY_CLOUD_KERNELS_H
#define GFIT_DENSITY_CLOUD_KERNELS_H

#include "base/sizes.h"
#include "density/cloud.h"
#include "density/gl2.h"
#include "density/real_vector.h"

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

static inline const real *lanes_of(const gfit_cloud *cloud, size_t coordinates, size_t sample) {
    const size_t lane = sample % GFIT_TILE;
    return cloud->TILES + (sample - lane) * coordinates + lane;
}

static inline vreal coordinate(const real *lanes, size_t k) {
    return rload(lanes + k * GFIT_TILE);
}

static inline vreal f_squared(vreal w) {
    return RPOLYNOMIAL(F2_ABOVE, w) / RPOLYNOMIAL(F2_BELOW, w);
}

/* The squared distances of samples `first` onward, when some have w outside the fit. Halving the
 * angle, f(t) = f(t') / t' with t' = sqrt((1 + t) / 2), brings them within it. */
static __attribute__((noinline)) vreal wide_distances(const gfit_cloud *cloud, const double *query,
                                                      size_t first, vreal w, vreal n,
                                                      vreal scale2) {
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
        const size_t sample = first + lane < cloud->count ? first + lane : cloud->count - 1;
        const gfit_mat2 to = gfit_mat2_read(cloud->samples + sample * cloud->width);
        distances[lane] = (real)gfit_mat2_distance2(gfit_mat2_read(query), to);
    }
    return distances;
}

/* These two write the distances of `count` samples, rounded up to whole vectors, and return the
 * least in each lane. */
static vreal gl2_distances(const gfit_cloud *cloud, gfit_cloud_point query, size_t first,
                           size_t count, real *out) {
    real u[GFIT_GL2_COORDINATES];
    for (size_t k = 0; k < GFIT_GL2_COORDINATES; k++) u[k] = (real)query.coordinates[k];
    const gfit_cloud local = *cloud; /* which no store through `out` can change */
    vreal least = rsplat(INFINITY);
    for (size_t i = 0; i < count; i += REAL_LANES) {
        const real *v = lanes_of(&local, GFIT_GL2_COORDINATES, first + i);
        const vreal d11 = coordinate(v, 0) - u[0], d12 = coordinate(v, 1) - u[1];
        const vreal d21 = coordinate(v, 2) - u[2], d22 = coordinate(v, 3) - u[3];
        const vreal scale = coordinate(v, 4) - u[4];
        const vreal w = d11 * d22 - d12 * d21;
        const vreal z = u[3] * d12 - u[1] * d22 + u[2] * d11 - u[0] * d21;
        const vreal n = w * (w / 2 - 2) + z * z;
        const vreal distances =
            __builtin_expect(rall_within(w, LEAST_W, MOST_W), true)
                ? scale * scale + n * f_squared(w)
                : wide_distances(cloud, query.sample, first + i, w, n, scale * scale);
        rstore(out + i, distances);
        least = rmin(distances, least);
    }
    return least;
}

static vreal euclidean_distances(const gfit_cloud *cloud, gfit_cloud_point query, size_t first,
                                 size_t count, real *out) {
    const gfit_cloud local = *cloud;
    vreal least = rsplat(INFINITY);
    for (size_t i = 0; i < count; i += REAL_LANES) {
        const real *v = lanes_of(&local, local.coordinates, first + i);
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

typedef struct {
    size_t count;
    real nearest;
} run_summary;

/* The lanes past the last sample become infinite. */
static run_summary measure_run(const gfit_cloud *cloud, gfit_cloud_point query, size_t first,
                               real distances[GFIT_RUN]) {
    const size_t count = gfit_smaller(cloud->count - first, GFIT_RUN);
    const vreal least = cloud->map ? euclidean_distances(cloud, query, first, count, distances)
                                   : gl2_distances(cloud, query, first, count, distances);
    for (size_t i = count; i % REAL_LANES != 0; i++) distances[i] = INFINITY;
    return (run_summary){.count = count, .nearest = rleast(least)};
}

static gfit_kernel_sum kernel_sum(const gfit_cloud *cloud, gfit_cloud_point query, double h) {
    _Alignas(GFIT_VECTOR_BYTES) real distances[GFIT_RUN];
    const real rate = (real)(M_LOG2E / (2 * h));
    real nearest = INFINITY;
    vreal sum = rsplat(0);
    for (size_t first = 0; first < cloud->count; first += GFIT_RUN) {
        const run_summary run = measure_run(cloud, query, first, distances);
        if (run.nearest < nearest) {
            sum *= rexp2_negated(rsplat((nearest - run.nearest) * rate));
            nearest = run.nearest;
        }
        for (size_t i = 0; i < run.count; i += REAL_LANES)
            sum += rexp2_negated((rload(distances + i) - nearest) * rate);
    }
    return (gfit_kernel_sum){.nearest = nearest, .sum = rsum(sum)};
}

#endif
