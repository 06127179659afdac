/* Making a model: choose the examples, index them, congeal them and fit their densities. */
#include "base/options.h"
#include "classify/manifest.h"
#include "classify/pick.h"
#include "classify/spread.h"
#include "classify/transforms.h"

#include <math.h>
#include <stdlib.h>

/* The examples that a model is to be made from. */
typedef struct {
    gfit_member *members;
    size_t count;
} roster;

static gfit_status enrol(roster *r, const gfit_glyphs *glyphs, const gfit_context *context,
                         gfit_error *error) {
    const size_t offered = gfit_glyphs_count(glyphs);
    gfit_member *added = r->members + r->count;
    const size_t inked = gfit_members_of(glyphs, r->count, added);
    if (inked == 0) return gfit_fail(error, GFIT_BAD_INPUT, "there is no ink to learn from");
    for (size_t i = 0; i < inked; i++) {
        if (added[i].label) continue;
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, added[i].position - r->count);
        return gfit_fail(error, GFIT_BAD_INPUT, "%s%simage %zu has no label to learn", glyph->input,
                         *glyph->input ? ": " : "", glyph->index);
    }
    if (inked < offered)
        gfit_note(context, "skipped %zu of %zu images, which hold no ink", offered - inked,
                  offered);
    r->count += inked;
    gfit_members_sort(r->members, r->count);

    size_t classes = 0;
    for (size_t i = 0; i < r->count; i += gfit_class_size(r->members + i, r->count - i)) classes++;
    if (classes > GFIT_MAX_CLASSES)
        return gfit_fail(error, GFIT_BAD_INPUT, "%zu different labels, but the limit is %d classes",
                         classes, GFIT_MAX_CLASSES);
    return GFIT_OK;
}

static gfit_status copy_labels(gfit_model *model, const roster *r, gfit_error *error) {
    model->labels = calloc(model->gallery.class_count, sizeof *model->labels);
    if (!model->labels) return gfit_fail_memory(error);
    for (size_t c = 0; c < model->gallery.class_count; c++) {
        model->labels[c] = strdup(r->members[model->gallery.class_start[c]].label);
        if (!model->labels[c]) return gfit_fail_memory(error);
    }
    return GFIT_OK;
}

static void *copy_of(const void *bytes, size_t size) {
    void *copy = malloc(size + 1); /* so that null always means failure */
    if (copy && size) memcpy(copy, bytes, size);
    return copy;
}

static gfit_status fill(gfit_model *model, const roster *r, const gfit_loan *loan,
                        const gfit_context *context, gfit_error *error) {
    model->loan = *loan;
    model->loan.transforms =
        copy_of(loan->transforms, loan->transform_count * sizeof(double[2][2]));
    model->loan.glyphs = copy_of(loan->glyphs, loan->glyph_count * GFIT_GLYPH_PIXELS);
    if (!model->loan.transforms || !model->loan.glyphs) return gfit_fail_memory(error);
    const gfit_foreigners lent = {loan->glyphs, loan->glyph_count};
    GFIT_TRY(gfit_gallery_build(r->members, r->count, lent, context, &model->gallery, error));
    GFIT_TRY(copy_labels(model, r, error));
    GFIT_TRY(gfit_find_transforms(model, context, error));
    GFIT_TRY(gfit_fit_densities(model, context, error));
    return gfit_describe_model(model, error);
}

static gfit_status build(const roster *r, const gfit_recipe *recipe, const gfit_loan *loan,
                         const gfit_context *context, gfit_model **out, gfit_error *error) {
    gfit_model *model = calloc(1, sizeof *model);
    if (!model) return gfit_fail_memory(error);
    model->recipe = *recipe;
    const gfit_status status = fill(model, r, loan, context, error);
    if (status == GFIT_OK)
        *out = model;
    else
        gfit_model_free(model);
    return status;
}

