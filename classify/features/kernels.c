#include "classify/features/kernels.h"

#include "base/simd.h"

enum { SIDE = GFIT_FULL_SIDE, PIXELS = GFIT_GLYPH_PIXELS, CELLS_ACROSS = GFIT_CELLS_ACROSS };

static void to_unit_norm(float *values, int count, vfloat squares) {
    const float sum = vsum(squares), gain = sum > 0 ? 1 / sqrtf(sum) : 0;
    for (int i = 0; i < count; i += LANES) vstore(values + i, gain * vload(values + i));
}

static void find_edges(const float *image, gfit_edges *edges) {
    float *x = GFIT_PLANE_START(edges->x), *y = GFIT_PLANE_START(edges->y);
    vfloat squares = {0};
    for (int i = 0; i < PIXELS; i += LANES) {
        const float *p = image + i;
        const vfloat falling = vload(p + SIDE + 1) - vload(p - SIDE - 1);
        const vfloat rising = vload(p - SIDE + 1) - vload(p + SIDE - 1);
        const vfloat gx = 2 * (vload(p + 1) - vload(p - 1)) + (falling + rising);
        const vfloat gy = 2 * (vload(p + SIDE) - vload(p - SIDE)) + (falling - rising);
        vstore(x + i, gx);
        vstore(y + i, gy);
        squares += gx * gx + gy * gy;
    }
    to_unit_norm(x, PIXELS, squares);
    to_unit_norm(y, PIXELS, squares);
}

/* Cell c pools the WINDOW pixels from CELL_STEP c on, with a Gaussian of sigma 2.3. */
enum { CELL_STEP = 3, WINDOW = SIDE - CELL_STEP * (CELLS_ACROSS - 1) };
static const float window[WINDOW] = {0.094F, 0.220F, 0.427F, 0.685F, 0.910F, 1,
                                     0.910F, 0.685F, 0.427F, 0.220F, 0.094F};

/* Each gradient is the sum of parts along the two nearest of the eight directions. The part along
 * +u is max(u - |v|, 0), where v is the component across u. */
SPECIALISED vfloat part_along(int direction, vfloat gx, vfloat gy) {
    const float c = (float)M_SQRT1_2;
    const vfloat first = direction & 4 ? c * (gx + gy) : gx;
    const vfloat second = direction & 4 ? c * (gx - gy) : gy;
    const vfloat u = direction & 2 ? second : first, v = direction & 2 ? first : second;
    return vmax((direction & 1 ? -u : u) - vabs(v), vsplat(0));
}

SPECIALISED void pool_down(const gfit_edges *edges, int direction, float out[CELLS_ACROSS][SIDE]) {
    const float *x = GFIT_PIXELS(edges->x), *y = GFIT_PIXELS(edges->y);
    for (int column = 0; column < SIDE; column += LANES) {
        vfloat sums[CELLS_ACROSS] = {{0}};
        UNROLLED for (int row = 0; row < SIDE; row++) {
            const int i = row * SIDE + column;
            const vfloat part = part_along(direction, vload(x + i), vload(y + i));
            UNROLLED for (int cell = 0; cell < CELLS_ACROSS; cell++) {
                const int tap = row - CELL_STEP * cell;
                if (tap >= 0 && tap < WINDOW) sums[cell] += window[tap] * part;
            }
        }
        UNROLLED for (int cell = 0; cell < CELLS_ACROSS; cell++) {
            vstore(&out[cell][column], sums[cell]);
        }
    }
}

/* One row of cells. Where vectors are narrower, the compiler splits it. */
typedef float cell_row __attribute__((vector_size(CELLS_ACROSS * sizeof(float))));

