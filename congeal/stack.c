#include "congeal/stack.h"

#include "congeal/affine.h"
#include "congeal/motion.h"
#include "congeal/template.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* Until then the mean is too vague for its details to guide anything. */
    BLURRED_SWEEPS = 2,
};

/* A sweep that changes the mean pixel entropy by less than this share of it is the last. */
#define SETTLED 1e-3
/* The prior on T. It costs the stack no entropy, and keeps a glyph of another shape than the rest,
 * such as a crossed seven, from being mangled into the mean. */
#define STIFFNESS 0.06

/* Whole numbers, so that the order of adding, and with it the thread count, cannot matter. */
typedef struct {
    uint64_t at[GFIT_GLYPH_PIXELS];
} pixel_sums;

typedef struct {
    const gfit_stack *stack;
    gfit_alignment_prior prior;
    int sweep;
    gfit_template mean;
    pixel_sums *sums; /* one a thread */
} congealing;

static void align_glyph(void *shared, size_t i, int thread) {
    (void)thread;
    const congealing *c = shared;
    gfit_pyramid pyramid;
    gfit_best_congeal_kernels()->build_pyramid(c->stack->glyphs[i], &pyramid);
    gfit_affine sampling = gfit_affine_inverse(c->stack->transforms[i]);
    if (c->sweep <= BLURRED_SWEEPS)
        sampling = gfit_template_fit(&c->mean, &pyramid, sampling, c->prior);
    else
        sampling = gfit_template_polish(&c->mean, &pyramid, sampling, c->prior);
    c->stack->transforms[i] = gfit_affine_inverse(sampling);
}

static void add_latent(void *shared, size_t i, int thread) {
    const congealing *c = shared;
    const gfit_congeal_kernels *kernels = gfit_best_congeal_kernels();
    const gfit_affine sampling = gfit_affine_inverse(c->stack->transforms[i]);
    gfit_pyramid pyramid;
    float latent[GFIT_GLYPH_PIXELS];
    kernels->build_pyramid(c->stack->glyphs[i], &pyramid);
    const float norm = kernels->warp(&pyramid.sharp, &sampling, NULL, GFIT_FULL_SIDE, latent);
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++)
        c->sums[thread].at[p] += (uint32_t)(int32_t)lrintf(norm * latent[p]);
}

static double binary_entropy(double p) {
    return p > 0 && p < 1 ? -p * log2(p) - (1 - p) * log2(1 - p) : 0;
}

/* Redraws the mean from the original glyphs, and finds its mean pixel entropy in bits. */
static gfit_status update_mean(congealing *c, const gfit_context *context, double *entropy,
                               gfit_error *error) {
    memset(c->sums, 0, (size_t)context->threads * sizeof *c->sums);
    GFIT_TRY(gfit_parallel_for(context, NULL, c->stack->count, add_latent, c, error));
    *entropy = 0;
    for (int p = 0; p < GFIT_GLYPH_PIXELS; p++) {
        uint64_t sum = 0;
        for (int thread = 0; thread < context->threads; thread++) sum += c->sums[thread].at[p];
        const double mean = (double)sum / (double)c->stack->count;
        c->stack->mean[p] = (uint8_t)lrint(mean);
        *entropy += binary_entropy(mean / UINT8_MAX) / GFIT_GLYPH_PIXELS;
    }
    gfit_template_make(c->stack->mean, &c->mean);
    return GFIT_OK;
}

static gfit_status sweep_until_settled(congealing *c, const gfit_congeal_options *options,
                                       const gfit_context *context, gfit_error *error) {
    const gfit_stack *stack = c->stack;
    const int max_sweeps = options->max_sweeps ? options->max_sweeps : GFIT_DEFAULT_SWEEPS;
    double entropy = 0;
    for (c->sweep = 0; c->sweep <= max_sweeps; c->sweep++) {
        if (c->sweep > 0) {
            GFIT_TRY(gfit_parallel_for(context, "congealing", stack->count, align_glyph, c, error));
            gfit_remove_drift(stack->transforms, stack->count);
        }
        const double before = entropy;
        GFIT_TRY(update_mean(c, context, &entropy, error));
        if (options->on_sweep) options->on_sweep(context->user, stack->label, c->sweep, entropy);
        if (stack->count == 1) break;
        if (c->sweep > BLURRED_SWEEPS && before - entropy <= SETTLED * entropy) break;
    }
    return GFIT_OK;
}

static gfit_status align_to_target(congealing *c, const uint8_t *target,
                                   const gfit_context *context, gfit_error *error) {
    gfit_template_make(target, &c->mean);
    for (c->sweep = BLURRED_SWEEPS; c->sweep <= BLURRED_SWEEPS + 1; c->sweep++)
        GFIT_TRY(gfit_parallel_for(context, "aligning", c->stack->count, align_glyph, c, error));
    return GFIT_OK;
}

gfit_status gfit_stack_congeal(const gfit_stack *stack, const gfit_congeal_options *options,
                               const gfit_context *context, gfit_error *error) {
    for (size_t i = 0; i < stack->count; i++) stack->transforms[i] = gfit_affine_identity();
    congealing c = {.stack = stack,
                    .prior = {STIFFNESS, options->group},
                    .sums = calloc((size_t)context->threads, sizeof *c.sums)};
    if (!c.sums) return gfit_fail_memory(error);
    const gfit_status status = options->target
                                   ? align_to_target(&c, options->target->pixels, context, error)
                                   : sweep_until_settled(&c, options, context, error);
    free(c.sums);
    return status;
}
