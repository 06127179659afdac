/* Standard error: notes, failures, and a progress bar if it is a terminal. */
#ifndef GFIT_CLI_MESSAGES_H
#define GFIT_CLI_MESSAGES_H

#include "base/error.h"

/* Prints "glyphfit: " and one line, in which users' text is made safe to show and the library's
 * options are named by their flags. */
void cli_message(const char *format, ...) GFIT_PRINTF(1);

/* A context that prints its notes and draws its progress. `stage` is shown as it is given. */
gfit_context cli_context(int threads, uint64_t seed);
/* The same without progress, for the parts of a job that reports its own. */
gfit_context cli_without_progress(const gfit_context *context);

/* Takes the bar off the screen until it next moves. Call it before printing results. */
void cli_hide_progress(void);

/* Returns `status`. The library does not know the name of data that it is given in memory, so
 * `path` is put before a complaint about that data, such as too many classes. */
gfit_status cli_blame_data(gfit_status status, const char *path, gfit_error *error);

#endif
