/* Making a model: choose the examples, index them, congeal them and fit their densities. */
#include "base/options.h"
#include "classify/manifest.h"
#include "classify/pick.h"
#include "classify/roster.h"
#include "classify/spread.h"
#include "classify/transforms.h"
#include "density/transform_density.h"

#include <stdlib.h>

static gfit_status copy_labels(gfit_model *model, const gfit_roster *r, gfit_error *error) {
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

static gfit_status fill(gfit_model *model, const gfit_roster *r, const gfit_loan *loan,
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

static gfit_status build(const gfit_roster *r, const gfit_recipe *recipe, const gfit_loan *loan,
                         const gfit_context *context, gfit_model **out, gfit_error *error) {
    if (r->count > GFIT_MAX_EXAMPLES)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%zu examples, but the limit is %d; use --per-class", r->count,
                         GFIT_MAX_EXAMPLES);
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
static gfit_status build_with_unlabelled(gfit_roster *r, const gfit_glyphs *unlabelled,
                                         gfit_recipe recipe, const gfit_loan *loan,
                                         const gfit_context *context, gfit_model **out,
                                         gfit_error *error) {
    gfit_recipe first_recipe = recipe;
    first_recipe.latent = GFIT_LATENT_EXAMPLES;
    gfit_model *teacher = NULL;
    GFIT_TRY(build(r, &first_recipe, loan, context, &teacher, error));

    gfit_member *others = r->members + r->count;
    const size_t count = gfit_members_of(unlabelled, r->next_position, others);
    gfit_status status = gfit_spread_labels(teacher, others, count, context, error);
    if (status == GFIT_OK) {
        size_t labelled = 0;
        for (size_t i = 0; i < count; i++)
            if (others[i].label) others[labelled++] = others[i];
        recipe.self_labelled = gfit_roster_admit(r, labelled);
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
    return gfit_check_transform_bandwidth(options->kernel, options->bandwidth, error);
}

static gfit_status train(gfit_roster *r, const gfit_glyphs *glyphs,
                         const gfit_train_options *options, gfit_loan *loan,
                         const gfit_context *context, gfit_model **out, gfit_error *error) {
    const gfit_recipe recipe = {
        .latent = options->latent,
        .kernel = options->kernel == GFIT_KERNEL_DEFAULT ? GFIT_KERNEL_INVARIANT : options->kernel,
        .bandwidth = options->bandwidth,
        .per_class = options->per_class,
        .pick = options->pick,
        .seed = context->seed,
    };
    GFIT_TRY(gfit_roster_enrol(r, glyphs, context, error));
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
    gfit_roster r = {.members = calloc(room + 1, sizeof *r.members)};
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
    gfit_roster r = {calloc(known->count + gfit_glyphs_count(glyphs), sizeof *r.members),
                     known->count, known->count};
    if (!r.members) return gfit_fail_memory(error);
    for (size_t c = 0; c < known->class_count; c++)
        for (size_t i = known->class_start[c]; i < known->class_start[c + 1]; i++)
            r.members[i] = (gfit_member){gfit_gallery_glyph(known, i), model->labels[c], i};
    gfit_status status = gfit_roster_enrol(&r, glyphs, &our_context, error);
    if (status == GFIT_OK)
        status = build(&r, &model->recipe, &model->loan, &our_context, out, error);
    free(r.members);
    return status;
}
