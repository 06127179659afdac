#include "base/io/csv.h"

#include "base/context.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_TITLE_FIELDS = 3,   /* a row with more names is a header, and must fit the table */
    MIN_PADDED_FIELDS = 16, /* a lone number in so wide a row is a title, such as a year */
    GROUP_DIGITS = 3,       /* between thousands separators */
};

struct gfit_csv {
    gfit_csv_rows *rows;
    const char *name;
    gfit_csv_row header, row;
    size_t columns;
    bool row_is_unseen;
    char separator;
    char mark; /* the decimal mark, once a number has shown it */
};

/* In order of precedence: a file with semicolons may have decimal commas too. */
static const char SEPARATORS[] = "\t;, ";
enum { SEPARATOR_KINDS = sizeof SEPARATORS - 1 };

/* Counts, for each separator, the lines where it stands outside quotes and before a number. */
static void count_separators(const char *text, size_t lines[SEPARATOR_KINDS]) {
    bool quoted = false, seen[SEPARATOR_KINDS] = {false};
    for (const char *at = text; *at; at++) {
        if (*at == '"') quoted = !quoted;
        if (*at == '\n' || *at == '\r') memset(seen, 0, sizeof seen);
        const char *separator = strchr(SEPARATORS, *at);
        if (!separator || quoted || seen[separator - SEPARATORS]) continue;
        if (*at == ' ' && (at == text || at[-1] == ' ')) continue;
        if (!gfit_is_digit(at[1 + strspn(at + 1, " \"+-.")])) continue;
        seen[separator - SEPARATORS] = true;
        lines[separator - SEPARATORS]++;
    }
}

/* The first that more than half as many lines use as use the commonest. Spaces also pad other
 * separators and fill titles, so they are taken only when nothing else is on a third as many. */
static char find_separator(gfit_head head) {
    size_t lines[SEPARATOR_KINDS] = {0}, most = 0;
    count_separators((const char *)head.bytes, lines);
    for (int kind = 0; SEPARATORS[kind] != ' '; kind++)
        if (lines[kind] > most) most = lines[kind];
    if (lines[SEPARATOR_KINDS - 1] > 3 * most) return ' ';
    for (int kind = 0; SEPARATORS[kind] != ' '; kind++)
        if (2 * lines[kind] > most) return SEPARATORS[kind];
    return ',';
}

/* A failed number is still data, to be refused with its line and not passed over as a title. */
static bool stands_for_number(const char *text) {
    static const char *const failed[] = {"nan",   "inf",   "infinity", "n/a",
                                         "#n/a",  "null",  "#div/0!",  "#value!",
                                         "#num!", "#ref!", "#name?",   NULL};
    double value;
    if (strcmp(text, "NA") == 0) return true; /* in capitals only, since Na may head a column */
    return gfit_parse_number(text, '.', &value) || gfit_parse_number(text, ',', &value) ||
           gfit_is_one_of(text + (*text == '-' || *text == '+'), failed);
}

/* Such as "1.7m" or a number with a typographic minus sign, but not "pixel7" or "1x8". */
static bool resembles_number(const char *text) {
    const char *after = text + strspn(text, "+-0123456789");
    return stands_for_number(text) || gfit_has_digits_and_no_letter(text) ||
           (after > text && *after && strchr(".,", *after) && gfit_is_digit(after[1]));
}

static bool is_filled(const char *text) {
    return *text != '\0';
}

static size_t count_fields(const gfit_csv_row *row, bool (*fits)(const char *text)) {
    size_t count = 0;
    for (size_t column = 0; column < row->used; column++)
        count += fits(gfit_csv_field(row, column));
    return count;
}

/* Mostly numbers; or some, in a row as wide as a header that is too wide to be a title. */
static bool is_data(const gfit_csv_row *row, const gfit_csv_row *header) {
    const size_t numbers = count_fields(row, stands_for_number),
                 filled = count_fields(row, is_filled);
    if (row->used == 1 && row->count >= MIN_PADDED_FIELDS) return false;
    if (numbers > 0 && header->used >= MAX_TITLE_FIELDS && header->used == row->used) return true;
    return 2 * numbers > filled ||
           (2 * numbers == filled && stands_for_number(gfit_csv_field(row, 0)));
}

