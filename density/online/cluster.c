#include "density/online/cluster.h"

#include "density/numeric/dense.h"
#include "density/numeric/limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The axis only seeds a split, and the split is judged afterwards, so neither need converge. */
enum { POWER_STEPS = 12, TWO_MEANS_ROUNDS = 8 };

gfit_status gfit_cluster_workspace_init(gfit_cluster_workspace *work, size_t dimension,
                                        const double *bandwidth, size_t largest,
                                        gfit_error *error) {
    const size_t entries = dimension * dimension;
    *work = (gfit_cluster_workspace){.bandwidth = bandwidth,
                                     .precision = calloc(entries, sizeof(double)),
                                     .inverses = calloc(2 * entries, sizeof(double)),
                                     .members.dimension = dimension,
                                     .centres.dimension = dimension};
    if (!work->precision || !work->inverses) return gfit_fail_memory(error);
    memcpy(work->inverses, bandwidth, entries * sizeof *bandwidth);
    gfit_cholesky(work->inverses, dimension);
    gfit_cholesky_inverse(work->inverses, dimension, work->precision);
    GFIT_TRY(gfit_mixture_reserve(&work->members, largest, error));
    return gfit_mixture_reserve(&work->centres, 2, error);
}

void gfit_cluster_workspace_free(gfit_cluster_workspace *work) {
    free(work->precision);
    free(work->inverses);
    gfit_mixture_free(&work->members);
    gfit_mixture_free(&work->centres);
}

/* (sqrt p - sqrt q)^2 / (p + q), whose mean under (p + q) / 2 is the squared Hellinger distance. */
static double disagreement(const gfit_cluster_workspace *work, const double *x) {
    const double log_ratio =
        gfit_factored_log_density(&work->members, x) - gfit_factored_log_density(&work->centres, x);
    return 1 - 1 / cosh(log_ratio / 2);
}

/* Its mean under one factored Gaussian, by the unscented transform. */
static double mean_disagreement(const gfit_cluster_workspace *work,
                                gfit_mixture_component gaussian) {
    const size_t d = work->members.dimension, kappa = d < 3 ? 3 - d : 0;
    const double spread = (double)(d + kappa);
    double sum = kappa > 0 ? (double)kappa * disagreement(work, gaussian.mean) : 0;
    for (size_t point = 0; point < 2 * d; point++) {
        const double step = point % 2 ? sqrt(spread) : -sqrt(spread);
        double x[GFIT_MAX_ONLINE_WIDTH];
        for (size_t k = 0; k < d; k++)
            x[k] = gaussian.mean[k] + step * gaussian.covariance[k * d + point / 2];
        sum += disagreement(work, x) / 2;
    }
    return sum / spread;
}

double gfit_cluster_hellinger2(gfit_component_set cluster, gfit_cluster_workspace *work,
                               double enough) {
    const size_t d = cluster.mixture->dimension;
    work->centres.count = 1;
    work->members.count = cluster.count;
    const gfit_mixture_component merged = gfit_mixture_at(&work->centres, 0);
    gfit_cluster_merge(cluster, merged);
    const double weight = *merged.weight;
    gfit_component_factor(merged, d, work->bandwidth, 1, merged);
    for (size_t m = 0; m < cluster.count; m++) {
        const gfit_mixture_component member = gfit_mixture_at(cluster.mixture, cluster.members[m]);
        gfit_component_factor(member, d, work->bandwidth, *member.weight / weight,
                              gfit_mixture_at(&work->members, m));
    }
    double sum = mean_disagreement(work, merged) / 2;
    for (size_t m = 0; m < cluster.count && sum <= enough; m++) {
        const double share = *gfit_mixture_at(cluster.mixture, cluster.members[m]).weight / weight;
        sum += share * mean_disagreement(work, gfit_mixture_at(&work->members, m)) / 2;
    }
    return sum;
}

/* One standard deviation along the direction in which the covariance is widest for the bandwidth,
 * by power iteration. Converged or not, covariance - axis axis' has no negative eigenvalue. */
static void main_axis(const double *covariance, const gfit_cluster_workspace *work, double *axis) {
    const size_t d = work->members.dimension;
    /* A fixed start, in no special direction: when all directions are equally wide, as for the
     * whole model, rounding must not be what chooses. */
    double direction[GFIT_MAX_ONLINE_WIDTH] = {0};
    for (size_t k = 0; k < d; k++)
        direction[k] = 1 / sqrt((M_PI + (double)k) * work->bandwidth[k * d + k]);
    for (int step = 0; step < POWER_STEPS; step++) {
        gfit_dense_apply(covariance, d, direction, d, axis);
        const double variance = gfit_dot(direction, axis, d);
        for (size_t k = 0; k < d; k++) axis[k] = variance > 0 ? axis[k] / sqrt(variance) : 0;
        gfit_dense_apply(work->precision, d, axis, d, direction);
    }
}

