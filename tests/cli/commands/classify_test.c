#include "tests/cli/inputs.h"

#include <math.h>

Test(cli_classify, csv_has_one_row_an_image_in_order_across_batches) {
    enum { EACH = 110 }; /* 1,100 images, which is more than a batch */
    const char *data = digits_idx("test", 100, EACH), *picture = digit_picture("zero.png", 0, 0);
    const char *out =
        program_output(GLYPHFIT("classify", digits_model(1), data, picture, "--format", "csv"));
    cr_assert_eq(count_lines(out), 1 + EACH * DIGITS + 1);
    cr_expect_eq(strstr(out, "input,index,label,probability,status,familiarity\n"), out);
    int right = 0;
    for (int i = 0; i < EACH * DIGITS; i++) {
        out = strchr(out, '\n') + 1;
        const char *start = text_of("%s,%d,", data, i);
        cr_assert_eq(strncmp(out, start, strlen(start)), 0, "row %d", i);
        right += out[strlen(start)] == '0' + i % DIGITS;
    }
    cr_expect_gt(right, EACH * DIGITS / 2);
    expect_holds(out, text_of("\n%s,0,0,", picture));
}

Test(cli_classify, json_ranks_classes_with_both_terms) {
    const char *model = digits_model(3), *picture = digit_picture("two.png", 2, 1);
    const char *const scores[] = {"transform", "latent", "factored"};
    for (size_t s = 0; s < sizeof scores / sizeof *scores; s++) {
        const json_t *rows = parse_json(program_output(GLYPHFIT(
            "classify", model, picture, "--score", scores[s], "--top", "99", "--format", "json")));
        cr_assert_eq(json_array_size(rows), 1);
        const json_t *row = json_array_get(rows, 0), *classes = json_object_get(row, "classes");
        cr_assert_eq(json_array_size(classes), DIGITS);
        cr_expect_str_eq(text_in(row, "label"), text_in(json_array_get(classes, 0), "label"));
        if (s > 0) cr_expect_str_eq(text_in(row, "label"), "2");
        double sum = 0, previous = INFINITY;
        for (size_t i = 0; i < DIGITS; i++) {
            const json_t *entry = json_array_get(classes, i);
            cr_expect(isfinite(number_in(entry, "log_latent") + number_in(entry, "log_transform")));
            cr_expect_leq(number_in(entry, "score"), previous);
            previous = number_in(entry, "score");
            sum += number_in(entry, "probability");
        }
        cr_expect(fabs(sum - 1) <= 1e-5, "%s: %g", scores[s], sum);
    }
}

Test(cli_classify, rejects_exactly_the_answers_below_the_threshold) {
    const json_t *rows =
        parse_json(program_output(GLYPHFIT("classify", digits_model(1), digits_idx("test", 9, 5),
                                           "--reject", "0.8", "--format=json")));
    size_t rejected = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const bool doubtful = number_in(row, "probability") < 0.8;
        cr_expect_str_eq(text_in(row, "status"), doubtful ? "rejected" : "ok");
        cr_expect_eq(text_in(row, "label")[0] == '\0', doubtful);
        rejected += doubtful;
    }
    cr_expect(rejected > 0 && rejected < json_array_size(rows));
}

/* The model has a random fifth of the glyphs, so 0.3 of the other four fifths should go. */
Test(cli_classify, unknown_empties_the_labels_of_unfamiliar_glyphs) {
    const char *digits = digits_idx("all", 0, 200), *model = temp_path("model.npz");
    program_output(GLYPHFIT("train", digits, "--per-class", "40", "-o", model));
    const json_t *rows = parse_json(program_output(
        GLYPHFIT("classify", model, digits, "--unknown", "0.3", "--format", "json")));
    size_t unknown = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        const bool unfamiliar = json_real_value(json_object_get(row, "familiarity")) < 0.3;
        cr_expect_str_eq(text_in(row, "status"), unfamiliar ? "unknown" : "ok");
        cr_expect_eq(text_in(row, "label")[0] == '\0', unfamiliar);
        unknown += unfamiliar;
    }
    cr_expect(unknown >= 360 && unknown <= 600, "%zu of 2000", unknown);
}

