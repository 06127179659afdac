/* The folders that commands write in. */
#ifndef GFIT_CLI_RESULTS_FOLDER_H
#define GFIT_CLI_RESULTS_FOLDER_H

#include "base/error.h"

typedef struct {
    char text[4096]; /* Linux's PATH_MAX */
} cli_path;

gfit_status cli_join(const char *folder, const char *name, cli_path *path, gfit_error *error);

/* Makes the folder and its parents, if need be. *made is the length of the path of the first that
 * was new, or 0. A failure leaves none. */
gfit_status cli_make_folder(const char *folder, size_t *made, gfit_error *error);
/* Removes what that made, unless something is in it. */
void cli_unmake_folder(const char *folder, size_t made);

/* Removes all that the folder holds, and follows no link. */
void cli_empty_folder(const char *folder);

#endif
