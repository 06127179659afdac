/* Reporting a failure: `return gfit_fail(error, GFIT_BAD_INPUT, "%s: no rows", path);` */
#ifndef GFIT_BASE_ERROR_H
#define GFIT_BASE_ERROR_H

#include <glyphfit/base.h>

#define GFIT_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

/* Replaces the message. Arguments may point into the old one, to put a file's name before it. */
void gfit_error_set(gfit_error *error, const char *format, ...) GFIT_PRINTF(2);
/* Puts a place, such as a file and a line, and a colon before the message. */
void gfit_error_set_place(gfit_error *error, const char *format, ...) GFIT_PRINTF(2);
/* "PATH: cannot ACTION: what the system says of `code`", an errno value. */
void gfit_error_set_system(gfit_error *error, const char *path, const char *action, int code);

/* Macros, so that static analysis sees which status comes back. */
#define gfit_fail(error, status, ...)    (gfit_error_set(error, __VA_ARGS__), (status))
#define gfit_fail_memory(error)          gfit_fail(error, GFIT_NO_MEMORY, "out of memory")
#define gfit_fail_at(error, status, ...) (gfit_error_set_place(error, __VA_ARGS__), (status))
#define gfit_fail_system(error, path, action, code)                                                \
    (gfit_error_set_system(error, path, action, code), GFIT_IO_ERROR)

/* Returns a failure to the caller. For functions that hold nothing which needs freeing. */
#define GFIT_TRY(call)                                                                             \
    do {                                                                                           \
        const gfit_status tried_status = (call);                                                   \
        if (tried_status != GFIT_OK) return tried_status;                                          \
    } while (0)

#endif
