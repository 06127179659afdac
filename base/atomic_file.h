/* Writing a file so that a kill or a full disk leaves whatever was at its path whole.
 *
 *     gfit_atomic_file file;
 *     GFIT_TRY(gfit_atomic_file_open(&file, path, error));
 *     const gfit_status status = write_things(file.stream, error);
 *     return gfit_atomic_file_close(&file, status, error);
 *
 * The bytes go to a temporary file in the same folder, which then takes the path's place. A
 * symbolic link is followed, permissions are kept, and a device or a pipe is written directly.
 */
#ifndef GFIT_BASE_ATOMIC_FILE_H
#define GFIT_BASE_ATOMIC_FILE_H

#include <glyphfit/base.h>

#include <stdio.h>

typedef struct {
    FILE *stream;     /* write here; a failed write is reported on closing */
    const char *path; /* borrowed until closed */
    char *target;     /* `path` with its links resolved */
    char *temporary;  /* null when writing directly */
    char *buffer;     /* the stream's */
} gfit_atomic_file;

/* Holds nothing after a failure. */
gfit_status gfit_atomic_file_open(gfit_atomic_file *file, const char *path, gfit_error *error);

/* If `status` is GFIT_OK, puts the file in place, on the disk, and returns whether that worked.
 * Otherwise discards it and returns `status`, leaving the error's message alone. */
gfit_status gfit_atomic_file_close(gfit_atomic_file *file, gfit_status status, gfit_error *error);

#endif
