/* A list of labels in text. It is read twice: first to count its lines and words, which settles
 * what they mean, and then for the labels. */
#include "data/labels/label_file.h"

#include "base/error.h"
#include "base/io/foreign.h"
#include "data/labels/headings.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 1 << 28 };

static const char SEPARATORS[] = "\t;,"; /* in order of precedence */

/* A place in the text. */
typedef struct {
    const char *rest, *end;
    const char *line; /* the last one taken, without the spaces around it */
    size_t size, number;
} cursor;

typedef struct {
    const char *name;
    gfit_csv_row row;
    cursor start; /* before the first label */
    bool has_heading;
    char padding;         /* a separator that ends lines, as a spreadsheet's empty column leaves */
    size_t lines, filled; /* below the heading: all, and those that are not empty */
    size_t words;
    size_t first_gap; /* the first empty line that has a label after it, or 0 */
} label_list;

static bool is_blank(char character) {
    return character == ' ' || character == '\t';
}

static bool next_line(cursor *at) {
    if (at->rest == at->end) return false;
    const char *start =
        at->rest + gfit_byte_order_mark_size(at->rest, (size_t)(at->end - at->rest));
    const char *stop = start;
    while (stop < at->end && *stop != '\r' && *stop != '\n') stop++;
    at->rest = stop + (stop < at->end && *stop == '\r');
    at->rest += at->rest < at->end && *at->rest == '\n';
    while (start < stop && is_blank(*start)) start++;
    while (start < stop && is_blank(stop[-1])) stop--;
    at->line = start;
    at->size = (size_t)(stop - start);
    at->number++;
    return true;
}

static char find_separator(const cursor *at, char otherwise) {
    for (const char *separator = SEPARATORS; *separator; separator++) {
        bool quoted = false;
        for (size_t i = 0; i < at->size; i++) {
            quoted ^= at->line[i] == '"';
            if (!quoted && at->line[i] == *separator) return *separator;
        }
    }
    return otherwise;
}

/* A comma or a quotation mark alone on its line is a label, as any other character would be. */
static gfit_status split(label_list *list, const cursor *at, bool at_spaces, gfit_error *error) {
    if (at->size != 1 || *at->line == list->padding)
        return gfit_csv_split(at->line, at->size, find_separator(at, at_spaces ? ' ' : '\t'),
                              &list->row, error);
    const bool is_quote = *at->line == '"';
    return gfit_csv_split(is_quote ? "\"\"\"\"" : at->line, is_quote ? 4 : 1, '\t', &list->row,
                          error);
}

static gfit_status at_line(const label_list *list, size_t line, gfit_status status,
                           gfit_error *error) {
    return status == GFIT_OK ? status
                             : gfit_fail_at(error, status, "%s: line %zu", list->name, line);
}

static bool starts_as_number(const char *text) {
    return gfit_is_digit(text[strspn(text, "+-.")]);
}

/* The first line is a heading if it reads as one, unless it comes again or nothing follows, as when
 * the classes are "digit" and "letter". A "y" is one only above numbers. */
static void find_heading(label_list *list) {
    cursor first = list->start;
    while (next_line(&first) && !first.size) continue;
    if (split(list, &first, false, NULL) != GFIT_OK || list->row.used != 1) return;
    const char *word = gfit_csv_field(&list->row, 0);
    const bool needs_numbers = !gfit_is_label_heading(word);
    if (needs_numbers && !gfit_same_word(word, "y")) return;
    bool has_labels = false;
    for (cursor at = first; next_line(&at);) {
        if (at.size == first.size && memcmp(at.line, first.line, at.size) == 0) return;
        if (at.size && needs_numbers &&
            !gfit_is_digit(at.line[at.size > 1 && strchr("\"+-", *at.line)]))
            return;
        has_labels |= at.size > 0;
    }
    list->has_heading = has_labels;
    if (has_labels) list->start = first;
}

static void survey(label_list *list) {
    for (cursor at = list->start; next_line(&at);)
        if (at.size > 1 && strchr(SEPARATORS, at.line[at.size - 1]))
            list->padding = at.line[at.size - 1];
    find_heading(list);
    size_t empty = 0;
    for (cursor at = list->start; next_line(&at); list->lines++) {
        const size_t words = split(list, &at, true, NULL) == GFIT_OK ? list->row.used : 1;
        if (!words && !empty) empty = at.number;
        if (words) list->first_gap = empty;
        list->filled += words > 0;
        list->words += words;
    }
}

