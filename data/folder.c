#include "data/folder.h"

#include "base/grow.h"
#include "data/names.h"
#include "data/picture.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Files that are passed over, for one note about them all. */
typedef struct {
    size_t count;
    gfit_name first;
} skipped;

typedef struct {
    gfit_picture_list *list;
    gfit_name path;     /* of the entry being looked at */
    size_t root_length; /* with its slash */
    skipped strays;
} walk;

/* The folders above an entry, to which a link must not lead back. */
typedef struct ancestor {
    dev_t device;
    ino_t inode;
    const struct ancestor *parent;
} ancestor;

gfit_status gfit_picture_list_add(gfit_picture_list *list, const char *path, gfit_error *error) {
    char **paths = gfit_grow(list->paths, &list->capacity, list->count + 1, sizeof *paths);
    if (!paths) return gfit_fail_memory(error);
    list->paths = paths;
    paths[list->count] = strdup(path);
    if (!paths[list->count]) return gfit_fail_memory(error);
    list->count++;
    return GFIT_OK;
}

void gfit_picture_list_free(gfit_picture_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->paths[i]);
    free(list->paths);
    gfit_labels_free(&list->labels);
    *list = (gfit_picture_list){0};
}

static void skip(skipped *files, const char *path) {
    if (files->count++ == 0) snprintf(files->first.text, sizeof files->first.text, "%s", path);
}

static void note_skipped(const skipped *files, const char *reason, const gfit_context *context) {
    if (files->count == 1) gfit_note(context, "%s: skipped: %s", files->first.text, reason);
    if (files->count > 1)
        gfit_note(context, "%s and %zu more: skipped: %s", files->first.text, files->count - 1,
                  reason);
}

/* macOS puts a __MACOSX folder into the zips that it makes. */
static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.' && strcmp(entry->d_name, "__MACOSX") != 0;
}

static int compare_entries(const struct dirent **left, const struct dirent **right) {
    return gfit_label_compare((*left)->d_name, (*right)->d_name);
}

static bool starts_as_picture(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) return false;
    uint8_t start[GFIT_PICTURE_SIGNATURE_BYTES];
    const size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return gfit_is_picture(start, size);
}

static gfit_status visit(walk *state, const ancestor *parent, gfit_error *error);

static gfit_status visit_entry(walk *state, const char *name, const ancestor *folder,
                               gfit_error *error) {
    char *path = state->path.text;
    const size_t length = strlen(path), room = sizeof state->path.text - length;
    const bool fits = (size_t)snprintf(path + length, room, "%s%s",
                                       path[length - 1] == '/' ? "" : "/", name) < room;
    const gfit_status status =
        fits ? visit(state, folder, error) : gfit_fail_system(error, name, "open", ENAMETOOLONG);
    path[length] = '\0';
    return status;
}

static gfit_status visit_folder(walk *state, const ancestor *folder, gfit_error *error) {
    for (const ancestor *above = folder->parent; above; above = above->parent)
        if (above->device == folder->device && above->inode == folder->inode) return GFIT_OK;
    struct dirent **entries;
    const int count = scandir(state->path.text, &entries, is_visible, compare_entries);
    if (count < 0) return gfit_fail_system(error, state->path.text, "list", errno);
    gfit_status status = GFIT_OK;
    for (int i = 0; i < count; i++) {
        if (status == GFIT_OK) status = visit_entry(state, entries[i]->d_name, folder, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}

/* A file that is named as a picture is listed even if it is broken, so that it gets reported. */
static gfit_status visit(walk *state, const ancestor *parent, gfit_error *error) {
    const char *path = state->path.text;
    struct stat info;
    const bool found = stat(path, &info) == 0;
    if (found && S_ISDIR(info.st_mode))
        return visit_folder(state, &(ancestor){info.st_dev, info.st_ino, parent}, error);
    if ((!found || S_ISREG(info.st_mode)) &&
        (gfit_is_named_as_picture(path) || starts_as_picture(path)))
        return gfit_picture_list_add(state->list, path, error);
    skip(&state->strays, path);
    return GFIT_OK;
}

static bool is_in_subfolder(const walk *state, size_t picture) {
    return strchr(state->list->paths[picture] + state->root_length, '/') != NULL;
}

static void drop_loose_pictures(const walk *state, const gfit_context *context) {
    gfit_picture_list *list = state->list;
    skipped loose = {0};
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (is_in_subfolder(state, i)) {
            list->paths[kept++] = list->paths[i];
        } else {
            skip(&loose, list->paths[i]);
            free(list->paths[i]);
        }
    }
    list->count = kept;
    note_skipped(&loose, "not in a class's folder", context);
}

static gfit_status label_by_folder(const walk *state, const gfit_context *context,
                                   gfit_error *error) {
    gfit_picture_list *list = state->list;
    bool has_classes = false;
    for (size_t i = 0; i < list->count && !has_classes; i++)
        has_classes = is_in_subfolder(state, i);
    if (!has_classes) return GFIT_OK;
    drop_loose_pictures(state, context);

    const char *nested = NULL;
    for (size_t i = 0; i < list->count; i++) {
        const char *label = list->paths[i] + state->root_length;
        const size_t size = (size_t)(gfit_base_name(label) - 1 - label);
        const gfit_status status = gfit_labels_append(&list->labels, label, size, '.', error);
        if (status != GFIT_OK) return gfit_fail_at(error, status, "%s", list->paths[i]);
        if (!nested && memchr(label, '/', size)) nested = gfit_labels_at(&list->labels, i);
    }
    if (nested)
        gfit_note(context, "%s: each inner folder is a class of its own, such as \"%s\"",
                  state->path.text, nested);
    return GFIT_OK;
}

gfit_status gfit_folder_list(const char *root, bool labelled, const gfit_context *context,
                             gfit_picture_list *list, gfit_error *error) {
    const size_t length = strlen(root);
    walk state = {.list = list, .root_length = length + (root[length - 1] != '/')};
    snprintf(state.path.text, sizeof state.path.text, "%s", root);
    GFIT_TRY(visit(&state, NULL, error));
    if (!list->count && state.strays.count)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: holds no PNG or JPEG pictures; name a data file itself, such as %s",
                         root, state.strays.first.text);
    if (!list->count) return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no pictures", root);
    note_skipped(&state.strays, "not PNG or JPEG", context);
    return labelled ? label_by_folder(&state, context, error) : GFIT_OK;
}
