/* An example is set between others that touch it. Near each point of contact a straight cut then
 * decides whose the ink is, and further off it stays with its own glyph. */
#include "read/search/miscuts.h"

#include "base/random.h"
#include "data/glyph/frame.h"

#include <math.h>
#include <stdlib.h>

enum { SIDE = GFIT_GLYPH_SIDE, WIDTH = 2 * SIDE, LEFT = (WIDTH - SIDE) / 2, INKED = 128 };

/* So many of each kind are made for each example, up to a limit that keeps a reader's start quick.
 */
enum { PER_EXAMPLE = 16, MOST_SLIGHT = 4500, MOST_GROSS = 2500, TRIES = 8 };

/* In pixels. A neighbour is up to RISE higher or lower, and overlaps by up to OVERLAP. */
enum { RISE = 2, OVERLAP = 3 };
/* A cut reaches this far from the contact, plus twice its miss, plus up to the second. */
static const float LEAST_RADIUS = 3, MORE_RADIUS = 14, SLOPE_DEVIATION = 0.3F;

/* By how much a kind's cuts miss the contact, and the range of the ink that it has in common with
 * its example, over that of either. */
typedef struct {
    float deviation, least, most;
} kind;
static const kind SLIGHT = {2.5F, 0.72F, 0.93F}, GROSS = {9, 0.2F, 0.6F};

typedef struct {
    uint8_t pixels[SIDE][WIDTH];
    int lost, gained; /* of the example's ink, and of the neighbours' */
} cut_glyph;

/* How far along a row, in `direction`, its last ink lies from the middle; -SIDE if it has none. */
static int reach_of(const uint8_t *glyph, int y, int direction) {
    for (int k = SIDE - 1; y >= 0 && y < SIDE && k >= 0; k--)
        if (glyph[y * SIDE + (direction > 0 ? k : SIDE - 1 - k)] >= INKED) return k - SIDE / 2;
    return -SIDE;
}

/* The other glyph's pixel (x, y) is at (x + shift, y + rise) in the example's frame. */
typedef struct {
    const uint8_t *pixels;
    int direction, shift, rise;
    int contact[2];
} neighbour;

static neighbour place_beside(const uint8_t *own, const uint8_t *other, int direction,
                              gfit_rng *rng) {
    neighbour n = {other, direction, .rise = (int)gfit_rng_below(rng, 2 * RISE + 1) - RISE};
    int distance = 0;
    for (int y = 0; y < SIDE; y++) {
        const int near = reach_of(own, y, direction);
        const int apart = near + reach_of(other, y - n.rise, -direction) + 2;
        if (apart <= distance) continue;
        distance = apart;
        n.contact[0] = SIDE / 2 + direction * (near + 1);
        n.contact[1] = y;
    }
    n.shift = direction * (distance - (int)gfit_rng_below(rng, OVERLAP + 1));
    return n;
}

static void cut_from(cut_glyph *glyph, neighbour n, float deviation, gfit_rng *rng) {
    const float miss = deviation * (float)gfit_rng_normal(rng);
    const float slope = SLOPE_DEVIATION * (float)gfit_rng_normal(rng);
    const float radius =
        LEAST_RADIUS + 2 * fabsf(miss) + MORE_RADIUS * (float)gfit_rng_uniform(rng);
    for (int y = 0; y < SIDE; y++) {
        const float down = (float)(y - n.contact[1]), chord = radius * radius - down * down;
        if (chord <= 0) continue;
        const int half = (int)sqrtf(chord), row = y - n.rise;
        for (int x = gfit_max(n.contact[0] - half, -LEFT);
             x < gfit_min(n.contact[0] + half, SIDE + LEFT); x++) {
            uint8_t *pixel = &glyph->pixels[y][LEFT + x];
            const int column = x - n.shift;
            if ((float)(n.direction * (x - n.contact[0])) + slope * down > miss) {
                glyph->lost += *pixel;
                *pixel = 0;
            } else if (row >= 0 && row < SIDE && column >= 0 && column < SIDE) {
                const uint8_t ink = gfit_max(*pixel, n.pixels[row * SIDE + column]);
                glyph->gained += ink - *pixel;
                *pixel = ink;
            }
        }
    }
}

static const uint8_t *any_example(const gfit_model *model, gfit_rng *rng) {
    const size_t c = gfit_rng_below(rng, gfit_model_classes(model));
    return gfit_model_example(model, c, gfit_rng_below(rng, gfit_model_examples(model, c)));
}

