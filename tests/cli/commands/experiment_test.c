#include "classify/model/model.h"
#include "cli/draw/canvas.h"
#include "tests/cli/inputs.h"
#include "tests/support/digits.h"

#include <math.h>
#include <stdlib.h>

/* The CSV files have six decimals. */
static const double rounding = 2e-6;

/* Field `column`, counted from the end of the keys, of the row that starts with `keys`. */
static double field(const char *experiment, const char *keys, int column) {
    const char *csv = file_contents(temp_path(text_of("out/%s.csv", experiment)), NULL);
    const char *at = strstr(csv, text_of("\n%s,", keys));
    cr_assert_not_null(at, "no row %s in:\n%s", keys, csv);
    at += 1 + strlen(keys);
    for (int i = 0; i < column; i++) at = strchr(at + 1, ',');
    return strtod(at + 1, NULL);
}

enum { DRAWS, FIRST, FIRST_MARGIN, SECOND, SECOND_MARGIN, THIRD };

static void expect_chart(const char *experiment) {
    cr_expect_gt(count_pixels(temp_path(text_of("out/%s.png", experiment)), CLI_BLUE), 30);
}

static const json_t *evaluate(const char *model, const char *data, const char *score) {
    return parse_json(
        program_output(GLYPHFIT("eval", model, data, "--score", score, "--format", "json")));
}

Test(experiment, few_shot_averages_what_train_and_eval_give) {
    const char *train = digits_idx("train", 0, 20), *test = digits_idx("test", 200, 10);
    const char *model = temp_path("model.npz");
    const char *table =
        program_output(GLYPHFIT("experiment", "few-shot", train, test, "-o", temp_path("out"),
                                "--per-class", "1,4", "--draws", "2", "--seed", "7"));
    double accuracy[2], calibration = 0;
    for (int draw = 0; draw < 2; draw++) {
        program_output(GLYPHFIT("train", train, "-o", model, "--per-class", "1", "--seed",
                                text_of("%d", 7 + draw)));
        const json_t *figures = evaluate(model, test, "factored");
        accuracy[draw] = number_in(figures, "accuracy");
        calibration += number_in(figures, "calibration_error") / 2;
    }
    const double mean = (accuracy[0] + accuracy[1]) / 2;
    const double margin = 12.706 * fabs(accuracy[0] - accuracy[1]) / 2;
    cr_expect_eq(field("few-shot", "1", DRAWS), 2);
    cr_expect(fabs(field("few-shot", "1", FIRST) - mean) <= rounding);
    cr_expect(fabs(field("few-shot", "1", FIRST_MARGIN) - margin) <= rounding);
    cr_expect(fabs(field("few-shot", "1", SECOND) - calibration) <= rounding);
    cr_expect_gt(field("few-shot", "4", FIRST), mean);
    expect_holds(table, text_of("%.2f%% ± %.2f", 100 * mean, 100 * margin));
    expect_chart("few-shot");
}

Test(experiment, sampled_tests_repeat_at_any_thread_count) {
    const char *train = digits_idx("train", 0, 5), *test = digits_idx("test", 200, 10);
    for (int threads = 1; threads <= 3; threads += 2)
        program_output(GLYPHFIT("experiment", "few-shot", train, test, "--per-class", "1",
                                "--draws", "1", "--test-count", "7", "--threads",
                                text_of("%d", threads), "-o",
                                temp_path(threads == 1 ? "out" : "3")));
    cr_expect(same_contents(temp_path("out/few-shot.csv"), temp_path("3/few-shot.csv")));
    const double correct = 7 * field("few-shot", "1", FIRST);
    cr_expect(correct > 0 && fabs(correct - round(correct)) <= 7 * rounding);
}

/* The classifier's transform score also counts the shift, which the paper's experiment does not. */
static double accuracy_less_shift(const char *path, const gfit_glyphs *digits) {
    enum { CLASSES = 10 };
    gfit_model *model;
    cr_assert_eq(gfit_model_load(path, &model, NULL), GFIT_OK);
    const gfit_match *row = classified(kept_model(model), digits, GFIT_SCORE_TRANSFORM, CLASSES);
    const size_t count = gfit_glyphs_count(digits);
    double right = 0;
    for (size_t i = 0; i < count; i++, row += CLASSES) {
        double scores[CLASSES];
        for (const gfit_match *match = row; match < row + CLASSES; match++) {
            const gfit_transform_gaussian *gaussian = &model->gaussians[match->class_index];
            scores[match->class_index] =
                match->score - gfit_transform_gaussian_score(gaussian, match->transform).shift;
        }
        size_t best = 0;
        for (size_t c = 1; c < CLASSES; c++)
            if (scores[c] > scores[best]) best = c;
        right += strcmp(gfit_model_label(model, best), gfit_glyphs_at(digits, i)->label) == 0;
    }
    return right / (double)count;
}

