#include "data/label_file.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 1 << 28 };

static const char LINE_ENDS[] = "\r\n", WORD_ENDS[] = "\r\n\t ,;", SPACES[] = " \t";

typedef struct {
    const char *start, *end;
} span;

static bool is_among(char character, const char *characters) {
    return character && strchr(characters, character);
}

/* Takes the next piece that is not blank from `rest`, without the spaces or quotes around it. */
static bool take_piece(span *rest, const char *ends, span *piece) {
    while (rest->start < rest->end &&
           (is_among(*rest->start, ends) || is_among(*rest->start, SPACES)))
        rest->start++;
    if (rest->start == rest->end) return false;
    piece->start = rest->start;
    while (rest->start < rest->end && !is_among(*rest->start, ends)) rest->start++;
    piece->end = rest->start;
    while (is_among(piece->end[-1], SPACES)) piece->end--;
    if (piece->end - piece->start > 2 && *piece->start == '"' && piece->end[-1] == '"')
        *piece = (span){piece->start + 1, piece->end - 1};
    return true;
}

static size_t count_pieces(span text, const char *ends) {
    size_t count = 0;
    for (span piece; take_piece(&text, ends, &piece);) count++;
    return count;
}

static span without_heading(span text) {
    span rest = text, first;
    gfit_label heading;
    const bool found =
        take_piece(&rest, LINE_ENDS, &first) &&
        gfit_label_make(first.start, first.end - first.start, '.', &heading, NULL) == GFIT_OK &&
        gfit_is_label_heading(heading.text);
    return found ? rest : text;
}

static size_t line_of(const char *text, const char *position) {
    size_t line = 1;
    for (; text < position; text++) line += *text == '\n' || (*text == '\r' && text[1] != '\n');
    return line;
}

static gfit_status split(const char *name, span whole, size_t images, gfit_labels *labels,
                         gfit_error *error) {
    span rest = whole;
    const char *ends = LINE_ENDS;
    if (count_pieces(rest, LINE_ENDS) != images) {
        rest = without_heading(rest);
        const size_t lines = count_pieces(rest, LINE_ENDS);
        if (lines != images && (lines == 1 || count_pieces(rest, WORD_ENDS) == images))
            ends = WORD_ENDS;
    }
    for (span piece; take_piece(&rest, ends, &piece);) {
        const gfit_status status =
            gfit_labels_append(labels, piece.start, piece.end - piece.start, '.', error);
        if (status != GFIT_OK)
            return gfit_fail_at(error, status, "%s: line %zu", name,
                                line_of(whole.start, piece.start));
    }
    return GFIT_OK;
}

gfit_status gfit_labels_read_text(gfit_stream *stream, size_t images, gfit_labels *labels,
                                  gfit_error *error) {
    uint8_t *bytes;
    size_t size;
    GFIT_TRY(gfit_stream_read_all(stream, MAX_TEXT_BYTES, &bytes, &size, error));
    const char *text = (const char *)bytes;
    const span whole = {text + gfit_byte_order_mark_size(text, size), text + size};
    const gfit_status status = split(gfit_stream_name(stream), whole, images, labels, error);
    free(bytes);
    return status;
}
