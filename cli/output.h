/* Checking the paths that a command will write, before it starts the long work. */
#ifndef GFIT_CLI_OUTPUT_H
#define GFIT_CLI_OUTPUT_H

#include "base/io/archive.h"
#include "cli/options/option.h"
#include "cli/results/folder.h"

/* The entry for a command's table: -o, which is required. */
#define CLI_OUTPUT_OPTION(settings_type, member, value_name, meaning)                              \
    {                                                                                              \
        .name = "output", .letter = 'o', .required = true, .type = CLI_PATH,                       \
        .offset = offsetof(settings_type, member), .value = (value_name), .help = (meaning)        \
    }

/* Fails unless a file could be put at `path`. Changes nothing. */
gfit_status cli_check_writable(const char *path, gfit_error *error);
/* The same for a model or a density, which replaces only a file of its own `format`. */
gfit_status cli_check_archive(const char *path, const char *format, gfit_error *error);
/* And for a picture, which replaces only one that this program drew. */
gfit_status cli_check_picture(const char *path, gfit_error *error);

/* Fails if both are one existing file, under whatever names. `input` may be null. */
gfit_status cli_check_distinct(const char *output, const char *input, gfit_error *error);

/* Makes `folder` if need be, and checks that a picture could be put at *path, `name` in it. */
gfit_status cli_picture_in(const char *folder, const char *name, cli_path *path, gfit_error *error);

#endif
