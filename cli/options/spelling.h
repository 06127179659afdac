/* Guessing which word was meant by a mistyped one. */
#ifndef GFIT_CLI_OPTIONS_SPELLING_H
#define GFIT_CLI_OPTIONS_SPELLING_H

#include <stddef.h>

typedef struct {
    const char *typed;
    size_t typed_length;
    const char *meant; /* the nearest word so far; null while none is near enough */
    size_t meant_length;
    size_t edits; /* a better word needs fewer than this */
} cli_spelling;

cli_spelling cli_spelling_of(const char *typed, size_t length);
void cli_spelling_try(cli_spelling *spelling, const char *word, size_t length);

#endif
