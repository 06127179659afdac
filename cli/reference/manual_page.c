#include "cli/input.h"
#include "cli/options/arguments.h"
#include "cli/options/help.h"
#include "cli/reference/reference.h"

#include <stdio.h>

/* Prints lines that roff takes as they are, with `line_break` in place of each newline. */
static void print_text(const char *text, const char *line_break) {
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '\n')
            printf("%s\\&", line_break);
        else if (*text == '-')
            fputs("\\-", stdout);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else
            putchar(*text);
    }
    putchar('\n');
}

static void print_option(const cli_option *option) {
    fputs(".TP\n.B\n", stdout);
    print_text(cli_option_form(option).text, "");
    print_text(cli_option_meaning(option).text, "");
}

static bool is_input_option(const cli_option *option) {
    for (const cli_option *input = cli_input_options; input->name; input++)
        if (input == option) return true;
    return false;
}

static void print_command(const cli_command *command) {
    puts(".SS");
    print_text(cli_usage(command).text, "");
    print_text(command->description, "\n.PP\n");
    const cli_option_list list = cli_list_options(command);
    bool reads_images = false;
    for (size_t i = 0; i < list.count; i++) {
        if (is_input_option(list.at[i].option))
            reads_images = true;
        else if (!list.at[i].common)
            print_option(list.at[i].option);
    }
    if (reads_images) puts(".PP\nIt also takes the INPUT OPTIONS.");
    puts(".PP\n.EX");
    print_text(command->example, "\n");
    puts(".EE");
}

void cli_print_manual_page(void) {
    puts(".TH GLYPHFIT 1 \"\" \"glyphfit " GFIT_VERSION "\"\n"
         ".nh\n.ad l\n"
         ".SH NAME\nglyphfit \\- " CLI_PURPOSE "\n"
         ".SH SYNOPSIS\n.B glyphfit\n.I COMMAND\n\\&...\n.br\n.B glyphfit \\-\\-version\n"
         ".SH DESCRIPTION\n"
         "glyphfit aligns a glyph to each class, and weighs how well the aligned image fits\n"
         "against how likely the transform is. Results go to standard output, and progress and\n"
         "notes to standard error.\n"
         ".SH COMMANDS");
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_command(*command);

    puts(".SH INPUT OPTIONS");
    for (const cli_option *option = cli_input_options; option->name; option++) print_option(option);

    puts(".SH COMMON OPTIONS\n.B info\ntakes only the last.");
    const cli_option_list common = cli_list_options(&(cli_command){0});
    for (size_t i = 0; i < common.count; i++) print_option(common.at[i].option);

    puts(".SH EXIT STATUS\n"
         ".TP\n.B 0\nSuccess.\n"
         ".TP\n.B 1\nBad input, or a failed write.\n"
         ".TP\n.B 2\nBad usage.\n"
         ".SH ENVIRONMENT\n"
         ".TP\n.B GLYPHFIT_SIMD\nCaps the vector instructions used: avx512, avx2 or portable.\n"
         ".TP\n.B OMP_NUM_THREADS\nThe default of \\-\\-threads.");
}
