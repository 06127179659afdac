#include "classify/model.h"

#include <stdlib.h>

void gfit_model_free(gfit_model *model) {
    if (!model) return;
    for (size_t c = 0; c < model->gallery.class_count; c++) {
        if (model->labels) free(model->labels[c]);
        if (model->densities) gfit_density_free(model->densities[c]);
    }
    free(model->loan.transforms);
    free(model->loan.glyphs);
    gfit_gallery_free(&model->gallery);
    free(model->labels);
    free(model->templates);
    free(model->transforms);
    free(model->densities);
    gfit_density_free(model->shared_density);
    free(model->manifest);
    free(model);
}

size_t gfit_model_classes(const gfit_model *model) {
    return model->gallery.class_count;
}

const char *gfit_model_label(const gfit_model *model, size_t class_index) {
    return class_index < gfit_model_classes(model) ? model->labels[class_index] : NULL;
}

size_t gfit_model_examples(const gfit_model *model, size_t class_index) {
    if (class_index >= gfit_model_classes(model)) return 0;
    return gfit_gallery_class_size(&model->gallery, class_index);
}

const uint8_t *gfit_model_example(const gfit_model *model, size_t class_index, size_t example) {
    if (example >= gfit_model_examples(model, class_index)) return NULL;
    return gfit_gallery_glyph(&model->gallery, model->gallery.class_start[class_index] + example);
}

const uint8_t *gfit_model_template(const gfit_model *model, size_t class_index) {
    if (class_index >= gfit_model_classes(model)) return NULL;
    return model->templates + class_index * GFIT_GLYPH_PIXELS;
}

const gfit_affine *gfit_model_transform(const gfit_model *model, size_t class_index,
                                        size_t example) {
    if (example >= gfit_model_examples(model, class_index)) return NULL;
    return &model->transforms[model->gallery.class_start[class_index] + example];
}

const char *gfit_model_manifest(const gfit_model *model) {
    return model->manifest;
}

const double *gfit_borrowed_transforms(const gfit_model *model, size_t *count) {
    *count = model->loan.transform_count;
    return model->loan.transforms;
}
