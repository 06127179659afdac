#include "cli/results/folder.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

gfit_status cli_join(const char *folder, const char *name, cli_path *path, gfit_error *error) {
    const char *separator = folder[strlen(folder) - 1] == '/' ? "" : "/";
    const int length = snprintf(path->text, sizeof path->text, "%s%s%s", folder, separator, name);
    if (length < (int)sizeof path->text) return GFIT_OK;
    return gfit_fail_system(error, folder, "write in it", ENAMETOOLONG);
}

gfit_status cli_make_folder(const char *folder, size_t *made, gfit_error *error) {
    *made = 0;
    cli_path path;
    GFIT_TRY(cli_join(folder, "", &path, error));
    for (char *slash = path.text; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        if (mkdir(path.text, S_IRWXU | S_IRWXG | S_IRWXO) == 0) {
            if (!*made) *made = strlen(path.text);
        } else if (errno != EEXIST) {
            const int code = errno;
            cli_unmake_folder(path.text, *made);
            *made = 0;
            return gfit_fail_system(error, path.text, "make the folder", code);
        }
    }
    return GFIT_OK;
}

void cli_unmake_folder(const char *folder, size_t made) {
    cli_path path;
    if (!made || cli_join(folder, "", &path, NULL) != GFIT_OK) return;
    for (char *slash; (slash = strrchr(path.text + made, '/'));) {
        *slash = '\0';
        rmdir(path.text);
    }
}

static int remove_inner(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts, (void)kind;
    return place->level > 0 ? remove(path) : 0;
}

void cli_empty_folder(const char *folder) {
    enum { OPEN_FOLDERS = 4 };
    nftw(folder, remove_inner, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
