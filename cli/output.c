#include "cli/output.h"

#include "base/io/atomic_file.h"
#include "cli/results/mark.h"

#include <sys/stat.h>

gfit_status cli_check_writable(const char *path, gfit_error *error) {
    struct stat existing;
    /* The reader of a named pipe would take a trial for the end of the file. */
    if (stat(path, &existing) == 0 && S_ISFIFO(existing.st_mode)) return GFIT_OK;
    gfit_atomic_file trial;
    GFIT_TRY(gfit_atomic_file_open(&trial, path, error));
    gfit_atomic_file_close(&trial, GFIT_CANCELLED, NULL);
    return GFIT_OK;
}

gfit_status cli_check_archive(const char *path, const char *format, gfit_error *error) {
    GFIT_TRY(cli_check_writable(path, error));
    return gfit_archive_check_replaceable(path, format, error);
}

gfit_status cli_check_picture(const char *path, gfit_error *error) {
    GFIT_TRY(cli_check_writable(path, error));
    return cli_check_ours(path, NULL, error);
}

gfit_status cli_check_distinct(const char *output, const char *input, gfit_error *error) {
    struct stat written, read;
    if (!input || stat(output, &written) != 0 || !S_ISREG(written.st_mode) ||
        stat(input, &read) != 0 || written.st_dev != read.st_dev || written.st_ino != read.st_ino)
        return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_ARGUMENT,
                     "%s: the output would replace an input; choose another name", output);
}

gfit_status cli_picture_in(const char *folder, const char *name, cli_path *path,
                           gfit_error *error) {
    GFIT_TRY(cli_join(folder, name, path, error));
    GFIT_TRY(cli_make_folder(folder, &(size_t){0}, error));
    return cli_check_picture(path->text, error);
}
