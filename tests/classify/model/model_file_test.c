#include "classify/model/model.h"
#include "tests/support/digits.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>
#include <stdlib.h>

static gfit_status reload(const gfit_model *model, gfit_model **out, gfit_error *failure) {
    assert_ok(gfit_model_save(model, temp_path("model.npz"), &error));
    return gfit_model_load(temp_path("model.npz"), out, failure);
}

Test(model_file, a_model_comes_back_whole) {
    const gfit_glyphs *tests = digit_glyphs(400, 2);
    const gfit_model *lender = trained(digit_glyphs(100, 10), NULL, NULL);
    for (int trial = 0; trial < 6; trial++) {
        const gfit_model *model =
            TRAINED(digit_glyphs(0, 8), .per_class = 2 + trial, .latent = trial % 2,
                    .kernel = 1 + trial % 3, .borrow = trial > 2 ? lender : NULL);
        gfit_model *loaded;
        assert_ok(reload(model, &loaded, &error));
        kept_model(loaded);
        cr_expect_str_eq(gfit_model_manifest(loaded), gfit_model_manifest(model));
        for (gfit_score score = 0; score <= GFIT_SCORE_LATENT; score++) {
            const gfit_match *want = classified(model, tests, score, 2);
            const gfit_match *got = classified(loaded, tests, score, 2);
            cr_expect_arr_eq(got, want, 2 * 20 * sizeof *got, "trial %d, score %d", trial, score);
        }
        assert_ok(gfit_model_save(loaded, temp_path("again.npz"), &error));
        cr_expect(same_contents(temp_path("again.npz"), temp_path("model.npz")));
    }
}

Test(model_file, bytes_in_memory_are_those_of_the_file) {
    const gfit_model *model = trained(digit_glyphs(0, 3), NULL, NULL);
    gfit_model *loaded;
    void *bytes;
    size_t size;
    assert_ok(gfit_model_save(model, temp_path("saved.npz"), &error));
    assert_ok(gfit_model_save_bytes(model, &bytes, &size, &error));
    cr_expect(same_contents(temp_file("bytes.npz", bytes, size), temp_path("saved.npz")));

    expect_failure(gfit_model_load_bytes(bytes, size - 1, &loaded, &error), GFIT_BAD_INPUT,
                   "bytes in memory: truncated");
    expect_failure(gfit_model_load_bytes(NULL, 0, &loaded, &error), GFIT_BAD_INPUT,
                   "not a glyphfit-model");
    cr_expect_null(loaded);

    assert_ok(gfit_model_load_bytes(bytes, size, &loaded, &error));
    gfit_bytes_free(bytes);
    assert_ok(gfit_model_save(kept_model(loaded), temp_path("again.npz"), &error));
    cr_expect(same_contents(temp_path("again.npz"), temp_path("saved.npz")));
}

Test(model_file, values_that_training_never_writes_are_refused_by_name) {
    static const char *const faults[] = {"index", "transforms", "labels", "counts", "manifest"};
    for (size_t fault = 0; fault < sizeof faults / sizeof *faults; fault++) {
        gfit_model *model = trained(digit_glyphs(0, 2), NULL, NULL), *loaded;
        if (fault == 0) model->index.codes[7] = 1e30F;
        if (fault == 1) model->transforms[3].a[0][0] = -1;
        if (fault == 2) model->labels[1][0] = '0';
        if (fault == 3) model->index.class_start[1] = 0;

        if (fault == 4) model->index.weights.cell_floor = 0;
        expect_failure(reload(model, &loaded, &error), GFIT_BAD_INPUT, faults[fault]);
        cr_expect_null(loaded);
    }
}

