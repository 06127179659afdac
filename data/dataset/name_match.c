#include "data/dataset/name_match.h"

#include "base/text.h"
#include "data/codec/codec.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

/* The list's pictures, in one chain for each stem: a file's name less a picture's ending. */
typedef struct {
    const gfit_picture_list *list;
    char **paths; /* canonical */
    gfit_string_set stems;
    size_t *first, *next; /* by stem, and by picture */
} name_index;

/* Composed, since macOS decomposes the names of files and no table does. Null without memory. */
static char *composed(const char *path) {
    char *copy = (char *)utf8proc_NFC((const uint8_t *)path);
    return copy ? copy : strdup(path);
}

/* The folder's links are resolved, but not the file's own: several names may lead to one file. */
static char *canonical(const char *path) {
    const char *name = gfit_base_name(path);
    gfit_name folder, whole;
    snprintf(folder.text, sizeof folder.text, "%.*s.", (int)(name - path), path);
    if (!realpath(folder.text, whole.text)) return composed(path);
    const size_t length = strlen(whole.text);
    snprintf(whole.text + length, sizeof whole.text - length, "/%s", name);
    return composed(whole.text);
}

static gfit_name stem_of(const char *path) {
    gfit_name stem;
    snprintf(stem.text, sizeof stem.text, "%s", gfit_base_name(path));
    if (gfit_is_named_as_picture(stem.text)) *strrchr(stem.text, '.') = '\0';
    return stem;
}

static bool build_index(name_index *index) {
    const size_t count = index->list->count;
    index->paths = calloc(count, sizeof *index->paths);
    index->first = calloc(count, sizeof *index->first);
    index->next = calloc(count, sizeof *index->next);
    if (!index->paths || !index->first || !index->next) return false;
    for (size_t picture = count; picture-- > 0;) {
        const size_t known = index->stems.count;
        size_t stem;
        index->paths[picture] = canonical(index->list->paths[picture]);
        if (!index->paths[picture] ||
            !gfit_string_set_add(&index->stems, stem_of(index->paths[picture]).text, &stem))
            return false;
        index->next[picture] = stem < known ? index->first[stem] : GFIT_NO_PICTURE;
        index->first[stem] = picture;
    }
    return true;
}

static void free_index(name_index *index) {
    for (size_t i = 0; index->paths && i < index->list->count; i++) free(index->paths[i]);
    free(index->paths);
    free(index->first);
    free(index->next);
    gfit_string_set_clear(&index->stems);
}

/* For paths with one stem: how many of their last parts agree, the file's name among them. */
static size_t agreement(const char *written, const char *path) {
    const char *left = gfit_base_name(written), *right = gfit_base_name(path);
    if (gfit_is_named_as_picture(left) && !gfit_same_word(left, right)) return 0;
    size_t parts = 0;
    while (left > written && right > path && left[-1] == right[-1]) {
        parts += *--left == '/';
        right--;
    }
    return parts + (left == written && (right == path || right[-1] == '/'));
}

typedef struct {
    size_t picture, rival;
    size_t parts; /* that agree */
} match;

static match find(const name_index *index, const char *written, bool exactly) {
    match best = {GFIT_NO_PICTURE, GFIT_NO_PICTURE, 0};
    size_t stem;
    if (!gfit_string_set_find(&index->stems, stem_of(written).text, &stem)) return best;
    for (size_t at = index->first[stem]; at != GFIT_NO_PICTURE; at = index->next[at]) {
        const char *path = index->paths[at];
        const size_t parts = exactly ? strcmp(written, path) == 0 : agreement(written, path);
        if (parts > best.parts)
            best = (match){at, GFIT_NO_PICTURE, parts};
        else if (parts > 0 && parts == best.parts && strcmp(path, index->paths[best.picture]) != 0)
            best.rival = at;
    }
    return best;
}

static gfit_status match_rows(const gfit_file_table *table, const name_index *index,
                              const gfit_context *context, size_t *pictures, gfit_error *error) {
    char *const *paths = index->list->paths;
    bool noted = false;
    for (size_t i = 0; i < table->count; i++) {
        const gfit_file_row *row = &table->rows[i];
        const gfit_name path = gfit_file_table_path(table, i);
        struct stat info;
        const bool exists = stat(path.text, &info) == 0 && !S_ISDIR(info.st_mode);
        char *written = exists ? canonical(path.text) : composed(row->file);
        if (!written) return gfit_fail_memory(error);
        const match found = find(index, written, exists);
        free(written);
        pictures[i] = exists && !found.parts ? GFIT_OTHER_PICTURE : found.picture;
        if (found.rival != GFIT_NO_PICTURE)
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: line %zu: \"%s\" could be %s or %s; give more of its path",
                             table->name, row->line, row->file, paths[found.picture],
                             paths[found.rival]);
        if (!noted && !exists && found.parts == 1 && strchr(row->file, '/')) {
            gfit_note(context, "%s: line %zu: \"%s\" is taken for %s, though their folders differ",
                      table->name, row->line, row->file, paths[found.picture]);
            noted = true;
        }
    }
    return GFIT_OK;
}

gfit_status gfit_match_names(const gfit_file_table *table, const gfit_picture_list *list,
                             const gfit_context *context, size_t *pictures, gfit_error *error) {
    name_index index = {.list = list};
    const gfit_status status = build_index(&index)
                                   ? match_rows(table, &index, context, pictures, error)
                                   : gfit_fail_memory(error);
    free_index(&index);
    return status;
}
