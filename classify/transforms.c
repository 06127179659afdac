#include "classify/transforms.h"

#include "base/random.h"
#include "congeal/affine.h"
#include "congeal/stack.h"
#include "congeal/template.h"

#include <stdatomic.h>
#include <stdlib.h>

enum {
    MATRIX = 4, /* doubles */
    /* A mean of this many glyphs is as good a template as any. */
    MAX_CONGEALED = 256,
    /* A smaller class bends its template toward each example, which hides their transforms. */
    MIN_CLASS_FOR_DENSITY = 5,
    /* The shared density is evaluated for every match, so it is kept small. */
    MAX_POOLED = 512,
    /* Fewer would leave gaps in four dimensions. */
    MIN_POOLED = 100,
};

static gfit_status find_for_class(gfit_model *model, size_t c, const gfit_context *context,
                                  gfit_error *error) {
    const gfit_gallery *gallery = &model->gallery;
    const size_t first = gallery->class_start[c], count = gfit_gallery_class_size(gallery, c);
    const uint8_t *sample[MAX_CONGEALED];
    gfit_affine congealed[MAX_CONGEALED];
    const gfit_stack stack = {sample, gfit_smaller(MAX_CONGEALED, count), NULL, congealed,
                              model->templates + c * GFIT_GLYPH_PIXELS};
    for (size_t k = 0; k < stack.count; k++)
        sample[k] = gfit_gallery_glyph(gallery, first + gfit_evenly(k, stack.count, count));
    GFIT_TRY(gfit_stack_congeal(&stack, &(gfit_congeal_options){0}, context, error));

    /* Every example is then aligned afresh, just as a glyph to be classified will be, so that the
     * density is fitted to the same kind of transform that it will be asked about. */
    gfit_template template;
    gfit_template_make(stack.mean, &template);
    for (size_t i = first; i < first + count; i++) {
        gfit_pyramid pyramid;
        gfit_best_congeal_kernels()->build_pyramid(gfit_gallery_glyph(gallery, i), &pyramid);
        model->transforms[i] = gfit_affine_inverse(
            gfit_template_fit(&template, &pyramid, gfit_affine_identity(), GFIT_SLACK));
    }
    return GFIT_OK;
}

static gfit_status fit_density(const gfit_recipe *recipe, const double *matrices, size_t count,
                               const gfit_context *context, gfit_density **out, gfit_error *error) {
    const gfit_density_options options = {
        .size = sizeof options, .kernel = recipe->kernel, .bandwidth = recipe->bandwidth};
    return gfit_density_fit(matrices, count, MATRIX, &options, context, out, error);
}

static gfit_status fit_for_class(gfit_model *model, size_t c, const gfit_context *context,
                                 gfit_error *error) {
    const size_t count = gfit_gallery_class_size(&model->gallery, c);
    if (count < MIN_CLASS_FOR_DENSITY) return GFIT_OK;
    double *matrices = malloc(count * MATRIX * sizeof *matrices);
    if (!matrices) return gfit_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        memcpy(matrices + i * MATRIX, gfit_model_transform(model, c, i)->a, sizeof(double[MATRIX]));
    const gfit_status status =
        fit_density(&model->recipe, matrices, count, context, &model->densities[c], error);
    free(matrices);
    return status;
}

typedef gfit_status class_step(gfit_model *, size_t, const gfit_context *, gfit_error *);

typedef struct {
    gfit_model *model;
    class_step *step;
    gfit_context nested;
    atomic_bool failed;
    gfit_status status; /* of the first class to fail */
    gfit_error error;
} class_loop;

static void run_step(void *shared, size_t c, int thread) {
    (void)thread;
    class_loop *loop = shared;
    gfit_error error;
    const gfit_status status = loop->step(loop->model, c, &loop->nested, &error);
    if (status == GFIT_OK || atomic_exchange(&loop->failed, true)) return;
    loop->status = gfit_fail(&loop->error, status, "%s", error.message);
}

static gfit_status for_each_class(gfit_model *model, const char *stage, class_step *step,
                                  const gfit_context *context, gfit_error *error) {
    class_loop loop = {model, step, gfit_context_nested(context), false, GFIT_OK, {{0}}};
    GFIT_TRY(gfit_parallel_for(context, stage, model->gallery.class_count, run_step, &loop, error));
    if (loop.status != GFIT_OK && error) *error = loop.error;
    return loop.status;
}

