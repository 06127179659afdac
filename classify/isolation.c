#include "classify/isolation.h"

#include <cblas.h>
#include <math.h>
#include <stdlib.h>

enum {
    SYMMETRIES = 7,               /* of the square, but for the identity */
    MAX_TURNED = 20 * SYMMETRIES, /* about as many as may be borrowed */
    MAX_PROBES = MAX_TURNED + GFIT_MAX_FOREIGNERS,
    NEAREST_SHARE = 10, /* one in this many probes lies within the distance measured */
    BLOCK = 32,         /* examples to a matrix product */
};

typedef struct {
    gfit_gallery *gallery;
    gfit_foreigners foreigners;
    size_t turned, count;
    float codes[MAX_PROBES][GFIT_CODE_SIZE];
    float norms[MAX_PROBES];
} probes;

/* Bit 0 of `symmetry` mirrors x, bit 1 mirrors y, and bit 2 swaps them. */
static void turn(const uint8_t *glyph, size_t symmetry, uint8_t *turned) {
    enum { SIDE = GFIT_GLYPH_SIDE };
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            const int x = symmetry & 1 ? SIDE - 1 - column : column;
            const int y = symmetry & 2 ? SIDE - 1 - row : row;
            turned[row * SIDE + column] = glyph[symmetry & 4 ? x * SIDE + y : y * SIDE + x];
        }
}

static void encode_probe(void *shared, size_t k, int thread) {
    (void)thread;
    probes *p = shared;
    uint8_t turned[GFIT_GLYPH_PIXELS];
    const uint8_t *glyph = turned;
    if (k < p->turned) {
        const size_t example = gfit_evenly(k, p->turned, p->gallery->count);
        turn(gfit_gallery_glyph(p->gallery, example), 1 + k % SYMMETRIES, turned);
    } else {
        const size_t lent = gfit_evenly(k - p->turned, p->count - p->turned, p->foreigners.count);
        glyph = p->foreigners.glyphs + lent * GFIT_GLYPH_PIXELS;
    }
    gfit_code code;
    gfit_encode_glyph(&p->gallery->codebook, glyph, &code);
    memcpy(p->codes[k], code.values, sizeof code.values);
    p->norms[k] = code.norm;
}

/* The value with `rank` others below it, to a few parts in a thousand of the range. Bisection
 * counts in vectors and never branches on the data, which makes it quicker than selection. */
static float value_of_rank(const float *values, size_t count, size_t rank) {
    enum { HALVINGS = 10 };
    float low = 0, high = 0;
    for (size_t i = 0; i < count; i++) high = values[i] > high ? values[i] : high;
    for (int halving = 0; halving < HALVINGS; halving++) {
        const float middle = (low + high) / 2;
        unsigned below = 0;
        for (size_t i = 0; i < count; i++) below += values[i] <= middle;
        *(below > rank ? &high : &low) = middle;
    }
    return high;
}

static void measure_block(void *shared, size_t block, int thread) {
    (void)thread;
    const probes *p = shared;
    const size_t first = block * BLOCK, rows = gfit_smaller(BLOCK, p->gallery->count - first);
    float distances[BLOCK][MAX_PROBES];
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)rows, (int)p->count, GFIT_CODE_SIZE,
                -2, gfit_gallery_code(p->gallery, first), GFIT_CODE_SIZE, p->codes[0],
                GFIT_CODE_SIZE, 0, distances[0], MAX_PROBES);
    for (size_t row = 0; row < rows; row++) {
        const float *code = gfit_gallery_code(p->gallery, first + row);
        const float norm = gfit_code_product(code, code);
        for (size_t k = 0; k < p->count; k++) distances[row][k] += norm + p->norms[k];
        const float near = value_of_rank(distances[row], p->count, p->count / NEAREST_SHARE);
        p->gallery->isolation[first + row] = logf(near + GFIT_DISTANCE_FLOOR);
    }
}

gfit_status gfit_measure_isolation(gfit_gallery *gallery, gfit_foreigners foreigners,
                                   const gfit_context *context, gfit_error *error) {
    probes *p = malloc(sizeof *p);
    if (!p) return gfit_fail_memory(error);
    p->gallery = gallery;
    p->foreigners = foreigners;
    p->turned = gfit_smaller(MAX_TURNED, SYMMETRIES * gallery->count);
    p->count = p->turned + gfit_smaller(GFIT_MAX_FOREIGNERS, foreigners.count);
    gfit_status status = gfit_parallel_for(context, NULL, p->count, encode_probe, p, error);
    if (status == GFIT_OK)
        status = gfit_parallel_for(context, NULL, (gallery->count + BLOCK - 1) / BLOCK,
                                   measure_block, p, error);
    free(p);
    GFIT_TRY(status);

    double mean = 0;
    for (size_t i = 0; i < gallery->count; i++)
        mean += gallery->isolation[i] / (double)gallery->count;
    for (size_t i = 0; i < gallery->count; i++) gallery->isolation[i] -= (float)mean;
    return GFIT_OK;
}
