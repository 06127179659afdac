/* Reading the pages of many files, a few at a time, in memory that does not grow with them. */
#ifndef GFIT_CLI_PAGES_STREAM_H
#define GFIT_CLI_PAGES_STREAM_H

#include "cli/pages/writer.h"

typedef struct {
    const gfit_page_reader *reader;
    const char *const *paths;
    size_t count;
    /* Gets each page in order. */
    gfit_status (*consume)(void *user, const cli_page *page, gfit_error *error);
    void *user;
} cli_page_job;

/* A page that cannot be read keeps its place, and so does a file, as one page. If that is all that
 * there is, the call fails instead. */
gfit_status cli_read_pages(const cli_page_job *job, const gfit_context *context, gfit_error *error);

#endif
