#include "data/labels/labels.h"

#include "base/error.h"
#include "base/grow.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { GAP = GFIT_MAX_DISTINCT_LABELS }; /* the one number that no label has */

/* Below it, a double holds every whole number. */
static const double EXACT_INTEGERS = 0x1p53;

/* An exponent without a sign is more likely a hexadecimal code than a number. */
static bool is_spelled_as_real(const char *text, char mark) {
    const char *exponent = strpbrk(text, "eE");
    return strchr(text, mark) || (exponent && (exponent[1] == '+' || exponent[1] == '-'));
}

/* What editors and web pages leave in text, and nobody sees. Joiners and variation selectors are
 * not among them, since they choose a character's form. */
static bool is_stray(int32_t code) {
    enum {
        ZERO_WIDTH_SPACE = 0x200B,
        LEFT_TO_RIGHT_MARK = 0x200E,
        RIGHT_TO_LEFT_MARK = 0x200F,
        WORD_JOINER = 0x2060,
        BYTE_ORDER_MARK = 0xFEFF
    };
    return code == ZERO_WIDTH_SPACE || code == LEFT_TO_RIGHT_MARK || code == RIGHT_TO_LEFT_MARK ||
           code == WORD_JOINER || code == BYTE_ORDER_MARK;
}

static int32_t plain_form(int32_t code) {
    enum { FULL_WIDTH_ZERO = 0xFF10 };
    if (code >= FULL_WIDTH_ZERO && code <= FULL_WIDTH_ZERO + 9) return '0' + code - FULL_WIDTH_ZERO;
    return utf8proc_category(code) == UTF8PROC_CATEGORY_ZS ? ' ' : code;
}

static bool needs_tidying(const char *text, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (text[i] & 0x80) return true;
    return (text[0] == ' ' || text[size - 1] == ' ') && strspn(text, " ") < size;
}

/* Gives a label of valid UTF-8 the one spelling of all that look like it. Returns what is then
 * wrong with it, or null. */
static const char *tidy(gfit_label *label) {
    enum { ROOM = 3 * GFIT_MAX_LABEL_BYTES }; /* Unicode's bound on what decomposing adds */
    const utf8proc_option_t form = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    int32_t codes[ROOM + 1];
    const utf8proc_ssize_t count =
        utf8proc_decompose((const uint8_t *)label->text, 0, codes, ROOM, form | UTF8PROC_NULLTERM);
    utf8proc_ssize_t kept = 0;
    for (utf8proc_ssize_t i = 0; i < count && i < ROOM; i++) {
        const int32_t code = plain_form(codes[i]);
        if (!is_stray(code) && (kept > 0 || code != ' ')) codes[kept++] = code;
    }
    while (kept > 0 && codes[kept - 1] == ' ') kept--;
    const size_t size = (size_t)utf8proc_reencode(codes, kept, form); /* in place */
    const char *fault = gfit_label_fault((const char *)codes, size);
    if (!fault) memcpy(label->text, codes, size + 1);
    return fault;
}

gfit_status gfit_label_make(const char *text, size_t size, char mark, gfit_label *out,
                            gfit_error *error) {
    const char *fault = gfit_label_fault(text, size);
    if (!fault) {
        memcpy(out->text, text, size);
        out->text[size] = '\0';
        if (needs_tidying(out->text, size)) fault = tidy(out);
    }
    if (fault) return gfit_fail(error, GFIT_BAD_INPUT, "the label %s", fault);
    double value;
    if (is_spelled_as_real(out->text, mark) && gfit_parse_number(out->text, mark, &value) &&
        value == floor(value) && fabs(value) < EXACT_INTEGERS)
        snprintf(out->text, sizeof out->text, "%lld", (long long)value);
    return GFIT_OK;
}

gfit_label gfit_label_spelling(const char *text) {
    gfit_label label;
    if (gfit_label_make(text, strlen(text), '.', &label, NULL) != GFIT_OK)
        snprintf(label.text, sizeof label.text, "%s", text);
    return label;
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

gfit_status gfit_labels_append_cell(gfit_labels *labels, const char *text, gfit_error *error) {
    return gfit_labels_append(labels, text, strlen(text), strchr(text, ',') ? ',' : '.', error);
}

gfit_status gfit_labels_pad(gfit_labels *labels, size_t count, gfit_error *error) {
    for (; labels->count < count; labels->gaps++) GFIT_TRY(append_item(labels, GAP, error));
    return GFIT_OK;
}

const char *gfit_labels_at(const gfit_labels *labels, size_t position) {
    if (position >= labels->count || labels->items[position] == GAP) return NULL;
    return labels->distinct.strings[labels->items[position]];
}

/* As NumPy, R and spreadsheets write one, or the name of a spreadsheet's last row. */
static bool is_missing_value(const char *text) {
    static const char *const marks[] = {"nan", "inf",  "-inf",  "infinity", "na",
                                        "n/a", "#n/a", "total", NULL};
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
