/* Reading labels that are kept apart from their images. `images` is how many they are meant for, or
 * 0 if that is unknown; it only settles how to read them, and the caller checks their number. */
#ifndef GFIT_DATA_LABELS_LABEL_FILE_H
#define GFIT_DATA_LABELS_LABEL_FILE_H

#include "base/io/array_reader.h"
#include "data/labels/labels.h"
#include "data/labels/text_table.h"

/* Text, IDX, .npy, or a .npz of one array. `heading` is that of a table's column, or null. */
gfit_status gfit_labels_read_file(gfit_stream *stream, const char *heading, size_t images,
                                  gfit_labels *labels, gfit_error *error);

/* N whole numbers or texts, N one-hot rows, or QMNIST's N rows that start with the label. */
gfit_status gfit_labels_read_array(gfit_array_reader *array, size_t images, gfit_labels *labels,
                                   gfit_error *error);

/* One label a line. Where only that gives one item an image, a line may hold several labels, or an
 * empty line be a gap. */
gfit_status gfit_labels_read_list(gfit_stream *stream, size_t images, gfit_labels *labels,
                                  gfit_error *error);

/* One label a row, of a table that gfit_text_layout_find found for `heading`. */
gfit_status gfit_labels_read_table(gfit_stream *stream, const gfit_text_layout *layout,
                                   const char *heading, gfit_labels *labels, gfit_error *error);

gfit_status gfit_labels_fail_count(const char *labels_name, size_t labels, const char *images_name,
                                   size_t images, gfit_error *error);

#endif
