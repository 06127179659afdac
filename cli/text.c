#include "cli/text.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

enum { LAST_CODE_POINT = 0x10FFFF };

void cli_text_start(void) {
    setlocale(LC_CTYPE, "C.UTF-8");
}

/* Unicode's embeddings, overrides and isolates reorder the rest of the line. */
static bool reorders_text(wchar_t character) {
    return (character >= 0x202A && character <= 0x202E) ||
           (character >= 0x2066 && character <= 0x2069);
}

static bool safe_on_terminal(wchar_t character) {
    return iswprint((wint_t)character) && !reorders_text(character);
}

static bool safe_in_csv(wchar_t character) {
    return !iswcntrl((wint_t)character) || wcschr(L"\t\r\n", character);
}

static bool safe_in_json(wchar_t character) {
    (void)character; /* Jansson has escapes of its own */
    return true;
}

static bool safe_in_xml(wchar_t character) {
    return !iswcntrl((wint_t)character) && character != 0xFFFE && character != 0xFFFF;
}

/* These give what a format writes for a character of its own syntax, or null. */
static const char *csv_spelling(wchar_t character) {
    return character == '"' ? "\"\"" : NULL;
}

static const char *xml_spelling(wchar_t character) {
    switch (character) {
    case '"':
        return "&quot;";
    case '&':
        return "&amp;";
    case '<':
        return "&lt;";
    case '>':
        return "&gt;";
    default:
        return NULL;
    }
}

/* `spell` may be null. Returns the columns used. */
static int put_escaped(FILE *stream, const char *text, bool (*is_safe)(wchar_t),
                       const char *(*spell)(wchar_t)) {
    int columns = 0;
    for (size_t left = strlen(text), length; left > 0; text += length, left -= length) {
        wchar_t character;
        length = mbrtowc(&character, text, left, &(mbstate_t){0});
        if (length <= left && character <= LAST_CODE_POINT && is_safe(character)) {
            const char *spelling = spell ? spell(character) : NULL;
            if (stream)
                fwrite(spelling ? spelling : text, 1, spelling ? strlen(spelling) : length, stream);
            columns += wcwidth(character);
        } else {
            length = 1;
            if (stream) fprintf(stream, "\\x%02x", (unsigned char)*text);
            columns += (int)strlen("\\xNN");
        }
    }
    return columns;
}

static char *escaped_copy(const char *text, bool (*is_safe)(wchar_t)) {
    char *copy = NULL;
    size_t size;
    FILE *stream = open_memstream(&copy, &size);
    if (!stream) return NULL;
    put_escaped(stream, text, is_safe, NULL);
    if (fclose(stream) == 0) return copy;
    free(copy);
    return NULL;
}

int cli_put_text(FILE *stream, const char *text) {
    return put_escaped(stream, text, safe_on_terminal, NULL);
}

void cli_put_padded(FILE *stream, const char *text, int columns) {
    const int used = cli_put_text(stream, text);
    if (used < columns) fprintf(stream, "%*s", columns - used, "");
}

char *cli_printable(const char *text) {
    return escaped_copy(text, safe_on_terminal);
}

/* A lone sign and a signed number are ordinary labels, and no spreadsheet runs them. */
static bool looks_like_formula(const char *text) {
    if (text[0] == '\t' || text[0] == '\r') return true;
    text += strspn(text, " \n");
    if (!text[0] || !strchr("=+-@", text[0]) || !text[1]) return false;
    return !strchr("+-", text[0]) || text[1 + strspn(text + 1, "0123456789.")];
}

void cli_put_csv(FILE *stream, const char *text) {
    const bool quoted = strpbrk(text, ",;\" \t\r\n") != NULL;
    if (quoted) fputc('"', stream);
    if (looks_like_formula(text)) fputc('\'', stream);
    put_escaped(stream, text, safe_in_csv, csv_spelling);
    if (quoted) fputc('"', stream);
}

void cli_put_xml(FILE *stream, const char *text) {
    put_escaped(stream, text, safe_in_xml, xml_spelling);
}

json_t *cli_json_text(const char *text) {
    if (!text) return json_null();
    char *valid = escaped_copy(text, safe_in_json);
    json_t *string = json_string(valid);
    free(valid);
    return string;
}

json_t *cli_json_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *cli_json_count(size_t count) {
    return json_integer((json_int_t)count);
}

static void abandon(json_t **parent) {
    json_decref(*parent);
    *parent = NULL;
}

void cli_json_append(json_t **parent, json_t *item) {
    if (json_array_append_new(*parent, item) != 0) abandon(parent);
}

void cli_json_set(json_t **parent, const char *key, json_t *item) {
    char *valid = escaped_copy(key, safe_in_json);
    if (json_object_set_new(*parent, valid, item) != 0) abandon(parent);
    free(valid);
}

gfit_status cli_put_json(FILE *stream, json_t *value, gfit_error *error) {
    /* Fifteen digits print 0.1 as 0.1, which seventeen do not. */
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    json_decref(value);
    if (!text) return gfit_fail_memory(error);
    fputs(text, stream);
    free(text);
    return GFIT_OK;
}

gfit_status cli_flush(gfit_error *error) {
    if (fflush(stdout) != 0) return gfit_fail_system(error, "standard output", "write", errno);
    if (!ferror(stdout)) return GFIT_OK;
    return gfit_fail(error, GFIT_IO_ERROR, "standard output: cannot write");
}

const char *cli_plural(size_t count) {
    return count == 1 ? "" : "s";
}