static void pool_across(float rows[CELLS_ACROSS][SIDE], float weights[SIDE][CELLS_ACROSS],
                        float *cells) {
    cell_row sums[CELLS_ACROSS] = {{0}};
    for (int column = 0; column < SIDE; column++) {
        cell_row weight;
        memcpy(&weight, weights[column], sizeof weight);
        UNROLLED for (int row = 0; row < CELLS_ACROSS; row++) {
            sums[row] += rows[row][column] * weight;
        }
    }
    UNROLLED for (int row = 0; row < CELLS_ACROSS; row++) {
        memcpy(cells + row * CELLS_ACROSS, &sums[row], sizeof sums[row]);
    }
}

static void describe(const gfit_edges *edges, gfit_descriptor *descriptor) {
    _Alignas(64) float weights[SIDE][CELLS_ACROSS] = {{0}};
    for (int cell = 0; cell < CELLS_ACROSS; cell++)
        for (int tap = 0; tap < WINDOW; tap++) weights[CELL_STEP * cell + tap][cell] = window[tap];
    float *values = descriptor->values;
    _Alignas(64) float rows[GFIT_DIRECTIONS][CELLS_ACROSS][SIDE];
    UNROLLED for (int direction = 0; direction < GFIT_DIRECTIONS; direction++) {
        pool_down(edges, direction, rows[direction]);
    }
    for (int direction = 0; direction < GFIT_DIRECTIONS; direction++)
        pool_across(rows[direction], weights, values + direction * GFIT_CELLS);
    vfloat squares = {0};
    for (int i = 0; i < GFIT_DESCRIPTOR_SIZE; i += LANES) {
        squares += vload(values + i);
        vstore(values + i, vsqrt(vload(values + i)));
    }
    to_unit_norm(values, GFIT_DESCRIPTOR_SIZE, squares);
}

static float cell_distance(const gfit_descriptor *a, const gfit_descriptor *b) {
    vfloat total = {0};
    for (int cell = 0; cell < GFIT_CELLS; cell += LANES) {
        vfloat local = {0};
        for (int i = cell; i < GFIT_DESCRIPTOR_SIZE; i += GFIT_CELLS) {
            const vfloat gap = vload(a->values + i) - vload(b->values + i);
            local += gap * gap;
        }
        total += local * local;
    }
    return sqrtf(vsum(total));
}

/* out[i] = the squared difference between a's patch at i and b's at i + shift. */
static void patch_costs(const gfit_edges *a, const gfit_edges *b, int shift, float *scratch,
                        float *out) {
    const float *ax = GFIT_PIXELS(a->x), *bx = GFIT_PIXELS(b->x) + shift;
    const float *ay = GFIT_PIXELS(a->y), *by = GFIT_PIXELS(b->y) + shift;
    for (int column = 0; column < SIDE; column += LANES) {
        vfloat above = {0}, here = {0};
        for (int i = column; i < PIXELS + SIDE; i += SIDE) {
            const vfloat dx = vload(ax + i) - vload(bx + i), dy = vload(ay + i) - vload(by + i);
            const vfloat below = dx * dx + dy * dy;
            if (i >= SIDE) vstore(scratch + i - SIDE, above + here + below);
            above = here;
            here = below;
        }
    }
    for (int i = 0; i < PIXELS; i += LANES)
        vstore(out + i, vload(scratch + i - 1) + vload(scratch + i) + vload(scratch + i + 1));
}

static float norm_of(const float *plane) {
    vfloat squares = {0};
    for (int i = 0; i < PIXELS; i += LANES) squares += vload(plane + i) * vload(plane + i);
    return sqrtf(vsum(squares));
}

