#include "classify/index/isolation.h"

#include "base/arithmetic.h"
#include "congeal/classes.h"

#include <cblas.h>
#include <math.h>
#include <stdlib.h>

enum {
    SYMMETRIES = 7,               /* of the square, but for the identity */
    MAX_TURNED = 20 * SYMMETRIES, /* about as many as may be borrowed */
    MAX_PROBES = MAX_TURNED + GFIT_MAX_NEGATIVES,
    NEAREST_SHARE = 10, /* one in this many probes lies within the distance measured */
    ANCHOR_BLOCKS = 32, /* of known values, measured again to find their scale */
    BLOCK = 32,         /* examples to a matrix product */
};

typedef struct {
    gfit_coded_examples examples;
    size_t example_count;
    gfit_glyph_array negatives;
    const float *known;
    size_t anchor_spacing;
    size_t turned, count;
    float codes[MAX_PROBES][GFIT_CODE_SIZE];
    float norms[MAX_PROBES];
    float measured[]; /* one an example; 0 for those that were not */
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
        const size_t example =
            gfit_balanced_sample(k, p->turned, p->examples.class_start, p->examples.classes);
        turn(p->examples.glyphs + example * GFIT_GLYPH_PIXELS, 1 + k % SYMMETRIES, turned);
    } else {
        const size_t lent = gfit_evenly(k - p->turned, p->count - p->turned, p->negatives.count);
        glyph = p->negatives.glyphs + lent * GFIT_GLYPH_PIXELS;
    }
    gfit_code code;
    gfit_encode_glyph(p->examples.codebook, glyph, &code);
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
    probes *p = shared;
    const size_t first = block * BLOCK, rows = gfit_min(BLOCK, p->example_count - first);
    bool wanted = block % p->anchor_spacing == 0;
    for (size_t row = 0; row < rows; row++) wanted |= isnan(p->known[first + row]);
    if (!wanted) return;
    float distances[BLOCK][MAX_PROBES];
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)rows, (int)p->count, GFIT_CODE_SIZE,
                -2, p->examples.codes + first * GFIT_CODE_SIZE, GFIT_CODE_SIZE, p->codes[0],
                GFIT_CODE_SIZE, 0, distances[0], MAX_PROBES);
    for (size_t row = 0; row < rows; row++) {
        const float *code = p->examples.codes + (first + row) * GFIT_CODE_SIZE;
        const float norm = gfit_code_product(code, code);
        for (size_t k = 0; k < p->count; k++) distances[row][k] += norm + p->norms[k];
        const float near = value_of_rank(distances[row], p->count, p->count / NEAREST_SHARE);
        p->measured[first + row] = logf(near + GFIT_DISTANCE_FLOOR);
    }
}

/* What to take off the measured values: as much as they exceed the known ones, or else their mean.
 */
static double level_of(const probes *p) {
    const size_t *start = p->examples.class_start, classes = p->examples.classes;
    double mean = 0, excess = 0, anchors = 0;
    for (size_t c = 0; c < classes; c++)
        for (size_t i = start[c]; i < start[c + 1]; i++) {
            mean += p->measured[i] / (double)(classes * (start[c + 1] - start[c]));
            if (isnan(p->known[i]) || p->measured[i] == 0) continue;
            excess += p->measured[i] - p->known[i];
            anchors++;
        }
    return anchors > 0 ? excess / anchors : mean;
}

gfit_status gfit_measure_isolation(gfit_coded_examples examples, gfit_glyph_array negatives,
                                   const gfit_context *context, float *isolation,
                                   gfit_error *error) {
    const size_t count = examples.class_start[examples.classes];
    const size_t blocks = (count + BLOCK - 1) / BLOCK;
    probes *p = calloc(1, sizeof *p + count * sizeof *p->measured);
    if (!p) return gfit_fail_memory(error);
    p->examples = examples;
    p->example_count = count;
    p->known = isolation;
    p->anchor_spacing = 1 + blocks / ANCHOR_BLOCKS;
    p->negatives = negatives;
    p->turned = gfit_min(MAX_TURNED, SYMMETRIES * count);
    p->count = p->turned + gfit_min(GFIT_MAX_NEGATIVES, negatives.count);
    gfit_status status = gfit_parallel_for(context, NULL, p->count, encode_probe, p, error);
    if (status == GFIT_OK)
        status = gfit_parallel_for(context, NULL, blocks, measure_block, p, error);
    const float level = (float)level_of(p);
    for (size_t i = 0; i < count; i++)
        if (isnan(isolation[i])) isolation[i] = p->measured[i] - level;
    free(p);
    return status;
}
