#include "classify/train/transforms.h"

#include "base/random.h"
#include "congeal/affine.h"
#include "congeal/stack.h"
#include "congeal/template.h"

#include <stdlib.h>

enum {
    MATRIX = 4, /* doubles */
    /* A smaller class bends its template toward each example, which hides their transforms. */
    MIN_CLASS_FOR_DENSITY = 5,
    /* The shared density is evaluated for every match, so it is kept small. */
    MAX_POOLED = 512,
    /* Fewer would leave gaps in four dimensions. */
    MIN_POOLED = 100,
};

typedef struct {
    gfit_model *model;
    const gfit_model *old;
    const gfit_member *members;
} learning;

static gfit_status congeal_class(gfit_model *model, size_t c, const gfit_context *context,
                                 gfit_error *error) {
    const size_t count = gfit_model_examples(model, c);
    const uint8_t *sample[GFIT_AMPLE_STACK];
    gfit_affine congealed[GFIT_AMPLE_STACK];
    const gfit_stack stack = {sample, gfit_min(GFIT_AMPLE_STACK, count), NULL, congealed,
                              model->templates + c * GFIT_GLYPH_PIXELS};
    for (size_t k = 0; k < stack.count; k++)
        sample[k] = gfit_model_example(model, c, gfit_evenly(k, stack.count, count));
    return gfit_stack_congeal(&stack, &(gfit_congeal_options){0}, context, error);
}

/* Every example is aligned afresh, just as a glyph to be classified will be, so that the density is
 * fitted to the same kind of transform that it will be asked about. */
static void align_class(const learning *job, size_t c, bool keeps_template) {
    gfit_model *model = job->model;
    gfit_template template;
    gfit_template_make(gfit_model_template(model, c), &template);
    for (size_t i = model->index.class_start[c]; i < model->index.class_start[c + 1]; i++)
        model->transforms[i] =
            keeps_template && job->members[i].position < job->old->index.count
                ? job->old->transforms[job->members[i].position]
                : gfit_template_transform(&template, gfit_index_glyph(&model->index, i));
}

static gfit_status fit_density(const gfit_recipe *recipe, const double *matrices, size_t count,
                               const gfit_context *context, gfit_density **out, gfit_error *error) {
    const gfit_density_options options = {
        .size = sizeof options, .kernel = recipe->kernel, .bandwidth = recipe->bandwidth};
    return gfit_density_fit(matrices, count, MATRIX, &options, context, out, error);
}