static float patch_distance(const gfit_edges *a, const gfit_edges *b) {
    static const int shifts[] = {-SIDE - 1, -SIDE, -SIDE + 1, -1, 1, SIDE - 1, SIDE, SIDE + 1};
    gfit_full_plane planes[2];
    float *scratch = GFIT_PLANE_START(planes[0]), *costs = GFIT_PLANE_START(planes[1]);
    _Alignas(64) float best_for_a[PIXELS], best_for_b[PIXELS];
    patch_costs(a, b, 0, scratch, best_for_a);
    memcpy(best_for_b, best_for_a, sizeof best_for_b);
    for (size_t k = 0; k < sizeof shifts / sizeof *shifts; k++) {
        patch_costs(a, b, shifts[k], scratch, costs);
        for (int i = 0; i < PIXELS; i += LANES) {
            vstore(best_for_a + i, vmin(vload(best_for_a + i), vload(costs + i)));
            vstore(best_for_b + i, vmin(vload(best_for_b + i), vload(costs + i - shifts[k])));
        }
    }
    return norm_of(best_for_a) + norm_of(best_for_b);
}

static float project(const gfit_descriptor *descriptor, const float *mean, const float *basis,
                     float *code) {
    enum { VECTORS = GFIT_CODE_SIZE / LANES };
    vfloat sums[VECTORS] = {{0}};
    float squares = 0;
    for (int i = 0; i < GFIT_DESCRIPTOR_SIZE; i++) {
        const float centred = descriptor->values[i] - mean[i];
        squares += centred * centred;
        UNROLLED for (int k = 0; k < VECTORS; k++) {
            sums[k] += centred * vload(basis + i * GFIT_CODE_SIZE + k * LANES);
        }
    }
    UNROLLED for (int k = 0; k < VECTORS; k++) {
        vstore(code + k * LANES, sums[k]);
    }
    return squares;
}

/* Two vectors of products for each of ROWS queries fill half of the registers. */
enum { ROWS = LANES == 16 ? 8 : 4 };

SPECIALISED void multiply_tile(const float *queries, int rows, const float *columns,
                               float *products) {
    vfloat sums[ROWS][2] = {{{0}}};
    for (int k = 0; k < GFIT_CODE_SIZE; k++, columns += GFIT_CODE_BLOCK) {
        const vfloat left = vload(columns), right = vload(columns + LANES);
        UNROLLED for (int row = 0; row < rows; row++) {
            sums[row][0] += queries[row * GFIT_CODE_SIZE + k] * left;
            sums[row][1] += queries[row * GFIT_CODE_SIZE + k] * right;
        }
    }
    UNROLLED for (int row = 0; row < rows; row++) {
        vstore(products + row * GFIT_CODE_CHUNK, sums[row][0]);
        vstore(products + row * GFIT_CODE_CHUNK + LANES, sums[row][1]);
    }
}

static void multiply(const float *queries, size_t count, const gfit_code_block *blocks,
                     size_t width, float (*products)[GFIT_CODE_CHUNK]) {
    for (size_t first = 0; first < width; first += GFIT_CODE_BLOCK, blocks++) {
        _Alignas(64) float columns[sizeof *blocks];
        const int8_t *packed = (const int8_t *)blocks;
        for (size_t i = 0; i < sizeof *blocks; i++) columns[i] = packed[i];
        for (size_t i = 0; i < GFIT_CODE_BLOCK; i += 2 * LANES) {
            size_t q = 0;
            for (; q + ROWS <= count; q += ROWS)
                multiply_tile(queries + q * GFIT_CODE_SIZE, ROWS, columns + i,
                              &products[q][first + i]);
            for (; q < count; q++)
                multiply_tile(queries + q * GFIT_CODE_SIZE, 1, columns + i,
                              &products[q][first + i]);
        }
    }
}

static size_t first_below(const float *offsets, const float *products, size_t first, size_t end,
                          float limit) {
    size_t i = first;
    while (i + LANES <= end && !vany_less(vload(offsets + i) - vload(products + i), vsplat(limit)))
        i += LANES;
    while (i < end && !(offsets[i] - products[i] < limit)) i++;
    return i;
}

const gfit_classify_kernels GFIT_SIMD_NAME(gfit_classify_kernels) = {
    .find_edges = find_edges,
    .describe = describe,
    .cell_distance = cell_distance,
    .patch_distance = patch_distance,
    .project = project,
    .multiply = multiply,
    .first_below = first_below,
};
