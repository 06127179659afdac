#include "base/io/atomic_file.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WRITERS = 4, UPDATES = 5 };

/* Replaces the file with one that is a byte longer. */
static gfit_status lengthen(const char *path) {
    gfit_lock *lock;
    GFIT_TRY(gfit_lock_acquire(path, NULL, &lock, NULL));
    gfit_atomic_file file;
    gfit_status status = gfit_atomic_file_open(&file, path, NULL);
    if (status == GFIT_OK) {
        fprintf(file.stream, "%s.", file_contents(path, NULL));
        status = gfit_atomic_file_close(&file, GFIT_OK, NULL);
    }
    gfit_lock_release(lock);
    return status;
}

Test(lock, no_update_is_lost_though_each_replaces_the_file) {
    const char *path = temp_text("file", "");
    for (int i = 0; i < WRITERS; i++) {
        if (fork() != 0) continue;
        for (int update = 0; update < UPDATES; update++)
            if (lengthen(path) != GFIT_OK) _exit(EXIT_FAILURE);
        _exit(EXIT_SUCCESS);
    }
    for (int status; wait(&status) > 0;) cr_expect_eq(status, 0);
    cr_expect_eq(strlen(file_contents(path, NULL)), (size_t)WRITERS * UPDATES);
    cr_expect_eq(count_entries(temp_path("")), 1);
}

static bool give_up(void *user, const char *stage, size_t done, size_t total) {
    (void)user, (void)stage, (void)done, (void)total;
    return false;
}

Test(lock, a_wait_under_any_name_can_be_cancelled) {
    const char *path = temp_text("file", ""), *link = temp_path("link");
    cr_assert_eq(symlink(path, link), 0);
    const gfit_context impatient = {.size = sizeof impatient, .progress = give_up};
    gfit_lock *first, *second;
    assert_ok(gfit_lock_acquire(path, &impatient, &first, &error));
    expect_failure(gfit_lock_acquire(link, &impatient, &second, &error), GFIT_CANCELLED, "cancel");
    cr_expect_null(second);
    gfit_lock_release(first);
    assert_ok(gfit_lock_acquire(link, &impatient, &second, &error));
    gfit_lock_release(second);
}