static gfit_status fit_for_class(gfit_model *model, size_t c, const gfit_context *context,
                                 gfit_error *error) {
    const size_t count = gfit_index_class_size(&model->index, c);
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

static gfit_status copy_density(const gfit_density *from, gfit_density **to, gfit_error *error) {
    void *bytes;
    size_t size;
    GFIT_TRY(gfit_density_save_bytes(from, &bytes, &size, error));
    const gfit_status status = gfit_density_load_bytes(bytes, size, to, error);
    gfit_bytes_free(bytes);
    return status;
}

static gfit_status learn_class(void *shared, size_t c, const gfit_context *context,
                               gfit_error *error) {
    const learning *job = shared;
    gfit_model *model = job->model;
    const gfit_model *old = job->old;
    const size_t old_c = old ? gfit_model_find(old, model->labels[c]) : GFIT_NONE;
    const size_t before = old ? gfit_model_examples(old, old_c) : 0;
    const size_t count = gfit_model_examples(model, c);
    const bool unchanged = old && count == before;
    const bool keeps_template =
        unchanged || (before >= GFIT_AMPLE_STACK && !gfit_outgrows(before, count));
    if (keeps_template)
        memcpy(model->templates + c * GFIT_GLYPH_PIXELS, gfit_model_template(old, old_c),
               GFIT_GLYPH_PIXELS);
    else
        GFIT_TRY(congeal_class(model, c, context, error));
    align_class(job, c, keeps_template);
    if (model->recipe.templates) return GFIT_OK; /* each has the moments of its own glyphs */

    model->moments[c] = gfit_moments_of(gfit_model_transform(model, c, 0), count);
    if (unchanged && old->densities[old_c])
        return copy_density(old->densities[old_c], &model->densities[c], error);
    return fit_for_class(model, c, context, error);
}

/* A model of templates has no transforms of single glyphs, so some are drawn. */
static size_t draw_from_templates(const gfit_model *model, double matrices[MAX_POOLED][MATRIX]) {
    const gfit_index *index = &model->index;
    for (size_t k = 0; k < MAX_POOLED; k++) {
        gfit_rng rng = gfit_rng_stream(0, k);
        const size_t from =
            gfit_balanced_sample(k, MAX_POOLED, index->class_start, index->class_count);
        gfit_mat2_write(gfit_transform_gaussian_draw(&model->gaussians[from], &rng), matrices[k]);
    }
    return MAX_POOLED;
}

/* Writes an even sample of the transforms of the classes that are large enough. Returns its size,
 * which is 0 if it would be too small to fit a density to. */
static size_t pool(const gfit_model *model, double matrices[MAX_POOLED][MATRIX]) {
    const gfit_index *index = &model->index;
    size_t total = 0;
    for (size_t c = 0; c < index->class_count; c++)
        if (gfit_model_examples(model, c) >= MIN_CLASS_FOR_DENSITY)
            total += gfit_model_examples(model, c);
    if (total < MIN_POOLED) return 0;
    const size_t wanted = gfit_min(MAX_POOLED, total);
    size_t taken = 0, passed = 0;
    for (size_t c = 0; c < index->class_count; c++) {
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
static size_t built_in_transforms(const gfit_weights *weights,
                                  double matrices[MAX_POOLED][MATRIX]) {
    enum { COUNT = 256 };

    for (size_t i = 0; i < COUNT; i++) {
        gfit_rng rng = gfit_rng_stream(0, i);
        const double slant = weights->slant_spread * gfit_rng_normal(&rng);
        const double tilt = weights->tilt_spread * gfit_rng_normal(&rng);
        const double aspect = weights->aspect_spread * gfit_rng_normal(&rng);
        const double size = weights->size_spread * gfit_rng_normal(&rng);
        const gfit_mat2 log = {{{size + aspect, slant - tilt}, {tilt, size - aspect}}};
        gfit_mat2_write(gfit_mat2_exp(log), matrices[i]);
    }
    return COUNT;
}

gfit_status gfit_learn_transforms(gfit_model *model, const gfit_model *old,
                                  const gfit_member *members, const gfit_context *context,
                                  gfit_error *error) {
    const size_t classes = model->index.class_count;
    model->templates = malloc(classes * GFIT_GLYPH_PIXELS);
    model->transforms = malloc(model->index.count * sizeof *model->transforms);
    model->densities = calloc(classes, sizeof(gfit_density *));
    if (!model->moments) model->moments = malloc(classes * sizeof *model->moments);
    if (!model->templates || !model->transforms || !model->densities || !model->moments)
        return gfit_fail_memory(error);
    learning job = {model, old, members};
    GFIT_TRY(gfit_parallel_try(context, "congealing", classes, learn_class, &job, error));

    double own[MAX_POOLED][MATRIX];
    const double *matrices = model->loan.transforms;
    size_t count = model->loan.transform_count;
    if (count == 0) {
        matrices = own[0];
        count = pool(model, own);
    }
    if (count == 0) count = built_in_transforms(&model->index.weights, own);
    const gfit_context quiet = gfit_context_nested(context);
    return fit_density(&model->recipe, matrices, count, &quiet, &model->shared_density, error);
}

gfit_status gfit_lend(const gfit_model *lender, const gfit_context *context, gfit_loan *loan,
                      gfit_error *error) {
    double(*matrices)[MATRIX] = malloc(MAX_POOLED * sizeof *matrices);
    loan->transforms = (double *)matrices;
    loan->glyph_count = gfit_min(GFIT_MAX_NEGATIVES, lender->index.count);
    loan->glyphs = malloc(loan->glyph_count * GFIT_GLYPH_PIXELS);
    if (!matrices || !loan->glyphs) return gfit_fail_memory(error);
    for (size_t k = 0; k < loan->glyph_count; k++) {
        const size_t example = gfit_evenly(k, loan->glyph_count, lender->index.count);
        memcpy(loan->glyphs + k * GFIT_GLYPH_PIXELS, gfit_index_glyph(&lender->index, example),
               GFIT_GLYPH_PIXELS);
    }
    loan->transform_count =
        lender->recipe.templates ? draw_from_templates(lender, matrices) : pool(lender, matrices);
    if (loan->transform_count == 0)
        gfit_note(context,
                  "only glyphs were borrowed: to lend transforms too, a model needs %d examples in "
                  "classes of %d or more",
                  MIN_POOLED, MIN_CLASS_FOR_DENSITY);
    return GFIT_OK;
}
