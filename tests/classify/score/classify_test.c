/* What a model answers. The accuracies asked for lie a few points below those reached. */
#include "classify/model/model.h"
#include "classify/score/score.h"
#include "congeal/affine.h"
#include "density/transform_density.h"
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <math.h>

enum { CLASSES = 10 };

static bool same_match(const gfit_match *a, const gfit_match *b) {
    return a->class_index == b->class_index && a->example == b->example && a->score == b->score &&
           a->probability == b->probability;
}

Test(classify, learns_from_one_example_and_better_from_many) {
    const gfit_glyphs *tests = digit_glyphs(400, 30);
    double one = 0;
    for (int draw = 0; draw < 4; draw++)
        one += accuracy_of(trained(digit_glyphs(draw, 1), NULL, NULL), tests, 0) / 4;
    cr_expect_geq(one, 0.9, "%g", one);
    const gfit_glyphs *examples = digit_glyphs(0, 100);
    const gfit_model *mixture = trained(examples, NULL, NULL);
    const gfit_model *congealed = TRAINED(examples, .latent = GFIT_LATENT_CONGEALED);
    cr_expect_geq(accuracy_of(mixture, tests, GFIT_SCORE_FACTORED), 0.97);
    cr_expect_geq(accuracy_of(mixture, tests, GFIT_SCORE_LATENT), 0.97);
    cr_expect_geq(accuracy_of(mixture, tests, GFIT_SCORE_TRANSFORM), 0.71);
    cr_expect_geq(accuracy_of(congealed, tests, GFIT_SCORE_FACTORED), 0.955);
}

Test(classify, a_score_is_made_of_the_terms_that_it_reports) {
    const gfit_glyphs *tests = digit_glyphs(400, 1);
    for (int trial = 0; trial < 6; trial++) {
        const gfit_model *model = TRAINED(digit_glyphs(0, 6), .latent = trial / 3);
        const gfit_score score = trial % 3;
        const double weights[][2] = {{1, gfit_transform_weight(model)}, {0, 1}, {1, 0}};
        const gfit_match *matches = classified(model, tests, score, CLASSES);
        double total = 0;
        for (const gfit_match *m = matches; m < matches + CLASSES * CLASSES; m++) {
            const double sum =
                weights[score][0] * m->log_latent + weights[score][1] * m->log_transform;
            cr_expect(fabs(m->score - sum) <= 1e-9 * (1 + fabs(sum)), "trial %d", trial);
            cr_expect((m - matches) % CLASSES == 0 || m->probability <= m[-1].probability);
            total += m->probability;
        }
        cr_expect(fabs(total - CLASSES) <= 1e-9);
    }
}

Test(classify, the_transform_term_is_the_class_density_on_the_haar_measure) {
    enum { EACH = 20 };
    const gfit_model *model = trained(digit_glyphs(0, EACH), NULL, NULL);
    const gfit_match *match = classified(model, digit_glyphs(400, 1), GFIT_SCORE_TRANSFORM, 1);
    /* A change of template multiplies every transform on the left, and must change nothing. */
    const gfit_affine change = {.a = {{1.7, 0.4}, {-0.3, 0.8}}};
    double matrices[EACH][2][2], want;
    for (size_t i = 0; i < EACH; i++) {
        const gfit_affine moved =
            gfit_affine_compose(change, *gfit_model_transform(model, match->class_index, i));
        memcpy(matrices[i], moved.a, sizeof moved.a);
    }
    const gfit_affine query = gfit_affine_compose(change, match->transform);
    gfit_density *density;
    assert_ok(gfit_density_fit((double *)matrices, EACH, 4, NULL, NULL, &density, &error));
    assert_ok(gfit_density_score(density, (const double *)query.a, 1, GFIT_MEASURE_HAAR, NULL,
                                 &want, &error));
    gfit_density_free(density);
    want += gfit_transform_gaussian_score(&model->gaussians[match->class_index], match->transform)
                .shift;
    cr_expect(fabs(match->log_transform - want) <= 1e-3, "%g, %g", match->log_transform, want);
}

