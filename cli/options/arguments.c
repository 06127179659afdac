#include "cli/options/arguments.h"

#include "base/context.h"
#include "cli/options/spelling.h"

#include <assert.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const cli_option computing_options[] = {
    {.name = "threads",
     .type = CLI_COUNT,
     .offset = offsetof(cli_common_settings, threads),
     .value = "N",
     .least = 1,
     .most = GFIT_MAX_THREADS,
     .help = "how many threads to use, which never changes a result (default: one a core)"},
    {.name = "seed",
     .type = CLI_SEED,
     .offset = offsetof(cli_common_settings, seed),
     .value = "N",
     .preset = "0",
     .help = "the seed of every random choice"},
    {0},
};

static const cli_option help_options[] = {
    {.name = "help",
     .letter = 'h',
     .type = CLI_FLAG,
     .offset = offsetof(cli_common_settings, help),
     .help = "describe the command"},
    {0},
};

/* Appends the options of `table` but not its groups. `like` says where their members are. */
static void list_table(cli_option_list *list, const cli_option *table,
                       struct cli_listed_option like) {
    for (const cli_option *option = table; option && option->name; option++) {
        if (option->type == CLI_GROUP) continue;
        assert(list->count < CLI_MAX_OPTIONS);
        struct cli_listed_option *listed = &list->at[list->count++];
        *listed = like;
        listed->option = option;
        listed->offset += option->offset;
    }
}

cli_option_list cli_list_options(const cli_command *command) {
    cli_option_list list = {0};
    list_table(&list, command->options, (struct cli_listed_option){.heading = "Options"});
    for (const cli_option *option = command->options; option && option->name; option++)
        list_table(&list, option->group,
                   (struct cli_listed_option){.heading = option->name, .offset = option->offset});
    const struct cli_listed_option common = {.heading = "Common options", .common = true};
    if (!command->computes_nothing) list_table(&list, computing_options, common);
    list_table(&list, help_options, common);
    return list;
}

static gfit_status store(const struct cli_listed_option *listed, const char *text,
                         cli_arguments *arguments, gfit_error *error) {
    char *holder = listed->common ? (char *)&arguments->common : arguments->settings;
    return cli_option_store(listed->option, text, holder + listed->offset, error);
}

static gfit_status refuse_unknown(const cli_option_list *list, const char *typed,
                                  gfit_error *error) {
    const char *name = typed + strspn(typed, "-");
    cli_spelling spelling = cli_spelling_of(name, strcspn(name, "="));
    for (size_t i = 0; i < list->count; i++)
        cli_spelling_try(&spelling, list->at[i].option->name, strlen(list->at[i].option->name));
    if (!spelling.meant) return gfit_fail(error, GFIT_BAD_ARGUMENT, "unknown option %s", typed);
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "unknown option %s; did you mean --%s?", typed,
                     spelling.meant);
}

/* getopt_long's codes: an option's is its letter if it has one, or else follows every letter's. */
enum { OPERAND = 1, UNFIT = '?', NO_VALUE = ':', FIRST_LONG_CODE = 256 };

typedef struct {
    struct option names[CLI_MAX_OPTIONS + 1];
    char letters[2 * CLI_MAX_OPTIONS + sizeof "-:"];
} getopt_tables;

/* The "-" has operands returned in their places, whatever POSIXLY_CORRECT says. */
static getopt_tables tables_of(const cli_option_list *list) {
    getopt_tables tables = {.letters = "-:"};
    char *letter = tables.letters + strlen(tables.letters);
    for (size_t i = 0; i < list->count; i++) {
        const cli_option *option = list->at[i].option;
        const bool has_value = option->type != CLI_FLAG;
        tables.names[i] =
            (struct option){option->name, has_value ? required_argument : no_argument, NULL,
                            option->letter ? option->letter : FIRST_LONG_CODE + (int)i};
        if (option->letter) *letter++ = option->letter;
        if (option->letter && has_value) *letter++ = ':';
    }
    return tables;
}

/* getopt_long takes the start of a name for the name, which the next new option could change. */
static bool is_abbreviated(const char *typed, const char *name) {
    return typed[1] == '-' && strcspn(typed + 2, "=") != strlen(name);
}

/* `code` is what getopt_long made of the word `typed`. */
static gfit_status take_option(const cli_option_list *list, const struct option *names, int code,
                               const char *typed, cli_arguments *arguments, gfit_error *error) {
    const bool failed = code == UNFIT || code == NO_VALUE;
    size_t i = 0;
    while (i < list->count && names[i].val != (failed ? optopt : code)) i++;
    if (i == list->count || is_abbreviated(typed, names[i].name))
        return refuse_unknown(list, typed, error);
    if (failed)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "%s: %s", typed,
                         code == UNFIT ? "option does not take an argument" : "missing argument");
    if (arguments->values[i])
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "--%s is given twice", names[i].name);
    const char *text = optarg ? optarg : "";
    if (text == typed + 2 && *text == '=') text++; /* -o=FILE */
    arguments->values[i] = text;
    if (code == 'o') arguments->output = text;
    return store(&list->at[i], text, arguments, error);
}

static gfit_status parse(const cli_option_list *list, int argc, char **argv,
                         cli_arguments *arguments, gfit_error *error) {
    const getopt_tables tables = tables_of(list);
    optind = 0; /* which starts getopt_long afresh, at argv[1] */
    for (;;) {
        const char *typed = argv[optind ? optind : 1];
        const int code = getopt_long(argc, argv, tables.letters, tables.names, NULL);
        if (code == -1) break;
        if (code == OPERAND)
            arguments->operands[arguments->operand_count++] = optarg;
        else
            GFIT_TRY(take_option(list, tables.names, code, typed, arguments, error));
    }
    while (optind < argc) /* those after "--" */
        arguments->operands[arguments->operand_count++] = argv[optind++];
    return GFIT_OK;
}

static gfit_status check_operands(const char *names, const cli_arguments *arguments,
                                  gfit_error *error) {
    size_t expected = 0;
    for (const char *name = names; name && *name; expected++) {
        const int length = (int)strcspn(name, " ");
        if (expected == arguments->operand_count && *name != '[')
            return gfit_fail(error, GFIT_BAD_ARGUMENT, "%.*s is missing", length, name);
        name += length + (name[length] == ' ');
    }
    if (arguments->operand_count == expected || (names && strstr(names, "..."))) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "unexpected argument '%s'",
                     arguments->operands[expected]);
}

gfit_status cli_arguments_read(const cli_command *command, int argc, char **argv,
                               cli_arguments *arguments, gfit_error *error) {
    *arguments = (cli_arguments){
        .settings = calloc(1, command->settings_size + 1), /* never of size zero */
        .operands = calloc((size_t)argc, sizeof *arguments->operands),
    };
    if (!arguments->settings || !arguments->operands) return gfit_fail_memory(error);
    const cli_option_list list = cli_list_options(command);
    GFIT_TRY(parse(&list, argc, argv, arguments, error));
    if (arguments->common.help) return GFIT_OK;
    GFIT_TRY(check_operands(command->operands, arguments, error));
    for (size_t i = 0; i < list.count; i++) {
        const cli_option *option = list.at[i].option;
        if (arguments->values[i]) continue;
        if (option->required)
            return gfit_fail(error, GFIT_BAD_ARGUMENT, "--%s %s is missing", option->name,
                             option->value);
        if (option->preset) GFIT_TRY(store(&list.at[i], option->preset, arguments, error));
    }
    return GFIT_OK;
}

void cli_arguments_free(cli_arguments *arguments) {
    free(arguments->operands);
    free(arguments->settings);
}
