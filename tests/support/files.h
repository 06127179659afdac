/* Temporary files. Each test runs in its own process and gets its own folder, which is removed
 * when the test ends. Whatever these functions return is freed then too, and a failure fails the
 * test. */
#ifndef GFIT_TESTS_SUPPORT_FILES_H
#define GFIT_TESTS_SUPPORT_FILES_H

#include "base/error.h"

/* Zeroed bytes. */
void *temp_memory(size_t size);

/* printf into a string. */
const char *text_of(const char *format, ...) GFIT_PRINTF(1);

/* The path of `name` in the test's folder; "" gives the folder. The folders that lead to it are
 * made, so a name that ends in a slash makes an empty folder. */
const char *temp_path(const char *name);

/* These write temp_path(name) and return it. */
const char *temp_file(const char *name, const void *bytes, size_t size);
const char *temp_joined(const char *name, const void *header, size_t header_size, const void *body,
                        size_t body_size);
const char *temp_text(const char *name, const char *text);
const char *temp_gzip(const char *name, const void *bytes, size_t size);

/* A file's bytes, with a zero after them. `size` may be null. */
char *file_contents(const char *path, size_t *size);
bool same_contents(const char *path, const char *other_path);
/* Of a folder, hidden ones included. */
size_t count_entries(const char *path);

#endif