Test(experiment, transform_only_with_every_transform_is_the_transform_score) {
    const char *train = digits_idx("train", 0, 30), *test = digits_idx("test", 200, 10);
    program_output(GLYPHFIT("experiment", "transform-only", train, test, "-o", temp_path("out"),
                            "--per-class", "10,30", "--draws", "1"));
    const char *const kernels[][2] = {{"invariant", "haar"}, {"gaussian", "lebesgue"}};
    for (size_t k = 0; k < 2; k++) {
        const char *model = temp_path("model.npz");
        const char *row = text_of("%s,%s,30", kernels[k][0], kernels[k][1]);
        program_output(GLYPHFIT("train", train, "-o", model, "--kernel", kernels[k][0]));
        const double expected = accuracy_less_shift(model, digit_glyphs(200, 10));
        const double honest = field("transform-only", text_of("honest,%s", row), FIRST);
        cr_expect(fabs(honest - expected) <= 0.011, "%s: %g, not %g", row, honest, expected);
        cr_expect_geq(field("transform-only", text_of("paper,%s", row), FIRST), honest - 0.05);
    }
    cr_expect_gt(field("transform-only", "honest,online,haar,30", FIRST), 0.48);
    expect_chart("transform-only");
}

Test(experiment, one_example_agrees_with_the_classifier_and_pairs_its_differences) {
    const char *lender = digits_model(15), *model = temp_path("one.npz");
    const char *train = digits_idx("few", 100, 3), *test = digits_idx("test", 200, 10);
    program_output(GLYPHFIT("experiment", "one-example", train, test, "--borrow", lender, "-o",
                            temp_path("out"), "--draws", "1"));
    const char *const latents[] = {"examples", "congealed"};
    for (size_t i = 0; i < 2; i++) {
        program_output(GLYPHFIT("train", train, "-o", model, "--per-class", "1", "--borrow", lender,
                                "--latent", latents[i]));
        const char *row = text_of("%s,invariant", latents[i]);
        const double invariant = field("one-example", row, FIRST);
        const double none = field("one-example", text_of("%s,none", latents[i]), FIRST);
        const double factored = number_in(evaluate(model, test, "factored"), "accuracy");
        cr_expect(fabs(invariant - factored) <= 0.011, "%s: %g, not %g", row, invariant, factored);
        cr_expect(fabs(field("one-example", row, SECOND) - (invariant - none)) <= rounding);
        cr_expect(fabs(field("one-example", text_of("%s,no-log", latents[i]), THIRD)) <= 0.05);
    }
    expect_chart("one-example");
}

Test(experiment, likelihood_grows_with_the_samples) {
    program_output(GLYPHFIT("experiment", "likelihood", digits_idx("train", 0, 150), "-o",
                            temp_path("out"), "--draws", "1"));
    const char *const kernels[] = {"invariant", "gaussian", "online"};
    for (size_t k = 0; k < 3; k++) {
        const char *many = text_of("separate,%s,50", kernels[k]);
        const double likelihood = field("likelihood", many, FIRST);
        cr_expect_gt(likelihood, field("likelihood", text_of("separate,%s,10", kernels[k]), FIRST));
        const double lead = likelihood - field("likelihood", "separate,gaussian,50", FIRST);
        cr_expect(fabs(field("likelihood", many, SECOND) - lead) <= rounding);
    }
    expect_chart("likelihood");
}

/* Each test picture is a copy of a training one. The second run's key swaps two answers. */
static void write_runs(void) {
    for (int run = 1; run <= 2; run++) {
        const char *key = "";
        for (int i = 1; i <= 4; i++) {
            digit_picture(text_of("runs/run%02d/training/class%02d.png", run, i), i, run);
            digit_picture(text_of("runs/run%02d/test/item%02d.png", run, i), 5 - i, run);
            const int answer = run == 2 && (i == 2 || i == 3) ? i : 5 - i;
            key = text_of("%srun%02d/test/item%02d.png run%02d/training/class%02d.png\r\n", key,
                          run, i, run, answer);
        }
        temp_text(text_of("runs/run%02d/class_labels.txt", run), key);
    }
}

