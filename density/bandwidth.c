#include "density/bandwidth.h"

#include <math.h>
#include <stdlib.h>

enum { COSTLY_PROBES = 256 };

/* The search for h ends within this factor of a limit that binds. */
static const double AT_LIMIT = 1.01;

size_t gfit_probe_count(const gfit_pairs *pairs, size_t wanted) {
    const size_t most = pairs->costly ? COSTLY_PROBES : wanted;
    return pairs->count < most ? pairs->count : most;
}

typedef struct {
    const gfit_pairs *pairs;
    size_t probes;
    double *rows; /* one a thread */
    gfit_probe_visitor *visit;
    void *shared;
} probing;

static void probe_one(void *shared, size_t probe, int thread) {
    const probing *job = shared;
    const size_t count = job->pairs->count, sample = probe * count / job->probes;
    double *row = job->rows + (size_t)thread * count;
    job->pairs->distances(job->pairs->self, sample, row);
    row[sample] = row[count - 1];
    job->visit(job->shared, probe, row, count - 1);
}

gfit_status gfit_probes_visit(const gfit_pairs *pairs, size_t probes, gfit_probe_visitor *visit,
                              void *shared, const gfit_context *context, gfit_error *error) {
    probing job = {.pairs = pairs, .probes = probes, .visit = visit, .shared = shared};
    job.rows = calloc((size_t)context->threads * pairs->count, sizeof *job.rows);
    if (!job.rows) return gfit_fail_memory(error);
    const gfit_status status =
        gfit_parallel_for(context, "choosing the bandwidth", probes, probe_one, &job, error);
    free(job.rows);
    return status;
}

gfit_status gfit_bandwidth_choose(const gfit_pairs *pairs, gfit_bandwidth_rule rule,
                                  const gfit_context *context, double *h, gfit_error *error) {
    GFIT_TRY(rule == GFIT_BANDWIDTH_PLUGIN ? gfit_bandwidth_by_plugin(pairs, context, h, error)
                                           : gfit_bandwidth_by_cv(pairs, context, h, error));
    if (*h < GFIT_BANDWIDTH_FLOOR * AT_LIMIT) {
        *h = GFIT_BANDWIDTH_FLOOR;
        gfit_note(context, "the samples nearly coincide, so the bandwidth is at its floor");
    } else if (!(*h < pairs->ceiling / AT_LIMIT)) {
        *h = pairs->ceiling;
        gfit_note(context, "the samples are far apart, so the bandwidth is at its ceiling");
    }
    return GFIT_OK;
}
