#include "cli/results/mark.h"

#include "base/io/atomic_file.h"
#include "base/text.h"
#include "cli/results/folder.h"

#include <fcntl.h>
#include <png.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* A chunk is the length of its contents, its type, the contents, and the CRC-32 of those two. */
enum { WORD = 4 };
/* The letters' cases say: not needed for display, private, and not to be copied after an edit. */
static const char TYPE[] = "gfIT";

enum { NAME_AT = sizeof "01234567" }; /* in a line */

void cli_mark_write(const cli_mark *mark, FILE *png) {
    const size_t size = strlen(mark->text);
    png_byte chunk[3 * WORD + sizeof mark->text];
    png_save_uint_32(chunk, (png_uint_32)size);
    memcpy(chunk + WORD, TYPE, WORD);
    memcpy(chunk + 2 * WORD, mark->text, size);
    png_save_uint_32(chunk + 2 * WORD + size, (png_uint_32)crc32_z(0, chunk + WORD, WORD + size));
    fwrite(chunk, 1, 3 * WORD + size, png);
}

/* Returns false, with an empty mark, if the file has none. */
static bool read_mark(const char *path, cli_mark *mark) {
    *mark = (cli_mark){""};
    FILE *file = gfit_holds_data(path) ? fopen(path, "rbe") : NULL;
    if (!file) return false;
    png_byte start[CLI_MARK_OFFSET + 2 * WORD];
    const png_byte *chunk = start + CLI_MARK_OFFSET;
    const bool marked =
        fread(start, sizeof start, 1, file) == 1 && memcmp(chunk + WORD, TYPE, WORD) == 0 &&
        png_get_uint_32(chunk) < sizeof mark->text &&
        fread(mark->text, 1, png_get_uint_32(chunk), file) == png_get_uint_32(chunk);
    fclose(file);
    return marked;
}

static void append(cli_mark *mark, const char *line) {
    const size_t used = strlen(mark->text), size = strlen(line) + 1;
    if (used + size <= sizeof mark->text) memcpy(mark->text + used, line, size);
}

void cli_mark_add(cli_mark *mark, const char *name, int descriptor) {
    Bytef block[1 << 16];
    uLong sum = 0;
    ssize_t got;
    for (off_t at = 0; (got = pread(descriptor, block, sizeof block, at)) > 0; at += got)
        sum = crc32_z(sum, block, (size_t)got);
    cli_mark line;
    snprintf(line.text, sizeof line.text, "%08lx %s\n", sum, name);
    if (got == 0) append(mark, line.text);
}

/* The line that a mark would have for the file as it is now, if `mark` has it; otherwise none. */
static cli_mark line_in(const cli_mark *mark, const char *path) {
    cli_mark line = {""};
    const char *name = gfit_base_name(path);
    const int file =
        strstr(mark->text, name) && gfit_holds_data(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (file < 0) return line;
    cli_mark_add(&line, name, file);
    close(file);
    return strstr(mark->text, line.text) ? line : (cli_mark){""};
}

void cli_mark_inherit(cli_mark *mark, const char *picture) {
    cli_mark old;
    read_mark(picture, &old);
    cli_mark lines = old;
    const int folder_length = (int)(gfit_base_name(picture) - picture);
    char *rest;
    for (char *line = strtok_r(lines.text, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
        if (strlen(line) <= NAME_AT || strstr(mark->text, line + NAME_AT)) continue;
        cli_path path;
        snprintf(path.text, sizeof path.text, "%.*s%s", folder_length, picture, line + NAME_AT);
        append(mark, line_in(&old, path.text).text);
    }
}

gfit_status cli_check_ours(const char *path, const char *picture, gfit_error *error) {
    cli_mark mark;
    if (!gfit_holds_data(path) || read_mark(path, &mark) ||
        (picture && read_mark(picture, &mark) && *line_in(&mark, path).text))
        return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_ARGUMENT,
                     "%s: exists, and is not as glyphfit wrote it, so it is not replaced; write "
                     "elsewhere, or remove it",
                     path);
}
