#include "density/numeric/mixture.h"

#include "base/grow.h"
#include "density/numeric/dense.h"
#include "density/numeric/limits.h"
#include "density/numeric/log_sum.h"

#include <stdlib.h>
#include <string.h>

static size_t record_bytes(const gfit_mixture *mixture) {
    return gfit_record_size(mixture->dimension) * sizeof *mixture->records;
}

gfit_status gfit_mixture_reserve(gfit_mixture *mixture, size_t count, gfit_error *error) {
    double *records = gfit_grow(mixture->records, &mixture->capacity, count, record_bytes(mixture));
    if (!records) return gfit_fail_memory(error);
    mixture->records = records;
    return GFIT_OK;
}

gfit_mixture_component gfit_mixture_push(gfit_mixture *mixture) {
    const gfit_mixture_component last = gfit_mixture_at(mixture, mixture->count++);
    memset(last.weight, 0, record_bytes(mixture));
    return last;
}

gfit_status gfit_mixture_copy(const gfit_mixture *from, gfit_mixture *to, gfit_error *error) {
    to->count = 0;
    if (from->count == 0) return GFIT_OK;
    GFIT_TRY(gfit_mixture_reserve(to, from->count, error));
    memcpy(to->records, from->records, from->count * record_bytes(from));
    to->count = from->count;
    return GFIT_OK;
}

void gfit_mixture_free(gfit_mixture *mixture) {
    free(mixture->records);
    *mixture = (gfit_mixture){.dimension = mixture->dimension};
}

double gfit_mixture_weight(const gfit_mixture *mixture) {
    double sum = 0;
    for (size_t i = 0; i < mixture->count; i++) sum += *gfit_mixture_at(mixture, i).weight;
    return sum;
}

/* One member at a time, as in Welford's method: equal means give a covariance of exactly zero. */
void gfit_cluster_merge(gfit_component_set cluster, gfit_mixture_component merged) {
    const size_t d = cluster.mixture->dimension;
    memset(merged.weight, 0, record_bytes(cluster.mixture));
    for (size_t m = 0; m < cluster.count; m++) {
        const gfit_mixture_component next = gfit_mixture_at(cluster.mixture, cluster.members[m]);
        if (*next.weight == 0) continue;
        const double total = *merged.weight + *next.weight;
        const double kept = *merged.weight / total, added = *next.weight / total;
        double delta[GFIT_MAX_ONLINE_WIDTH];
        for (size_t i = 0; i < d; i++) {
            delta[i] = next.mean[i] - merged.mean[i];
            merged.mean[i] += added * delta[i];
        }
        for (size_t i = 0; i < d; i++)
            for (size_t j = 0; j < d; j++)
                merged.covariance[i * d + j] =
                    kept * merged.covariance[i * d + j] +
                    added * (next.covariance[i * d + j] + kept * (delta[i] * delta[j]));
        *merged.weight = total;
    }
}

bool gfit_component_factor(gfit_mixture_component from, size_t dimension, const double *bandwidth,
                           double share, gfit_mixture_component factored) {
    for (size_t k = 0; k < dimension; k++) factored.mean[k] = from.mean[k];
    for (size_t k = 0; k < dimension * dimension; k++)
        factored.covariance[k] = from.covariance[k] + (bandwidth ? bandwidth[k] : 0);
    const bool definite = gfit_cholesky(factored.covariance, dimension);
    *factored.weight = log(share) + gfit_cholesky_log_peak(factored.covariance, dimension);
    return definite;
}

double gfit_factored_log_density(const gfit_mixture *factored, const double *x) {
    const size_t d = factored->dimension;
    gfit_log_sum total = gfit_log_sum_empty();
    for (size_t i = 0; i < factored->count; i++) {
        const gfit_mixture_component component = gfit_mixture_at(factored, i);
        double offset[GFIT_MAX_ONLINE_WIDTH];
        for (size_t k = 0; k < d; k++) offset[k] = x[k] - component.mean[k];
        gfit_cholesky_whiten(component.covariance, d, offset);
        gfit_log_sum_add(&total, *component.weight - gfit_dot(offset, offset, d) / 2);
    }
    return gfit_log_sum_value(total);
}
