/* What a column's heading says that it holds. Case makes no difference. */
#ifndef GFIT_DATA_LABELS_HEADINGS_H
#define GFIT_DATA_LABELS_HEADINGS_H

#include "base/io/csv.h"

/* Such as "label" or "class". "y" is not one by itself, since it may be a label or a coordinate. */
bool gfit_is_label_heading(const char *heading);
/* Such as "id", or the empty heading that pandas and R give their row numbers. */
bool gfit_is_index_heading(const char *heading);
/* Such as "file" or "image". */
bool gfit_is_file_heading(const char *heading);

typedef struct {
    size_t column; /* GFIT_CSV_NO_COLUMN if no heading fits */
    size_t rival;  /* a later column whose heading fits as well, or GFIT_CSV_NO_COLUMN */
} gfit_column_choice;

/* The column headed `wanted`. If that is null: "label" before the other label headings, and those
 * before a "y" that has no "x" beside it. */
gfit_column_choice gfit_choose_label_column(const gfit_csv_row *header, const char *wanted);
/* Refuses a choice that has a rival. `name` is the file's. */
gfit_status gfit_check_column_choice(gfit_column_choice choice, const gfit_csv_row *header,
                                     const char *name, gfit_error *error);

#endif
