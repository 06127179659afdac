/* The density commands, end to end. */
#include "tests/support/densities.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/program.h"

#include <math.h>
#include <stdlib.h>

/* Asserts that the text is exactly `count` numbers. */
static double *numbers_in(const char *text, size_t count) {
    double *numbers = new_samples(count, 1).values;
    for (size_t i = 0; i < count; i++) {
        char *end;
        numbers[i] = strtod(text, &end);
        cr_assert(end != text && (*end == ',' || *end == '\n'));
        text = end + 1;
    }
    cr_assert_str_empty(text);
    return numbers;
}

/* The density of one sample, the identity, with h = 1. */
static const char *unit_density(void) {
    const char *path = temp_path("unit.npz");
    program_output(GLYPHFIT("density", "fit", temp_text("unit.csv", "1,0,0,1\n"), "--bandwidth",
                            "1", "-o", path));
    return path;
}

Test(density_command, scores_by_the_definition) {
    const char *density = unit_density();
    const char *queries = temp_text("queries.csv", "1,3,0,1\n-1,3,0,-1\n2,0,0,2\n");
    const double peak = -log(1.258405561 * 4 * M_PI * M_PI);
    double wanted[] = {peak - 4.5, peak - 4.5 - M_PI * M_PI, peak - log(2) * log(2)};
    const char *haar =
        program_output(GLYPHFIT("density", "score", density, queries, "--measure", "haar"));
    cr_expect(largest_gap(numbers_in(haar, 3), wanted, 3) <= 1e-7);
    wanted[2] -= 2 * log(4);
    const char *lebesgue = program_output(GLYPHFIT("density", "score", density, queries));
    cr_expect(largest_gap(numbers_in(lebesgue, 3), wanted, 3) <= 1e-7);
}

Test(density_command, prints_exactly_what_the_library_gives) {
    const sample_set samples = spiral_samples(1, 100);
    const char *csv = samples_csv("spiral.csv", samples), *path = temp_path("density.npz");
    program_output(GLYPHFIT("density", "fit", csv, "--space", "vector", "--kernel", "online",
                            "--bandwidth", "plugin", "--forget", "0.99", "-o", path));
    gfit_density *density = fit_density(
        samples, (gfit_density_options){
                     .space = GFIT_SPACE_VECTOR, .kernel = GFIT_KERNEL_ONLINE, .forget = 0.99});
    const double *scores = numbers_in(program_output(GLYPHFIT("density", "score", path, csv)), 100);
    cr_expect_eq(largest_gap(scores, scores_of(density, samples, GFIT_MEASURE_LEBESGUE), 100), 0);

    const char *draws = program_output(GLYPHFIT("density", "sample", path, "--count", "5000"));
    cr_expect_eq(largest_gap(numbers_in(draws, 10000), draws_of(density, 5000).values, 10000), 0);
    const char *others =
        program_output(GLYPHFIT("density", "sample", path, "--count", "1", "--seed", "1"));
    cr_expect_neq(numbers_in(others, 2)[0], numbers_in(draws, 10000)[0]);
    gfit_density_free(density);
}

Test(density_command, updates_in_place_as_one_pass_would) {
    const sample_set samples = matrix_samples(1, 200, 2, 0.2);
    const char *once = temp_path("once.npz"), *twice = temp_path("twice.npz");
    program_output(GLYPHFIT("density", "fit", samples_csv("all.csv", samples), "--kernel", "online",
                            "-o", once));
    program_output(GLYPHFIT("density", "fit", samples_csv("first.csv", slice_of(samples, 0, 70)),
                            "--kernel", "online", "-o", twice));
    expect_refusal(
        GLYPHFIT("density", "update", twice, temp_text("turned.csv", "-2,0,0,-0.5\n"), "-o", twice),
        1, "turned.csv: sample 1:");
    program_output(GLYPHFIT("density", "update", twice,
                            samples_csv("rest.csv", slice_of(samples, 70, 130)), "-o", twice));
    cr_expect(same_contents(once, twice));
}

Test(density_command, finds_the_matrix_however_it_is_saved) {
    const char *const forms[] = {
        "1.5,0.25,-0.5,1\n",
        "index,label,a22,a21,a12,a11,tx\n0,\"seven, crossed\",1,-0.5,0.25,1.5,9\n",
        "\uFEFFA11;A12;A21;A22\r\n\r\n1,5;0,25;-0,5;1\r\n",
        ",0,1,2,3\n0,1.5,0.25,-0.5,1\n",
        "w,x,y,z\n1.5,0.25,-0.5,1",
        "1.5e0 2.5e-1 -5e-1 1e0\n",
    };
    const char *density = unit_density(), *wanted = NULL;
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const char *got =
            program_output(GLYPHFIT("density", "score", density, temp_text("form.csv", forms[i])));
        if (i == 0) wanted = got;
        cr_expect_str_eq(got, wanted, "form %zu", i);
    }
}