gfit_status gfit_find_transforms(gfit_model *model, const gfit_context *context,
                                 gfit_error *error) {
    model->templates = malloc(model->gallery.class_count * GFIT_GLYPH_PIXELS);
    model->transforms = malloc(model->gallery.count * sizeof *model->transforms);
    if (!model->templates || !model->transforms) return gfit_fail_memory(error);
    return for_each_class(model, "congealing", find_for_class, context, error);
}

/* Writes an even sample of the transforms of the classes that are large enough. Returns its size,
 * which is 0 if it would be too small to fit a density to. */
static size_t pool(const gfit_model *model, double matrices[MAX_POOLED][MATRIX]) {
    const gfit_gallery *gallery = &model->gallery;
    size_t total = 0;
    for (size_t c = 0; c < gallery->class_count; c++)
        if (gfit_model_examples(model, c) >= MIN_CLASS_FOR_DENSITY)
            total += gfit_model_examples(model, c);
    if (total < MIN_POOLED) return 0;
    const size_t wanted = gfit_smaller(MAX_POOLED, total);
    size_t taken = 0, passed = 0;
    for (size_t c = 0; c < gallery->class_count; c++) {
        const size_t size = gfit_model_examples(model, c);
        if (size < MIN_CLASS_FOR_DENSITY) continue;
        for (; taken < wanted && gfit_evenly(taken, wanted, total) < passed + size; taken++) {
            const size_t example = gfit_evenly(taken, wanted, total) - passed;
            memcpy(matrices[taken], gfit_model_transform(model, c, example)->a, sizeof *matrices);
        }
        passed += size;
    }
    return taken;
}

/* Transforms of no one in particular. In log T, writers differ most in slant and least in size. */
static size_t built_in_hand(double matrices[MAX_POOLED][MATRIX]) {
    enum { COUNT = 256 };
    const double slant_spread = 0.3, tilt_spread = 0.13, aspect_spread = 0.17, size_spread = 0.13;
    for (size_t i = 0; i < COUNT; i++) {
        gfit_rng rng = gfit_rng_stream(0, i);
        const double slant = slant_spread * gfit_rng_normal(&rng);
        const double tilt = tilt_spread * gfit_rng_normal(&rng);
        const double aspect = aspect_spread * gfit_rng_normal(&rng);
        const double size = size_spread * gfit_rng_normal(&rng);
        const gfit_mat2 log = {{{size + aspect, slant - tilt}, {tilt, size - aspect}}};
        const gfit_mat2 matrix = gfit_mat2_exp(log);
        memcpy(matrices[i], matrix.m, sizeof *matrices);
    }
    return COUNT;
}

gfit_status gfit_fit_densities(gfit_model *model, const gfit_context *context, gfit_error *error) {
    model->densities = calloc(model->gallery.class_count, sizeof(gfit_density *));
    if (!model->densities) return gfit_fail_memory(error);
    GFIT_TRY(for_each_class(model, "fitting densities", fit_for_class, context, error));

    double own[MAX_POOLED][MATRIX];
    const double *matrices = model->loan.transforms;
    size_t count = model->loan.transform_count;
    if (count == 0) {
        matrices = own[0];
        count = pool(model, own);
    }
    if (count == 0) count = built_in_hand(own);
    const gfit_context quiet = gfit_context_nested(context);
    return fit_density(&model->recipe, matrices, count, &quiet, &model->shared_density, error);
}

gfit_status gfit_lend(const gfit_model *lender, const gfit_context *context, gfit_loan *loan,
                      gfit_error *error) {
    double(*matrices)[MATRIX] = malloc(MAX_POOLED * sizeof *matrices);
    loan->transforms = (double *)matrices;
    loan->glyph_count = gfit_smaller(GFIT_MAX_FOREIGNERS, lender->gallery.count);
    loan->glyphs = malloc(loan->glyph_count * GFIT_GLYPH_PIXELS);
    if (!matrices || !loan->glyphs) return gfit_fail_memory(error);
    for (size_t k = 0; k < loan->glyph_count; k++) {
        const size_t example = gfit_evenly(k, loan->glyph_count, lender->gallery.count);
        memcpy(loan->glyphs + k * GFIT_GLYPH_PIXELS, gfit_gallery_glyph(&lender->gallery, example),
               GFIT_GLYPH_PIXELS);
    }
    loan->transform_count = pool(lender, matrices);
    if (loan->transform_count == 0)
        gfit_note(context,
                  "only glyphs were borrowed: to lend transforms too, a model needs %d examples in "
                  "classes of %d or more",
                  MIN_POOLED, MIN_CLASS_FOR_DENSITY);
    return GFIT_OK;
}
