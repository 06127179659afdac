/* What a run writes in a folder: tables or arrays, pictures, and perhaps a folder of small ones.
 * They are put in place together. A failure or an interrupt leaves none of them, and whatever was
 * there stays whole.
 *
 *     cli_results results;
 *     GFIT_TRY(cli_results_open(&results, folder, "sheet.png", error));
 *     return cli_results_close(&results, add_things(&results, error), error);
 */
#ifndef GFIT_CLI_RESULTS_RESULTS_H
#define GFIT_CLI_RESULTS_RESULTS_H

#include "cli/draw/canvas.h"
#include "cli/results/folder.h"

typedef struct {
    const char *folder;
    size_t made;      /* see cli_make_folder */
    cli_path picture; /* whose mark lists the other files */
    gfit_atomic_file *files;
    size_t count, capacity;
    cli_path subfolder, unfinished; /* the second is written, and takes the first's name */
    int lock;                       /* on `unfinished`; negative if there is no subfolder */
    sigset_t deferred;
} cli_results;

/* For before the work: these fail as adding the file or the subfolder would, and leave nothing. */
gfit_status cli_results_check_file(const char *folder, const char *picture, const char *name,
                                   cli_path *path, gfit_error *error);
gfit_status cli_results_check_subfolder(const char *folder, const char *name, cli_path *path,
                                        gfit_error *error);

/* Makes the folder if need be. `picture` names the first picture that will be added. */
gfit_status cli_results_open(cli_results *results, const char *folder, const char *picture,
                             gfit_error *error);

/* Write each file in full before adding a picture. */
gfit_status cli_results_add_file(cli_results *results, const char *name, FILE **stream,
                                 gfit_error *error);
/* Destroys the canvas. */
gfit_status cli_results_add_picture(cli_results *results, const char *name, cairo_t *canvas,
                                    gfit_error *error);
/* There can be one. An old one may hold a person's work, so it is replaced only if it is empty. */
gfit_status cli_results_add_subfolder(cli_results *results, const char *name, gfit_error *error);
/* Writes pixels as they are, as a PNG. `name` is its path within the subfolder. */
gfit_status cli_results_add_grey(cli_results *results, const char *name, const uint8_t *pixels,
                                 size_t width, size_t height, gfit_error *error);

/* Interrupts wait until the results are closed, so a long loop asks this whether to go on. */
gfit_status cli_results_go_on(const cli_results *results, gfit_error *error);

/* If `status` is GFIT_OK, puts them in place and returns whether that worked. Otherwise discards
 * them and returns `status`. */
gfit_status cli_results_close(cli_results *results, gfit_status status, gfit_error *error);

#endif
