/* The program beside others, and in unusual surroundings. */
#include "tests/cli/inputs.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

Test(cli_main, two_adds_at_once_both_count) {
    const char *model = digits_model(1), *picture = digit_picture("a.png", 3, 9);
    const pid_t child = fork();
    const program_result result =
        GLYPHFIT("add", model, picture, "--label", child ? "first" : "second", "-o", model);
    if (child == 0) _exit(result.status);
    int status = -1;
    cr_expect(waitpid(child, &status, 0) == child && status == 0 && result.status == 0);
    const char *info = program_output(GLYPHFIT("info", model));
    expect_holds(info, "first");
    expect_holds(info, "second");
}

Test(cli_main, options_follow_operands_and_values_stay_as_typed) {
    setenv("POSIXLY_CORRECT", "1", 1);
    const char *model = digits_model(1), *picture = digit_picture("!#:+.png", 3, 9);
    program_output(GLYPHFIT("add", model, picture, "--label", "a!#:+", text_of("-o=%s", model)));
    expect_holds(program_output(GLYPHFIT("info", "--", model)), "a!#:+");
    expect_refusal(GLYPHFIT("classify", model, picture, "--thread", "1"), 2, "mean --threads?");
    expect_refusal(GLYPHFIT("classify", model, picture, "--help=1"), 2, "does not take");
    expect_refusal(GLYPHFIT("classify", model, picture, "--seed"), 2, "missing argument");
}

#ifndef __SANITIZE_ADDRESS__ /* which maps terabytes */
Test(cli_main, finishes_under_a_limit_on_memory) {
    const char *model = digits_model(3), *data = digits_idx("test", 10, 30);
    cr_expect_str_eq(program_output(GLYPHFIT_WITH(PROGRAM_LITTLE_MEMORY, "classify", model, data,
                                                  "--threads", "8")),
                     program_output(GLYPHFIT("classify", model, data)));
}
#endif
