/* The inner loops of comparing glyphs, compiled once for each level of vector instructions. */
#ifndef GFIT_CLASSIFY_KERNELS_H
#define GFIT_CLASSIFY_KERNELS_H

#include "base/cpu.h"
#include "congeal/plane.h"

enum {
    GFIT_DIRECTIONS = 8,
    GFIT_CELLS_ACROSS = 8,
    GFIT_CELLS = GFIT_CELLS_ACROSS * GFIT_CELLS_ACROSS,
    GFIT_DESCRIPTOR_SIZE = GFIT_DIRECTIONS * GFIT_CELLS,
    GFIT_CODE_SIZE = 64,
};

/* An image's Sobel gradient, at unit norm. */
typedef struct {
    gfit_plane x, y;
} gfit_edges;

/* The square root of how much edge faces each direction around each cell of a grid, at unit norm.
 */
typedef struct {
    _Alignas(64) float values[GFIT_DESCRIPTOR_SIZE];
} gfit_descriptor;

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
