#include "base/atomic_file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TEMPORARY_NAME_ROOM = 64, /* for ".glyphfit-PROCESS-ATTEMPT.tmp" */
    MAX_ATTEMPTS = 1000,      /* names taken by other threads, or left by a killed process */
    NEW_FILE_MODE = 0666,     /* less the umask, as for any new file */
    PERMISSION_BITS = 0777,
    BUFFER_BYTES = 1 << 18, /* with stdio's own, system calls are most of a large model's save */
};

/* Returns a descriptor, or -1 with errno set. mkstemp would ignore the umask. */
static int create_temporary(gfit_atomic_file *file) {
    const char *slash = strrchr(file->target, '/');
    const size_t folder_length = slash ? (size_t)(slash - file->target) + 1 : 0;
    file->temporary = malloc(folder_length + TEMPORARY_NAME_ROOM);
    if (!file->temporary) return -1;
    memcpy(file->temporary, file->target, folder_length);
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        snprintf(file->temporary + folder_length, TEMPORARY_NAME_ROOM, ".glyphfit-%ld-%d.tmp",
                 (long)getpid(), attempt);
        const int descriptor =
            open(file->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

/* Returns a descriptor, or -1 with errno set. */
static int open_descriptor(gfit_atomic_file *file) {
    struct stat old;
    const bool exists = stat(file->path, &old) == 0;
    if (!exists && (errno != ENOENT || !*file->path)) return -1;
    if (exists && !S_ISREG(old.st_mode)) return open(file->path, O_WRONLY | O_CLOEXEC);
    if (exists && access(file->path, W_OK) != 0) return -1;
    file->target = exists ? realpath(file->path, NULL) : strdup(file->path);
    if (!file->target) return -1;
    const int descriptor = create_temporary(file);
    /* Some file systems have no permissions to keep, so a refusal is no failure. */
    if (descriptor >= 0 && exists) fchmod(descriptor, old.st_mode & PERMISSION_BITS);
    return descriptor;
}

/* `code` is an errno value, or 0 for success. */
static gfit_status release(gfit_atomic_file *file, int code, gfit_error *error) {
    const char *path = file->path;
    free(file->target);
    free(file->temporary);
    free(file->buffer);
    *file = (gfit_atomic_file){0};
    return code ? gfit_fail_system(error, path, "write", code) : GFIT_OK;
}

gfit_status gfit_atomic_file_open(gfit_atomic_file *file, const char *path, gfit_error *error) {
    *file = (gfit_atomic_file){.path = path, .buffer = malloc(BUFFER_BYTES)};
    if (!file->buffer) return gfit_fail_memory(error);
    const int descriptor = open_descriptor(file);
    if (descriptor >= 0) file->stream = fdopen(descriptor, "wb");
    if (file->stream) {
        setvbuf(file->stream, file->buffer, _IOFBF, BUFFER_BYTES);
        return GFIT_OK;
    }
    const int code = errno;
    if (descriptor >= 0) {
        close(descriptor);
        if (file->temporary) unlink(file->temporary);
    }
    release(file, code, error);
    return GFIT_IO_ERROR;
}

/* Returns an errno value, or 0 once every byte is on the disk. */
static int flush(const gfit_atomic_file *file) {
    if (fflush(file->stream) != 0) return errno;
    if (ferror(file->stream)) return errno ? errno : EIO;
    return file->temporary && fsync(fileno(file->stream)) != 0 ? errno : 0;
}

gfit_status gfit_atomic_file_close(gfit_atomic_file *file, gfit_status status, gfit_error *error) {
    int code = status == GFIT_OK ? flush(file) : ECANCELED;
    if (fclose(file->stream) != 0 && !code) code = errno;
    if (file->temporary) {
        if (!code && rename(file->temporary, file->target) != 0) code = errno;
        if (code) unlink(file->temporary);
    }
    if (status == GFIT_OK) return release(file, code, error);
    release(file, 0, error);
    return status;
}
