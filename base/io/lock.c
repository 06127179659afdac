/* The lock is flock's, on the file itself: so it leaves nothing behind, and ends with its process.
 * Saving puts a new file at the path, so whoever gets a lock checks that its file is still there.
 */
#define _DEFAULT_SOURCE /* for flock */
#include "base/context.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

struct gfit_lock {
    int descriptor; /* negative if there is nothing to lock */
};

/* Waiting is done in pauses, so that it can be cancelled. */
static const struct timespec PAUSE = {.tv_nsec = 20000000};

static bool is_at(int descriptor, const char *path) {
    struct stat held, named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 &&
           held.st_dev == named.st_dev && held.st_ino == named.st_ino;
}

/* Returns false if it must be tried again. */
static bool try_lock(gfit_lock *lock, const char *path, const gfit_context *context) {
    struct stat info;
    const bool is_file = stat(path, &info) == 0 && S_ISREG(info.st_mode);
    /* NFS locks only what is open for writing. What cannot be written cannot be saved over. */
    lock->descriptor = is_file ? open(path, O_RDWR | O_CLOEXEC) : -1;
    if (lock->descriptor < 0) return true;
    if (flock(lock->descriptor, LOCK_EX | LOCK_NB) == 0) {
        if (is_at(lock->descriptor, path)) return true;
    } else if (errno != EWOULDBLOCK) {
        gfit_note(context, "%s: cannot be locked here, so let nothing else change it now", path);
        return true;
    }
    close(lock->descriptor);
    return false;
}

static gfit_status wait_for(gfit_lock *lock, const char *path, const gfit_context *context,
                            gfit_error *error) {
    for (size_t pauses = 0; !try_lock(lock, path, context); pauses++) {
        if (pauses == 0) gfit_note(context, "%s: waiting for another update of it to end", path);
        GFIT_TRY(gfit_progress(context, "waiting", 0, 0, error));
        nanosleep(&PAUSE, NULL);
    }
    return GFIT_OK;
}

gfit_status gfit_lock_acquire(const char *path, const gfit_context *context, gfit_lock **out,
                              gfit_error *error) {
    *out = NULL;
    gfit_context ours;
    GFIT_TRY(gfit_context_read(&ours, context, error));
    gfit_lock *lock = malloc(sizeof *lock);
    if (!lock) return gfit_fail_memory(error);
    const gfit_status status = wait_for(lock, path, &ours, error);
    if (status == GFIT_OK)
        *out = lock;
    else
        free(lock);
    return status;
}

void gfit_lock_release(gfit_lock *lock) {
    if (lock && lock->descriptor >= 0) {
        flock(lock->descriptor, LOCK_UN); /* closing is not enough if a forked child shares it */
        close(lock->descriptor);
    }
    free(lock);
}
