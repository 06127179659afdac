#include "density/bandwidth/pairs.h"

#include "base/arithmetic.h"

#include <math.h>
#include <stdlib.h>

/* When a distance takes microseconds. */
enum { COSTLY_PROBES = 256 };

/* A sample's remoteness is the sum of its distances from this many others. */
enum { LANDMARKS = 24 };

/* Near twins are nearer than the next neighbour by this factor in d, which in one dimension chance
 * does to one sample in a hundred. There may be one for each SAMPLES_A_TWIN samples. */
static const double TWIN_RATIO = 1e4;
enum { SAMPLES_A_TWIN = 8 };

size_t gfit_probe_count(const gfit_pairs *pairs, size_t wanted) {
    const bool costly = pairs->sum->metric == GFIT_METRIC_SCALAR && pairs->dimension > 1;
    return gfit_min(pairs->sum->samples.count, costly ? (size_t)COSTLY_PROBES : wanted);
}

typedef struct {
    double remoteness;
    size_t sample;
} ranked_sample;

typedef struct {
    const gfit_kernel_sum *sum;
    size_t probes;
    size_t *chosen; /* the sample that each probe is */
    double *rows;   /* one a thread */
    gfit_probe_visitor *visit;
    void *shared;
} probing;

static int by_remoteness(const void *left, const void *right) {
    const ranked_sample *a = left, *b = right;
    if (a->remoteness != b->remoteness) return a->remoteness < b->remoteness ? -1 : 1;
    return a->sample < b->sample ? -1 : a->sample > b->sample;
}

/* Spaces the probes evenly by weight from the centre outward, so that they have their fair share
 * of the tails. Chance would often give them too much or too little, and move h severalfold. */
static gfit_status spread_probes(const probing *job, gfit_error *error) {
    const gfit_samples *samples = &job->sum->samples;
    ranked_sample *ranking = calloc(samples->count, sizeof *ranking);
    if (!ranking) return gfit_fail_memory(error);
    for (size_t i = 0; i < samples->count; i++) ranking[i].sample = i;
    for (size_t landmark = 0; landmark < LANDMARKS; landmark++) {
        const double *from = gfit_sample_at(samples, landmark * samples->count / LANDMARKS);
        gfit_kernel_sum_distances(job->sum, from, job->rows);
        for (size_t i = 0; i < samples->count; i++) ranking[i].remoteness += job->rows[i];
    }
    qsort(ranking, samples->count, sizeof *ranking, by_remoteness);
    double passed = gfit_weight_at(samples, ranking[0].sample);
    for (size_t probe = 0, rank = 0; probe < job->probes; probe++) {
        const double wanted =
            job->sum->total_weight * (double)(2 * probe + 1) / (double)(2 * job->probes);
        while (passed <= wanted && rank + 1 < samples->count)
            passed += gfit_weight_at(samples, ranking[++rank].sample);
        job->chosen[probe] = ranking[rank].sample;
    }
    free(ranking);
    return GFIT_OK;
}

/* Makes the distances of near twins 0, and returns how many are 0 then. */
static size_t join_twins(double *distances, size_t count) {
    double least[GFIT_MAX_NEAR_TWINS + 1]; /* of those above 0, in order */
    for (size_t k = 0; k <= GFIT_MAX_NEAR_TWINS; k++) least[k] = INFINITY;
    size_t exact = 0;
    for (size_t i = 0; i < count; i++) {
        if (!(distances[i] < least[GFIT_MAX_NEAR_TWINS])) continue;
        if (distances[i] <= 0) {
            exact++;
            continue;
        }
        size_t k = GFIT_MAX_NEAR_TWINS;
        for (; k > 0 && least[k - 1] > distances[i]; k--) least[k] = least[k - 1];
        least[k] = distances[i];
    }
    size_t near = gfit_min((count - exact) / SAMPLES_A_TWIN, GFIT_MAX_NEAR_TWINS);
    while (near > 0 && least[near] < TWIN_RATIO * least[near - 1]) near--;
    for (size_t i = 0; near > 0 && i < count; i++)
        if (distances[i] <= least[near - 1]) distances[i] = 0;
    return exact + near;
}

static void visit_batch(void *shared, size_t batch, int thread) {
    const probing *job = shared;
    const gfit_samples *samples = &job->sum->samples;
    const bool all = job->probes == samples->count;
    double *row = job->rows + (size_t)thread * samples->count;
    for (size_t index = batch; index < job->probes; index += GFIT_PROBE_BATCHES) {
        gfit_kernel_sum_distances(job->sum,
                                  gfit_sample_at(samples, all ? index : job->chosen[index]), row);
        const gfit_probe probe = {.index = index,
                                  .batch = batch,
                                  .weight =
                                      all ? gfit_weight_at(samples, index) / job->sum->heaviest : 1,
                                  .distances = row,
                                  .copies = join_twins(row, samples->count)};
        job->visit(job->shared, &probe);
    }
}

gfit_status gfit_probes_visit(const gfit_pairs *pairs, size_t probes, gfit_probe_visitor *visit,
                              void *shared, const gfit_context *context, gfit_error *error) {
    const size_t count = pairs->sum->samples.count;
    probing job = {.sum = pairs->sum, .probes = probes, .visit = visit, .shared = shared};
    job.chosen = calloc(probes, sizeof *job.chosen);
    job.rows = calloc((size_t)context->threads * count, sizeof *job.rows);
    gfit_status status = job.chosen && job.rows ? GFIT_OK : gfit_fail_memory(error);
    if (status == GFIT_OK && probes < count) status = spread_probes(&job, error);
    if (status == GFIT_OK)
        status = gfit_parallel_for(context, "choosing the bandwidth", GFIT_PROBE_BATCHES,
                                   visit_batch, &job, error);
    free(job.chosen);
    free(job.rows);
    return status;
}
