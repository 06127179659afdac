#include "tests/support/files.h"

#include "base/grow.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <errno.h>
#include <ftw.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

enum { MAX_OPEN_FOLDERS = 16 };

static char *folder;
static void **blocks;
static size_t block_count, block_capacity;

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void clean_up(void) {
    if (folder) nftw(folder, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    for (size_t i = 0; i < block_count; i++) free(blocks[i]);
    free(blocks);
}

void *temp_memory(size_t size) {
    if (!blocks) cr_assert_eq(atexit(clean_up), 0);
    blocks = gfit_grow(blocks, &block_capacity, block_count + 1, sizeof *blocks);
    char *block = calloc(size, 1);
    if (!blocks || !block) abort();
    blocks[block_count++] = block;
    return block;
}

const char *text_of(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = temp_memory(size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

const char *temp_path(const char *name) {
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = mkdtemp((char *)text_of("%s/glyphfit-test-XXXXXX", parent ? parent : "/tmp"));
        cr_assert_not_null(folder);
    }
    for (const char *slash = strchr(name, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *parent = text_of("%s/%.*s", folder, (int)(slash - name), name);
        cr_assert(mkdir(parent, S_IRWXU) == 0 || errno == EEXIST, "cannot make %s", parent);
    }
    return *name ? text_of("%s/%s", folder, name) : folder;
}

/* zlib's mode "T" writes without compressing. */
static const char *write_file(const char *name, const char *mode, const void *bytes, size_t size) {
    const char *path = temp_path(name);
    gzFile file = gzopen(path, mode);
    cr_assert_not_null(file, "cannot write %s", path);
    cr_assert_eq(gzfwrite(bytes, 1, size, file), size);
    cr_assert_eq(gzclose(file), Z_OK);
    return path;
}

const char *temp_file(const char *name, const void *bytes, size_t size) {
    return write_file(name, "wT", bytes, size);
}

const char *temp_joined(const char *name, const void *header, size_t header_size, const void *body,
                        size_t body_size) {
    temp_file(name, header, header_size);
    return write_file(name, "aT", body, body_size);
}

const char *temp_text(const char *name, const char *text) {
    return temp_file(name, text, strlen(text));
}

const char *temp_gzip(const char *name, const void *bytes, size_t size) {
    return write_file(name, "w1", bytes, size);
}

char *file_contents(const char *path, size_t *size) {
    struct stat info;
    cr_assert_eq(stat(path, &info), 0, "cannot find %s", path);
    const size_t length = (size_t)info.st_size;
    char *bytes = temp_memory(length + 1);
    FILE *file = fopen(path, "rb");
    cr_assert_not_null(file, "cannot read %s", path);
    cr_assert_eq(fread(bytes, 1, length, file), length);
    fclose(file);
    if (size) *size = length;
    return bytes;
}

bool same_contents(const char *path, const char *other_path) {
    size_t size, other_size;
    const char *bytes = file_contents(path, &size), *other = file_contents(other_path, &other_size);
    return size == other_size && memcmp(bytes, other, size) == 0;
}

size_t count_entries(const char *path) {
    DIR *listing = opendir(path);
    cr_assert_not_null(listing, "cannot list %s", path);
    size_t count = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        count += strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
    closedir(listing);
    return count;
}
