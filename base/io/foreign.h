/* Saying what a file is, when it is none of the formats that were expected. */
#ifndef GFIT_BASE_IO_FOREIGN_H
#define GFIT_BASE_IO_FOREIGN_H

#include "base/io/stream.h"

/* Fails, with the remedy, if the file starts as one that people get or make in place of their data:
 * a web page, a Git LFS pointer, a pickle and so on. No file that the library reads starts so. */
gfit_status gfit_refuse_foreign(gfit_head head, const char *name, gfit_error *error);

/* Enough of a text file for gfit_name_format. */
enum { GFIT_NAMING_BYTES = 4096 };

typedef struct {
    char text[80];
} gfit_format_name;

/* What libmagic calls the file, such as "JPEG XL codestream". Empty for plain text, for CSV and for
 * bytes of no known format. It takes milliseconds, and so is for after a failure. */
gfit_format_name gfit_name_format(gfit_head head);

/* Fails, naming the format, for a stream that should be text and holds a zero byte. */
gfit_status gfit_fail_not_text(const gfit_stream *stream, gfit_error *error);

#endif
