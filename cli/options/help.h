/* What --help prints, and the pieces of it that the manual page shares. */
#ifndef GFIT_CLI_OPTIONS_HELP_H
#define GFIT_CLI_OPTIONS_HELP_H

#include "cli/command.h"

#define CLI_PURPOSE "learn handwritten characters from as little as one example each"

typedef struct {
    char text[512];
} cli_phrase;

/* "glyphfit train DATA... -o MODEL [OPTIONS]" */
cli_phrase cli_usage(const cli_command *command);
/* "-o, --output MODEL" */
cli_phrase cli_option_form(const cli_option *option);
/* The option's help, and its default. */
cli_phrase cli_option_meaning(const cli_option *option);

/* The second word of the command's name if the first is `family`; otherwise null. */
const char *cli_name_in_family(const cli_command *command, const char *family);

/* Lists the commands of one family, such as "density", or all of them if it is null. */
void cli_print_overview(const char *family);
void cli_print_help(const cli_command *command);

#endif
