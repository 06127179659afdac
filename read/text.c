#include "read/text.h"

#include "base/error.h"
#include "base/grow.h"

#include <glyphfit/read.h>

#include <utf8proc.h>

/* Returns the size of the code point, which is 0 at the end and negative if it is not UTF-8. */
static ptrdiff_t decode(const char *text, utf8proc_int32_t *code) {
    return *text ? utf8proc_iterate((const utf8proc_uint8_t *)text, -1, code) : 0;
}

static bool is_space(utf8proc_int32_t code) {
    return (code >= '\t' && code <= '\r') || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

gfit_status gfit_next_label(const char **text, bool tokens, gfit_label *label, gfit_error *error) {
    utf8proc_int32_t code = 0, before = 0, state = 0;
    ptrdiff_t size;
    while ((size = decode(*text, &code)) > 0 && is_space(code)) *text += size;
    const char *start = *text;
    for (; size > 0 && !is_space(code); size = decode(*text, &code)) {
        if (!tokens && before && utf8proc_grapheme_break_stateful(before, code, &state)) break;
        before = code;
        *text += size;
    }
    if (size < 0) return gfit_fail(error, GFIT_BAD_INPUT, "the text is not UTF-8");
    *label->text = '\0';
    return *text == start ? GFIT_OK
                          : gfit_label_make(start, (size_t)(*text - start), '.', label, error);
}

gfit_status gfit_spell(const char *text, bool tokens, gfit_spelling *out, gfit_error *error) {
    *out = (gfit_spelling){0};
    for (size_t capacity = 0; out->count <= GFIT_MAX_LINE_LENGTH; out->count++) {
        gfit_label *room = gfit_grow(out->labels, &capacity, out->count + 1, sizeof *room);
        if (!room) return gfit_fail_memory(error);
        out->labels = room;
        GFIT_TRY(gfit_next_label(&text, tokens, &room[out->count], error));
        if (!*room[out->count].text) return GFIT_OK;
    }
    return gfit_fail(error, GFIT_BAD_INPUT, "the text is past the limit of %d labels a line",
                     GFIT_MAX_LINE_LENGTH);
}