Test(classify, a_warped_example_is_traced_back_to_itself) {
    const gfit_model *model = trained(digit_glyphs(0, 3), NULL, NULL);
    const gfit_affine warp = {.a = {{1.05, -0.35}, {0.3, 0.9}}};
    uint8_t warped[GFIT_GLYPH_PIXELS];
    gfit_warp(gfit_model_example(model, 5, 2), &warp, warped);
    gfit_glyphs *tests = no_glyphs();
    append_glyph(tests, (gfit_glyph){.pixels = warped, .input = ""});
    const gfit_match *match = classified(model, tests, 0, 1);
    cr_assert(match->class_index == 5 && match->example == 2);
    const gfit_mat2 left = gfit_affine_linear(gfit_affine_compose(match->transform, warp));
    cr_expect(gfit_mat2_distance2(gfit_mat2_identity(), left) <= 0.01, "%g",
              gfit_mat2_distance2(gfit_mat2_identity(), left));
}

Test(classify, a_result_depends_on_neither_its_batch_nor_how_many_are_listed) {
    const gfit_model *model = trained(digit_glyphs(0, 110), NULL, NULL);
    const gfit_match *all = classified(model, digit_glyphs(400, 21), 0, 3);
    const gfit_match *some = classified(model, digit_glyphs(413, 4), 0, 1);
    for (size_t i = 0; i < 40; i++) cr_expect(same_match(&some[i], &all[3 * (130 + i)]), "%zu", i);
}

Test(classify, blank_glyphs_and_missing_classes_keep_their_places) {
    gfit_glyphs *tests = no_glyphs();
    const uint8_t black[GFIT_GLYPH_PIXELS] = {0};
    append_glyph(tests, (gfit_glyph){.pixels = black, .input = "", .state = GFIT_GLYPH_BLANK});
    append_glyph(tests, digit_glyph(4, 0));
    const gfit_match *matches = classified(trained(digit_glyphs(0, 1), NULL, NULL), tests, 0, 11);
    cr_expect(matches[0].class_index == GFIT_NONE && matches[0].probability == 0);
    cr_expect(matches[11].class_index == 4 && matches[11].probability >= 0.99);
    cr_expect(matches[11].flags == 0 && matches[20].flags == GFIT_MATCH_ESTIMATED);
    cr_expect(matches[20].class_index < CLASSES && matches[21].class_index == GFIT_NONE);
}

Test(classify, every_class_is_aligned_on_request) {
    const gfit_model *model = trained(digit_glyphs(0, 1), NULL, NULL);
    const gfit_classify_options options = {
        .size = sizeof options, .top = CLASSES, .align_all = true};
    gfit_match matches[CLASSES * CLASSES];
    assert_ok(gfit_classify(model, digit_glyphs(0, 1), &options, NULL, matches, &error));
    for (size_t i = 0; i < CLASSES * CLASSES; i++) cr_expect_eq(matches[i].flags, 0);
    for (size_t i = 0; i < CLASSES; i++) cr_expect_eq(matches[i * CLASSES].class_index, i);
}

Test(classify, shapes_unlike_any_glyph_get_finite_probabilities) {
    uint8_t shapes[4][GFIT_GLYPH_PIXELS] = {{0}, {[0] = 1}, {[500] = 255}};
    memset(shapes[3], 255, sizeof shapes[3]);
    gfit_glyphs *odd = no_glyphs();
    for (int i = 0; i < 24; i++)
        append_glyph(odd, (gfit_glyph){shapes[i % 4], i % 4 < 2 ? "a" : "b", .input = ""});
    for (int trial = 0; trial < 12; trial++) {
        const gfit_model *model = TRAINED(trial % 2 ? odd : digit_glyphs(0, 6),
                                          .latent = trial / 2 % 2, .kernel = 1 + trial / 4);
        const gfit_match *matches = classified(model, odd, 0, 1);
        for (int i = 0; i < 4; i++)
            cr_expect(matches[i].probability >= 0.0999 && matches[i].probability <= 1, "%d", trial);
    }
}
