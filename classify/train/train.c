/* Training: checking the options, and choosing the glyphs that a model is built from. */
#include "base/options.h"
#include "classify/train/build.h"
#include "classify/train/pick.h"
#include "classify/train/propagation.h"
#include "classify/train/training_set.h"
#include "classify/train/transforms.h"
#include "density/transform_density.h"

#include <stdlib.h>

static gfit_status build(const gfit_training_set *r, const gfit_recipe *recipe,
                         const gfit_loan *loan, const gfit_context *context, gfit_model **out,
                         gfit_error *error) {
    gfit_weights weights = recipe->templates ? gfit_template_weights() : gfit_default_weights;
    if (recipe->rotation == GFIT_ROTATION_ANY) gfit_weights_all_round(&weights);
    return gfit_model_build(r, (gfit_plan){recipe, &weights, loan, NULL}, context, out, error);
}

/* A model of the labelled examples alone labels the others, and those it is sure of join them. */
static gfit_status build_with_unlabelled(gfit_training_set *r, const gfit_glyphs *unlabelled,
                                         gfit_recipe recipe, const gfit_loan *loan,
                                         const gfit_context *context, gfit_model **out,
                                         gfit_error *error) {
    gfit_recipe first_recipe = recipe;
    first_recipe.latent = GFIT_LATENT_EXAMPLES;
    first_recipe.templates = 0;
    gfit_model *teacher = NULL;
    GFIT_TRY(build(r, &first_recipe, loan, context, &teacher, error));

    gfit_member *others = r->members + r->count;
    const size_t count = gfit_members_of(unlabelled, r->next_position, others);
    gfit_status status = gfit_propagate_labels(teacher, others, count, context, error);
    if (status == GFIT_OK) {
        size_t labelled = 0;
        for (size_t i = 0; i < count; i++)
            if (others[i].label) others[labelled++] = others[i];
        recipe.self_labelled = gfit_training_set_merge(r, labelled);
        status = build(r, &recipe, loan, context, out, error);
    }
    gfit_model_free(teacher);
    return status;
}

static gfit_status check_options(const gfit_train_options *options, gfit_error *error) {
    if ((unsigned)options->pick > GFIT_PICK_REPRESENTATIVE ||
        (unsigned)options->latent > GFIT_LATENT_CONGEALED ||
        (unsigned)options->kernel > GFIT_KERNEL_ONLINE ||
        (unsigned)options->rotation > GFIT_ROTATION_ANY)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "an unknown pick, latent model, kernel or rotation");
    if (options->rotation == GFIT_ROTATION_ANY &&
        (options->unlabelled || options->latent == GFIT_LATENT_CONGEALED))
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "`rotation` any cannot be given with `unlabelled` or with `latent` "
                         "congealed, which need upright glyphs");
    if (options->templates > GFIT_MAX_TEMPLATES)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "`templates` can be at most %d",
                         GFIT_MAX_TEMPLATES);
    if (options->templates && options->latent == GFIT_LATENT_CONGEALED)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "`templates` cannot be given with `latent` congealed, which has one "
                         "template a class and keeps its examples");
    return gfit_check_transform_bandwidth(options->kernel, options->bandwidth, error);
}

static gfit_status train(gfit_training_set *r, const gfit_glyphs *glyphs,
                         const gfit_train_options *options, gfit_loan *loan,
                         const gfit_context *context, gfit_model **out, gfit_error *error) {
    const gfit_recipe recipe = {
        .latent = options->latent,
        .kernel = options->kernel == GFIT_KERNEL_DEFAULT ? GFIT_KERNEL_INVARIANT : options->kernel,
        .bandwidth = options->bandwidth,
        .templates = options->templates,
        .per_class = options->per_class,
        .pick = options->pick,
        .rotation = options->rotation,
        .seed = context->seed,
    };
    GFIT_TRY(gfit_training_set_add(r, glyphs, context, error));
    if (recipe.rotation == GFIT_ROTATION_ANY)
        GFIT_TRY(gfit_training_set_orient(r, NULL, context, error));
    if (options->borrow) GFIT_TRY(gfit_lend(options->borrow, context, loan, error));
    if (options->borrow && options->latent == GFIT_LATENT_CONGEALED)
        GFIT_TRY(gfit_lend_variation(&options->borrow->index, &loan->variation, error));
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
    gfit_training_set r = {.members = calloc(room + 1, sizeof *r.members)};
    if (!r.members) return gfit_fail_memory(error);
    gfit_loan loan = {0};
    const gfit_status status = train(&r, glyphs, &our_options, &loan, &our_context, out, error);
    gfit_loan_free(&loan);
    free(r.members);
    free(r.turned);
    return status;
}
