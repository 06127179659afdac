#include "density/bandwidth.h"

#include "base/sizes.h"

#include <math.h>
#include <stdlib.h>

enum { COSTLY_PROBES = 256 };

/* A sample's remoteness is the sum of its distances from this many others. */
enum { LANDMARKS = 24 };

/* The search for h ends within this factor of a limit that binds. */
static const double AT_LIMIT = 1.01;

size_t gfit_probe_count(const gfit_pairs *pairs, size_t wanted) {
    const size_t most = pairs->costly ? COSTLY_PROBES : wanted;
    return gfit_smaller(pairs->count, most);
}

typedef struct {
    double remoteness;
    size_t sample;
} ranked_sample;

typedef struct {
    const gfit_pairs *pairs;
    size_t probes;
    ranked_sample *ranking;
    double *rows; /* one a thread */
    gfit_probe_visitor *visit;
    void *shared;
} probing;

static int by_remoteness(const void *left, const void *right) {
    const ranked_sample *a = left, *b = right;
    if (a->remoteness != b->remoteness) return a->remoteness < b->remoteness ? -1 : 1;
    return a->sample < b->sample ? -1 : a->sample > b->sample;
}

/* Orders the samples from the centre outward, so that evenly spaced probes have their fair share
 * of the tails. Chance would often give them too much or too little, and move h severalfold. */
static void rank_samples(const probing *job) {
    const gfit_pairs *pairs = job->pairs;
    for (size_t i = 0; i < pairs->count; i++) job->ranking[i].sample = i;
    if (job->probes == pairs->count) return;
    for (size_t landmark = 0; landmark < LANDMARKS; landmark++) {
        pairs->distances(pairs->self, landmark * pairs->count / LANDMARKS, job->rows);
        for (size_t i = 0; i < pairs->count; i++) job->ranking[i].remoteness += job->rows[i];
    }
    qsort(job->ranking, pairs->count, sizeof *job->ranking, by_remoteness);
}

static void probe_one(void *shared, size_t probe, int thread) {
    const probing *job = shared;
    const size_t count = job->pairs->count;
    const size_t sample = job->ranking[(2 * probe + 1) * count / (2 * job->probes)].sample;
    double *row = job->rows + (size_t)thread * count;
    job->pairs->distances(job->pairs->self, sample, row);
    row[sample] = row[count - 1];
    job->visit(job->shared, probe, row, count - 1);
}

gfit_status gfit_probes_visit(const gfit_pairs *pairs, size_t probes, gfit_probe_visitor *visit,
                              void *shared, const gfit_context *context, gfit_error *error) {
    probing job = {.pairs = pairs, .probes = probes, .visit = visit, .shared = shared};
    job.ranking = calloc(pairs->count, sizeof *job.ranking);
    job.rows = calloc((size_t)context->threads * pairs->count, sizeof *job.rows);
    gfit_status status = job.ranking && job.rows ? GFIT_OK : gfit_fail_memory(error);
    if (status == GFIT_OK) {
        rank_samples(&job);
        status =
            gfit_parallel_for(context, "choosing the bandwidth", probes, probe_one, &job, error);
    }
    free(job.ranking);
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