Test(model_file, a_model_keeps_its_own_weights_and_answers_by_them) {
    const gfit_glyphs *tests = digit_glyphs(400, 1);
    gfit_model *model = trained(digit_glyphs(0, 1), NULL, NULL), *loaded, *grown;
    const double before = classified(model, tests, 0, 1)->score;
    model->index.weights.met *= 2;
    assert_ok(reload(model, &loaded, &error));
    cr_expect_gt(classified(kept_model(loaded), tests, 0, 1)->score, before + 1);
    assert_ok(gfit_model_add(loaded, tests, NULL, &grown, &error));
    cr_expect_eq(kept_model(grown)->index.weights.met, 2 * gfit_default_weights.met);
}

Test(model_file, every_weight_has_a_field_that_admits_its_default) {
    for (size_t i = 0; i < GFIT_WEIGHT_COUNT; i++) {
        const gfit_weight_field *field = &gfit_weight_fields[i];
        const double value = gfit_weight_get(&gfit_default_weights, field);
        cr_expect(field->offset == i * sizeof value && value >= field->least &&
                      value <= field->most,
                  "%zu", i);
    }
}

Test(model_file, files_of_version_1_keep_their_accuracy) {
    static const char *const names[] = {"borrowing", "gaussian", "congealed-online"};
    const gfit_glyphs *tests = digit_glyphs(400, 2);
    for (size_t k = 0; k < sizeof names / sizeof *names; k++) {
        const char *stem = text_of(SOURCE_DIR "/tests/fixtures/model-v1/%s", names[k]);
        gfit_model *model, *grown;
        assert_ok(gfit_model_load(text_of("%s.npz", stem), &model, &error));
        kept_model(model);
        char *answers = file_contents(text_of("%s.txt", stem), NULL);
        for (gfit_score score = 0; score <= GFIT_SCORE_LATENT; score++) {
            const gfit_match *got = classified(model, tests, score, 1);
            int changed = 0, gained = 0;
            for (size_t i = 0; i < gfit_glyphs_count(tests); i++) {
                const size_t then = strtoul(answers, &answers, 10), now = got[i].class_index;
                answers = strchr(answers, '\n'); /* past the probability, which may improve */
                changed += now != then;
                gained += (now == i % 10) - (then == i % 10);
            }
            cr_expect(changed <= 1 && gained >= 0, "%s: %d, %d", names[k], changed, gained);
        }
        cr_expect_geq(share_unfamiliar(model, noise_glyphs(20), 0.1), 0.95, "%s", names[k]);
        cr_expect_leq(share_unfamiliar(model, tests, 0.05), 0.15, "%s", names[k]);
        assert_ok(gfit_model_add(model, tests, NULL, &grown, &error));
        cr_expect_eq(gfit_model_examples(kept_model(grown), 0), gfit_model_examples(model, 0) + 2);
    }
}

Test(model_file, a_save_replaces_no_other_kind_of_file) {
    const gfit_model *model = trained(digit_glyphs(0, 1), NULL, NULL);
    const char *path = temp_text("notes.npz", "notes");
    expect_failure(gfit_model_save(model, path, &error), GFIT_BAD_ARGUMENT, "is not replaced");
    cr_expect_str_eq(file_contents(path, NULL), "notes");
}

/* Its examples take over 8 MB, so that mapping them from the file would be tempting. */
Test(model_file, a_loaded_model_is_independent_of_its_file) {
    gfit_glyphs *glyphs = digit_glyphs(0, 450);
    const gfit_glyphs *noise = noise_glyphs(4000), *tests = digit_glyphs(450, 2);
    for (size_t i = 0; i < gfit_glyphs_count(noise); i++) {
        gfit_glyph glyph = *gfit_glyphs_at(noise, i);
        glyph.label = "noise";
        append_glyph(glyphs, glyph);
    }
    const gfit_model *model = trained(glyphs, NULL, NULL);
    gfit_model *loaded;
    assert_ok(reload(model, &loaded, &error));
    kept_model(loaded);
    temp_text("model.npz", "another file");
    cr_expect_arr_eq(classified(loaded, tests, GFIT_SCORE_FACTORED, 1),
                     classified(model, tests, GFIT_SCORE_FACTORED, 1), 20 * sizeof(gfit_match));
}
