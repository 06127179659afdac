#include "data/labels.h"

#include "base/error.h"
#include "base/grow.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GAP = GFIT_MAX_DISTINCT_LABELS }; /* the one number that no label has */

/* Below it, a double holds every whole number. */
static const double EXACT_INTEGERS = 0x1p53;

/* An exponent without a sign is more likely a hexadecimal code than a number. */
static bool is_spelled_as_real(const char *text, char mark) {
    const char *exponent = strpbrk(text, "eE");
    return strchr(text, mark) || (exponent && (exponent[1] == '+' || exponent[1] == '-'));
}

gfit_status gfit_label_make(const char *text, size_t size, char mark, gfit_label *out,
                            gfit_error *error) {
    const char *fault = gfit_label_fault(text, size);
    if (fault) return gfit_fail(error, GFIT_BAD_INPUT, "the label %s", fault);
    memcpy(out->text, text, size);
    out->text[size] = '\0';
    double value;
    if (is_spelled_as_real(out->text, mark) && gfit_parse_number(out->text, mark, &value) &&
        value == floor(value) && fabs(value) < EXACT_INTEGERS)
        snprintf(out->text, sizeof out->text, "%lld", (long long)value);
    return GFIT_OK;
}

bool gfit_is_label_heading(const char *text) {
    static const char *const headings[] = {"label",  "labels",    "class",    "target", "digit",
                                           "letter", "character", "category", NULL};
    return gfit_is_one_of(text, headings);
}

static gfit_status append_item(gfit_labels *labels, size_t number, gfit_error *error) {
    uint16_t *items = gfit_grow(labels->items, &labels->capacity, labels->count + 1, sizeof *items);
    if (!items) return gfit_fail_memory(error);
    labels->items = items;
    items[labels->count++] = (uint16_t)number;
    return GFIT_OK;
}

gfit_status gfit_labels_append(gfit_labels *labels, const char *text, size_t size, char mark,
                               gfit_error *error) {
    gfit_label label;
    GFIT_TRY(gfit_label_make(text, size, mark, &label, error));
    size_t number;
    if (!gfit_string_set_add(&labels->distinct, label.text, &number))
        return gfit_fail_memory(error);
    if (number < GFIT_MAX_DISTINCT_LABELS) return append_item(labels, number, error);
    return gfit_fail(error, GFIT_BAD_INPUT, "more than the limit of %d different labels",
                     GFIT_MAX_DISTINCT_LABELS);
}

gfit_status gfit_labels_pad(gfit_labels *labels, size_t count, gfit_error *error) {
    for (; labels->count < count; labels->gaps++) GFIT_TRY(append_item(labels, GAP, error));
    return GFIT_OK;
}

const char *gfit_labels_at(const gfit_labels *labels, size_t position) {
    if (position >= labels->count || labels->items[position] == GAP) return NULL;
    return labels->distinct.strings[labels->items[position]];
}

/* As NumPy, R and spreadsheets write one. */
static bool is_missing_value(const char *text) {
    static const char *const marks[] = {"nan", "inf", "-inf", "infinity",
                                        "na",  "n/a", "#n/a", NULL};
    return gfit_is_one_of(text, marks) || (*text == '#' && strpbrk(text, "!?"));
}

gfit_status gfit_labels_check_present(const gfit_labels *labels, const char *name, size_t first,
                                      gfit_error *error) {
    size_t numbers = 0;
    for (size_t i = 0; i < labels->distinct.count; i++) {
        double value;
        if (gfit_parse_number(labels->distinct.strings[i], '.', &value))
            numbers++;
        else if (!is_missing_value(labels->distinct.strings[i]))
            return GFIT_OK;
    }
    for (size_t i = 0; numbers && numbers < labels->distinct.count && i < labels->count; i++) {
        const char *label = gfit_labels_at(labels, i);
        if (label && is_missing_value(label))
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: image %zu has \"%s\" where the other labels are numbers; label "
                             "it or remove it",
                             name, first + i, label);
    }
    return GFIT_OK;
}

void gfit_labels_free(gfit_labels *labels) {
    gfit_string_set_clear(&labels->distinct);
    free(labels->items);
    *labels = (gfit_labels){0};
}
