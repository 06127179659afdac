/* EMNIST's files hold each image transposed, and number their classes. A mapping file beside them
 * gives each number's character. */
#ifndef GFIT_DATA_LABELS_EMNIST_H
#define GFIT_DATA_LABELS_EMNIST_H

#include "base/context.h"
#include "data/labels/labels.h"

bool gfit_is_named_as_emnist(const char *path);

/* Start with all zeros. */
typedef struct {
    gfit_string_set numbers;
    gfit_labels characters; /* one for each of the numbers; none if there is no mapping */
} gfit_emnist_mapping;

/* Reads emnist-SET-mapping.txt for a file named emnist-SET-..., or notes that it is not there. */
gfit_status gfit_emnist_mapping_read(const char *path, const gfit_context *context,
                                     gfit_emnist_mapping *mapping, gfit_error *error);
/* The label itself if there is no mapping; null if the mapping lacks it. */
const char *gfit_emnist_character(const gfit_emnist_mapping *mapping, const char *label);
void gfit_emnist_mapping_free(gfit_emnist_mapping *mapping);

#endif
