/* What the names of files and arrays say about them. */
#ifndef GFIT_DATA_LABELS_NAMES_H
#define GFIT_DATA_LABELS_NAMES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    char text[PATH_MAX];
} gfit_name;

/* Whether it ends in .csv or .tsv. */
bool gfit_is_named_as_table(const char *path);

/* Whether `labels` is what the labels of `images` would be called: y_train for x_train. */
bool gfit_names_labels_of(const char *labels, const char *images);

/* Looks beside a file of images for one so named, with or without gzip's ending. */
bool gfit_find_labels_file(const char *images_path, gfit_name *out);

#endif
