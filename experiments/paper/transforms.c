#include "experiments/paper/transforms.h"

#include "classify/model/model.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BANDWIDTHS_A_DECADE = 8 };
static const double least_bandwidth = 1e-4;

const gfit_compared_kernel gfit_compared_kernels[GFIT_COMPARED_KERNELS] = {
    [GFIT_COMPARED_INVARIANT] = {"invariant", GFIT_KERNEL_INVARIANT, GFIT_BANDWIDTHS},
    [GFIT_COMPARED_GAUSSIAN] = {"gaussian", GFIT_KERNEL_GAUSSIAN, GFIT_BANDWIDTHS},
    [GFIT_COMPARED_ONLINE] = {"online", GFIT_KERNEL_ONLINE, 1},
};

double gfit_grid_bandwidth(size_t step) {
    return least_bandwidth * pow(10, (double)step / BANDWIDTHS_A_DECADE);
}

double gfit_searched_bandwidth(const gfit_compared_kernel *kernel, size_t step) {
    return kernel->bandwidths > 1 ? gfit_grid_bandwidth(step) : 0;
}

gfit_status gfit_fit_transforms(gfit_transform_list samples, const gfit_compared_kernel *kernel,
                                double bandwidth, const gfit_context *context, gfit_density **out,
                                gfit_error *error) {
    const gfit_density_options options = {
        .size = sizeof options, .kernel = kernel->kernel, .bandwidth = bandwidth};
    const gfit_context silent = {.size = sizeof silent, .threads = context->threads};
    return gfit_density_fit(samples.at, samples.count, GFIT_TRANSFORM_WIDTH, &options, &silent, out,
                            error);
}

static gfit_status check_sizes(const gfit_model *model, size_t needed, const char *path,
                               gfit_error *error) {
    for (size_t c = 0; c < gfit_model_classes(model); c++)
        if (gfit_model_examples(model, c) < needed)
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: class %s has %zu of the %zu examples that this needs; ask for "
                             "fewer a class",
                             path, gfit_model_label(model, c), gfit_model_examples(model, c),
                             needed);
    return GFIT_OK;
}

gfit_status gfit_congeal_classes(const gfit_experiment *experiment, size_t needed, gfit_model **out,
                                 gfit_error *error) {
    const gfit_train_options options = {.size = sizeof options, .latent = GFIT_LATENT_CONGEALED};
    GFIT_TRY(gfit_train(experiment->train, &options, experiment->context, out, error));
    const gfit_status status = check_sizes(*out, needed, experiment->train_name, error);
    if (status == GFIT_OK) return GFIT_OK;
    gfit_model_free(*out);
    *out = NULL;
    return status;
}

gfit_status gfit_draw_transforms(const gfit_model *model, size_t class_index, size_t count,
                                 const gfit_draw *draw, double *transforms, gfit_error *error) {
    const size_t examples = gfit_model_examples(model, class_index);
    gfit_rng rng = gfit_rng_stream(draw->context.seed, class_index);
    size_t *chosen = gfit_choose_positions(&rng, examples, count);
    if (!chosen) return gfit_fail_memory(error);
    for (size_t i = 0; i < count; i++) {
        const gfit_affine *transform = gfit_model_transform(model, class_index, chosen[i]);
        memcpy(&transforms[i * GFIT_TRANSFORM_WIDTH], transform->a, sizeof transform->a);
    }
    free(chosen);
    return GFIT_OK;
}

/* A class that is not among the glyph's matches gets the identity, and no likelihood. */
static void record_matches(gfit_alignments *alignments, size_t glyph, const gfit_match *matches) {
    static const double identity[GFIT_TRANSFORM_WIDTH] = {1, 0, 0, 1};
    for (size_t c = 0; c < alignments->classes; c++) {
        const size_t pair = c * alignments->glyphs + glyph;
        memcpy(&alignments->transforms[pair * GFIT_TRANSFORM_WIDTH], identity, sizeof identity);
        alignments->log_latents[pair] = -INFINITY;
    }
    for (size_t i = 0; i < alignments->classes && matches[i].class_index != GFIT_NONE; i++) {
        const size_t pair = matches[i].class_index * alignments->glyphs + glyph;
        memcpy(&alignments->transforms[pair * GFIT_TRANSFORM_WIDTH], matches[i].transform.a,
               sizeof matches[i].transform.a);
        alignments->log_latents[pair] = matches[i].log_latent;
    }
}

gfit_status gfit_align_to_classes(const gfit_model *model, const gfit_glyphs *glyphs,
                                  gfit_score score, const gfit_context *context,
                                  gfit_alignments *out, gfit_error *error) {
    const size_t count = gfit_glyphs_count(glyphs), classes = gfit_model_classes(model);
    *out = (gfit_alignments){
        .glyphs = count,
        .classes = classes,
        .truth = calloc(count, sizeof *out->truth),
        .transforms = calloc(count, classes * GFIT_TRANSFORM_WIDTH * sizeof *out->transforms),
        .log_latents = calloc(count, classes * sizeof *out->log_latents),
        .scores = calloc(count, classes * sizeof *out->scores),
    };
    if (!out->truth || !out->transforms || !out->log_latents || !out->scores)
        return gfit_fail_memory(error);
    const gfit_classify_options options = {.score = score, .top = classes};
    gfit_match *matches;
    GFIT_TRY(gfit_classify_all(model, glyphs, options, context, &matches, error));
    for (size_t i = 0; i < count; i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, i);
        const bool inked = glyph->state == GFIT_GLYPH_INKED;
        out->truth[i] = inked ? gfit_model_find(model, glyph->label) : GFIT_NONE;
        record_matches(out, i, &matches[i * classes]);
    }
    free(matches);
    return GFIT_OK;
}

void gfit_alignments_free(gfit_alignments *alignments) {
    free(alignments->truth);
    free(alignments->transforms);
    free(alignments->log_latents);
    free(alignments->scores);
}

double gfit_alignments_accuracy(const gfit_alignments *alignments) {
    const size_t glyphs = alignments->glyphs;
    size_t correct = 0;
    for (size_t i = 0; i < glyphs; i++) {
        size_t best = 0;
        for (size_t c = 1; c < alignments->classes; c++)
            if (alignments->scores[c * glyphs + i] > alignments->scores[best * glyphs + i])
                best = c;
        correct += best == alignments->truth[i];
    }
    return (double)correct / (double)glyphs;
}