/* A model of the labelled examples alone labels the others, and those it is sure of join them. */
static gfit_status build_with_unlabelled(roster *r, const gfit_glyphs *unlabelled,
                                         gfit_recipe recipe, const gfit_loan *loan,
                                         const gfit_context *context, gfit_model **out,
                                         gfit_error *error) {
    gfit_recipe first_recipe = recipe;
    first_recipe.latent = GFIT_LATENT_EXAMPLES;
    gfit_model *teacher = NULL;
    GFIT_TRY(build(r, &first_recipe, loan, context, &teacher, error));
    size_t after_last = 0;
    for (size_t i = 0; i < r->count; i++)
        if (r->members[i].position >= after_last) after_last = r->members[i].position + 1;
    gfit_member *others = r->members + r->count;
    const size_t count = gfit_members_of(unlabelled, after_last, others);
    gfit_status status = gfit_spread_labels(teacher, others, count, context, error);
    if (status == GFIT_OK) {
        for (size_t i = 0; i < count; i++)
            if (others[i].label) others[recipe.self_labelled++] = others[i];
        r->count += recipe.self_labelled;
        gfit_members_sort(r->members, r->count);
        status = build(r, &recipe, loan, context, out, error);
    }
    gfit_model_free(teacher);
    return status;
}

static gfit_status check_options(const gfit_train_options *options, gfit_error *error) {
    if ((unsigned)options->pick > GFIT_PICK_REPRESENTATIVE ||
        (unsigned)options->latent > GFIT_LATENT_CONGEALED ||
        (unsigned)options->kernel > GFIT_KERNEL_ONLINE)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "an unknown pick, latent model or kernel");
    if (!(options->bandwidth >= 0) || isinf(options->bandwidth))
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the bandwidth must be a positive number");
    return GFIT_OK;
}

static gfit_status train(roster *r, const gfit_glyphs *glyphs, const gfit_train_options *options,
                         gfit_loan *loan, const gfit_context *context, gfit_model **out,
                         gfit_error *error) {
    const gfit_recipe recipe = {
        .latent = options->latent,
        .kernel = options->kernel == GFIT_KERNEL_DEFAULT ? GFIT_KERNEL_INVARIANT : options->kernel,
        .bandwidth = options->bandwidth,
        .per_class = options->per_class,
        .pick = options->pick,
        .seed = context->seed,
    };
    GFIT_TRY(enrol(r, glyphs, context, error));
    if (options->borrow) GFIT_TRY(gfit_lend(options->borrow, context, loan, error));
    if (options->per_class)
        GFIT_TRY(gfit_pick_examples(r->members, &r->count, options->per_class, options->pick,
                                    context, error));
    if (options->unlabelled)
        return build_with_unlabelled(r, options->unlabelled, recipe, loan, context, out, error);
    return build(r, &recipe, loan, context, out, error);
}

gfit_status gfit_train(const gfit_glyphs *glyphs, const gfit_train_options *options,
                       const gfit_context *context, gfit_model **out, gfit_error *error) {
    *out = NULL;
    gfit_train_options our_options;
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&our_options, sizeof our_options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    GFIT_TRY(check_options(&our_options, error));
    const size_t room = gfit_glyphs_count(glyphs) +
                        (our_options.unlabelled ? gfit_glyphs_count(our_options.unlabelled) : 0);
    roster r = {.members = calloc(room + 1, sizeof *r.members)};
    if (!r.members) return gfit_fail_memory(error);
    gfit_loan loan = {0};
    const gfit_status status = train(&r, glyphs, &our_options, &loan, &our_context, out, error);
    free(loan.transforms);
    free(loan.glyphs);
    free(r.members);
    return status;
}

gfit_status gfit_model_add(const gfit_model *model, const gfit_glyphs *glyphs,
                           const gfit_context *context, gfit_model **out, gfit_error *error) {
    *out = NULL;
    gfit_context our_context;
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    const gfit_gallery *known = &model->gallery;
    roster r = {calloc(known->count + gfit_glyphs_count(glyphs), sizeof *r.members), known->count};
    if (!r.members) return gfit_fail_memory(error);
    for (size_t c = 0; c < known->class_count; c++)
        for (size_t i = known->class_start[c]; i < known->class_start[c + 1]; i++)
            r.members[i] = (gfit_member){gfit_gallery_glyph(known, i), model->labels[c], i};
    gfit_status status = enrol(&r, glyphs, &our_context, error);
    if (status == GFIT_OK)
        status = build(&r, &model->recipe, &model->loan, &our_context, out, error);
    free(r.members);
    return status;
}
