#include "tests/cli/inputs.h"

static program_result score(const char *samples) {
    return GLYPHFIT("density", "score", temp_path("d.npz"), temp_text("q.csv", samples));
}

Test(cli_samples, columns_of_vectors_go_by_their_names) {
    const char *path = temp_path("d.npz");
    const char *samples = temp_text("s.csv", "height,weight\n1.7,70\n1.6,60\n1.8,85\n1.75,71\n");
    program_output(GLYPHFIT("density", "fit", samples, "--space", "vector", "-o", path));
    program_output(GLYPHFIT("density", "update", path, samples, "-o", path));
    const char *expected = program_output(score("1.7,70\n"));
    cr_expect_str_eq(program_output(score("Weight,age,height\n70,30,1.7\n")), expected);
    cr_expect_str_eq(program_output(score("h,w\n1.7,70\n")), expected);
    expect_holds(score("h,w\n1.7,70\n").err, "taken in their order");
    expect_refusal(score("weight,h\n70,1.7\n"), 1, "line 1: no column is headed \"height\"");
}
