#include "cli/arguments.h"

#include "base/context.h"
#include "cli/spelling.h"

#include <assert.h>
#include <popt.h>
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

static gfit_status refuse_option(const cli_option_list *list, const char *typed, int popt_code,
                                 gfit_error *error) {
    if (popt_code != POPT_ERROR_BADOPT)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "%s: %s", typed, poptStrerror(popt_code));
    const char *name = typed + strspn(typed, "-");
    cli_spelling spelling = cli_spelling_of(name, strcspn(name, "="));
    for (size_t i = 0; i < list->count; i++)
        cli_spelling_try(&spelling, list->at[i].option->name, strlen(list->at[i].option->name));
    if (!spelling.meant) return gfit_fail(error, GFIT_BAD_ARGUMENT, "unknown option %s", typed);
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "unknown option %s; did you mean --%s?", typed,
                     spelling.meant);
}

/* popt returns 0 for an operand, i + 1 for option i, -1 at the end, and less after a fault. */
static gfit_status read_words(poptContext popt, const cli_option_list *list,
                              cli_arguments *arguments, gfit_error *error) {
    int code;
    while ((code = poptGetNextOpt(popt)) >= 0) {
        assert((size_t)code <= list->count);
        const bool is_flag = code > 0 && list->at[code - 1].option->type == CLI_FLAG;
        char *text = is_flag ? strdup("") : poptGetOptArg(popt);
        if (!text) return gfit_fail_memory(error);
        if (code == 0) {
            arguments->operands[arguments->operand_count++] = text;
            continue;
        }
        const struct cli_listed_option *listed = &list->at[code - 1];
        if (arguments->values[code - 1]) {
            free(text);
            return gfit_fail(error, GFIT_BAD_ARGUMENT, "--%s is given twice", listed->option->name);
        }
        arguments->values[code - 1] = text;
        GFIT_TRY(store(listed, text, arguments, error));
    }
    if (code == -1) return GFIT_OK;
    return refuse_option(list, poptBadOption(popt, POPT_BADOPTION_NOALIAS), code, error);
}

static gfit_status parse(const cli_option_list *list, int argc, const char **argv,
                         cli_arguments *arguments, gfit_error *error) {
    struct poptOption table[CLI_MAX_OPTIONS + 1] = {0};
    for (size_t i = 0; i < list->count; i++) {
        const cli_option *option = list->at[i].option;
        table[i] = (struct poptOption){
            .longName = option->name,
            .shortName = option->letter,
            .argInfo = option->type == CLI_FLAG ? POPT_ARG_NONE : POPT_ARG_STRING,
            .val = (int)i + 1,
        };
    }
    poptContext popt =
        poptGetContext(NULL, argc, argv, table, POPT_CONTEXT_NO_EXEC | POPT_CONTEXT_ARG_OPTS);
    if (!popt) return gfit_fail_memory(error);
    const gfit_status status = read_words(popt, list, arguments, error);
    poptFreeContext(popt);
    return status;
}

static gfit_status check_operands(const char *names, const cli_arguments *arguments,
                                  gfit_error *error) {
    size_t expected = 0;
    for (const char *name = names; name && *name; expected++) {
        const int length = (int)strcspn(name, " ");
        if (expected == arguments->operand_count)
            return gfit_fail(error, GFIT_BAD_ARGUMENT, "%.*s is missing", length, name);
        name += length + (name[length] == ' ');
    }
    if (arguments->operand_count == expected || (names && strstr(names, "..."))) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "unexpected argument '%s'",
                     arguments->operands[expected]);
}

gfit_status cli_arguments_read(const cli_command *command, int argc, const char **argv,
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
    for (size_t i = 0; i < CLI_MAX_OPTIONS; i++) free(arguments->values[i]);
    for (size_t i = 0; i < arguments->operand_count; i++) free(arguments->operands[i]);
    free(arguments->operands);
    free(arguments->settings);
}
