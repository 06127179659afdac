/* The library's messages name its own options, in backquotes. The program's user needs the flags.
 */
#ifndef GFIT_CLI_FLAG_NAMES_H
#define GFIT_CLI_FLAG_NAMES_H

#include <stddef.h>

/* Copies `message`, cut to `size` bytes with its terminator, writing --per-class for `per_class`.
 * Whatever names no command's option stays as it is. */
void cli_name_flags(const char *message, char *out, size_t size);

#endif
