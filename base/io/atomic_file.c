#define _GNU_SOURCE /* for O_TMPFILE */
#include "base/io/atomic_file.h"

#include "base/error.h"
#include "base/io/interrupts.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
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

static const char OWN_DESCRIPTORS[] = "/proc/self/fd";

bool gfit_holds_data(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode) && file.st_size > 0;
}

/* Opens the target's folder, or with O_TMPFILE a file in it that has no name. */
static int open_folder(const gfit_atomic_file *file, int flags) {
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)file->folder_length, file->target);
    return open(folder, flags | O_CLOEXEC, NEW_FILE_MODE);
}

/* Gives a temporary name to the file that `descriptor` is open on, or if that is negative, to a new
 * one. Returns its descriptor, or -1 with errno set. mkstemp would ignore the umask. */
static int name_temporary(gfit_atomic_file *file, int descriptor) {
    char own[sizeof OWN_DESCRIPTORS + TEMPORARY_NAME_ROOM];
    snprintf(own, sizeof own, "%s/%d", OWN_DESCRIPTORS, descriptor);
    char *name = malloc(file->folder_length + TEMPORARY_NAME_ROOM);
    if (!name) return -1;
    memcpy(name, file->target, file->folder_length);
    gfit_defer_interrupts(&file->deferred); /* until the file is released */
    for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
        snprintf(name + file->folder_length, TEMPORARY_NAME_ROOM, ".glyphfit-%ld-%d.tmp",
                 (long)getpid(), attempt);
        const int result = descriptor < 0
                               ? open(name, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, NEW_FILE_MODE)
                               : linkat(AT_FDCWD, own, AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        if (result >= 0) {
            file->temporary = name;
            return descriptor < 0 ? result : descriptor;
        }
        if (errno != EEXIST) break;
    }
    free(name);
    return -1;
}

/* A file with no name vanishes even if the process is killed, but not every file system has them.
 */
static int create_temporary(gfit_atomic_file *file) {
    const char *slash = strrchr(file->target, '/');
    file->folder_length = slash ? (size_t)(slash - file->target) + 1 : 0;
    const int nameless =
        access(OWN_DESCRIPTORS, X_OK) == 0 ? open_folder(file, O_TMPFILE | O_RDWR) : -1;
    return nameless >= 0 ? nameless : name_temporary(file, -1);
}

/* Only root can give a file away, and some file systems keep none of this: a refusal is no failure.
 */
static void copy_ownership(int descriptor, const struct stat *old) {
    const bool has_group = fchown(descriptor, old->st_uid, old->st_gid) == 0 ||
                           fchown(descriptor, (uid_t)-1, old->st_gid) == 0;
    mode_t mode = old->st_mode & PERMISSION_BITS;
    /* Another group gets no more than its members had, as others. */
    if (!has_group) mode &= ~(mode_t)S_IRWXG | (mode & S_IRWXO) << 3;
    fchmod(descriptor, mode);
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
    if (descriptor >= 0 && exists) copy_ownership(descriptor, &old);
    return descriptor;
}

static void release(gfit_atomic_file *file) {
    if (file->stream) fclose(file->stream);
    if (file->temporary) unlink(file->temporary);
    gfit_allow_interrupts(&file->deferred);
    free(file->path);
    free(file->target);
    free(file->temporary);
    free(file->buffer);
    *file = (gfit_atomic_file){0};
}

gfit_status gfit_atomic_file_open(gfit_atomic_file *file, const char *path, gfit_error *error) {
    *file = (gfit_atomic_file){.path = strdup(path), .buffer = malloc(BUFFER_BYTES)};
    sigemptyset(&file->deferred);
    if (!file->path || !file->buffer) {
        release(file);
        return gfit_fail_memory(error);
    }
    const int descriptor = open_descriptor(file);
    if (descriptor >= 0) file->stream = fdopen(descriptor, "wb");
    if (file->stream) {
        setvbuf(file->stream, file->buffer, _IOFBF, BUFFER_BYTES);
        return GFIT_OK;
    }
    const int code = errno;
    if (descriptor >= 0) close(descriptor);
    release(file);
    return gfit_fail_system(error, path, "write", code);
}

/* A step of putting a file in place. Returns an errno value, or 0 for success. */
typedef int step(gfit_atomic_file *file);

static int flush(gfit_atomic_file *file) {
    if (fflush(file->stream) != 0) return errno;
    if (ferror(file->stream)) return errno ? errno : EIO;
    return file->target && fsync(fileno(file->stream)) != 0 ? errno : 0;
}

static int give_name(gfit_atomic_file *file) {
    if (!file->target || file->temporary) return 0;
    return name_temporary(file, fileno(file->stream)) < 0 ? errno : 0;
}

static int remove_old(gfit_atomic_file *file) {
    return file->target && unlink(file->target) != 0 && errno != ENOENT ? errno : 0;
}

static int replace(gfit_atomic_file *file) {
    if (file->target && rename(file->temporary, file->target) != 0) return errno;
    free(file->temporary);
    file->temporary = NULL;
    return 0;
}

/* Makes the new name last through a power cut. Not every folder can be opened or synced, and the
 * file is in place by now, so only a fault of the disk is a failure. */
static int sync_folder(gfit_atomic_file *file) {
    const int folder = file->target ? open_folder(file, O_RDONLY) : -1;
    if (folder < 0) return 0;
    const int code = fsync(folder) != 0 && errno == EIO ? EIO : 0;
    close(folder);
    return code;
}

static gfit_status take_step(step *take, gfit_atomic_file *files, size_t count, gfit_error *error) {
    for (size_t i = 0; i < count; i++) {
        const int code = take(&files[i]);
        if (code) return gfit_fail_system(error, files[i].path, "write", code);
    }
    return GFIT_OK;
}

static gfit_status commit(gfit_atomic_file *files, size_t count, gfit_error *error) {
    GFIT_TRY(take_step(flush, files, count, error));
    GFIT_TRY(take_step(give_name, files, count, error));
    /* So that not even a kill between two renames leaves an old file beside a new one. */
    GFIT_TRY(take_step(remove_old, files + 1, count - 1, error));
    GFIT_TRY(take_step(replace, files, count, error));
    return take_step(sync_folder, files, count, error);
}

gfit_status gfit_atomic_files_close(gfit_atomic_file *files, size_t count, gfit_status status,
                                    gfit_error *error) {
    if (status == GFIT_OK) status = commit(files, count, error);
    while (count > 0) release(&files[--count]); /* the first, which deferred interrupts, last */
    return status;
}

gfit_status gfit_atomic_file_close(gfit_atomic_file *file, gfit_status status, gfit_error *error) {
    return gfit_atomic_files_close(file, 1, status, error);
}
