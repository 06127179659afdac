#include "density/online/online_bandwidth.h"

#include "density/bandwidth/bandwidth.h"
#include "density/bandwidth/columns.h"
#include "density/bandwidth/plugin.h"
#include "density/numeric/dense.h"
#include "density/numeric/limits.h"
#include "density/numeric/whitening.h"

#include <stdlib.h>

typedef struct {
    const gfit_mixture *mixture;
    double weight, samples;
    bool rough;
    double *scratch; /* two matrices */
    gfit_whitening whitening;
    gfit_mixture whitened;
} selection;

/* Appends `component` with its share of the weight, and as seen through the whitening map W. */
static void push_whitened(selection *job, gfit_mixture_component component) {
    const size_t d = job->whitening.width, rank = job->whitening.rank;
    const double *map = job->whitening.map;
    const double *origin = gfit_mixture_at(job->mixture, 0).mean;
    const gfit_mixture_component out = gfit_mixture_push(&job->whitened);
    double row[GFIT_MAX_ONLINE_WIDTH];
    *out.weight = *component.weight / job->weight;
    for (size_t k = 0; k < d; k++) row[k] = component.mean[k] - origin[k];
    gfit_dense_apply(map, rank, row, d, out.mean);
    for (size_t i = 0; i < rank; i++) {
        gfit_dense_apply(component.covariance, d, map + i * d, d, row);
        gfit_dense_apply(map, rank, row, d, out.covariance + i * rank);
    }
}

static gfit_status select_bandwidth(selection *job, const double *steps, double *bandwidth,
                                    gfit_error *error) {
    const gfit_mixture *mixture = job->mixture;
    const size_t d = mixture->dimension;
    if (!job->scratch) return gfit_fail_memory(error);
    GFIT_TRY(gfit_mixture_spread(mixture, job->samples, steps, job->scratch, error));
    GFIT_TRY(gfit_whitening_of(job->scratch, d, &job->whitening, error));
    if (job->whitening.rank == 0) {
        gfit_dense_diagonal(GFIT_DEFAULT_BANDWIDTH, d, bandwidth);
        return GFIT_OK;
    }
    job->whitened.dimension = job->whitening.rank;
    GFIT_TRY(gfit_mixture_reserve(&job->whitened, mixture->count, error));
    for (size_t i = 0; i < mixture->count; i++) push_whitened(job, gfit_mixture_at(mixture, i));
    const double h = gfit_plugin_bandwidth(&job->whitened, job->samples, job->rough, job->scratch);
    gfit_whitening_bandwidth(&job->whitening, h, bandwidth);
    return GFIT_OK;
}

gfit_status gfit_mixture_bandwidth(const gfit_mixture *mixture, double samples, const double *steps,
                                   bool rough, double *bandwidth, size_t *rank, gfit_error *error) {
    const size_t d = mixture->dimension;
    selection job = {.mixture = mixture,
                     .weight = gfit_mixture_weight(mixture),
                     .samples = samples,
                     .rough = rough,
                     .scratch = calloc(2 * d * d, sizeof(double))};
    const gfit_status status = select_bandwidth(&job, steps, bandwidth, error);
    *rank = job.whitening.rank;
    free(job.scratch);
    gfit_whitening_free(&job.whitening);
    gfit_mixture_free(&job.whitened);
    return status;
}
