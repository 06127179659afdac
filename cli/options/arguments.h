/* Reading one command's arguments. */
#ifndef GFIT_CLI_OPTIONS_ARGUMENTS_H
#define GFIT_CLI_OPTIONS_ARGUMENTS_H

#include "cli/command.h"

enum { CLI_MAX_OPTIONS = 48 };

/* All the options of a command in one list: its own, its groups' and the common ones. */
typedef struct {
    size_t count;
    struct cli_listed_option {
        const cli_option *option;
        const char *heading;
        bool common;   /* stored in cli_common_settings, and not in the command's settings */
        size_t offset; /* from the start of either */
    } at[CLI_MAX_OPTIONS];
} cli_option_list;

cli_option_list cli_list_options(const cli_command *command);

typedef struct {
    size_t threads;
    uint64_t seed;
    bool help;
} cli_common_settings;

typedef struct {
    cli_common_settings common;
    void *settings;
    char **operands;
    size_t operand_count;
    const char *values[CLI_MAX_OPTIONS]; /* as typed; null for an option that was not given */
    const char *output;                  /* that of -o */
} cli_arguments;

/* argv[0] is the last word of the command's name. Free *arguments even after a failure. */
gfit_status cli_arguments_read(const cli_command *command, int argc, char **argv,
                               cli_arguments *arguments, gfit_error *error);
void cli_arguments_free(cli_arguments *arguments);

#endif
