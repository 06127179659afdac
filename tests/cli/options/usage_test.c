#include "cli/options/arguments.h"
#include "tests/cli/inputs.h"

#include <stdlib.h>

/* Splits at spaces, and stops where a shell would redirect. */
static int split_words(char *line, const char **words) {
    int count = 0;
    for (char *rest, *word = strtok_r(line, " ", &rest); word && *word != '>';
         word = strtok_r(NULL, " ", &rest))
        words[count++] = word;
    words[count] = NULL;
    return count;
}

Test(cli_usage, every_command_has_help_with_its_options_and_defaults) {
    const char *overview = program_output(GLYPHFIT("--help"));
    for (const cli_command *const *command = cli_commands; *command; command++) {
        expect_holds(overview, (*command)->name);
        char *line = strdup(text_of("%s --help", (*command)->name));
        const char *words[4];
        split_words(line, words);
        const char *help = program_output(program_run(PROGRAM_CAPTURED, words));
        free(line);
        expect_holds(help, text_of("Usage: glyphfit %s", (*command)->name));
        expect_holds(help, "Example");
        const cli_option_list list = cli_list_options(*command);
        for (size_t i = 0; i < list.count; i++) {
            const cli_option *option = list.at[i].option;
            expect_holds(help, text_of("--%s", option->name));
            if (option->preset) expect_holds(help, text_of("%s)\n", option->preset));
        }
    }
}

Test(cli_usage, every_example_is_accepted_by_its_command) {
    for (const cli_command *const *command = cli_commands; *command; command++) {
        const char *start = text_of("glyphfit %s", (*command)->name);
        char *examples = strdup((*command)->example);
        size_t tried = 0;
        for (char *rest, *line = strtok_r(examples, "\n", &rest); line;
             line = strtok_r(NULL, "\n", &rest)) {
            if (strncmp(line, start, strlen(start)) != 0) continue;
            const char *words[CLI_MAX_OPTIONS] = {(*command)->name};
            const int count = 1 + split_words(line + strlen(start), words + 1);
            cli_arguments arguments;
            gfit_error error;
            cr_expect_eq(cli_arguments_read(*command, count, (char **)words, &arguments, &error),
                         GFIT_OK, "%s: %s", start, error.message);
            cli_arguments_free(&arguments);
            tried++;
        }
        cr_expect_gt(tried, 0, "%s has no example", start);
        free(examples);
    }
}

Test(cli_usage, prints_the_version) {
    expect_holds(program_output(GLYPHFIT("--version")), "glyphfit " GFIT_VERSION "\n");
}

Test(cli_usage, hints_at_what_was_meant) {
    expect_refusal(GLYPHFIT("trian"), 2, "did you mean 'train'?");
    expect_refusal(GLYPHFIT("evaluate"), 2, "did you mean 'eval'?");
    expect_refusal(GLYPHFIT("train", "--perclass", "1"), 2, "did you mean --per-class?");
    expect_refusal(GLYPHFIT("xylophone"), 2, "unknown command 'xylophone' (see glyphfit --help)");
    expect_refusal(GLYPHFIT("density", "fti"), 2, "did you mean 'fit'?");
    expect_refusal(GLYPHFIT("--seed", "1", "train"), 2, "a command must come before --seed");
    expect_refusal(GLYPHFIT(NULL), 2, "a command is missing");
}

Test(cli_usage, counts_operands_and_options) {
    expect_refusal(GLYPHFIT("classify", "m"), 2,
                   "DATA... is missing (see glyphfit classify --help)");
    expect_refusal(GLYPHFIT("info", "m", "n"), 2, "unexpected argument 'n'");
    expect_refusal(GLYPHFIT("info", "m", "--seed", "1"), 2, "unknown option --seed");
    expect_refusal(GLYPHFIT("train", "d"), 2, "--output MODEL is missing");
    expect_refusal(GLYPHFIT("train", "d", "-o"), 2, "missing argument");
    expect_refusal(GLYPHFIT("train", "d", "-o", "a", "-o", "b"), 2, "--output is given twice");
    expect_refusal(GLYPHFIT("info", "--", "--odd"), 1, "--odd: cannot");
}

Test(cli_usage, refuses_values_that_are_nearly_right) {
    static const char *const cases[][2] = {
        {"--top", "0"},        {"--top", "-1"},
        {"--top", "2x"},       {"--top", "1.5"},
        {"--top", ""},         {"--top", " 1"},
        {"--top", "0x2"},      {"--reject", "1.1"},
        {"--reject", "nan"},   {"--reject", "0,5"},
        {"--reject", "-0.1"},  {"--threads", "0"},
        {"--seed", "-1"},      {"--seed", "18446744073709551616"},
        {"--format", "tab"},   {"--format", "table|csv"},
        {"--grid", "20"},      {"--grid", "0x20"},
        {"--grid", "20x20x1"}, {"--label", ""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(GLYPHFIT("classify", "m", "d", cases[i][0], cases[i][1]), 2, cases[i][0]);
}
