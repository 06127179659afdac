#include "classify/features/kmeans.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <cblas.h>
#include <math.h>
#include <stdlib.h>

enum {
    CODE = GFIT_CODE_SIZE,
    ROUNDS = 12, /* later ones move few codes, and those between near equals */
    BLOCK = 64,  /* codes to a matrix product */
};

typedef struct {
    const float *codes;
    size_t count, clusters;
    gfit_assignment *assignments;
    size_t *sizes;
    float *centres, *norms, *products;
} clustering;

/* Centres are rounded like codes, which keeps the matrix products exact. */
static void move_centres(const clustering *c) {
    memset(c->centres, 0, c->clusters * CODE * sizeof *c->centres);
    for (size_t i = 0; i < c->count; i++) {
        float *centre = c->centres + c->assignments[i].cluster * CODE;
        for (int k = 0; k < CODE; k++) centre[k] += c->codes[i * CODE + k];
    }
    for (size_t j = 0; j < c->clusters; j++)
        for (float *sum = c->centres + j * CODE; sum < c->centres + (j + 1) * CODE; sum++)
            *sum = rintf(*sum / (float)c->sizes[j]);
}

static void assign(const clustering *c) {
    for (size_t j = 0; j < c->clusters; j++) {
        c->norms[j] = gfit_code_product(c->centres + j * CODE, c->centres + j * CODE);
        c->sizes[j] = 0;
    }
    for (size_t i = 0; i < c->count; i++) {
        const float *code = c->codes + i * CODE;
        if (i % BLOCK == 0)
            cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)gfit_min(c->count - i, BLOCK),
                        (int)c->clusters, CODE, -2, code, CODE, c->centres, CODE, 0, c->products,
                        (int)c->clusters);
        const float *products = c->products + i % BLOCK * c->clusters;
        gfit_assignment best = {i, 0, INFINITY};
        for (size_t j = 0; j < c->clusters; j++)
            if (c->norms[j] + products[j] < best.distance)
                best = (gfit_assignment){i, j, c->norms[j] + products[j]};
        best.distance += gfit_code_product(code, code);
        c->assignments[i] = best;
        c->sizes[best.cluster]++;
    }
}

/* An empty cluster takes the worst-served code that another can spare. */
static void fill_empty(const clustering *c) {
    for (size_t j = 0; j < c->clusters; j++) {
        if (c->sizes[j] > 0) continue;
        gfit_assignment *worst = NULL;
        for (gfit_assignment *a = c->assignments; a < c->assignments + c->count; a++)
            if (c->sizes[a->cluster] > 1 && (!worst || a->distance > worst->distance)) worst = a;
        if (!worst) return;
        c->sizes[worst->cluster]--;
        c->sizes[j] = 1;
        *worst = (gfit_assignment){worst->item, j, 0};
    }
}

static int by_cluster(const void *left, const void *right) {
    const gfit_assignment *a = left, *b = right;
    if (a->cluster != b->cluster) return a->cluster < b->cluster ? -1 : 1;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return a->item < b->item ? -1 : 1;
}

gfit_status gfit_kmeans(const float *codes, size_t count, size_t clusters, gfit_rng *rng,
                        gfit_assignment *assignments, gfit_error *error) {
    size_t *numbers = malloc(count * sizeof *numbers);
    float *memory = malloc(clusters * (CODE + 1 + BLOCK) * sizeof *memory);
    const gfit_status status = numbers && memory ? GFIT_OK : gfit_fail_memory(error);
    if (status == GFIT_OK) {
        for (size_t i = 0; i < count; i++) numbers[i] = i;
        gfit_rng_choose(rng, numbers, count, clusters);
        for (size_t j = 0; j < clusters; j++)
            memcpy(memory + j * CODE, codes + numbers[j] * CODE, CODE * sizeof *codes);
        const clustering c = {
            .codes = codes,
            .count = count,
            .clusters = clusters,
            .assignments = assignments,
            .sizes = numbers,
            .centres = memory,
            .norms = memory + clusters * CODE,
            .products = memory + clusters * (CODE + 1),
        };
        for (int round = 0; round < ROUNDS; round++) {
            if (round > 0) move_centres(&c);
            assign(&c);
            fill_empty(&c);
        }
        qsort(assignments, count, sizeof *assignments, by_cluster);
    }
    free(numbers);
    free(memory);
    return status;
}
