#include "data/dataset/folder.h"

#include "base/io/foreign.h"
#include "base/text.h"
#include "data/codec/codec.h"
#include "data/labels/names.h"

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
    gfit_name latest_stray;
    gfit_error lost_class; /* about the first folder that would be a class if it held a picture */
} walk;

/* The folders above an entry, to which a link must not lead back. */
typedef struct ancestor {
    dev_t device;
    ino_t inode;
    const struct ancestor *parent;
} ancestor;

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

static gfit_format_name format_of(const char *path) {
    struct stat info;
    gfit_stream *stream;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) ||
        gfit_stream_open(path, &stream, NULL) != GFIT_OK)
        return (gfit_format_name){""};
    const gfit_format_name format = gfit_name_format(gfit_stream_head(stream));
    gfit_stream_close(stream);
    return format;
}

/* Says why the folder being visited has given nothing. */
static void describe_barren(const walk *state, gfit_error *error) {
    const char *folder = state->path.text, *stray = state->latest_stray.text;
    const size_t length = strlen(folder);
    if (strncmp(stray, folder, length) != 0 ||
        (stray[length] != '/' && folder[length - 1] != '/')) {
        gfit_error_set(error, "%s: holds no pictures", folder);
        return;
    }
    const gfit_format_name format = format_of(stray);
    gfit_error_set(error, "%s: holds no %s pictures, but only files such as %s%s%s%s", folder,
                   gfit_list_codecs().text, stray, *format.text ? " (" : "", format.text,
                   *format.text ? ")" : "");
}

static bool has_own_picture(const walk *state, size_t first) {
    const size_t length = strlen(state->path.text);
    for (size_t i = first; i < state->list->count; i++)
        if (!strchr(state->list->paths[i] + length + 1, '/')) return true;
    return false;
}

/* After a folder's visit, which began at picture `first`. A folder that gave nothing is a lost
 * class, unless it only lies inside a class, as one of notes or thumbnails may. */
static void check_yield(walk *state, size_t first, bool is_root) {
    if (state->list->count == first)
        describe_barren(state, &state->lost_class);
    else if (!is_root && has_own_picture(state, first))
        *state->lost_class.message = '\0';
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
    const size_t first = state->list->count;
    const bool lost_before = *state->lost_class.message;
    gfit_status status = GFIT_OK;
    for (int i = 0; i < count; i++) {
        if (status == GFIT_OK) status = visit_entry(state, entries[i]->d_name, folder, error);
        free(entries[i]);
    }
    free(entries);
    if (!lost_before) check_yield(state, first, !folder->parent);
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
        (gfit_is_named_as_picture(path) || gfit_codec_of_file(path)))
        return gfit_picture_list_add(state->list, path, error);
    if (!gfit_is_named_as_table(path)) skip(&state->strays, path);
    state->latest_stray = state->path;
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
    if (*state->lost_class.message)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s; its class would be lost, so put a picture in it or move it away",
                         state->lost_class.message);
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
    if (!list->count)
        return gfit_fail(
            error, GFIT_BAD_INPUT, "%s%s", state.lost_class.message,
            *state.latest_stray.text
                ? "; if the images are in an IDX, .npy, .npz or CSV file, name that file"
                : "");
    note_skipped(&state.strays, "not in a picture format that is read", context);
    return labelled ? label_by_folder(&state, context, error) : GFIT_OK;
}
