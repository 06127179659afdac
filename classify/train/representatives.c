#include "classify/train/representatives.h"

#include "classify/features/kmeans.h"
#include "classify/index/index.h"
#include "classify/train/swap_search.h"

#include <stdlib.h>

/* Candidates come from this share of a cluster, its most central members. */
#define CENTRAL_SHARE 0.3

typedef struct {
    gfit_index all;
    size_t per_class;
    uint64_t seed;
    gfit_assignment *assignments; /* parallel to the index's examples, numbered within a class */
} clusters;

static size_t clusters_of(const clusters *job, size_t c) {
    return gfit_min(job->per_class, gfit_index_class_size(&job->all, c));
}

static gfit_status cluster_class(void *shared, size_t c, const gfit_context *nested,
                                 gfit_error *error) {
    (void)nested;
    clusters *job = shared;
    const size_t first = job->all.class_start[c], size = gfit_index_class_size(&job->all, c);
    if (size <= job->per_class) {
        for (size_t i = 0; i < size; i++) job->assignments[first + i] = (gfit_assignment){i, i, 0};
        return GFIT_OK;
    }
    gfit_rng rng = gfit_rng_stream(job->seed, c);
    return gfit_kmeans(gfit_index_code(&job->all, first), size, job->per_class, &rng,
                       job->assignments + first, error);
}

/* Lists up to `per_cluster` candidates for each cluster, the most central first. Returns how many.
 */
static size_t list_candidates(const clusters *job, size_t per_cluster, gfit_candidate *candidates) {
    size_t count = 0, cluster = 0;
    for (size_t c = 0; c < job->all.class_count; c++) {
        const size_t first = job->all.class_start[c], end = job->all.class_start[c + 1];
        for (size_t at = first, size; at < end; at += size, cluster++) {
            const gfit_assignment *part = job->assignments + at;
            for (size = 1; at + size < end && part[size].cluster == part->cluster;) size++;
            const size_t listed = gfit_min(per_cluster, size);
            const size_t spacing = 1 + (size_t)(CENTRAL_SHARE * (double)(size - listed)) / listed;
            for (size_t k = 0; k < listed; k++)
                candidates[count++] =
                    (gfit_candidate){first + part[k * spacing].item, c, cluster, .chosen = k == 0};
        }
    }
    return count;
}

static gfit_status choose(clusters *job, const gfit_member *members, const gfit_context *context,
                          bool *kept, gfit_error *error) {
    GFIT_TRY(
        gfit_parallel_try(context, "clustering", job->all.class_count, cluster_class, job, error));
    size_t parts = 0;
    for (size_t c = 0; c < job->all.class_count; c++) parts += clusters_of(job, c);
    if (parts == 0) return GFIT_OK;
    const size_t per_cluster = parts < GFIT_MAX_CANDIDATES ? GFIT_MAX_CANDIDATES / parts : 1;

    gfit_candidate *candidates = malloc(parts * per_cluster * sizeof *candidates);
    if (!candidates) return gfit_fail_memory(error);
    const size_t count = list_candidates(job, per_cluster, candidates);
    gfit_status status = GFIT_OK;
    if (count > parts)
        status = gfit_swap_search(&job->all, members, candidates, count, context, error);
    for (size_t k = 0; k < count; k++) kept[candidates[k].example] = candidates[k].chosen;
    free(candidates);
    return status;
}

gfit_status gfit_mark_representatives(const gfit_member *members, size_t count, size_t per_class,
                                      const gfit_context *context, bool *kept, gfit_error *error) {
    clusters job = {.per_class = per_class, .seed = context->seed};
    job.assignments = malloc(count * sizeof *job.assignments);
    if (!job.assignments) return gfit_fail_memory(error);
    gfit_status status =
        gfit_index_build(members, count, (gfit_glyph_array){0}, context, &job.all, error);
    if (status == GFIT_OK) status = choose(&job, members, context, kept, error);
    gfit_index_free(&job.all);
    free(job.assignments);
    return status;
}
