/* Both scripts first find `command`, the words that name it so far: none, a family, or all. */
#include "cli/options/arguments.h"
#include "cli/options/help.h"
#include "cli/reference/reference.h"

#include <stdio.h>
#include <string.h>

static int first_word_length(const cli_command *command) {
    return (int)strcspn(command->name, " ");
}

/* Whether the command's first word is new. A family's commands are listed together. */
static bool starts_word(const cli_command *const *command) {
    return command == cli_commands || strncmp(command[-1]->name, command[0]->name,
                                              (size_t)first_word_length(*command) + 1) != 0;
}

static bool starts_family(const cli_command *const *command) {
    return starts_word(command) && strchr((*command)->name, ' ');
}

/* The arms of a `case` on the first word, which add the second word after a family's name. */
static void print_family_arms(const char *second_word) {
    for (const cli_command *const *command = cli_commands; *command; command++)
        if (starts_family(command))
            printf("    %.*s) command+=\" %s\" ;;\n", first_word_length(*command), (*command)->name,
                   second_word);
}

/* The arms for an unfinished name, which pass the next words to the function `offer`. */
static void print_name_arms(const char *offer) {
    printf("    '') %s --help --version", offer);
    for (const cli_command *const *command = cli_commands; *command; command++)
        if (starts_word(command)) printf(" %.*s", first_word_length(*command), (*command)->name);
    for (const cli_command *const *command = cli_commands; *command; command++) {
        const int length = first_word_length(*command);
        if (starts_family(command)) printf(" ;;\n    '%.*s ') %s", length, (*command)->name, offer);
        fputs((*command)->name + length, stdout);
    }
    puts(" ;;");
}

static void print_choices(const cli_option *option) {
    for (const char *c = option->value; *c; c++) putchar(*c == '|' ? ' ' : *c);
}

static void print_bash_arm(const cli_command *command) {
    const cli_option_list list = cli_list_options(command);
    printf("    '%s')\n        case $previous:$current in\n", command->name);
    for (size_t i = 0; i < list.count; i++) {
        const cli_option *option = list.at[i].option;
        if (option->type != CLI_CHOICE) continue;
        printf("        --%s:*) _glyphfit_offer ", option->name);
        print_choices(option);
        puts(" ;;");
    }
    fputs("        *:-*) _glyphfit_offer", stdout);
    for (size_t i = 0; i < list.count; i++) printf(" --%s", list.at[i].option->name);
    puts(" ;;\n        esac\n        ;;");
}

void cli_print_bash_completion(void) {
    puts("# shellcheck shell=bash\n"
         "_glyphfit_offer() {\n"
         "    mapfile -t COMPREPLY < <(compgen -W \"$*\" -- \"$current\")\n"
         "}\n\n"
         "_glyphfit() {\n"
         "    local current=$2 previous=$3 before=(\"${COMP_WORDS[@]:0:COMP_CWORD}\")\n"
         "    local command=${before[1]-}\n"
         "    [[ $previous == = ]] && previous=${before[-2]}\n"
         "    case $command in");
    print_family_arms("${before[2]-}");
    puts("    esac\n    case $command in");
    print_name_arms("_glyphfit_offer");
    for (const cli_command *const *command = cli_commands; *command; command++)
        print_bash_arm(*command);
    puts("    esac\n}\n\ncomplete -o default -F _glyphfit glyphfit");
}

/* For the inside of single quotes, in a specification of _arguments. */
static void print_zsh_text(const char *text) {
    for (; *text; text++) {
        if (*text == '\'') fputs("'\\'", stdout);
        if (strchr("[]:\\", *text)) putchar('\\');
        putchar(*text);
    }
}

static void print_zsh_option(const cli_option *option) {
    const char *equals = option->value ? "=" : "";
    if (option->letter)
        printf("            {-%c,--%s%s}'[", option->letter, option->name, equals);
    else
        printf("            '--%s%s[", option->name, equals);
    print_zsh_text(option->help);
    putchar(']');
    if (option->value && option->type == CLI_CHOICE) {
        printf(":%s:(", option->name);
        print_choices(option);
        putchar(')');
    } else if (option->value) {
        printf(":%s:%s", option->name, option->type == CLI_PATH ? "_files" : " ");
    }
    puts("' \\");
}

void cli_print_zsh_completion(void) {
    puts("#compdef glyphfit\n\n"
         "local -a before=(\"${(@)words[1,CURRENT-1]}\")\n"
         "local command=$before[2]\n"
         "case $command in");
    print_family_arms("$before[3]");
    puts("esac\ncase $command in");
    print_name_arms("compadd --");
    for (const cli_command *const *command = cli_commands; *command; command++) {
        printf("    '%s')\n        _arguments \\\n", (*command)->name);
        const cli_option_list list = cli_list_options(*command);
        for (size_t i = 0; i < list.count; i++) print_zsh_option(list.at[i].option);
        puts("            '*:file:_files'\n        ;;");
    }
    puts("esac");
}
