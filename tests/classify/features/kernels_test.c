/* Every level of vector instructions that this CPU has, against plain formulas. */
#include "classify/features/kernels.h"
#include "tests/support/digits.h"
#include "tests/support/gaps.h"

#include <criterion/criterion.h>

enum { SIDE = GFIT_FULL_SIDE, PIXELS = GFIT_GLYPH_PIXELS, SIZE = GFIT_DESCRIPTOR_SIZE };

static void edges_of(const gfit_classify_kernels *kernels, int digit, gfit_edges *edges) {
    gfit_full_plane image = {0};
    const uint8_t *glyph = digit_glyph(digit, 2).pixels;
    for (int i = 0; i < PIXELS; i++) GFIT_PIXELS(image)[i] = glyph[i];
    kernels->find_edges(GFIT_PIXELS(image), edges);
}

/* Splits each gradient between its two nearest directions by the law of sines. */
static void plain_descriptor(const gfit_edges *edges, float *values) {
    static const int slot_of_octant[8] = {0, 4, 2, 7, 1, 5, 3, 6};
    double sums[SIZE] = {0}, total = 0;
    for (int i = 0; i < PIXELS; i++) {
        const double gx = GFIT_PIXELS(edges->x)[i], gy = GFIT_PIXELS(edges->y)[i];
        for (int k = 0; k < SIZE; k++) {
            const int octant = k / GFIT_CELLS, cell = k % GFIT_CELLS;
            const int dx = i % SIDE - (5 + 3 * (cell % 8)), dy = i / SIDE - (5 + 3 * (cell / 8));
            if (dx * dx > 25 || dy * dy > 25) continue;
            const double off = fabs(remainder(atan2(gy, gx) - octant * M_PI / 4, 2 * M_PI));
            const double part = off < M_PI / 4 ? hypot(gx, gy) * sin(M_PI / 4 - off) : 0;
            const double pooled = part * exp(-(dx * dx + dy * dy) / (2 * 2.3 * 2.3));
            sums[slot_of_octant[octant] * GFIT_CELLS + cell] += pooled;
            total += pooled;
        }
    }
    for (int k = 0; k < SIZE; k++) values[k] = (float)sqrt(sums[k] / total);
}

static double plain_patch_distance(const gfit_edges *a, const gfit_edges *b) {
    double squares = 0;
    for (int i = 0; i < PIXELS; i++) {
        double best = INFINITY;
        for (int move = 0; move < 9; move++) {
            const int shift = (move / 3 - 1) * SIDE + move % 3 - 1;
            double cost = 0;
            for (int k = 0; k < 9; k++) {
                const int p = i + (k / 3 - 1) * SIDE + k % 3 - 1;
                cost += pow(GFIT_PIXELS(a->x)[p] - GFIT_PIXELS(b->x)[p + shift], 2) +
                        pow(GFIT_PIXELS(a->y)[p] - GFIT_PIXELS(b->y)[p + shift], 2);
            }
            best = fmin(best, cost);
        }
        squares += best * best;
    }
    return sqrt(squares);
}

Test(classify_kernels, descriptors_and_distances_follow_their_definitions) {
    for (gfit_simd_level level = 0; level <= gfit_simd_best(); level++) {
        const gfit_classify_kernels *kernels = gfit_classify_kernels_at(level);
        gfit_edges edges[2];
        gfit_descriptor got[2];
        float want[SIZE];
        for (int k = 0; k < 2; k++) {
            edges_of(kernels, 3 + 5 * k, &edges[k]);
            kernels->describe(&edges[k], &got[k]);
            plain_descriptor(&edges[k], want);
            cr_expect(largest_gap(got[k].values, want, SIZE) <= 3e-4, "level %d", level);
        }
        double cells[GFIT_CELLS] = {0}, squares = 0;
        for (int k = 0; k < SIZE; k++)
            cells[k % GFIT_CELLS] += pow(got[0].values[k] - got[1].values[k], 2);
        for (int cell = 0; cell < GFIT_CELLS; cell++) squares += cells[cell] * cells[cell];
        cr_expect(fabs(kernels->cell_distance(&got[0], &got[1]) / sqrt(squares) - 1) <= 1e-5);
        const double patches =
            plain_patch_distance(&edges[0], &edges[1]) + plain_patch_distance(&edges[1], &edges[0]);
        cr_expect(fabs(kernels->patch_distance(&edges[0], &edges[1]) / patches - 1) <= 1e-4);
    }
}

Test(classify_kernels, projection_is_a_matrix_product) {
    static float basis[SIZE * GFIT_CODE_SIZE];
    float mean[SIZE], got[GFIT_CODE_SIZE], want[GFIT_CODE_SIZE] = {0}, squares = 0;
    gfit_descriptor descriptor;
    for (int i = 0; i < SIZE; i++) {
        descriptor.values[i] = sinf((float)i);
        mean[i] = 0.25F;
        squares += powf(descriptor.values[i] - mean[i], 2);
        for (int k = 0; k < GFIT_CODE_SIZE; k++) {
            basis[i * GFIT_CODE_SIZE + k] = cosf((float)(i * k));
            want[k] += (descriptor.values[i] - mean[i]) * basis[i * GFIT_CODE_SIZE + k];
        }
    }
    for (gfit_simd_level level = 0; level <= gfit_simd_best(); level++) {
        const float norm = gfit_classify_kernels_at(level)->project(&descriptor, mean, basis, got);
        cr_expect(largest_gap(got, want, GFIT_CODE_SIZE) <= 1e-3 && fabsf(norm - squares) <= 1e-2);
    }
}

Test(classify_kernels, products_of_packed_codes_are_exact_for_any_number_of_queries) {
    enum { QUERIES = 19, WIDTH = 2 * GFIT_CODE_BLOCK };
    static float queries[QUERIES][GFIT_CODE_SIZE], got[QUERIES][GFIT_CODE_CHUNK];
    static gfit_code_block blocks[2];
    float want[QUERIES][WIDTH] = {{0}};
    for (int k = 0; k < GFIT_CODE_SIZE; k++)
        for (int i = 0; i < WIDTH; i++) {
            const int value = (i * 37 + k * k) % 255 - 127;
            blocks[i / GFIT_CODE_BLOCK].at[k][i % GFIT_CODE_BLOCK] = (int8_t)value;
            for (int q = 0; q < QUERIES; q++) {
                queries[q][k] = (float)((q * 91 + k * 5) % 255 - 127);
                want[q][i] += queries[q][k] * (float)value;
            }
        }
    for (gfit_simd_level level = 0; level <= gfit_simd_best(); level++)
        for (size_t count = 1; count <= QUERIES; count++) {
            memset(got, 0, sizeof got);
            gfit_classify_kernels_at(level)->multiply(queries[0], count, blocks, WIDTH - 3, got);
            for (size_t q = 0; q < count; q++)
                cr_assert(largest_gap(got[q], want[q], WIDTH) == 0, "level %d", level);
        }
}

Test(classify_kernels, the_scan_stops_at_every_position_and_at_every_end) {
    enum { COUNT = 40 };
    const float offsets[COUNT] = {0};
    for (gfit_simd_level level = 0; level <= gfit_simd_best(); level++)
        for (size_t hit = 1; hit < COUNT; hit++) {
            float products[COUNT] = {[0] = 9};
            products[hit] = 2;
            size_t wrong = 0;
            for (size_t end = 1; end <= COUNT; end++)
                wrong += gfit_classify_kernels_at(level)->first_below(
                             offsets, products, 1, end, -1) != (hit < end ? hit : end);
            cr_expect_eq(wrong, 0);
        }
}
