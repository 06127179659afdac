#include "density/online/sample_model.h"

#include "density/online/cluster.h"

#include <stdlib.h>
#include <string.h>

/* D_th: how far a cluster may be from its Gaussian, in Hellinger distance. The square of that
 * distance is multiplied by the cluster's share of the weight. */
static const double TOLERANCE = 0.012;

/* In many dimensions no few samples look like one Gaussian, and the model would hardly compress.
 * So a cluster is never split once its share is under (dimension / this)^2: 1/16 at 64. */
static const double UNSPLIT_DIMENSION = 256;

/* Forgetting takes weights toward zero. A component is dropped below this share. */
static const double FORGOTTEN_SHARE = 1e-12;

gfit_status gfit_sample_model_add(gfit_mixture *parts, const double *sample, double weight,
                                  double forget, gfit_error *error) {
    GFIT_TRY(gfit_mixture_reserve(parts, parts->count + 2, error));
    for (size_t i = 0; forget < 1 && i < parts->count; i++)
        *gfit_mixture_at(parts, i).weight *= forget;
    const gfit_mixture_component point = gfit_mixture_push(parts);
    *point.weight = weight;
    memcpy(point.mean, sample, parts->dimension * sizeof *sample);
    gfit_mixture_push(parts);
    return GFIT_OK;
}

gfit_status gfit_sample_model_components(const gfit_mixture *parts, gfit_mixture *components,
                                         gfit_error *error) {
    GFIT_TRY(gfit_mixture_reserve(components, parts->count / 2, error));
    components->count = 0;
    for (size_t i = 0; i < parts->count; i += 2)
        gfit_cluster_merge((gfit_component_set){parts, (size_t[]){i, i + 1}, 2},
                           gfit_mixture_push(components));
    return GFIT_OK;
}

typedef struct {
    double total_weight;
    gfit_cluster_workspace work;
    gfit_mixture revived;    /* the parts after revitalisation */
    gfit_mixture components; /* of those */
    /* Lists of indices, each with room for every revived part. */
    size_t *order, *ends, *detail;
} compression;

static double share_of(const compression *job, gfit_component_set cluster) {
    double weight = 0;
    for (size_t m = 0; m < cluster.count; m++)
        weight += *gfit_mixture_at(cluster.mixture, cluster.members[m]).weight;
    return weight / job->total_weight;
}

static bool stands_as_one(compression *job, gfit_component_set cluster) {
    const double share = share_of(job, cluster), allowed = TOLERANCE * TOLERANCE / share;
    const double root_unsplit = (double)cluster.mixture->dimension / UNSPLIT_DIMENSION;
    if (cluster.count == 1 || allowed >= 1 || share < root_unsplit * root_unsplit) return true;
    return gfit_cluster_hellinger2(cluster, &job->work, allowed) <= allowed;
}

/* Lists those parts of some components that have any weight. */
static gfit_component_set parts_of(const gfit_mixture *parts, const size_t *components,
                                   size_t count, size_t *list) {
    gfit_component_set cluster = {.mixture = parts, .members = list};
    for (size_t i = 0; i < 2 * count; i++) {
        const size_t part = 2 * components[i / 2] + i % 2;
        if (*gfit_mixture_at(parts, part).weight > 0) list[cluster.count++] = part;
    }
    return cluster;
}

/* Appends a component that has the members before `front` as one part and the rest as the other. */
static void push_component(gfit_mixture *parts, gfit_component_set detail, size_t front) {
    gfit_cluster_merge((gfit_component_set){detail.mixture, detail.members, front},
                       gfit_mixture_push(parts));
    gfit_cluster_merge(
        (gfit_component_set){detail.mixture, detail.members + front, detail.count - front},
        gfit_mixture_push(parts));
}

static void revitalise(compression *job, const gfit_mixture *parts) {
    for (size_t i = 0; i < parts->count / 2; i++) {
        const gfit_component_set detail = parts_of(parts, &i, 1, job->detail);
        if (share_of(job, detail) < FORGOTTEN_SHARE) continue;
        if (stands_as_one(job, detail)) {
            push_component(&job->revived, detail, 1);
            continue;
        }
        for (size_t m = 0; m < detail.count; m++) {
            gfit_mixture_component halves[2];
            for (int side = 0; side < 2; side++) halves[side] = gfit_mixture_push(&job->revived);
            gfit_component_halve(gfit_mixture_at(parts, detail.members[m]), &job->work, halves);
        }
    }
}

/* Starts from one cluster, and splits each until it stands as one. Clusters are stretches of
 * `order`, and `ends` is a stack of where those still to be judged end. */
static void regroup(compression *job, gfit_mixture *parts) {
    for (size_t i = 0; i < job->components.count; i++) job->order[i] = i;
    size_t start = 0, pending = 0;
    job->ends[pending++] = job->components.count;
    parts->count = 0;
    while (pending > 0) {
        const gfit_component_set cluster = {&job->components, job->order + start,
                                            job->ends[pending - 1] - start};
        if (!stands_as_one(job, cluster)) {
            job->ends[pending++] = start + gfit_cluster_split(cluster, &job->work);
            continue;
        }
        const gfit_component_set detail =
            parts_of(&job->revived, cluster.members, cluster.count, job->detail);
        push_component(parts, detail,
                       detail.count > 2 ? gfit_cluster_split(detail, &job->work) : 1);
        start = job->ends[--pending];
    }
}

static gfit_status compress(compression *job, gfit_mixture *parts, const double *bandwidth,
                            gfit_error *error) {
    const size_t most_parts = 2 * parts->count; /* if every component is revitalised */
    job->order = calloc(3 * most_parts, sizeof *job->order);
    if (!job->order) return gfit_fail_memory(error);
    job->ends = job->order + most_parts;
    job->detail = job->ends + most_parts;
    GFIT_TRY(
        gfit_cluster_workspace_init(&job->work, parts->dimension, bandwidth, parts->count, error));
    GFIT_TRY(gfit_mixture_reserve(&job->revived, most_parts, error));
    revitalise(job, parts);
    GFIT_TRY(gfit_sample_model_components(&job->revived, &job->components, error));
    GFIT_TRY(gfit_mixture_reserve(parts, job->revived.count, error));
    regroup(job, parts);
    return GFIT_OK;
}

gfit_status gfit_sample_model_compress(gfit_mixture *parts, const double *bandwidth,
                                       gfit_error *error) {
    compression job = {.total_weight = gfit_mixture_weight(parts),
                       .revived.dimension = parts->dimension,
                       .components.dimension = parts->dimension};
    const gfit_status status = compress(&job, parts, bandwidth, error);
    gfit_cluster_workspace_free(&job.work);
    gfit_mixture_free(&job.revived);
    gfit_mixture_free(&job.components);
    free(job.order);
    return status;
}
