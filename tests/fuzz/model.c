#include "tests/fuzz/fuzz.h"

#include <glyphfit/classify.h>

#include <string.h>

enum { SIDE = 12, EXAMPLES = 3 };

/* Two slanted bars, and a corner. */
static gfit_glyphs *make_glyphs(size_t count) {
    uint8_t images[EXAMPLES][SIDE][SIDE] = {{{0}}};
    for (int i = 2; i < SIDE - 2; i++) {
        images[0][i][5 + i / 6] = images[1][i][3 + i / 3] = UINT8_MAX;
        images[2][i][2] = images[2][2][i] = UINT8_MAX;
    }
    gfit_glyphs *glyphs = gfit_glyphs_new();
    fuzz_require(glyphs && gfit_glyphs_add(glyphs, (const uint8_t *)images, count, SIDE, SIDE,
                                           (const char *[]){"1", "1", "r"}, GFIT_INK_AUTO,
                                           &FUZZ_CONTEXT, NULL) == GFIT_OK);
    return glyphs;
}

void fuzz_write_seeds(void) {
    gfit_train_options choices[] = {{.latent = GFIT_LATENT_EXAMPLES},
                                    {.latent = GFIT_LATENT_CONGEALED},
                                    {.templates = 2},
                                    {.kernel = GFIT_KERNEL_ONLINE},
                                    {.kernel = GFIT_KERNEL_GAUSSIAN}};
    gfit_glyphs *glyphs = make_glyphs(EXAMPLES);
    gfit_model *previous = NULL;
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        choices[i].size = sizeof *choices;
        choices[i].borrow = choices[i].kernel == GFIT_KERNEL_GAUSSIAN ? previous : NULL;
        gfit_model *model;
        fuzz_require(gfit_train(glyphs, &choices[i], &FUZZ_CONTEXT, &model, NULL) == GFIT_OK);
        fuzz_require(gfit_model_save(model, fuzz_scratch_path(), NULL) == GFIT_OK);
        fuzz_seed_from_zip();
        gfit_model_free(previous);
        previous = model;
    }
    gfit_model_free(previous);
    gfit_glyphs_free(glyphs);
}

/* Whatever loads must be safe to use. */
void fuzz_read(const char *path, gfit_head head) {
    (void)head;
    gfit_model *model;
    if (gfit_model_load(path, &model, NULL) != GFIT_OK) return;
    const size_t classes = gfit_model_classes(model);
    for (size_t i = 0; i < classes; i++) fuzz_require(strlen(gfit_model_label(model, i)) > 0);

    gfit_glyphs *glyphs = make_glyphs(1);
    for (gfit_score score = 0; score <= GFIT_SCORE_LATENT; score++) {
        const gfit_classify_options options = {.size = sizeof options, .score = score};
        gfit_match match;
        if (gfit_classify(model, glyphs, &options, &FUZZ_CONTEXT, &match, NULL) == GFIT_OK)
            fuzz_require(match.class_index < classes || match.class_index == GFIT_NONE);
    }
    gfit_glyphs_free(glyphs);
    gfit_model_free(model);
}