/* The means move half a standard deviation each way, which accounts for a quarter of the variance
 * along the axis. */
void gfit_component_halve(gfit_mixture_component whole, const gfit_cluster_workspace *work,
                          const gfit_mixture_component halves[2]) {
    const size_t d = work->members.dimension;
    double axis[GFIT_MAX_ONLINE_WIDTH];
    main_axis(whole.covariance, work, axis);
    for (int side = 0; side < 2; side++) {
        *halves[side].weight = *whole.weight / 2;
        for (size_t i = 0; i < d; i++) {
            halves[side].mean[i] = whole.mean[i] + (side - 0.5) * axis[i];
            for (size_t j = 0; j < d; j++)
                halves[side].covariance[i * d + j] =
                    whole.covariance[i * d + j] - axis[i] * axis[j] / 4;
        }
    }
}

/* Puts the two centres, which are in the workspace, in the form that `divergence` reads: for the
 * covariance C smoothed by H, its inverse, and log det C + tr(C^-1 H) in place of the weight. */
static void prepare_centres(gfit_cluster_workspace *work) {
    const size_t d = work->members.dimension;
    for (size_t side = 0; side < 2; side++) {
        const gfit_mixture_component centre = gfit_mixture_at(&work->centres, side);
        double *inverse = work->inverses + side * d * d;
        gfit_component_factor(centre, d, work->bandwidth, 1, centre);
        gfit_cholesky_inverse(centre.covariance, d, inverse);
        *centre.weight = 2 * gfit_cholesky_log_det(centre.covariance, d) +
                         gfit_dot(inverse, work->bandwidth, d * d);
    }
}

/* Twice the Kullback-Leibler divergence of a centre from `member`, less the member's own terms. */
static double divergence(const gfit_cluster_workspace *work, size_t side,
                         gfit_mixture_component member) {
    const size_t d = work->members.dimension;
    const gfit_mixture_component centre = gfit_mixture_at(&work->centres, side);
    const double *inverse = work->inverses + side * d * d;
    double offset[GFIT_MAX_ONLINE_WIDTH], pulled[GFIT_MAX_ONLINE_WIDTH];
    for (size_t k = 0; k < d; k++) offset[k] = member.mean[k] - centre.mean[k];
    gfit_dense_apply(inverse, d, offset, d, pulled);
    return *centre.weight + gfit_dot(inverse, member.covariance, d * d) +
           gfit_dot(offset, pulled, d);
}

/* Moves the members nearer the first centre to the front, and returns their number. */
static size_t assign(gfit_component_set cluster, gfit_cluster_workspace *work, bool *moved) {
    prepare_centres(work);
    size_t front = 0;
    *moved = false;
    for (size_t m = 0; m < cluster.count; m++) {
        const size_t index = cluster.members[m];
        const gfit_mixture_component member = gfit_mixture_at(cluster.mixture, index);
        if (divergence(work, 1, member) < divergence(work, 0, member)) continue;
        *moved = *moved || m != front;
        cluster.members[m] = cluster.members[front];
        cluster.members[front++] = index;
    }
    return front;
}

/* Two-means with moment matching (Goldberger and Roweis), from the halves of the merged Gaussian.
 */
size_t gfit_cluster_split(gfit_component_set cluster, gfit_cluster_workspace *work) {
    const gfit_mixture_component merged = gfit_mixture_at(&work->members, 0);
    const gfit_mixture_component centres[2] = {gfit_mixture_at(&work->centres, 0),
                                               gfit_mixture_at(&work->centres, 1)};
    gfit_cluster_merge(cluster, merged);
    gfit_component_halve(merged, work, centres);
    size_t front = cluster.count / 2; /* stands if the members cannot be told apart */
    for (int round = 0; round < TWO_MEANS_ROUNDS && cluster.count > 2; round++) {
        bool moved;
        const size_t assigned = assign(cluster, work, &moved);
        if (assigned == 0 || assigned == cluster.count) break;
        if (round > 0 && !moved && assigned == front) break;
        front = assigned;
        gfit_cluster_merge((gfit_component_set){cluster.mixture, cluster.members, front},
                           centres[0]);
        gfit_cluster_merge(
            (gfit_component_set){cluster.mixture, cluster.members + front, cluster.count - front},
            centres[1]);
    }
    return front;
}
