/* Labels as every format hands them on: checked, and with one spelling for all that look alike. */
#ifndef GFIT_DATA_LABELS_LABELS_H
#define GFIT_DATA_LABELS_LABELS_H

#include "base/string_set.h"
#include "base/text.h"

#include <glyphfit/base.h>

enum { GFIT_MAX_DISTINCT_LABELS = UINT16_MAX };

typedef struct {
    char text[GFIT_MAX_LABEL_BYTES + 1];
} gfit_label;

/* "7.0" and "7e+00" become "7", with `mark` as the decimal point. Other texts, "007" and "4e00"
 * among them, stay as they are, but that they are composed (Unicode's NFC), lose invisible marks
 * and the spaces around them, and get plain spaces and digits for no-break and full-width ones. A
 * failure's message leaves the place to the caller. */
gfit_status gfit_label_make(const char *text, size_t size, char mark, gfit_label *out,
                            gfit_error *error);

/* The same for a label that a stored model holds, which may be spelled in any way. */
gfit_label gfit_label_spelling(const char *text);

/* A list of labels, at two bytes an item. Start with all zeros. */
typedef struct {
    gfit_string_set distinct;
    uint16_t *items;
    size_t count, capacity, gaps;
} gfit_labels;

/* Appends what gfit_label_make makes of the text. */
gfit_status gfit_labels_append(gfit_labels *labels, const char *text, size_t size, char mark,
                               gfit_error *error);
/* The same for a table's cell, whose decimal mark may be a comma. */
gfit_status gfit_labels_append_cell(gfit_labels *labels, const char *text, gfit_error *error);
/* Appends gaps, items with no label, until there are `count` items. */
gfit_status gfit_labels_pad(gfit_labels *labels, size_t count, gfit_error *error);
/* Null for a gap, and past the end. */
const char *gfit_labels_at(const gfit_labels *labels, size_t position);
/* Refuses a "NaN" or "#N/A" among labels that are otherwise numbers: it is a missing value and not
 * a class. `name` is their file's, and `first` the number of the first item's image. */
gfit_status gfit_labels_check_present(const gfit_labels *labels, const char *name, size_t first,
                                      gfit_error *error);
void gfit_labels_free(gfit_labels *labels);

#endif
