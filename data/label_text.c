#include "data/label_file.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_TEXT_BYTES = 1 << 28 };

static const char LINE_ENDS[] = "\r\n", WORD_ENDS[] = "\r\n\t ,;", FIELD_ENDS[] = "\t,;",
                  SPACES[] = " \t";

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

/* Such as "ImageId,Label". */
static bool heads_several_columns(span text) {
    span line, word;
    if (!take_piece(&text, LINE_ENDS, &line) || count_pieces(line, FIELD_ENDS) < 2 ||
        count_pieces(text, LINE_ENDS) == 0)
        return false;
    while (take_piece(&line, FIELD_ENDS, &word))
        if (without_heading(word).start != word.start) return true;
    return false;
}

static size_t count_line_ends(span text) {
    size_t count = 0;
    for (const char *at = text.start; at < text.end; at++)
        count += *at == '\r' || (*at == '\n' && (at == text.start || at[-1] != '\r'));
    return count;
}

/* Whether there is one line an image if the empty ones count too. Those at the end are no evidence
 * by themselves, since editors leave them there. */
static bool has_gaps(span text, size_t images) {
    const size_t labels = count_pieces(text, LINE_ENDS);
    if (!labels || count_line_ends(text) + !is_among(text.end[-1], LINE_ENDS) != images)
        return false;
    while (is_among(text.end[-1], LINE_ENDS) || is_among(text.end[-1], SPACES)) text.end--;
    return count_line_ends(text) >= labels;
}

static gfit_status split(const char *name, span whole, size_t images, gfit_labels *labels,
                         gfit_error *error) {
    span rest = whole;
    const char *ends = LINE_ENDS;
    const bool keeps_gaps = has_gaps(whole, images) && without_heading(whole).start == whole.start;
    if (!keeps_gaps && count_pieces(rest, LINE_ENDS) != images) {
        if (count_pieces(rest, LINE_ENDS) == images + 1 && heads_several_columns(whole))
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: a table of several columns; keep only the labels", name);
        rest = without_heading(rest);
        const size_t lines = count_pieces(rest, LINE_ENDS);
        if (lines != images && (lines == 1 || count_pieces(rest, WORD_ENDS) == images))
            ends = WORD_ENDS;
    }
    size_t lines_before = 0;
    for (span piece, previous = whole; take_piece(&rest, ends, &piece); previous = piece) {
        lines_before += count_line_ends((span){previous.start, piece.start});
        if (keeps_gaps) GFIT_TRY(gfit_labels_pad(labels, lines_before, error));
        const gfit_status status =
            gfit_labels_append(labels, piece.start, piece.end - piece.start, '.', error);
        if (status != GFIT_OK)
            return gfit_fail_at(error, status, "%s: line %zu", name, lines_before + 1);
    }
    return keeps_gaps ? gfit_labels_pad(labels, images, error) : GFIT_OK;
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
