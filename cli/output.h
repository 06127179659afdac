/* Checking the paths that a command will write, before it starts the long work. */
#ifndef GFIT_CLI_OUTPUT_H
#define GFIT_CLI_OUTPUT_H

#include "cli/options/option.h"

/* The entry for a command's table: -o, which is required. */
#define CLI_OUTPUT_OPTION(settings_type, member, value_name, meaning)                              \
    {                                                                                              \
        .name = "output", .letter = 'o', .required = true, .type = CLI_PATH,                       \
        .offset = offsetof(settings_type, member), .value = (value_name), .help = (meaning)        \
    }

/* Fails unless a file could be put at `path`. Changes nothing. */
gfit_status cli_check_writable(const char *path, gfit_error *error);

/* Fails if both are one existing file, under whatever names. `input` may be null. */
gfit_status cli_check_distinct(const char *output, const char *input, gfit_error *error);

typedef struct {
    char text[4096]; /* Linux's PATH_MAX */
} cli_path;

/* Makes `folder` and its parents if need be, and checks that *path, `name` in it, is writable. */
gfit_status cli_output_in(const char *folder, const char *name, cli_path *path, gfit_error *error);

#endif
