/* Knowing the files that this program wrote, which are the only ones that it replaces.
 *
 * Each picture that it draws has a mark: a private PNG chunk, of the kind that the standard tells
 * an editor to drop. A table or an array has no room for one, so the mark of the picture that is
 * written with it lists its name and checksum. A file that someone has edited is thus not ours.
 */
#ifndef GFIT_CLI_RESULTS_MARK_H
#define GFIT_CLI_RESULTS_MARK_H

#include "base/error.h"

#include <stdio.h>

/* A line for each file that it lists: the CRC-32 in 8 hexadecimal digits, a space and the name. */
typedef struct {
    char text[512];
} cli_mark;

/* Where the mark stands in a PNG: after the signature and the header chunk. */
enum { CLI_MARK_OFFSET = 33 };

void cli_mark_write(const cli_mark *mark, FILE *png);

/* Lists the file that `descriptor` is open on. */
void cli_mark_add(cli_mark *mark, const char *name, int descriptor);

/* Also lists, under the names that it lacks, the unchanged files of the picture at this path. */
void cli_mark_inherit(cli_mark *mark, const char *picture);

/* Fails if writing at `path` would replace anything but a marked picture, or a file that the mark
 * of `picture` lists. That is the path of a picture in the same folder, or null. */
gfit_status cli_check_ours(const char *path, const char *picture, gfit_error *error);

#endif
