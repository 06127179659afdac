/* Matching the rows of a table to the pictures that they name. */
#ifndef GFIT_DATA_DATASET_NAME_MATCH_H
#define GFIT_DATA_DATASET_NAME_MATCH_H

#include "data/dataset/picture_list.h"
#include "data/labels/file_table.h"

/* What a row names, if it is not a picture of the list. */
#define GFIT_NO_PICTURE    SIZE_MAX
#define GFIT_OTHER_PICTURE (SIZE_MAX - 1) /* a file that is there, but not in the list */

/* Sets pictures[row] to a position in the list, or to one of the above. A row whose path leads from
 * the table to a file names that file. Any other names the picture whose path ends most like it,
 * with or without its ending, and is refused if two do equally. */
gfit_status gfit_match_names(const gfit_file_table *table, const gfit_picture_list *list,
                             const gfit_context *context, size_t *pictures, gfit_error *error);

#endif