/* Rows of units or of groups repeat themselves, which a header does not. */
static size_t count_names(const gfit_csv_row *row) {
    size_t names = 0;
    for (size_t column = 0; column < row->used; column++) {
        const char *field = gfit_csv_field(row, column);
        names += *field && (column == 0 || strcmp(field, gfit_csv_field(row, column - 1)) != 0);
    }
    return names;
}

/* Of the rows before the data, the header has most of the expected headings, and then most names.
 */
static bool is_better_header(const gfit_csv_row *row, const gfit_csv_row *header,
                             const char *const *headings) {
    int lead = 0;
    for (; headings && *headings; headings++)
        lead += (gfit_csv_row_find(row, *headings) != GFIT_CSV_NO_COLUMN) -
                (gfit_csv_row_find(header, *headings) != GFIT_CSV_NO_COLUMN);
    return lead != 0 ? lead > 0 : count_names(row) >= count_names(header);
}

static gfit_status check_width(const gfit_csv *csv, const gfit_csv_row *row, gfit_error *error) {
    return gfit_csv_check_width(row, csv->columns, csv->header.count != 0, csv->name, error);
}

/* Leaves the first row of data in csv->row, and the header in csv->header. A row just above the
 * data that is as wide and holds something like a number is more likely spoilt than a header. */
static gfit_status find_data(gfit_csv *csv, const char *const *headings, size_t *rows_before,
                             gfit_error *error) {
    size_t doubtful_line = 0, doubtful_width = 0;
    for (*rows_before = 0; *rows_before <= GFIT_CSV_MAX_TITLE_ROWS; ++*rows_before) {
        GFIT_TRY(gfit_csv_rows_next(csv->rows, &csv->row, error));
        if (!csv->row.count) break;
        if (is_data(&csv->row, &csv->header)) {
            if (doubtful_width < csv->row.used || doubtful_width > csv->row.count) return GFIT_OK;
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: line %zu: neither a row of plain numbers nor a header of names; "
                             "correct it or remove it",
                             csv->name, doubtful_line);
        }
        doubtful_line = csv->row.line;
        const bool wide = csv->row.used >= MIN_PADDED_FIELDS; /* pixels may be headed "3_7" */
        doubtful_width = count_fields(&csv->row, wide ? stands_for_number : resembles_number)
                             ? csv->row.used
                             : 0;
        if (is_better_header(&csv->row, &csv->header, headings)) {
            const gfit_csv_row spare = csv->header;
            csv->header = csv->row;
            csv->row = spare;
        }
    }
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: %s", csv->name,
                     *rows_before ? "no rows of numbers" : "the file is empty");
}

/* Such as "0,98" under one heading: two whole numbers below a title, or one with a decimal comma.
 */
static bool could_be_one_column(const gfit_csv *csv) {
    if (csv->separator != ',' || csv->header.count != 1 || csv->row.count != 2) return false;
    const char *whole = gfit_csv_field(&csv->row, 0), *fraction = gfit_csv_field(&csv->row, 1);
    return !whole[strspn(whole, "+-0123456789")] && !fraction[strspn(fraction, "0123456789")];
}

/* R's write.table numbers its rows from 1, and does not head that column. */
static bool lacks_first_heading(const gfit_csv *csv) {
    return csv->header.used > 1 && csv->header.used + 1 == csv->row.used &&
           csv->header.line + 1 == csv->row.line && strcmp(gfit_csv_field(&csv->row, 0), "1") == 0;
}

