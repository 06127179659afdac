#include "tests/cli/inputs.h"

#include <glyphfit/classify.h>

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static double accuracy_of(const char *model) {
    const char *out =
        program_output(GLYPHFIT("eval", model, digits_idx("test", 400, 10), "--format", "json"));
    return number_in(parse_json(out), "accuracy");
}

/* What `info` says that the class has; 0 if it is not listed. */
static long examples_of(const char *model, const char *label) {
    const char *table = strstr(program_output(GLYPHFIT("info", model)), "\nlabel ");
    cr_assert_not_null(table);
    const char *start = text_of("\n%s ", label), *row = strstr(table, start);
    return row ? strtol(row + strlen(start), NULL, 10) : 0;
}

Test(cli_train, learns_one_example_a_class_from_a_sheet) {
    char labels[2 * DIGITS * EACH_DIGIT + 1];
    for (size_t i = 0; i < (size_t)DIGITS * EACH_DIGIT; i++)
        snprintf(labels + 2 * i, 3, "%c\n", (int)('0' + i / EACH_DIGIT));
    const char *model = temp_path("model.npz"), *sheet = DIGITS_SHEET;
    const program_result result =
        GLYPHFIT("train", sheet, "--grid", "20x20", "--labels", temp_text("labels.txt", labels),
                 "--per-class", "1", "--pick", "first", "-o", model);
    cr_expect_str_empty(program_output(result));
    expect_holds(result.err, "10 classes, 10 examples");
    cr_expect_eq(examples_of(model, "7"), 1);
    cr_expect_geq(accuracy_of(model), 0.92);
}

Test(cli_train, each_option_changes_the_model_and_leaves_it_useful) {
    const char *lender = digits_model(3), *data = digits_idx("more", 10, 8);
    const char *const variants[][2] = {
        {"--seed", "0"}, /* the default, which the others must differ from */
        {"--seed", "1"},
        {"--pick", "first"},
        {"--pick", "representative"},
        {"--kernel", "gaussian"},
        {"--kernel", "online"},
        {"--bandwidth", "0.2"},
        {"--latent", "congealed"},
        {"--borrow", lender},
        {"--unlabelled", digits_idx("u", 50, 10)},
    };
    for (size_t i = 0; i < sizeof variants / sizeof *variants; i++) {
        const char *model = temp_path(text_of("%zu.npz", i)), *const *option = variants[i];
        program_output(
            GLYPHFIT("train", data, "--per-class", "5", option[0], option[1], "-o", model));
        cr_expect(i == 0 || !same_contents(model, temp_path("0.npz")), "%s", option[0]);
        cr_expect_geq(accuracy_of(model), strcmp(option[0], "--latent") ? 0.93 : 0.86, "%s %s",
                      option[0], option[1]);
    }
}

Test(cli_train, photos_and_a_sheet_each_have_their_own_grid) {
    const char *sheet = digit_picture("sheet.png", 3, 9), *model = temp_path("m.npz");
    digit_picture("photos/3/a.png", 3, 0);
    digit_picture("photos/4/a.png", 4, 0);
    const char *photos = temp_path("photos");
    expect_refusal(GLYPHFIT("train", photos, "--unlabelled", sheet, "--grid", "32x32", "-o", model),
                   2, "--unlabelled-grid");
    program_output(GLYPHFIT("train", photos, "--unlabelled", sheet, "--unlabelled-grid", "32x32",
                            "-o", model));
    program_output(GLYPHFIT("train", sheet, "--label", "3", "--grid", "32x32", "--unlabelled",
                            photos, "--unlabelled-grid", "none", "-o", model));
    expect_refusal(GLYPHFIT("train", photos, "--unlabelled", sheet, "--unlabelled-grid", "999x999",
                            "-o", model),
                   1, "sheet.png");
}

Test(cli_train, warns_of_a_model_with_one_class) {
    const program_result result =
        GLYPHFIT("train", digit_picture("a.png", 3, 0), "--label", "3", "-o", temp_path("m.npz"));
    cr_expect_eq(result.status, 0);
    expect_holds(result.err, "only one class, \"3\"");
}

/* It claims `count` images of 4 x 4, and holds `held` different ones. */
static const char *small_images(const char *name, uint32_t count, uint32_t held) {
    const uint32_t header[] = {htonl(0x0803), htonl(count), htonl(4), htonl(4)};
    uint8_t(*images)[4][4] = temp_memory(held * sizeof *images);
    for (uint32_t i = 0; i < held; i++) {
        memcpy(images[i][1], (uint8_t[]){0, 255, i % 200, 0}, 4);
        memcpy(images[i][2], (uint8_t[]){0, i / 200 % 200, 50 * (i / 40000), 0}, 4);
    }
    return temp_joined(name, header, sizeof header, images, held * sizeof *images);
}