/* Returns false if no try is of the kind wanted. */
static bool miscut(const gfit_model *model, const uint8_t *example, kind wanted, gfit_rng *rng,
                   uint8_t *glyph) {
    const size_t sides = 1 + gfit_rng_below(rng, 3); /* a bit for each */
    neighbour neighbours[2];
    int count = 0, mass = 0;
    for (int side = 0; side < 2; side++)
        if (sides >> side & 1)
            neighbours[count++] = place_beside(example, any_example(model, rng), 2 * side - 1, rng);
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++) mass += example[p];
    for (int attempt = 0; attempt < TRIES; attempt++) {
        cut_glyph cut = {0};
        for (int y = 0; y < SIDE; y++) memcpy(&cut.pixels[y][LEFT], example + y * SIDE, SIDE);
        for (int k = 0; k < count; k++) cut_from(&cut, neighbours[k], wanted.deviation, rng);
        const float share = (float)(mass - cut.lost) / (float)(mass + cut.gained + 1);
        gfit_placement placement;
        if (share >= wanted.least && share <= wanted.most)
            return gfit_frame(&(gfit_image){WIDTH, SIDE, cut.pixels[0]}, glyph, &placement, NULL);
    }
    return false;
}

typedef struct {
    const gfit_model *model;
    size_t each;         /* of a class */
    size_t slight, made; /* where the gross ones start, and the taught ones */
    size_t *examples;
    float *codes; /* left at zero where no miscut could be made */
} making;

static void make_one(void *shared, size_t i, int thread) {
    (void)thread;
    const making *job = shared;
    const gfit_model *model = job->model;
    uint8_t glyph[GFIT_GLYPH_PIXELS];
    job->examples[i] = GFIT_NONE;
    if (i >= job->made) {
        memcpy(glyph, model->metrics.non_glyphs + (i - job->made) * sizeof glyph, sizeof glyph);
    } else {
        gfit_rng rng = gfit_rng_stream(0, i);
        const uint8_t *example = any_example(model, &rng);
        if (i < job->slight) {
            const size_t c = i / job->each, size = gfit_model_examples(model, c);
            example = gfit_model_example(model, c, gfit_evenly(i % job->each, job->each, size));
        }
        job->examples[i] = gfit_index_example_at(&model->index, example);
        if (!miscut(model, example, i < job->slight ? SLIGHT : GROSS, &rng, glyph)) return;
    }
    gfit_code code;
    gfit_encode_glyph(&model->index.codebook, glyph, &code);
    memcpy(job->codes + i * GFIT_CODE_SIZE, code.values, sizeof code.values);
}

gfit_status gfit_miscuts_make(const gfit_model *model, const gfit_context *context,
                              gfit_miscuts *miscuts, gfit_error *error) {
    const size_t classes = gfit_model_classes(model), wanted = PER_EXAMPLE * model->index.count;
    making job = {model, .each = gfit_min(wanted, (size_t)MOST_SLIGHT) / classes};
    job.slight = job.each * classes;
    job.made = job.slight + gfit_min(wanted, (size_t)MOST_GROSS);
    const size_t count = job.made + model->metrics.non_glyph_count;
    *miscuts = (gfit_miscuts){.class_start = calloc(classes + 2, sizeof *miscuts->class_start),
                              .examples = calloc(count, sizeof *miscuts->examples)};
    job.examples = miscuts->examples;
    job.codes = calloc(count, sizeof(float[GFIT_CODE_SIZE]));
    gfit_status status = miscuts->class_start && job.examples && job.codes
                             ? gfit_parallel_for(context, NULL, count, make_one, &job, error)
                             : gfit_fail_memory(error);
    if (status == GFIT_OK) status = gfit_code_table_fill(&miscuts->table, job.codes, count, error);
    free(job.codes);
    GFIT_TRY(status);
    for (size_t c = 0; c <= classes; c++) miscuts->class_start[c] = c * job.each;
    miscuts->class_start[classes + 1] = count;
    for (size_t i = 0; i < count; i++)
        if (miscuts->table.half_norms[i] == 0) miscuts->table.half_norms[i] = INFINITY;
    return GFIT_OK;
}

void gfit_miscuts_free(gfit_miscuts *miscuts) {
    gfit_code_table_free(&miscuts->table);
    free(miscuts->class_start);
    free(miscuts->examples);
}
