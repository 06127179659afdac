#include "cli/options/spelling.h"

#include "base/arithmetic.h"

#include <strings.h>

enum {
    MAX_EDITS = 2, /* enough for two swapped letters */
    MAX_WORD = 32, /* longer than the name of any command or option */
};

/* Levenshtein's distance, a row at a time. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length) {
    size_t row[MAX_WORD + 1];
    for (size_t j = 0; j <= b_length; j++) row[j] = j;
    for (size_t i = 0; i < a_length; i++) {
        size_t diagonal = row[0]++;
        for (size_t j = 0; j < b_length; j++) {
            const size_t replaced = diagonal + (a[i] != b[j]);
            diagonal = row[j + 1];
            row[j + 1] = gfit_min(replaced, 1 + gfit_min(row[j], row[j + 1]));
        }
    }
    return row[b_length];
}

cli_spelling cli_spelling_of(const char *typed, size_t length) {
    /* Any short word is a few edits from any other, so those are allowed fewer. */
    return (cli_spelling){
        .typed = typed, .typed_length = length, .edits = 1 + gfit_min(MAX_EDITS, (length + 1) / 2)};
}

void cli_spelling_try(cli_spelling *spelling, const char *word, size_t length) {
    const size_t shared = gfit_min(length, spelling->typed_length);
    size_t edits =
        edit_distance(spelling->typed, spelling->typed_length, word, gfit_min(length, MAX_WORD));
    /* A word cut short or spelt out, as "evaluate" for "eval", counts as one slip. */
    if (shared > MAX_EDITS && strncasecmp(spelling->typed, word, shared) == 0)
        edits = gfit_min(edits, 1);
    if (edits >= spelling->edits) return;
    spelling->meant = word;
    spelling->meant_length = length;
    spelling->edits = edits;
}
