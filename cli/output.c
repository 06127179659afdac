#include "cli/output.h"

#include "base/io/atomic_file.h"

#include <errno.h>
#include <string.h>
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

gfit_status cli_check_distinct(const char *output, const char *input, gfit_error *error) {
    struct stat written, read;
    if (!input || stat(output, &written) != 0 || !S_ISREG(written.st_mode) ||
        stat(input, &read) != 0 || written.st_dev != read.st_dev || written.st_ino != read.st_ino)
        return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_ARGUMENT,
                     "%s: the output would replace an input; choose another name", output);
}

gfit_status cli_output_in(const char *folder, const char *name, cli_path *path, gfit_error *error) {
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    const int length = snprintf(path->text, sizeof path->text, "%s%s%s", folder, separator, name);
    if (length >= (int)sizeof path->text)
        return gfit_fail_system(error, folder, "make the folder", ENAMETOOLONG);
    for (char *slash = path->text; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(path->text, S_IRWXU | S_IRWXG | S_IRWXO) != 0 && errno != EEXIST)
            return gfit_fail_system(error, path->text, "make the folder", errno);
        *slash = '/';
    }
    return cli_check_writable(path->text, error);
}