static gfit_status start(gfit_csv *csv, const char *const *headings, const gfit_context *context,
                         gfit_error *error) {
    size_t rows_before;
    GFIT_TRY(find_data(csv, headings, &rows_before, error));
    gfit_csv_row *header = &csv->header;
    if (header->count && header->text[0] == '#') { /* as numpy.savetxt writes it */
        header->starts[0] += strspn(header->text, "# ");
        if (csv->separator == ' ' && !*gfit_csv_field(header, 0)) {
            header->count--, header->used--;
            memmove(header->starts, header->starts + 1, header->count * sizeof *header->starts);
        }
    }
    if (could_be_one_column(csv))
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: line %zu: the comma may mark decimals or part two columns; save with "
                         "decimal points, or head both columns",
                         csv->name, csv->row.line);
    const bool fits = csv->row.used <= header->used && header->used <= csv->row.count;
    if (!fits && !lacks_first_heading(csv) &&
        (header->used <= MAX_TITLE_FIELDS || csv->separator == ' '))
        header->count = 0;
    csv->columns = header->count ? header->used : csv->row.used;
    csv->row_is_unseen = true;
    if (context && rows_before > (header->count ? 1 : 0))
        gfit_note(context, "%s: the numbers start on line %zu", csv->name, csv->row.line);
    return check_width(csv, &csv->row, error);
}

gfit_status gfit_csv_open(gfit_stream *stream, const char *const *headings,
                          const gfit_context *context, gfit_csv **out, gfit_error *error) {
    *out = NULL;
    gfit_csv *csv = calloc(1, sizeof *csv);
    if (!csv) return gfit_fail_memory(error);
    csv->name = gfit_stream_name(stream);
    csv->separator = find_separator(gfit_stream_head(stream));
    csv->rows = gfit_csv_rows_new(stream, csv->separator);
    const gfit_status status =
        csv->rows ? start(csv, headings, context, error) : gfit_fail_memory(error);
    if (status == GFIT_OK)
        *out = csv;
    else
        gfit_csv_close(csv);
    return status;
}

void gfit_csv_close(gfit_csv *csv) {
    if (!csv) return;
    gfit_csv_rows_free(csv->rows);
    gfit_csv_row_free(&csv->header);
    gfit_csv_row_free(&csv->row);
    free(csv);
}

size_t gfit_csv_columns(const gfit_csv *csv) {
    return csv->columns;
}

const gfit_csv_row *gfit_csv_header(const gfit_csv *csv) {
    return csv->header.count ? &csv->header : NULL;
}

size_t gfit_csv_find(const gfit_csv *csv, const char *name) {
    return csv->header.count ? gfit_csv_row_find(&csv->header, name) : GFIT_CSV_NO_COLUMN;
}

gfit_status gfit_csv_next(gfit_csv *csv, const gfit_csv_row **row, gfit_error *error) {
    *row = NULL;
    if (!csv->row_is_unseen) GFIT_TRY(gfit_csv_rows_next(csv->rows, &csv->row, error));
    csv->row_is_unseen = false;
    if (!csv->row.count) return GFIT_OK;
    GFIT_TRY(check_width(csv, &csv->row, error));
    *row = &csv->row;
    return GFIT_OK;
}

/* Such as "1,234", but not "0,234" or "1,23". */
static bool could_be_thousands(const char *text, const char *comma) {
    text += *text == '-' || *text == '+';
    return *text != '0' && comma > text && comma - text <= GROUP_DIGITS &&
           strlen(comma + 1) == GROUP_DIGITS;
}

/* Returns what is wrong, or null. */
static const char *read_number(gfit_csv *csv, const char *text, double *value) {
    const char *mark = text + (*text == '-' || *text == '+');
    while (gfit_is_digit(*mark)) mark++;
    if (!gfit_parse_number(text, *mark == ',' ? ',' : '.', value)) return "is not a finite number";
    if ((*mark != ',' && *mark != '.') || *mark == csv->mark) return NULL;
    if (csv->mark) return "has another decimal mark than earlier numbers; use one throughout";
    if (*mark == ',' && csv->separator != ';' && could_be_thousands(text, mark))
        return "has a comma that may mark decimals or thousands; save with decimal points and no "
               "thousands separators";
    csv->mark = *mark;
    return NULL;
}

gfit_status gfit_csv_number(gfit_csv *csv, size_t column, double *value, gfit_error *error) {
    const char *text = gfit_csv_field(&csv->row, column), *fault = read_number(csv, text, value);
    if (!fault) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: line %zu, column %zu: \"%.40s\" %s", csv->name,
                     csv->row.line, column + 1, text, fault);
}