static program_result run_omniglot(void) {
    return GLYPHFIT("experiment", "omniglot", temp_path("runs"), "-o", temp_path("out"));
}

Test(experiment, omniglot_marks_each_run_by_its_key) {
    write_runs();
    program_output(run_omniglot());
    cr_expect_eq(field("omniglot", "1", FIRST), 0);
    cr_expect_eq(field("omniglot", "2", FIRST), 0.5);
    cr_expect_eq(field("omniglot", "all", FIRST), 0.25);
    expect_chart("omniglot");
}

Test(experiment, omniglot_names_what_is_broken) {
    expect_refusal(run_omniglot(), 1, "give the unpacked all_runs.zip");
    write_runs();
    temp_text("runs/run02/test/item03.png", "\x89PNG\r\n\x1a\n");
    expect_refusal(run_omniglot(), 1, "item03.png");
    temp_text("runs/run01/class_labels.txt", "run01/test/item01.png\n");
    expect_refusal(run_omniglot(), 1, "run01/class_labels.txt");
}

Test(experiment, refuses_sizes_that_make_no_sense_or_that_the_data_lacks) {
    const char *data = digits_idx("train", 0, 3), *out = temp_path("out");
    const char *const lists[] = {"", "0", "5,1", "1,,2", "1,", "2,2", "x", "99999999999999999999"};
    for (size_t i = 0; i < sizeof lists / sizeof *lists; i++)
        expect_refusal(
            GLYPHFIT("experiment", "likelihood", data, "-o", out, "--per-class", lists[i]), 2,
            "rising whole numbers");
    expect_refusal(GLYPHFIT("experiment", "likelihood", data, "-o", out), 1, "has 3 of the 150");
    expect_refusal(
        GLYPHFIT("experiment", "few-shot", data, digit_picture("7.png", 7, 0), "-o", out), 1,
        "--test-labels");
}

Test(experiment, corruption_starts_from_what_train_and_eval_give) {
    const char *train = digits_idx("train", 0, 5), *test = digits_idx("test", 200, 5);
    program_output(GLYPHFIT("experiment", "corruption", train, test, "-o", temp_path("out"),
                            "--per-class", "5"));
    const double clean = number_in(evaluate(digits_model(5), test, "factored"), "accuracy");
    cr_expect(fabs(field("corruption", "5,glyphfit,clean", FIRST) - clean) <= rounding);
    cr_expect_lt(field("corruption", "5,glyphfit,scraps", FIRST), clean);
    cr_expect_lt(field("corruption", "5,nearest-pixels,clean", FIRST), clean);
    expect_chart("corruption");
}

Test(experiment, comparing_pixels_refuses_images_of_two_sizes) {
    const char *data = digits_idx("train", 0, 1), *out = temp_path("out");
    digit_picture("pictures/7/a.png", 7, 0);
    expect_refusal(GLYPHFIT("experiment", "corruption", data, temp_path("pictures"), "-o", out), 1,
                   "are 20x20 and the test images 32x32");
}

Test(experiment, open_set_tells_digits_from_strangers) {
    const char *train = digits_idx("train", 0, 20), *test = digits_idx("test", 200, 15);
    program_output(GLYPHFIT("experiment", "open-set", train, test, "-o", temp_path("out"),
                            "--per-class", "20", "--draws", "1", "--unknown", "0.1"));
    const double ours = field("open-set", "classes,glyphfit,20", FIRST);
    cr_expect_gt(ours, 0.97);
    cr_expect_gt(ours, field("open-set", "classes,nearest-pixels,20", FIRST));
    cr_expect_gt(field("open-set", "pairs,glyphfit,20", THIRD), 0.985);
    cr_expect(fabs(field("open-set", "pairs,nearest-pixels,20", SECOND) - 0.1) <= 0.01);
    const json_t *figures = parse_json(program_output(
        GLYPHFIT("eval", digits_model(20), test, "--unknown", "0.1", "--format", "json")));
    cr_expect(fabs(field("open-set", "noise,glyphfit,20", SECOND) -
                   number_in(figures, "wrongly_turned_away") / 150) <= 0.05);
    expect_chart("open-set");
    const char *seven = digit_picture("one/7/a.png", 7, 0);
    expect_refusal(
        GLYPHFIT("experiment", "open-set", seven, test, "--label", "7", "-o", temp_path("out")), 1,
        "two classes");
}
