/* Listing the pictures in a folder and below it. */
#ifndef GFIT_DATA_DATASET_FOLDER_H
#define GFIT_DATA_DATASET_FOLDER_H

#include "base/context.h"
#include "data/dataset/picture_list.h"

/* Lists at least one picture, in gfit_label_compare's order of names within each folder. With
 * `labelled`, a picture's label is the path from `root` to its folder, and pictures in `root`
 * itself are listed only if there are no others, and a class's folder with no picture is a failure.
 */
gfit_status gfit_folder_list(const char *root, bool labelled, const gfit_context *context,
                             gfit_picture_list *list, gfit_error *error);

#endif