/* Such as "0 7", a row's number and its label, or a one-hot row. */
static bool is_several_numbers(const char *text) {
    return starts_as_number(text) && strchr(text, ' ') && !text[strspn(text, "0123456789+-.eE ")];
}

static gfit_status append_line(label_list *list, const cursor *at, bool several,
                               gfit_labels *labels, gfit_error *error) {
    GFIT_TRY(split(list, at, several, error));
    const gfit_csv_row *row = &list->row;
    if (!row->used && memchr(at->line, '"', at->size)) /* as pandas writes a missing value */
        return gfit_fail(error, GFIT_BAD_INPUT, "the label is empty");
    if (!several && row->used && (row->used > 1 || is_several_numbers(gfit_csv_field(row, 0))))
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "several values, where one label is expected; head the labels' column "
                         "\"label\", or quote a label that holds a separator");
    for (size_t i = 0; i < row->used; i++) {
        const char *text = gfit_csv_field(row, i);
        GFIT_TRY(gfit_labels_append(labels, text, strlen(text), '.', error));
    }
    return GFIT_OK;
}

/* Whether a word comes first, and then only numbers or only single characters. */
static bool could_be_headed(const gfit_labels *labels) {
    const char *first = gfit_labels_at(labels, 0);
    if (!first || labels->count < 3 || starts_as_number(first)) return false;
    /* Two characters among single ones are more likely a digraph or an accented letter. */
    bool numbers = gfit_utf8_length(first) > 1, characters = gfit_utf8_length(first) > 2;
    for (size_t i = 1; i < labels->count; i++) {
        const char *label = gfit_labels_at(labels, i);
        numbers &= !label || starts_as_number(label);
        characters &= !label || gfit_utf8_length(label) == 1;
    }
    return numbers || characters;
}

/* As Python prints a list: "[7" is first, and "0]" last. */
static bool is_bracketed(const gfit_labels *labels) {
    const char *first = gfit_labels_at(labels, 0),
               *last = gfit_labels_at(labels, labels->count - 1);
    return first && last && strpbrk(first, "[({") && !strpbrk(first, "])}") &&
           strpbrk(last, "])}") && !strpbrk(last, "[({") && (first[1] || last[1]);
}

static gfit_status check_first(const label_list *list, const gfit_labels *labels,
                               gfit_error *error) {
    if (is_bracketed(labels))
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "the labels are in brackets; write them alone, one a line");
    if (list->has_heading || !could_be_headed(labels)) return GFIT_OK;
    return gfit_fail(
        error, GFIT_BAD_INPUT,
        "\"%.40s\" is unlike the rest, and may be a heading, a missing value or a label; start "
        "the file with a line that says \"label\", and keep only labels below it",
        gfit_labels_at(labels, 0));
}

static gfit_status read_list(label_list *list, size_t images, gfit_labels *labels,
                             gfit_error *error) {
    survey(list);
    /* Empty lines at the end are no evidence by themselves, since editors leave them there. */
    const bool has_gaps = list->first_gap && list->lines == images;
    if (has_gaps && list->has_heading)
        return at_line(list, list->first_gap,
                       gfit_fail(error, GFIT_BAD_INPUT, "a label is missing"), error);
    const bool several =
        !has_gaps && list->filled != images && (list->filled == 1 || list->words == images);
    size_t first_line = 0;
    for (cursor at = list->start; next_line(&at);) {
        GFIT_TRY(at_line(list, at.number, append_line(list, &at, several, labels, error), error));
        if (!first_line && labels->count) first_line = at.number;
        if (has_gaps) GFIT_TRY(gfit_labels_pad(labels, at.number, error));
    }
    return at_line(list, first_line, check_first(list, labels, error), error);
}

gfit_status gfit_labels_read_list(gfit_stream *stream, size_t images, gfit_labels *labels,
                                  gfit_error *error) {
    uint8_t *bytes;
    size_t size;
    GFIT_TRY(gfit_stream_read_all(stream, MAX_TEXT_BYTES, &bytes, &size, error));
    label_list list = {.name = gfit_stream_name(stream),
                       .start = {.rest = (char *)bytes, .end = (char *)bytes + size}};
    const gfit_status status = memchr(bytes, 0, size) ? gfit_fail_not_text(stream, error)
                                                      : read_list(&list, images, labels, error);
    gfit_csv_row_free(&list.row);
    free(bytes);
    return status;
}
