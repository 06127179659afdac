#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void gfit_error_set(gfit_error *error, const char *format, ...) {
    if (!error) return;
    gfit_error fresh = {{0}};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void gfit_error_set_place(gfit_error *error, const char *format, ...) {
    if (!error) return;
    gfit_error place;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place.message, sizeof place.message, format, arguments);
    va_end(arguments);
    gfit_error_set(error, "%s: %s", place.message, error->message);
}

void gfit_error_set_system(gfit_error *error, const char *path, const char *action, int code) {
    char reason[128] = "unknown error";
    strerror_r(code, reason, sizeof reason);
    gfit_error_set(error, "%s: cannot %s: %s", path, action, reason);
}
