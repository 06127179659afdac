#include "base/io/foreign.h"

#include "base/error.h"
#include "base/text.h"

#include <magic.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char WEB_PAGE[] =
    "a web page (HTML), and not data; if a download gave it, get the file itself from that page";
static const char PICKLE[] = "a Python pickle, which is not read; load it in Python and save its "
                             "arrays with numpy.savez";

/* libmagic knows neither the pointer nor the pickles. Letters match in either case. */
static const struct {
    const char *start, *what;
} FOREIGN[] = {
    {"<!doctype html", WEB_PAGE},
    {"<html", WEB_PAGE},
    {"version https://git-lfs", "a Git LFS pointer, and not the file itself; run git lfs pull"},
    {"MATLAB ", "a MATLAB file, which is not read; load it with scipy.io.loadmat and save its "
                "arrays with numpy.savez"},
    {"\x1F\x8B\x08", "gzipped twice; run gunzip on it once"}, /* a stream has undone one layer */
    {"\x80\x02", PICKLE},
    {"\x80\x03", PICKLE},
    {"\x80\x04", PICKLE},
    {"\x80\x05", PICKLE},
    {"cnumpy.", PICKLE}, /* the text protocol, with an array alone or in a tuple, list or dict */
    {"(cnumpy.", PICKLE},
    {"((cnumpy.", PICKLE},
    {"(lp0\n", PICKLE},
    {"(dp0\n", PICKLE},
};

gfit_status gfit_refuse_foreign(gfit_head head, const char *name, gfit_error *error) {
    for (size_t i = 0; i < sizeof FOREIGN / sizeof *FOREIGN; i++) {
        const char *start = FOREIGN[i].start;
        size_t at = 0;
        while (*start == '<' && at < head.size && head.bytes[at] <= ' ') at++;
        if (head.size - at >= strlen(start) &&
            strncasecmp((const char *)head.bytes + at, start, strlen(start)) == 0)
            return gfit_fail(error, GFIT_BAD_INPUT, "%s: is %s", name, FOREIGN[i].what);
    }
    return GFIT_OK;
}

gfit_format_name gfit_name_format(gfit_head head) {
    static const char *const plain[] = {"text/plain", "text/csv", "application/csv",
                                        "application/x-empty", NULL};
    /* libmagic knows JSON only if it sees the end. */
    for (const char *const *start = (const char *const[]){"[[", "[{", "[\n", "{\"", "{\n", NULL};
         *start; start++)
        if (gfit_head_starts_with(head, *start, 2)) return (gfit_format_name){"JSON"};
    gfit_format_name name = {""};
    magic_t magic = magic_open(MAGIC_MIME_TYPE);
    const char *type =
        magic && magic_load(magic, NULL) == 0 ? magic_buffer(magic, head.bytes, head.size) : NULL;
    if (type && !gfit_is_one_of(type, plain) && magic_setflags(magic, MAGIC_NONE) == 0) {
        const char *words = magic_buffer(magic, head.bytes, head.size);
        if (words && strcmp(words, "data") != 0) /* details follow a comma */
            snprintf(name.text, sizeof name.text, "%.*s", (int)strcspn(words, ","), words);
    }
    if (magic) magic_close(magic);
    return name;
}

gfit_status gfit_fail_not_text(const gfit_stream *stream, gfit_error *error) {
    const gfit_format_name format = gfit_name_format(gfit_stream_head(stream));
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: %s%snot UTF-8 text; save it as CSV in UTF-8",
                     gfit_stream_name(stream), format.text, *format.text ? ", and " : "");
}