Test(density_command, finds_a_rigid_motion_however_it_is_saved) {
    const char *const forms[] = {
        "0.6,-0.8,3,0.8,0.6,4\n",
        "0.6,-0.8,3,0.8,0.6,4,0,0,1\n",
        "index,label,scale,cx,cy,a11,a12,a21,a22,tx,ty\n0,7,1,9,9,0.6,-0.8,0.8,0.6,3,4\n",
        "a11,a12,a13,a21,a22,a23\n0.6,-0.8,3,0.8,0.6,4\n",
    };
    const char *density = temp_path("rigid.npz");
    for (size_t fitted = 0; fitted < sizeof forms / sizeof *forms; fitted++) {
        program_output(GLYPHFIT("density", "fit", temp_text("fit.csv", forms[fitted]), "--group",
                                "rigid", "--bandwidth", "0.01", "--length", "2", "-o", density));
        const double peak = log(2 * M_PI / sqrt(M_PI * 0.01) / (2 * M_PI * 0.01 * 4));
        for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
            const char *got = program_output(
                GLYPHFIT("density", "score", density, temp_text("form.csv", forms[i])));
            cr_expect(fabs(*numbers_in(got, 1) - peak) <= 1e-8, "forms %zu and %zu", fitted, i);
        }
    }
    expect_refusal(
        GLYPHFIT("density", "score", density, temp_path("form.csv"), "--measure", "lebesgue"), 2,
        "--measure haar");
    expect_refusal(GLYPHFIT("density", "score", density,
                            temp_text("off.csv", "1,0,0,0,1,0\n1,0.01,0,0,1,0\n")),
                   1, "line 2: the matrix is off the group");
}

Test(density_command, takes_weights_from_a_column) {
    const char *density = temp_path("weighted.npz"),
               *queries = temp_text("queries.csv", "0\n100\n");
    const char *csv = temp_text("weighted.csv", "x,seconds\n0,1\n100,3\n");
    const char *const names[] = {"seconds", "2", "last"};
    for (size_t i = 0; i < 3; i++) {
        program_output(GLYPHFIT("density", "fit", csv, "--space", "vector", "--bandwidth", "1",
                                "--weights", names[i], "-o", density));
        program_output(
            GLYPHFIT("density", "update", density, csv, "--weights", names[i], "-o", density));
        const double *scores =
            numbers_in(program_output(GLYPHFIT("density", "score", density, queries)), 2);
        cr_expect(fabs(scores[1] - scores[0] - log(3)) <= 1e-8);
    }
    expect_refusal(GLYPHFIT("density", "update", density, csv, "--weights", "mass", "-o", density),
                   1, "no column 'mass'");
    expect_refusal(GLYPHFIT("density", "update", density, temp_text("bad.csv", "5,1\n5,-1\n"),
                            "--weights", "2", "-o", density),
                   1, "line 2: the weight is negative");
}

Test(density_command, refuses_bad_rows_by_file_and_line) {
    const char *const cases[][2] = {
        {"1,0,0,1\n\n0,1,1,0\n", "bad.csv: line 3: the determinant is not positive"},
        {"1,0,0,1\n1,0,0,1\n1,0,0\n", "line 3"},
        {"1,0,0,1\n1,0,x,1\n", "line 2"},
        {"1,0,0,1\n1,0,nan,1\n", "line 2"},
        {"1,0,0\n", "bad.csv: 3 numbers a row"},
        {"a11,a12,a21\n1,0,0\n", "not a22"},
        {"index,a11,a12,a21,a22\n0,1,0,0,1\nTotal,1,0,0,1\n", "line 3: a row of totals"},
        {",0,1,2,3\n", "bad.csv"},
        {"", "bad.csv"},
    };
    const char *density = unit_density(), *output = temp_path("out/density.npz");
    for (size_t c = 0; c < sizeof cases / sizeof *cases; c++) {
        const char *csv = temp_text("bad.csv", cases[c][0]);
        expect_refusal(GLYPHFIT("density", "fit", csv, "-o", output), 1, cases[c][1]);
        const program_result scored = GLYPHFIT("density", "score", density, csv);
        expect_refusal(scored, 1, cases[c][1]);
        cr_expect_str_empty(scored.out);
    }
    cr_expect_eq(count_entries(temp_path("out/")), 0);
}

Test(density_command, refuses_bad_usage_and_lost_output) {
    const char *density = unit_density(), *csv = temp_path("unit.csv"),
               *output = temp_path("new.npz");
    expect_refusal(GLYPHFIT("density", "fit", csv, "-o", output, "--bandwidth", "0"), 2,
                   "positive");
    expect_refusal(GLYPHFIT("density", "fit", csv, "-o", output, "--forget", "0"), 2, "above 0");
    expect_refusal(GLYPHFIT("density", "fit", csv, "-o", output, "--forget", "0.5"), 2, "online");
    expect_refusal(GLYPHFIT("density", "fit", csv, "-o", output, "--bandwidth", "50"), 1, "to 10");
    cr_expect_neq(GLYPHFIT("density", "fit", csv, "-o", csv).status, 0);
    expect_refusal(GLYPHFIT("density", "score", csv, csv), 1, "not a glyphfit-density file");
    cr_expect_neq(
        GLYPHFIT_WITH(PROGRAM_CLOSED_PIPE, "density", "sample", density, "--count", "1000000000000")
            .status,
        0);
}

