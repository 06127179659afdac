#define _DEFAULT_SOURCE /* for flock */
#include "cli/results/results.h"

#include "base/grow.h"
#include "base/io/interrupts.h"
#include "base/text.h"
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* Only a run that was killed leaves it behind, and the next one takes it over. */
static const char UNFINISHED[] = ".glyphfit-unfinished";

gfit_status cli_results_check_file(const char *folder, const char *picture, const char *name,
                                   cli_path *path, gfit_error *error) {
    cli_results trial;
    GFIT_TRY(cli_join(folder, name, path, error));
    GFIT_TRY(cli_results_open(&trial, folder, picture, error));
    gfit_status status = cli_check_writable(path->text, error);
    if (status == GFIT_OK) status = cli_check_ours(path->text, trial.picture.text, error);
    cli_results_close(&trial, GFIT_CANCELLED, NULL);
    return status;
}

static int stop_inside(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)path, (void)facts;
    return place->level > 0 || kind != FTW_D;
}

gfit_status cli_results_check_subfolder(const char *folder, const char *name, cli_path *path,
                                        gfit_error *error) {
    GFIT_TRY(cli_join(folder, name, path, error));
    if (nftw(path->text, stop_inside, 1, FTW_PHYS) <= 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: exists already, and may hold your work; remove it, or give another "
                     "--output",
                     path->text);
}

gfit_status cli_results_open(cli_results *results, const char *folder, const char *picture,
                             gfit_error *error) {
    *results = (cli_results){.folder = folder, .lock = -1};
    GFIT_TRY(cli_join(folder, picture, &results->picture, error));
    sigemptyset(&results->deferred);
    gfit_defer_interrupts(&results->deferred);
    const gfit_status status = cli_make_folder(folder, &results->made, error);
    if (status != GFIT_OK) gfit_allow_interrupts(&results->deferred);
    return status;
}

gfit_status cli_results_add_file(cli_results *results, const char *name, FILE **stream,
                                 gfit_error *error) {
    cli_path path;
    GFIT_TRY(cli_join(results->folder, name, &path, error));
    GFIT_TRY(cli_check_ours(path.text, results->picture.text, error));
    gfit_atomic_file *files =
        gfit_grow(results->files, &results->capacity, results->count + 1, sizeof *files);
    if (!files) return gfit_fail_memory(error);
    results->files = files;
    GFIT_TRY(gfit_atomic_file_open(&files[results->count], path.text, error));
    *stream = files[results->count++].stream;
    return GFIT_OK;
}

/* Of the newest file, which is the first picture. */
static cli_mark list_others(const cli_results *results) {
    cli_mark mark = {""};
    for (const gfit_atomic_file *file = results->files; file < results->files + results->count - 1;
         file++) {
        fflush(file->stream);
        cli_mark_add(&mark, gfit_base_name(file->path), fileno(file->stream));
    }
    cli_mark_inherit(&mark, results->picture.text);
    return mark;
}

static gfit_status add_picture(cli_results *results, const char *name, cairo_t *canvas,
                               gfit_error *error) {
    GFIT_TRY(cli_results_add_file(results, name, &(FILE *){NULL}, error));
    const gfit_atomic_file file = results->files[results->count - 1];
    if (strcmp(file.path, results->picture.text) != 0)
        return cli_canvas_write(canvas, &(cli_mark){""}, &file, error);
    const cli_mark mark = list_others(results);
    /* It is put in place first, so that not even a kill leaves a file that it does not list. */
    results->files[results->count - 1] = results->files[0];
    results->files[0] = file;
    return cli_canvas_write(canvas, &mark, &file, error);
}

gfit_status cli_results_add_picture(cli_results *results, const char *name, cairo_t *canvas,
                                    gfit_error *error) {
    const gfit_status status = add_picture(results, name, canvas, error);
    cairo_destroy(canvas);
    return status == GFIT_OK ? cli_results_go_on(results, error) : status;
}

gfit_status cli_results_add_subfolder(cli_results *results, const char *name, gfit_error *error) {
    GFIT_TRY(cli_results_check_subfolder(results->folder, name, &results->subfolder, error));
    GFIT_TRY(cli_join(results->folder, UNFINISHED, &results->unfinished, error));
    const char *unfinished = results->unfinished.text;
    GFIT_TRY(cli_make_folder(unfinished, &(size_t){0}, error));
    const int lock = open(unfinished, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock < 0) return gfit_fail_system(error, unfinished, "open", errno);
    if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        close(lock);
        return gfit_fail(error, GFIT_IO_ERROR, "%s: another run is writing in it", results->folder);
    }
    results->lock = lock;
    cli_empty_folder(unfinished);
    return GFIT_OK;
}

gfit_status cli_results_add_grey(cli_results *results, const char *name, const uint8_t *pixels,
                                 size_t width, size_t height, gfit_error *error) {
    GFIT_TRY(cli_results_go_on(results, error));
    cli_path path;
    GFIT_TRY(cli_join(results->unfinished.text, name, &path, error));
    char *slash = strrchr(path.text, '/');
    *slash = '\0';
    mkdir(path.text, S_IRWXU | S_IRWXG | S_IRWXO); /* if that fails, so does the writing */
    *slash = '/';
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (uint32_t)width,
                       .height = (uint32_t)height,
                       .format = PNG_FORMAT_GRAY};
    if (png_image_write_to_file(&image, path.text, 0, pixels, 0, NULL)) return GFIT_OK;
    return gfit_fail(error, GFIT_IO_ERROR, "%s/%s: cannot write: %s", results->subfolder.text, name,
                     image.message);
}

gfit_status cli_results_go_on(const cli_results *results, gfit_error *error) {
    if (!gfit_is_interrupted(&results->deferred)) return GFIT_OK;
    return gfit_fail(error, GFIT_CANCELLED, "interrupted");
}

static gfit_status close_subfolder(const cli_results *results, gfit_status status,
                                   gfit_error *error) {
    if (status == GFIT_OK && rename(results->unfinished.text, results->subfolder.text) != 0)
        status = gfit_fail_system(error, results->subfolder.text, "make the folder", errno);
    if (status != GFIT_OK) {
        cli_empty_folder(results->unfinished.text);
        rmdir(results->unfinished.text);
    }
    close(results->lock);
    return status;
}

gfit_status cli_results_close(cli_results *results, gfit_status status, gfit_error *error) {
    if (status == GFIT_OK) status = cli_results_go_on(results, error);
    status = gfit_atomic_files_close(results->files, results->count, status, error);
    free(results->files);
    if (results->lock >= 0) status = close_subfolder(results, status, error);
    if (status != GFIT_OK) cli_unmake_folder(results->folder, results->made);
    gfit_allow_interrupts(&results->deferred);
    return status;
}
