/* Soft learning vector quantisation. A template explains a glyph in proportion to d^-SHARPNESS,
 * where d is the squared distance between their codes, and the glyph's own class is made to seem
 * MARGIN times further than it is. Each glyph in turn moves each template near it by
 *
 *     rate (q - p + ANCHOR q) (least d / d) (glyph - template)
 *
 * with p the template's share of the glyph among all, and q that among the glyph's own class. The
 * last term keeps a template near the mean of its glyphs, so that it stays a fair rival to those of
 * a class that is added later. */
#include "classify/mixture/tuning.h"

#include "base/arithmetic.h"
#include "base/grow.h"
#include "base/random.h"

#include <cblas.h>
#include <math.h>
#include <stdlib.h>

enum {
    CODE = GFIT_CODE_SIZE,
    ROUNDS =
        4, /* each finds the templates near each glyph, and then makes passes over the glyphs */
    PASSES = 2,
    NEAR = 4,    /* templates that a glyph moves: this many of its class, and of the others */
    BLOCK = 32,  /* glyphs to a matrix product */
    CHUNK = 512, /* and templates */
};

#define SHARPNESS 14.0
#define MARGIN    1.4
#define ANCHOR    0.01
/* The first rate, which falls to 0. It is lower where a template has so many glyphs that their
 * rates would add up to more than RATE_A_TEMPLATE. */
#define RATE            0.15
#define RATE_A_TEMPLATE 20.0
/* About what a code leaves out of a glyph's descriptor, which is part of every distance. */
#define LEFT_OUT 150.0

/* Nearest first. Where the templates run out, the distance is infinite. */
typedef struct {
    float distances[NEAR];
    size_t templates[NEAR];
} nearest;

enum { OWN, OTHER };

typedef struct {
    gfit_sorted_codes templates, glyphs;
    size_t template_count, glyph_count;
    nearest (*near)[2];
    float *moving; /* the templates' codes, not rounded */
    size_t *order; /* of the glyphs */
} tuning;

static void offer(nearest *list, size_t template, float distance) {
    if (!(distance < list->distances[NEAR - 1])) return;
    int slot = NEAR - 1;
    for (; slot > 0 && distance < list->distances[slot - 1]; slot--) {
        list->distances[slot] = list->distances[slot - 1];
        list->templates[slot] = list->templates[slot - 1];
    }
    list->distances[slot] = distance;
    list->templates[slot] = template;
}

/* By the rounded codes, whose products are exact. */
static void find_near(void *shared, size_t block, int thread) {
    (void)thread;
    const tuning *t = shared;
    const size_t first = block * BLOCK, rows = gfit_min(BLOCK, t->glyph_count - first);
    for (size_t i = first; i < first + rows; i++)
        for (int k = 0; k < NEAR; k++)
            t->near[i][OWN].distances[k] = t->near[i][OTHER].distances[k] = INFINITY;
    for (size_t from = 0, width; from < t->template_count; from += width) {
        width = gfit_min(CHUNK, t->template_count - from);
        const float *codes = t->templates.codes + from * CODE;
        float products[BLOCK][CHUNK], norms[CHUNK];
        for (size_t j = 0; j < width; j++)
            norms[j] = gfit_code_product(codes + j * CODE, codes + j * CODE);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)rows, (int)width, CODE, -2,
                    t->glyphs.codes + first * CODE, CODE, codes, CODE, 0, products[0], CHUNK);
        for (size_t i = first, c = 0; i < first + rows; i++) {
            while (t->glyphs.start[c + 1] <= i) c++;
            for (size_t j = from; j < from + width; j++) {
                const bool own = j >= t->templates.start[c] && j < t->templates.start[c + 1];
                offer(&t->near[i][own ? OWN : OTHER], j,
                      norms[j - from] + products[i - first][j - from]);
            }
        }
    }
}

static void learn_from(const tuning *t, size_t glyph, double rate) {
    const float *code = t->glyphs.codes + glyph * CODE;
    const nearest *near = t->near[glyph];
    double distances[2][NEAR] = {{0}}, weights[2][NEAR] = {{0}}, sums[2] = {0}, least = INFINITY;
    for (int side = OWN; side <= OTHER; side++)
        for (int k = 0; k < NEAR && isfinite(near[side].distances[k]); k++) {
            const double d = distances[side][k] =
                gfit_code_distance(code, t->moving + near[side].templates[k] * CODE) + LEFT_OUT;
            sums[side] += weights[side][k] = pow(side == OWN ? MARGIN * d : d, -SHARPNESS);
            least = fmin(least, d);
        }
    for (int side = OWN; side <= OTHER; side++)
        for (int k = 0; k < NEAR && weights[side][k] > 0; k++) {
            const double p = weights[side][k] / (sums[OWN] + sums[OTHER]);
            const double q = side == OWN ? weights[side][k] / sums[OWN] : 0;
            const float step = (float)(rate * (q - p + ANCHOR * q) * least / distances[side][k]);
            float *template = t->moving + near[side].templates[k] * CODE;
            for (int i = 0; i < CODE; i++) template[i] += step *(code[i] - template[i]);
        }
}

static gfit_status learn(tuning *t, const gfit_context *context, gfit_error *error) {
    const size_t count = t->glyph_count, steps = ROUNDS * PASSES * count;
    for (size_t i = 0; i < count; i++) t->order[i] = i;
    const double rate = fmin(RATE, RATE_A_TEMPLATE * (double)t->template_count / (double)count);
    gfit_rng rng = gfit_rng_stream(context->seed, 0);
    for (size_t step = 0; step < steps;) {
        GFIT_TRY(gfit_progress(context, "tuning", step, steps, error));
        GFIT_TRY(
            gfit_parallel_for(context, NULL, (count + BLOCK - 1) / BLOCK, find_near, t, error));
        gfit_rng_choose(&rng, t->order, count, count);
        for (size_t k = 0; k < PASSES * count; k++, step++)
            learn_from(t, t->order[k % count], rate * (double)(steps - step) / (double)steps);
        for (size_t i = 0; i < t->template_count * CODE; i++)
            t->templates.codes[i] =
                rintf(gfit_clamp(t->moving[i], -GFIT_CODE_SCALE, GFIT_CODE_SCALE));
    }
    return gfit_progress(context, "tuning", steps, steps, error);
}

gfit_status gfit_tune_codes(gfit_sorted_codes templates, gfit_sorted_codes glyphs, size_t classes,
                            const gfit_context *context, gfit_error *error) {
    tuning t = {.templates = templates,
                .glyphs = glyphs,
                .template_count = templates.start[classes],
                .glyph_count = glyphs.start[classes]};
    t.near = malloc(t.glyph_count * sizeof *t.near);
    t.moving = gfit_copy_of(templates.codes, t.template_count * sizeof(float[CODE]));
    t.order = malloc(t.glyph_count * sizeof *t.order);
    const gfit_status status =
        t.near && t.moving && t.order ? learn(&t, context, error) : gfit_fail_memory(error);
    free(t.near);
    free(t.moving);
    free(t.order);
    return status;
}
