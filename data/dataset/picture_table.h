/* Pictures that a table lists, or labels by their names. */
#ifndef GFIT_DATA_DATASET_PICTURE_TABLE_H
#define GFIT_DATA_DATASET_PICTURE_TABLE_H

#include "data/dataset/picture_list.h"
#include "data/labels/file_table.h"

/* Lists the pictures that the table names, in its order, and with `labelled` their labels. They are
 * looked for from the table's folder, from the working folder, and in a folder beside the table. */
gfit_status gfit_picture_table_list(const gfit_file_table *table, bool labelled,
                                    const gfit_context *context, gfit_picture_list *list,
                                    gfit_error *error);

/* Gives the list the table's labels and order, and leaves out the pictures that it does not name.
 */
gfit_status gfit_picture_table_label(const gfit_file_table *table, const gfit_context *context,
                                     gfit_picture_list *list, gfit_error *error);

/* Looks in a folder and beside it for the one table that labels pictures of its list. `heading` is
 * that of the labels' column, or null. The table stays empty if there is none, or several. */
gfit_status gfit_picture_table_find(const char *folder, const gfit_picture_list *list,
                                    const char *heading, const gfit_context *context,
                                    gfit_file_table *table, gfit_error *error);

#endif
