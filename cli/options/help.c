#include "cli/options/help.h"

#include "cli/options/arguments.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { PAGE_WIDTH = 80, MEANING_COLUMN = 29 };

GFIT_PRINTF(2) static void extend(cli_phrase *phrase, const char *format, ...) {
    const size_t used = strlen(phrase->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(phrase->text + used, sizeof phrase->text - used, format, arguments);
    va_end(arguments);
}

cli_phrase cli_usage(const cli_command *command) {
    cli_phrase usage = {""};
    extend(&usage, "glyphfit %s", command->name);
    if (command->operands) extend(&usage, " %s", command->operands);
    const cli_option_list list = cli_list_options(command);
    for (size_t i = 0; i < list.count; i++) {
        const cli_option *option = list.at[i].option;
        if (!option->required) continue;
        if (option->letter)
            extend(&usage, " -%c %s", option->letter, option->value);
        else
            extend(&usage, " --%s %s", option->name, option->value);
    }
    if (!command->computes_nothing) extend(&usage, " [OPTIONS]");
    return usage;
}

cli_phrase cli_option_form(const cli_option *option) {
    cli_phrase form = {""};
    if (option->letter) extend(&form, "-%c, ", option->letter);
    extend(&form, "--%s", option->name);
    if (option->value) extend(&form, " %s", option->value);
    return form;
}

cli_phrase cli_option_meaning(const cli_option *option) {
    cli_phrase meaning = {""};
    extend(&meaning, "%s", option->help);
    if (option->preset) extend(&meaning, " (default: %s)", option->preset);
    return meaning;
}

const char *cli_name_in_family(const cli_command *command, const char *family) {
    const size_t length = strlen(family);
    const bool belongs =
        strncmp(command->name, family, length) == 0 && command->name[length] == ' ';
    return belongs ? command->name + length + 1 : NULL;
}

/* Fills lines that start at column `indent`, where the cursor is. */
static void print_wrapped(const char *text, int indent) {
    int column = indent;
    while (*text) {
        const int length = (int)strcspn(text, " \n");
        if (column > indent && column + 1 + length > PAGE_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length;
        if (*text == '\n') column = printf("\n\n%*s", indent, "") - 2;
        if (*text) text++;
    }
    putchar('\n');
}

static void print_entry(const char *term, const char *meaning) {
    const int column = printf("  %s", term);
    if (column + 1 >= MEANING_COLUMN)
        printf("\n%*s", MEANING_COLUMN, "");
    else
        printf("%*s", MEANING_COLUMN - column, "");
    print_wrapped(meaning, MEANING_COLUMN);
}

void cli_print_overview(const char *family) {
    if (family)
        printf("Usage: glyphfit %s COMMAND ...\n", family);
    else
        puts("glyphfit: " CLI_PURPOSE "\n\nUsage: glyphfit COMMAND ...\n       glyphfit --version");
    puts("\nCommands:");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        const char *name = family ? cli_name_in_family(*command, family) : (*command)->name;
        if (name) print_entry(name, (*command)->summary);
    }
    puts("\nAdd --help to a command for its options, their defaults and an example.");
}

void cli_print_help(const cli_command *command) {
    printf("Usage: %s\n\n", cli_usage(command).text);
    print_wrapped(command->description, 0);
    const cli_option_list list = cli_list_options(command);
    for (size_t i = 0; i < list.count; i++) {
        if (i == 0 || list.at[i].heading != list.at[i - 1].heading)
            printf("\n%s:\n", list.at[i].heading);
        print_entry(cli_option_form(list.at[i].option).text,
                    cli_option_meaning(list.at[i].option).text);
    }
    printf("\nExample%s:\n", strchr(command->example, '\n') ? "s" : "");
    for (const char *line = command->example; *line;) {
        const int length = (int)strcspn(line, "\n");
        printf("  %.*s\n", length, line);
        line += length + (line[length] == '\n');
    }
}
