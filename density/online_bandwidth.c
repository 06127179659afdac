#include "density/online_bandwidth.h"

#include "density/bandwidth.h"
#include "density/dense.h"
#include "density/plugin.h"
#include "density/samples.h"
#include "density/whitening.h"

#include <stdlib.h>

typedef struct {
    size_t *everything; /* 0, 1, 2, ... */
    double *scratch;    /* two matrices */
    gfit_mixture whole; /* one Gaussian */
    gfit_whitening whitening;
    gfit_mixture whitened;
} selection;

/* Appends `component` with its share of the weight, and as seen through the whitening map W. */
static void push_whitened(selection *job, gfit_component component) {
    const size_t d = job->whitening.width, rank = job->whitening.rank;
    const double *map = job->whitening.map;
    const gfit_component whole = gfit_mixture_at(&job->whole, 0);
    const gfit_component out = gfit_mixture_push(&job->whitened);
    double row[GFIT_MAX_ONLINE_WIDTH];
    *out.weight = *component.weight / *whole.weight;
    for (size_t k = 0; k < d; k++) row[k] = component.mean[k] - whole.mean[k];
    gfit_dense_apply(map, rank, row, d, out.mean);
    for (size_t i = 0; i < rank; i++) {
        gfit_dense_apply(component.covariance, d, map + i * d, d, row);
        gfit_dense_apply(map, rank, row, d, out.covariance + i * rank);
    }
}

static gfit_status select_bandwidth(selection *job, const gfit_mixture *mixture, double *bandwidth,
                                    gfit_error *error) {
    const size_t d = mixture->dimension;
    if (!job->everything || !job->scratch) return gfit_fail_memory(error);
    GFIT_TRY(gfit_mixture_reserve(&job->whole, 1, error));
    const gfit_component whole = gfit_mixture_push(&job->whole);
    for (size_t i = 0; i < mixture->count; i++) job->everything[i] = i;
    gfit_cluster_merge((gfit_cluster){mixture, job->everything, mixture->count}, whole);
    GFIT_TRY(gfit_whitening_of(whole.covariance, d, &job->whitening, error));
    if (job->whitening.rank == 0) {
        gfit_dense_diagonal(GFIT_DEFAULT_BANDWIDTH, d, bandwidth);
        return GFIT_OK;
    }
    job->whitened.dimension = job->whitening.rank;
    GFIT_TRY(gfit_mixture_reserve(&job->whitened, mixture->count, error));
    for (size_t i = 0; i < mixture->count; i++) push_whitened(job, gfit_mixture_at(mixture, i));
    const double h = gfit_plugin_bandwidth(&job->whitened, *whole.weight, job->scratch);
    gfit_whitening_bandwidth(&job->whitening, h, bandwidth);
    return GFIT_OK;
}

gfit_status gfit_mixture_bandwidth(const gfit_mixture *mixture, double *bandwidth, size_t *rank,
                                   gfit_error *error) {
    const size_t d = mixture->dimension;
    selection job = {.everything = calloc(mixture->count, sizeof(size_t)),
                     .scratch = calloc(2 * d * d, sizeof(double)),
                     .whole.dimension = d};
    const gfit_status status = select_bandwidth(&job, mixture, bandwidth, error);
    *rank = job.whitening.rank;
    free(job.everything);
    free(job.scratch);
    gfit_mixture_free(&job.whole);
    gfit_whitening_free(&job.whitening);
    gfit_mixture_free(&job.whitened);
    return status;
}
