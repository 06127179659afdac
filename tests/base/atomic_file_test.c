#include "base/atomic_file.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <fcntl.h>
#include <sys/stat.h>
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
