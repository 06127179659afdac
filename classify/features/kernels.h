/* The inner loops of comparing glyphs, compiled once for each level of vector instructions. */
#ifndef GFIT_CLASSIFY_FEATURES_KERNELS_H
#define GFIT_CLASSIFY_FEATURES_KERNELS_H

#include "base/cpu.h"
#include "congeal/plane.h"

#include <glyphfit/classify.h>

enum {
    GFIT_DIRECTIONS = 8,
    GFIT_CELLS_ACROSS = 8,
    GFIT_CELLS = GFIT_CELLS_ACROSS * GFIT_CELLS_ACROSS,
    GFIT_CODE_SIZE = 64,
    GFIT_CODE_BLOCK = 32,  /* codes that are packed together */
    GFIT_CODE_CHUNK = 512, /* the most that are multiplied at once; they fit in the cache */
};
_Static_assert(GFIT_DESCRIPTOR_SIZE == GFIT_DIRECTIONS * GFIT_CELLS,
               "a value a cell and direction");

/* An image's Sobel gradient, at unit norm. */
typedef struct {
    gfit_full_plane x, y;
} gfit_edges;

/* The square root of how much edge faces each direction around each cell of a grid, at unit norm.
 */
typedef struct {
    _Alignas(64) float values[GFIT_DESCRIPTOR_SIZE];
} gfit_descriptor;

/* Codes, side by side: at[k][i] is value k of the i-th. */
typedef struct {
    int8_t at[GFIT_CODE_SIZE][GFIT_CODE_BLOCK];
} gfit_code_block;

typedef struct {
    /* `image` is a full-size plane. */
    void (*find_edges)(const float *image, gfit_edges *edges);
    void (*describe)(const gfit_edges *edges, gfit_descriptor *descriptor);

    /* Both distances are the root of the sum of the squares of local squared differences. One place
     * that differs much, a stroke that the other glyph lacks, then outweighs many that differ a
     * little. The first takes each cell as it is. The second gives each 3x3 patch of each image its
     * best match within a pixel in the other. */
    float (*cell_distance)(const gfit_descriptor *a, const gfit_descriptor *b);
    float (*patch_distance)(const gfit_edges *a, const gfit_edges *b);

    /* code = basis' (descriptor - mean), with `basis` GFIT_DESCRIPTOR_SIZE rows of GFIT_CODE_SIZE.
     * Returns |descriptor - mean|^2. */
    float (*project)(const gfit_descriptor *descriptor, const float *mean, const float *basis,
                     float *code);

    /* products[q][i] = the sum of products of query q's code and the i-th of `width` packed ones.
     * It writes up to the end of the last block. */
    void (*multiply)(const float *queries, size_t count, const gfit_code_block *blocks,
                     size_t width, float (*products)[GFIT_CODE_CHUNK]);

    /* The first i in [first, end) with offsets[i] - products[i] < limit, or `end`. */
    size_t (*first_below)(const float *offsets, const float *products, size_t first, size_t end,
                          float limit);
} gfit_classify_kernels;

GFIT_SIMD_DECLARE(gfit_classify_kernels, gfit_classify_kernels);

static inline const gfit_classify_kernels *gfit_classify_kernels_at(gfit_simd_level level) {
    static const gfit_classify_kernels *const tables[] = {GFIT_SIMD_COPIES(gfit_classify_kernels)};
    return tables[level];
}

static inline const gfit_classify_kernels *gfit_best_classify_kernels(void) {
    return gfit_classify_kernels_at(gfit_simd_best());
}

#endif
