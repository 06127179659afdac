/* Listing the pictures in a folder and below it. */
#ifndef GFIT_DATA_FOLDER_H
#define GFIT_DATA_FOLDER_H

#include "base/context.h"
#include "data/labels.h"

/* Start with all zeros. */
typedef struct {
    char **paths;
    size_t count, capacity;
    gfit_labels labels; /* one a picture, or none */
} gfit_picture_list;

gfit_status gfit_picture_list_add(gfit_picture_list *list, const char *path, gfit_error *error);
void gfit_picture_list_free(gfit_picture_list *list);

/* Lists at least one picture, in gfit_label_compare's order of names within each folder. With
 * `labelled`, a picture's label is the path from `root` to its folder, and pictures in `root`
 * itself are listed only if there are no others. */
gfit_status gfit_folder_list(const char *root, bool labelled, const gfit_context *context,
                             gfit_picture_list *list, gfit_error *error);

#endif
