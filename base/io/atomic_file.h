/* Writing a file so that a kill or a full disk leaves whatever was at its path whole.
 *
 *     gfit_atomic_file file;
 *     GFIT_TRY(gfit_atomic_file_open(&file, path, error));
 *     const gfit_status status = write_things(file.stream, error);
 *     return gfit_atomic_file_close(&file, status, error);
 *
 * The bytes go to a temporary file in the same folder, which then takes the path's place. While it
 * has a name, the calling thread defers interrupts, so that none leaves it behind. A symbolic link
 * is followed, owner and permissions are kept, and a device or a pipe is written directly.
 */
#ifndef GFIT_BASE_IO_ATOMIC_FILE_H
#define GFIT_BASE_IO_ATOMIC_FILE_H

#include <glyphfit/base.h>

#include <signal.h>
#include <stdio.h>

typedef struct {
    FILE *stream; /* a failed write is reported on closing; pread reads it back */
    char *path;
    char *target;         /* `path` with its links resolved; null when writing directly */
    size_t folder_length; /* of `target`, with its last slash */
    char *temporary;      /* the temporary file's name, while it has one */
    char *buffer;         /* the stream's */
    sigset_t deferred;    /* the signals to let through on closing */
} gfit_atomic_file;

/* Whether writing at `path` would lose anything: it names a regular file that is not empty. */
bool gfit_holds_data(const char *path);

/* Holds nothing after a failure. */
gfit_status gfit_atomic_file_open(gfit_atomic_file *file, const char *path, gfit_error *error);

/* If `status` is GFIT_OK, puts the file in place, on the disk, and returns whether that worked.
 * Otherwise discards it and returns `status`, leaving the error's message alone. */
gfit_status gfit_atomic_file_close(gfit_atomic_file *file, gfit_status status, gfit_error *error);
/* The same for files that belong together: none is put in place until all are on the disk. */
gfit_status gfit_atomic_files_close(gfit_atomic_file *files, size_t count, gfit_status status,
                                    gfit_error *error);

#endif