/* Files of format version 1 must give these answers for ever, and take updates. */
Test(density_command, old_files_keep_their_answers) {
    const char *const names[] = {"invariant", "gaussian",      "online",
                                 "vector",    "vector-online", "gl3"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *stem = text_of("%s/tests/fixtures/density-v1", SOURCE_DIR);
        const char *density = text_of("%s/%s.npz", stem, names[i]);
        const char *queries =
            text_of("%s/queries-%s.csv", stem, strcmp(names[i], "gl3") == 0 ? "3x3" : "2x2");
        const char *wanted = file_contents(text_of("%s/%s.txt", stem, names[i]), NULL);
        const char *got = program_output(GLYPHFIT("density", "score", density, queries));
        cr_expect(largest_gap(numbers_in(got, 8), numbers_in(wanted, 8), 8) <= 1e-6, "%s",
                  names[i]);
        program_output(GLYPHFIT("density", "update", density, queries, "-o", temp_path("new.npz")));
    }
}

#define POINTS "--space", "vector", "--bandwidth", "1"

static const char *printed_scores(const char *density) {
    return program_output(GLYPHFIT("density", "score", density, temp_text("at.csv", "0,1\n3,3\n")));
}

Test(density_command, update_remembers_the_column_of_weights) {
    static const struct {
        const char *column, *first, *more;
    } files[] = {{"w", "x,y,w\n0,0,1\n1,2,4\n", "x,y,w\n3,1,50\n"},
                 {"3", "x,y,w\n0,0,1\n1,2,4\n", "w,y,x\n50,1,3\n"},
                 {"last", "0,0,1\n1,2,4\n", "3,1,50\n"},
                 {"first", "1,0,0\n4,1,2\n", "50,3,1\n"}};
    const char *density = temp_path("d.npz"), *whole = temp_path("whole.npz");
    for (const char *const *kernel = (const char *[]){"gaussian", "online", NULL}; *kernel;
         kernel++) {
        program_output(GLYPHFIT("density", "fit",
                                temp_text("all.csv", "0,0,1\n1,2,4\n3,1,50\n3,1,50\n"), POINTS,
                                "--kernel", *kernel, "--weights", "3", "-o", whole));
        for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
            program_output(GLYPHFIT("density", "fit", temp_text("a.csv", files[i].first), POINTS,
                                    "--kernel", *kernel, "--weights", files[i].column, "-o",
                                    density));
            for (int run = 0; run < 2; run++)
                program_output(GLYPHFIT("density", "update", density,
                                        temp_text("b.csv", files[i].more), "-o", density));
            cr_expect_str_eq(printed_scores(density), printed_scores(whole), "%s, file %zu",
                             *kernel, i);
        }
    }
}

Test(density_command, update_guesses_no_weights) {
    const char *density = temp_path("d.npz"), *bare = temp_text("bare.csv", "x,y\n3,1\n");
    const char *weighted = temp_text("a.csv", "x,y,w\n0,0,1\n1,2,4\n");
    program_output(GLYPHFIT("density", "fit", weighted, POINTS, "--weights", "w", "-o", density));
    expect_refusal(GLYPHFIT("density", "update", density, bare, "-o", density), 1, "no column 'w'");
    program_output(
        GLYPHFIT("density", "update", density, bare, "--weights", "none", "-o", density));
    const char *whole = temp_path("whole.npz"), *all = temp_text("b.csv", "0,0,1\n1,2,4\n3,1,1\n");
    program_output(GLYPHFIT("density", "fit", all, POINTS, "--weights", "3", "-o", whole));
    cr_expect_str_eq(printed_scores(density), printed_scores(whole));

    expect_refusal(
        GLYPHFIT("density", "update", whole, temp_text("c.csv", "x,y,id\n3,1,77\n"), "-o", whole),
        1, "no column 'last'");

    gfit_density *unnamed;
    const gfit_density_options options = {.size = sizeof options, .space = GFIT_SPACE_VECTOR};
    assert_ok(gfit_density_fit_weighted((double[]){0, 0, 1, 2}, (double[]){1, 4}, 2, 2, &options,
                                        NULL, &unnamed, &error));
    assert_ok(gfit_density_save(unnamed, density, &error));
    gfit_density_free(unnamed);
    expect_refusal(GLYPHFIT("density", "update", density, weighted, "-o", density), 1,
                   "does not say from which column");
}