/* The files are cut short, which reading them would find. */
Test(cli_train, refuses_too_many_images_from_their_headers) {
    const char *out = temp_path("m.npz"), *half = small_images("half", 500001, 1);
    expect_refusal(GLYPHFIT("train", small_images("all", 1000001, 1), "--label", "a", "-o", out), 1,
                   "1000001, but the limit is 1000000; train with --per-class");
    expect_refusal(GLYPHFIT("train", half, half, "--label", "a", "-o", out), 1, "1000002, but");
    expect_refusal(GLYPHFIT("add", digits_model(1), small_images("most", 999991, 1), "--label", "a",
                            "-o", out),
                   1, "1000001, but the limit is 1000000; add fewer");
}

Test(cli_train, does_not_hold_what_it_will_not_keep) {
    const char *data = small_images("many", 200000, 200000), *out = temp_path("m.npz");
    struct rusage few, many;
    program_output(GLYPHFIT("train", small_images("few", 2, 2), "--label", "a", "-o", out));
    getrusage(RUSAGE_CHILDREN, &few);
    expect_holds(GLYPHFIT("train", data, "--label", "a", "--per-class", "2", "-o", out).err,
                 "1 class, 2 examples");
    getrusage(RUSAGE_CHILDREN, &many);
#ifndef __SANITIZE_ADDRESS__                              /* which holds on to freed memory */
    cr_expect_lt(many.ru_maxrss - few.ru_maxrss, 120000); /* kilobytes, one a glyph */
#endif
}

Test(cli_train, names_a_class_whose_only_picture_is_blank) {
    digit_picture("photos/3/a.png", 3, 0);
    digit_picture("photos/b/empty.png", -1, 0);
    const program_result result = GLYPHFIT("train", temp_path("photos"), "-o", temp_path("m.npz"));
    cr_expect_eq(result.status, 0);
    expect_holds(result.err, "empty.png: holds no ink for the class \"b\"");
}

Test(cli_train, takes_labels_from_a_table) {
    const char *labels = temp_text("l.csv", "ImageId,Label\n1,three\n"),
               *model = temp_path("m.npz");
    program_output(
        GLYPHFIT("train", digit_picture("a.png", 3, 0), "--labels", labels, "-o", model));
    expect_holds(program_output(GLYPHFIT("info", model)), "three");
}

Test(cli_train, never_reads_the_labels_of_unlabelled_data) {
    const char *data = digits_idx("few", 0, 1), *unlabelled = digits_idx("many", 50, 5);
    const char *before = temp_path("before.npz"), *after = temp_path("after.npz");
    program_output(GLYPHFIT("train", data, "--unlabelled", unlabelled, "-o", before));
    temp_text("many-labels-idx1-ubyte", "not labels at all");
    program_output(GLYPHFIT("train", data, "--unlabelled", unlabelled, "-o", after));
    cr_expect(same_contents(before, after));
}

Test(cli_train, gives_the_same_bytes_at_any_thread_count) {
    const char *data = digits_idx("train", 0, 10);
    const char *one = temp_path("one.npz"), *three = temp_path("three.npz");
    program_output(GLYPHFIT("train", data, "--threads", "1", "-o", one));
    program_output(GLYPHFIT("train", data, "--threads", "3", "-o", three));
    cr_expect(same_contents(one, three));
}

Test(cli_train, names_the_input_at_fault) {
    const char *model = temp_path("model.npz");
    expect_refusal(GLYPHFIT("train", temp_path("absent"), "-o", model), 1, "absent");
    expect_refusal(GLYPHFIT("train", digit_picture("bare.png", 1, 0), "-o", model), 1,
                   "bare.png: image 0 has no label");
    expect_refusal(
        GLYPHFIT("train", digit_picture("blank.png", -1, 0), "--label", "1", "-o", model), 1,
        "blank.png: every image is blank");
    temp_file("set/1/cut.png", file_contents(digit_picture("set/1/a.png", 1, 0), NULL), 60);
    expect_refusal(GLYPHFIT("train", temp_path("set"), "-o", model), 1, "cut.png");
    const char *data = digits_idx("data", 0, 2);
    expect_refusal(GLYPHFIT("train", data, "--labels", temp_text("few.txt", "a\nb\n"), "-o", model),
                   1, "few.txt");
    expect_refusal(GLYPHFIT("train", data, data, "--labels", "x", "-o", model), 2, "one DATA");
    expect_refusal(GLYPHFIT("train", data, "--labels", "x", "--label", "y", "-o", model), 2,
                   "only one of");
    cr_assert_eq(truncate(data, 1000), 0);
    expect_refusal(GLYPHFIT("train", data, "-o", model), 1, data);
    cr_expect_neq(access(model, F_OK), 0);
}

