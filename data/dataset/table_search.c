/* Finding the table that labels a folder's pictures, among the CSV files in it and beside it. */
#include "data/dataset/picture_table.h"

#include "base/text.h"
#include "data/dataset/name_match.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct {
    const gfit_picture_list *list;
    const char *heading;
    const char *folder_name;
    gfit_file_table *found;
    gfit_name rival; /* empty unless a second table fits */
} search;

/* Guesses must not pass for labels: a competition's sample submission, or what classify printed. */
static bool holds_guesses(const char *path, gfit_head head) {
    const char *text = (const char *)head.bytes, *word = strstr(text, "probability");
    return strstr(gfit_base_name(path), "ubmission") ||
           (word && word < text + strcspn(text, "\r\n"));
}

/* Leaves the table empty unless the file is one of labels by name. */
static gfit_status read_table(const char *path, const char *heading, gfit_file_table *table,
                              gfit_error *error) {
    struct stat info;
    gfit_stream *stream;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) ||
        gfit_stream_open(path, &stream, NULL) != GFIT_OK)
        return GFIT_OK;
    const gfit_head head = gfit_stream_head(stream);
    const bool fits = gfit_table_kind_of(head, heading).has_text && !holds_guesses(path, head);
    const gfit_status status = fits ? gfit_file_table_read(stream, heading, table, error) : GFIT_OK;
    gfit_stream_close(stream);
    return status;
}

/* Whether a row names a picture of the list; with `by_path`, through the picture's folder. */
static bool names_pictures(const search *state, const gfit_file_table *table, bool by_path) {
    size_t *pictures = calloc(table->count + 1, sizeof *pictures);
    const gfit_context quiet = {0};
    bool named = false;
    if (pictures && gfit_match_names(table, state->list, &quiet, pictures, NULL) == GFIT_OK)
        for (size_t i = 0; i < table->count && !named; i++) {
            struct stat info;
            named = pictures[i] < state->list->count &&
                    (!by_path || stat(gfit_file_table_path(table, i).text, &info) == 0);
        }
    free(pictures);
    return named;
}

/* Such as train.csv, train_labels.csv or labels.csv for train/; and train.csv for train_images/. */
static bool is_named_for(const char *table, const char *folder) {
    const size_t length = strlen(folder), stem = strcspn(table, ".");
    if (strncmp(table, folder, stem) == 0 && strcmp(folder + stem, "_images") == 0) return true;
    if (strncmp(table, folder, length) == 0) table += length + strspn(table + length, "_-");
    return *table == '.' || strncmp(table, "labels.", strlen("labels.")) == 0 ||
           strncmp(table, "Labels.", strlen("Labels.")) == 0;
}

/* A table that is neither in the folder nor named for it may be about anything. So it must give
 * paths, and a fault in it is no concern of ours. */
static gfit_status try_table(search *state, const char *path, bool is_inside, gfit_error *error) {
    const bool is_own = is_inside || is_named_for(gfit_base_name(path), state->folder_name);
    gfit_file_table table = {0};
    const gfit_status status = read_table(path, state->heading, &table, error);
    if (status == GFIT_OK && table.count && names_pictures(state, &table, !is_own)) {
        if (!state->found->count) {
            *state->found = table;
            return GFIT_OK;
        }
        snprintf(state->rival.text, sizeof state->rival.text, "%s", path);
    }
    gfit_file_table_free(&table);
    return is_own ? status : GFIT_OK;
}

static int is_table(const struct dirent *entry) {
    return entry->d_name[0] != '.' && gfit_is_named_as_table(entry->d_name);
}

/* `folder` is the first `length` bytes of that path. */
static gfit_status try_folder(search *state, const char *folder, size_t length, bool is_inside,
                              gfit_error *error) {
    gfit_name path;
    snprintf(path.text, sizeof path.text, "%.*s/", (int)length, folder);
    const size_t start = strlen(path.text);
    struct dirent **entries = NULL;
    const int count = scandir(path.text, &entries, is_table, alphasort);
    gfit_status status = GFIT_OK;
    for (int i = 0; i < count; i++) {
        snprintf(path.text + start, sizeof path.text - start, "%s", entries[i]->d_name);
        if (status == GFIT_OK) status = try_table(state, path.text, is_inside, error);
        free(entries[i]);
    }
    free(entries);
    return status;
}

gfit_status gfit_picture_table_find(const char *folder, const gfit_picture_list *list,
                                    const char *heading, const gfit_context *context,
                                    gfit_file_table *table, gfit_error *error) {
    gfit_name real;
    if (!realpath(folder, real.text)) return GFIT_OK;
    search state = {list, heading, gfit_base_name(real.text), table, {""}};
    GFIT_TRY(try_folder(&state, real.text, strlen(real.text), true, error));
    if (!table->count)
        GFIT_TRY(try_folder(&state, real.text, (size_t)(state.folder_name - 1 - real.text), false,
                            error));
    if (!*state.rival.text) return GFIT_OK;
    gfit_note(context, "%s: both %s and %s label its pictures; choose one with `labels`", folder,
              table->name, state.rival.text);
    gfit_file_table_free(table);
    return GFIT_OK;
}
