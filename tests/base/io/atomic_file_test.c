#include "base/io/atomic_file.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static gfit_status write_text(const char *path, const char *text, gfit_error *error) {
    gfit_atomic_file file;
    GFIT_TRY(gfit_atomic_file_open(&file, path, error));
    fputs(text, file.stream);
    return gfit_atomic_file_close(&file, GFIT_OK, error);
}

Test(atomic_file, the_old_file_stays_until_the_new_one_is_complete) {
    const char *path = temp_text("file", "old");
    gfit_atomic_file file;
    assert_ok(gfit_atomic_file_open(&file, path, &error));
    fputs("half", file.stream);
    fflush(file.stream);
    cr_expect_str_eq(file_contents(path, NULL), "old");
    assert_ok(write_text(path, "new", &error));
    cr_expect_eq(gfit_atomic_file_close(&file, GFIT_CANCELLED, NULL), GFIT_CANCELLED);
    cr_expect_str_eq(file_contents(path, NULL), "new");
    cr_expect_eq(count_entries(temp_path("")), 1);
}

Test(atomic_file, links_and_permissions_are_kept) {
    const char *target = temp_text("elsewhere/file", "old"), *link = temp_path("link");
    cr_assert(chmod(target, 0640) == 0 && symlink(target, link) == 0);
    assert_ok(write_text(link, "new", &error));
    struct stat info;
    cr_expect(lstat(link, &info) == 0 && S_ISLNK(info.st_mode));
    cr_expect(stat(target, &info) == 0 && (info.st_mode & 0777) == 0640);
    cr_expect_str_eq(file_contents(target, NULL), "new");
}

Test(atomic_file, a_pipe_is_written_and_not_replaced) {
    const char *path = temp_path("pipe");
    cr_assert_eq(mkfifo(path, 0600), 0);
    const int reader = open(path, O_RDONLY | O_NONBLOCK);
    assert_ok(write_text(path, "new", &error));
    char text[8] = {0};
    cr_expect_eq(read(reader, text, sizeof text - 1), 3);
    cr_expect_str_eq(text, "new");
    close(reader);
}

Test(atomic_file, an_impossible_path_is_named) {
    const char *folder = temp_path("");
    expect_failure(write_text(text_of("%s/absent/file", folder), "", &error), GFIT_IO_ERROR,
                   "absent/file: cannot write: No such file");
    expect_failure(write_text(folder, "", &error), GFIT_IO_ERROR, "Is a directory");
}

Test(atomic_file, the_owner_is_kept) {
    enum { OWNER = 1234, GROUP = 5678 };
    const char *path = temp_text("file", "old");
    if (chown(path, OWNER, GROUP) != 0) cr_skip_test("only root can give a file away");
    assert_ok(write_text(path, "new", &error));
    struct stat info;
    cr_expect(stat(path, &info) == 0 && info.st_uid == OWNER && info.st_gid == GROUP);
}

Test(atomic_file, an_interrupt_leaves_no_temporary_file) {
    const char *path = temp_text("file", "old");
    const pid_t child = fork();
    if (child == 0) {
        signal(SIGTERM, SIG_DFL);
        gfit_atomic_file file;
        if (gfit_atomic_file_open(&file, path, NULL) != GFIT_OK) _exit(1);
        fputs("half", file.stream);
        raise(SIGTERM);
        _exit(gfit_atomic_file_close(&file, GFIT_CANCELLED, NULL));
    }
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    cr_expect(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
    cr_expect_str_eq(file_contents(path, NULL), "old");
    cr_expect_eq(count_entries(temp_path("")), 1);
}

Test(atomic_file, files_that_belong_together_are_replaced_together) {
    const char *paths[] = {temp_text("a", "old"), temp_text("b", "old"), "/dev/full"};
    for (size_t count = 3; count >= 2; count--) {
        gfit_atomic_file files[3];
        for (size_t i = 0; i < count; i++) {
            assert_ok(gfit_atomic_file_open(&files[i], paths[i], &error));
            fputs("new", files[i].stream);
        }
        cr_expect_eq(gfit_atomic_files_close(files, count, GFIT_OK, NULL),
                     count == 3 ? GFIT_IO_ERROR : GFIT_OK);
        for (size_t i = 0; i < 2; i++)
            cr_expect_str_eq(file_contents(paths[i], NULL), count == 3 ? "old" : "new");
        cr_expect_eq(count_entries(temp_path("")), 2);
    }
    sigset_t blocked;
    cr_expect(pthread_sigmask(SIG_BLOCK, NULL, &blocked) == 0 && !sigismember(&blocked, SIGINT));
}