Test(cli_train, names_the_data_that_has_too_many_classes) {
    const char *csv = temp_path("many.csv");
    FILE *file = fopen(csv, "w");
    cr_assert_not_null(file);
    for (int label = 0; label <= GFIT_MAX_CLASSES; label++) {
        fprintf(file, "class %d", label);
        for (int pixel = 0; pixel < 8 * 8; pixel++) fputs(pixel % 8 == 3 ? ",255" : ",0", file);
        fputc('\n', file);
    }
    cr_assert_eq(fclose(file), 0);
    expect_refusal(GLYPHFIT("train", csv, "-o", temp_path("model.npz")), 1, "many.csv: 10001");
}

Test(cli_train, checks_the_output_before_reading_anything) {
    expect_refusal(GLYPHFIT("train", "absent", "-o", text_of("%s/m.npz", temp_path("nowhere"))), 1,
                   "nowhere/m.npz");
    expect_refusal(GLYPHFIT("train", "absent", "-o", temp_path("folder/")), 1, "folder");
}

Test(cli_train, never_replaces_an_input) {
    const char *lender = digits_model(1), *data = digits_idx("data", 0, 1);
    const char *picture = digit_picture("set/1/a.png", 1, 0), *link = temp_path("link");
    cr_assert_eq(symlink(data, link), 0);
    const char *refusal = "is not replaced";
    expect_refusal(GLYPHFIT("train", data, "-o", link), 2, refusal);
    expect_refusal(GLYPHFIT("train", data, "-o", temp_path("data-labels-idx1-ubyte")), 2, refusal);
    expect_refusal(GLYPHFIT("train", temp_path("set"), "-o", picture), 2, refusal);
    expect_refusal(GLYPHFIT("train", data, "--borrow", lender, "-o", lender), 2,
                   "would replace an input");
    expect_refusal(GLYPHFIT("train", data, "--unlabelled", picture, "-o", picture), 2, refusal);
    cr_expect(same_contents(data, temp_path("train-images-idx3-ubyte")));
}

Test(cli_train, a_full_disk_leaves_the_old_model_whole) {
    size_t size;
    const char *old = digits_model(2), *bytes = file_contents(old, &size);
    const char *model = temp_file("out/model.npz", bytes, size);
    expect_refusal(GLYPHFIT_WITH(PROGRAM_FULL_DISK, "train", digits_idx("data", 0, 1), "-o", model),
                   1, "model.npz: cannot write");
    cr_expect(same_contents(model, old));
    cr_expect_eq(count_entries(temp_path("out/")), 1);
}

Test(cli_add, teaches_a_new_class_and_an_old_one_in_place) {
    digit_picture("set/zero/a.png", 0, 0);
    digit_picture("set/one/a.png", 1, 0);
    const char *model = temp_path("model.npz"), *four = digit_picture("four.png", 4, 0);
    program_output(GLYPHFIT("train", temp_path("set"), "-o", model));
    program_output(GLYPHFIT("add", model, four, "--label", "четыре", "-o", model));
    program_output(GLYPHFIT("add", model, digit_picture("b.png", 1, 1),
                            digit_picture("c.png", 1, 2), "--label", "one", "-o", model));
    cr_expect_eq(examples_of(model, "zero"), 1);
    cr_expect_eq(examples_of(model, "one"), 3);
    expect_holds(program_output(GLYPHFIT("classify", model, four)), " четыре ");
    expect_refusal(GLYPHFIT("add", model, four, "--label", "4", "-o", four), 2, "is not replaced");
}

Test(cli_info, refuses_a_damaged_model_by_name) {
    const char *model = digits_model(1);
    expect_holds(program_output(GLYPHFIT("info", model)), "format_version");
    cr_assert_eq(truncate(model, 500), 0);
    expect_refusal(GLYPHFIT("info", model), 1, model);
}
