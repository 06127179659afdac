/* Lloyd's k-means on codes. */
#ifndef GFIT_CLASSIFY_FEATURES_KMEANS_H
#define GFIT_CLASSIFY_FEATURES_KMEANS_H

#include "base/random.h"
#include "classify/features/codebook.h"

typedef struct {
    size_t item, cluster;
    float distance; /* squared, from the cluster's centre */
} gfit_assignment;

/* Splits `count` codes into `clusters`, at most as many, none of them empty. Writes an assignment
 * for each code, sorted by cluster and then nearest first. */
gfit_status gfit_kmeans(const float *codes, size_t count, size_t clusters, gfit_rng *rng,
                        gfit_assignment *assignments, gfit_error *error);

#endif