Test(cli_classify, a_blank_image_keeps_its_row) {
    const program_result result =
        GLYPHFIT("classify", digits_model(1), digit_picture("blank.png", -1, 0),
                 digit_picture("one.png", 1, 0), "--format", "csv", "--top", "2");
    expect_holds(program_output(result), "status,label2,probability2,familiarity\n");
    expect_holds(result.out, "blank.png,0,,,blank,,,\n");
    expect_holds(result.out, "one.png,0,1,");
    expect_holds(result.err, "blank.png: image 0 is blank");
}

Test(cli_classify, carries_on_past_an_unreadable_picture) {
    const char *model = digits_model(1), *first = digit_picture("set/a.png", 3, 0);
    const char *cut = temp_file("set/b.png", file_contents(first, NULL), 60);
    const char *last = digit_picture("set/c.png", 5, 0);
    const program_result results[] = {
        GLYPHFIT("classify", model, temp_path("set"), "--format", "json"),
        GLYPHFIT("classify", model, first, cut, last, "--format", "json"),
        GLYPHFIT("classify", model, first, temp_path("absent/b.png"), last, "--format", "json"),
    };
    for (size_t i = 0; i < sizeof results / sizeof *results; i++) {
        cr_expect_eq(results[i].status, 1);
        expect_holds(results[i].err, "b.png");
        const json_t *rows = parse_json(results[i].out);
        cr_expect_str_eq(text_in(json_array_get(rows, 0), "label"), "3");
        cr_expect_str_eq(text_in(json_array_get(rows, 1), "status"), "unreadable");
        cr_expect_str_eq(text_in(json_array_get(rows, 2), "label"), "5");
    }
    const program_result alone = GLYPHFIT("classify", model, cut);
    expect_refusal(alone, 1, "b.png");
    cr_expect_str_empty(alone.out);
}

Test(cli_classify, names_and_labels_stay_text) {
    digit_picture("set/=1+1,\"é\"/a.png", 1, 0);
    digit_picture("set/0/a.png", 0, 0);
    const char *model = temp_path("model.npz"), *odd = digit_picture("\x1b[2J\xff.png", 1, 0);
    program_output(GLYPHFIT("train", temp_path("set"), "-o", model));
    expect_holds(program_output(GLYPHFIT("classify", model, odd)), "\\x1b[2J\\xff.png ");
    expect_holds(program_output(GLYPHFIT("classify", model, odd, "--format", "csv")),
                 ",0,\"'=1+1,\"\"é\"\"\",");
    const json_t *row = json_array_get(
        parse_json(program_output(GLYPHFIT("classify", model, odd, "--format", "json"))), 0);
    cr_expect_str_eq(text_in(row, "label"), "=1+1,\"é\"");
    expect_holds(text_in(row, "input"), "\x1b[2J\\xff.png");
    expect_refusal(GLYPHFIT("classify", model, "no\n\x1bsuch"), 1, "no\\x0a\\x1bsuch");
}

Test(cli_classify, reports_lost_output) {
    const char *model = digits_model(1), *data = digits_idx("test", 1, 10);
    expect_refusal(GLYPHFIT_WITH(PROGRAM_CLOSED_PIPE, "classify", model, data), 1,
                   "standard output");
    expect_refusal(GLYPHFIT_WITH(PROGRAM_FULL_DISK, "classify", model, data), 1, "standard output");
    expect_refusal(GLYPHFIT_WITH(PROGRAM_CLOSED_PIPE, "eval", model, data), 1, "standard output");
    expect_refusal(GLYPHFIT_WITH(PROGRAM_CLOSED_PIPE, "info", model), 1, "standard output");
    expect_refusal(GLYPHFIT_WITH(PROGRAM_CLOSED_PIPE, "--help"), 1, "standard output");
}

Test(cli_classify, prints_the_same_at_any_thread_count_and_nothing_else) {
    const char *model = digits_model(5), *data = digits_idx("test", 100, 5);
    const program_result one = GLYPHFIT("classify", model, data, "--format=json", "--threads=1");
    const program_result three = GLYPHFIT("classify", model, data, "--format=json", "--threads=3");
    cr_expect_str_eq(program_output(one), program_output(three));
    cr_expect_str_empty(one.err);
}
