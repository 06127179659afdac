/* Writing labels and file names so that they stay text. A byte that is not UTF-8, or that belongs
 * to a character which the destination would obey, is written as \xNN. */
#ifndef GFIT_CLI_TEXT_H
#define GFIT_CLI_TEXT_H

#include "base/error.h"

#include <jansson.h>
#include <stdio.h>

/* Call once, first: text is UTF-8 and numbers have a point, whatever the user's locale. */
void cli_text_start(void);

/* For a terminal. Returns how many columns the text takes; a null `stream` only measures. */
int cli_put_text(FILE *stream, const char *text);
/* The same, with spaces after it up to `columns`. */
void cli_put_padded(FILE *stream, const char *text, int columns);
/* What cli_put_text would write, to be freed with free(); null if memory runs out. */
char *cli_printable(const char *text);

/* One CSV field, quoted if need be. An apostrophe goes before what a spreadsheet would run. */
void cli_put_csv(FILE *stream, const char *text);

/* The content of an XML element, or of an attribute in double quotes. */
void cli_put_xml(FILE *stream, const char *text);

/* JSON's null stands for a null pointer, and for a number that is not finite. */
json_t *cli_json_text(const char *text);
json_t *cli_json_number(double value);
json_t *cli_json_count(size_t count);
/* These take `item`. If memory runs out, or has, they release *parent and make it null. */
void cli_json_append(json_t **parent, json_t *item);
void cli_json_set(json_t **parent, const char *key, json_t *item);
/* Writes `value` on one line, with no newline, and releases it. It is null if memory ran out. */
gfit_status cli_put_json(FILE *stream, json_t *value, gfit_error *error);

/* Fails if anything written to standard output so far was lost: a closed pipe, or a full disk. */
gfit_status cli_flush(gfit_error *error);

/* "s" unless `count` is 1. */
const char *cli_plural(size_t count);

#endif
