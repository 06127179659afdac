#include "classify/model/model.h"

#include "base/text.h"

#include <stdlib.h>

gfit_status gfit_model_index(gfit_model *model, const gfit_member *members, size_t count,
                             gfit_precoded given, const gfit_context *context, gfit_error *error) {
    if (count > GFIT_MAX_EXAMPLES)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%zu examples, but the limit is %d; use `per_class`", count,
                         GFIT_MAX_EXAMPLES);
    gfit_index *index = &model->index;
    const gfit_weights weights = index->weights;
    const gfit_glyph_array lent = {model->loan.glyphs, model->loan.glyph_count};
    GFIT_TRY(gfit_index_extend(members, count, given, lent, context, index, error));
    index->weights = weights;
    model->labels = calloc(index->class_count, sizeof *model->labels);
    if (!model->labels) return gfit_fail_memory(error);
    for (size_t c = 0; c < index->class_count; c++) {
        model->labels[c] = strdup(members[index->class_start[c]].label);
        if (!model->labels[c]) return gfit_fail_memory(error);
    }
    return GFIT_OK;
}

size_t gfit_model_moment_count(const gfit_model *model) {
    return model->recipe.templates ? model->index.count : model->index.class_count;
}

gfit_status gfit_model_make_gaussians(gfit_model *model, gfit_error *error) {
    const size_t count = gfit_model_moment_count(model);
    model->gaussians = malloc(count * sizeof *model->gaussians);
    if (!model->gaussians) return gfit_fail_memory(error);
    for (size_t i = 0; i < count; i++)
        if (!gfit_transform_gaussian_make(&model->moments[i], &model->gaussians[i]))
            return gfit_fail(error, GFIT_BAD_INPUT, "the moments of the transforms are impossible");
    return GFIT_OK;
}

gfit_status gfit_check_class_count(size_t classes, gfit_error *error) {
    if (classes <= GFIT_MAX_CLASSES) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%zu different labels, but the limit is %d classes",
                     classes, GFIT_MAX_CLASSES);
}

void gfit_loan_free(gfit_loan *loan) {
    free(loan->transforms);
    free(loan->glyphs);
    free(loan->variation);
}

void gfit_model_free(gfit_model *model) {
    if (!model) return;
    for (size_t c = 0; c < model->index.class_count; c++) {
        if (model->labels) free(model->labels[c]);
        if (model->densities) gfit_density_free(model->densities[c]);
    }
    gfit_loan_free(&model->loan);
    gfit_index_free(&model->index);
    free(model->labels);
    free(model->templates);
    free(model->transforms);
    free(model->densities);
    gfit_density_free(model->shared_density);
    free(model->moments);
    free(model->gaussians);
    free(model->appearances);
    free(model->calibration.offsets);
    free(model->calibration.surpluses);
    gfit_metrics_free(&model->metrics);
    free(model->manifest);
    free(model);
}

size_t gfit_model_classes(const gfit_model *model) {
    return model->index.class_count;
}

const char *gfit_model_label(const gfit_model *model, size_t class_index) {
    return class_index < gfit_model_classes(model) ? model->labels[class_index] : NULL;
}

static int by_label(const void *label, const void *entry) {
    return gfit_label_compare(label, *(char *const *)entry);
}

size_t gfit_model_find(const gfit_model *model, const char *label) {
    char **found =
        bsearch(label, model->labels, gfit_model_classes(model), sizeof *found, by_label);
    return found ? (size_t)(found - model->labels) : GFIT_NONE;
}

size_t gfit_model_examples(const gfit_model *model, size_t class_index) {
    if (class_index >= gfit_model_classes(model)) return 0;
    return gfit_index_class_size(&model->index, class_index);
}

gfit_rotation gfit_model_rotation(const gfit_model *model) {
    return model->recipe.rotation;
}

size_t gfit_model_templates(const gfit_model *model) {
    return model->recipe.templates;
}

size_t gfit_model_learnt(const gfit_model *model, size_t class_index) {
    size_t glyphs = 0;
    for (size_t k = 0; k < gfit_model_examples(model, class_index); k++)
        glyphs += gfit_model_averaged(model, class_index, k);
    return glyphs;
}

size_t gfit_model_averaged(const gfit_model *model, size_t class_index, size_t example) {
    if (example >= gfit_model_examples(model, class_index)) return 0;
    if (!model->recipe.templates) return 1;
    return (size_t)model->moments[model->index.class_start[class_index] + example].count;
}

const uint8_t *gfit_model_example(const gfit_model *model, size_t class_index, size_t example) {
    if (example >= gfit_model_examples(model, class_index)) return NULL;
    return gfit_index_glyph(&model->index, model->index.class_start[class_index] + example);
}

const uint8_t *gfit_model_template(const gfit_model *model, size_t class_index) {
    if (class_index >= gfit_model_classes(model)) return NULL;
    return model->templates + class_index * GFIT_GLYPH_PIXELS;
}

const gfit_affine *gfit_model_transform(const gfit_model *model, size_t class_index,
                                        size_t example) {
    if (example >= gfit_model_examples(model, class_index)) return NULL;
    return &model->transforms[model->index.class_start[class_index] + example];
}

const char *gfit_model_manifest(const gfit_model *model) {
    return model->manifest;
}

const double *gfit_borrowed_transforms(const gfit_model *model, size_t *count) {
    *count = model->loan.transform_count;
    return model->loan.transforms;
}
