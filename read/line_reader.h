/* Reading some of a page's ink as one line of text. */
#ifndef GFIT_READ_LINE_READER_H
#define GFIT_READ_LINE_READER_H

#include "read/page/prepared_page.h"
#include "read/search/search.h"

struct gfit_page_reader {
    gfit_read_options options; /* without `only`, which the alphabet holds */
    gfit_alphabet alphabet;
};

/* Reads `count` lines of a page as one, with spaces between them. *out owns its text and glyphs,
 * and has none if all is dirt. Free it even after a failure. Uses one thread. */
gfit_status gfit_read_line(const gfit_page_reader *reader, const gfit_prepared_page *page,
                           const gfit_text_line *parts, size_t count, gfit_line *out,
                           gfit_error *error);
void gfit_line_free(gfit_line *line);

#endif
