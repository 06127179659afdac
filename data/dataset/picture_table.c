#include "data/dataset/picture_table.h"

#include "base/text.h"
#include "data/dataset/folder.h"
#include "data/dataset/name_match.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define NO_ROW SIZE_MAX

/* A list being put in a table's order. */
typedef struct {
    const gfit_file_table *table;
    const gfit_picture_list *from;
    bool is_data; /* the table says which pictures there are, and `from` only where they lie */
    bool labelled;
    size_t *pictures; /* by row */
    size_t *rows;     /* by picture: the first that names it, or NO_ROW */
    gfit_picture_list to;
} arrangement;

/* Such as Kaggle's "ImageId" from 1, where no picture is called by its number. */
static bool only_numbers_rows(const arrangement *work) {
    const gfit_file_table *table = work->table;
    double first = 0, number;
    for (size_t i = 0; i < table->count; i++) {
        if (work->pictures[i] != GFIT_NO_PICTURE ||
            !gfit_parse_number(table->rows[i].file, '.', &number))
            return false;
        if (i == 0) first = number;
        if (number != first + (double)i) return false;
    }
    return !work->is_data && table->count == work->from->count;
}

static gfit_status take_row(arrangement *work, size_t row, gfit_error *error) {
    const size_t picture = work->pictures[row], earlier = work->rows[picture];
    const gfit_file_row *rows = work->table->rows;
    if (earlier != NO_ROW) {
        if (!work->labelled || strcmp(rows[earlier].text, rows[row].text) == 0) return GFIT_OK;
        return gfit_fail(error, GFIT_BAD_INPUT, "%s has another label on line %zu; remove one",
                         work->from->paths[picture], rows[earlier].line);
    }
    work->rows[picture] = row;
    GFIT_TRY(gfit_picture_list_add(&work->to, work->from->paths[picture], error));
    return work->labelled ? gfit_labels_append_cell(&work->to.labels, rows[row].text, error)
                          : GFIT_OK;
}

/* A table may cover part of a folder, or a folder part of a table. If each has what the other
 * lacks, a name is more likely misspelt, or the numbering is off by one. */
static gfit_status check_coverage(const arrangement *work, const gfit_context *context,
                                  gfit_error *error) {
    const gfit_file_table *table = work->table;
    const gfit_file_row *missing = NULL;
    const char *unnamed = NULL;
    size_t missing_rows = 0;
    for (size_t i = table->count; i-- > 0;)
        if (work->pictures[i] == GFIT_NO_PICTURE) missing = &table->rows[i], missing_rows++;
    for (size_t i = work->from->count; i-- > 0;)
        if (work->rows[i] == NO_ROW) unnamed = work->from->paths[i];
    if (missing && work->is_data)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: line %zu: there is no picture \"%s\"",
                         table->name, missing->line, missing->file);
    if (missing && unnamed)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: line %zu: there is no picture \"%s\", and no row names %s",
                         table->name, missing->line, missing->file, unnamed);
    if (!work->to.count)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: names other pictures than those given, such as %s", table->name,
                         gfit_file_table_path(table, 0).text);
    if (missing)
        gfit_note(context, "%s: line %zu: there is no picture \"%s\"; rows so passed over: %zu",
                  table->name, missing->line, missing->file, missing_rows);
    if (unnamed && !work->is_data)
        gfit_note(context, "%s: no row names %s; pictures so left out: %zu", table->name, unnamed,
                  work->from->count - work->to.count);
    return GFIT_OK;
}

static gfit_status take_rows(arrangement *work, const gfit_context *context, gfit_error *error) {
    const gfit_file_table *table = work->table;
    GFIT_TRY(gfit_match_names(table, work->from, context, work->pictures, error));
    const bool by_position = only_numbers_rows(work);
    for (size_t i = 0; i < work->from->count; i++) work->rows[i] = NO_ROW;
    for (size_t i = 0; i < table->count; i++) {
        if (by_position) work->pictures[i] = i;
        if (work->is_data && work->pictures[i] == GFIT_OTHER_PICTURE)
            work->pictures[i] = GFIT_NO_PICTURE;
        if (work->pictures[i] >= work->from->count) continue;
        const gfit_status status = take_row(work, i, error);
        if (status != GFIT_OK)
            return gfit_fail_at(error, status, "%s: line %zu", table->name, table->rows[i].line);
    }
    GFIT_TRY(check_coverage(work, context, error));
    return gfit_labels_check_present(&work->to.labels, table->name, 0, error);
}

static gfit_status arrange(arrangement work, const gfit_context *context, gfit_picture_list *list,
                           gfit_error *error) {
    work.from = list;
    work.pictures = calloc(work.table->count, sizeof *work.pictures);
    work.rows = calloc(list->count, sizeof *work.rows);
    const gfit_status status =
        work.pictures && work.rows ? take_rows(&work, context, error) : gfit_fail_memory(error);
    free(work.pictures);
    free(work.rows);
    work.to.bytes = list->bytes;
    work.to.size = list->size;
    list->bytes = NULL;
    gfit_picture_list_free(list);
    *list = work.to;
    return status;
}

gfit_status gfit_picture_table_label(const gfit_file_table *table, const gfit_context *context,
                                     gfit_picture_list *list, gfit_error *error) {
    if (!table->rows[0].text)
        return gfit_fail(
            error, GFIT_BAD_INPUT,
            "%s: no column is headed \"label\"; name the labels' column with `label_column`",
            table->name);
    return arrange((arrangement){.table = table, .labelled = true}, context, list, error);
}

static bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static gfit_status list_files(const gfit_file_table *table, bool from_table,
                              gfit_picture_list *list, gfit_error *error) {
    for (size_t i = 0; i < table->count; i++) {
        const gfit_name beside = gfit_file_table_path(table, i);
        const char *path = from_table ? beside.text : table->rows[i].file;
        if (is_file(path)) GFIT_TRY(gfit_picture_list_add(list, path, error));
    }
    return GFIT_OK;
}

/* The pictures of train.csv or train_labels.csv are in train/ or train_images/, or else images/. */
static bool find_folder(const char *table, gfit_name *folder) {
    static const char *const endings[] = {"", "_images", "images", "Images", "img", "Img"};
    enum { OWN_NAMES = 2 }; /* the endings that follow the table's own name */
    const char *name = gfit_base_name(table), *labels = strstr(name, "_labels");
    const char *stem_end = labels ? labels : name + strcspn(name, ".");
    for (size_t i = stem_end > name ? 0 : OWN_NAMES; i < sizeof endings / sizeof *endings; i++) {
        snprintf(folder->text, sizeof folder->text, "%.*s%s/",
                 (int)((i < OWN_NAMES ? stem_end : name) - table), table, endings[i]);
        if (access(folder->text, F_OK) == 0) return true;
    }
    return false;
}

gfit_status gfit_picture_table_list(const gfit_file_table *table, bool labelled,
                                    const gfit_context *context, gfit_picture_list *list,
                                    gfit_error *error) {
    GFIT_TRY(list_files(table, true, list, error));
    if (!list->count) GFIT_TRY(list_files(table, false, list, error));
    gfit_name folder;
    if (!list->count && find_folder(table->name, &folder))
        GFIT_TRY(gfit_folder_list(folder.text, false, context, list, error));
    if (!list->count)
        return gfit_fail(
            error, GFIT_BAD_INPUT,
            "%s: line %zu: there is no picture \"%s\" beside it; for pictures that are "
            "elsewhere, give their folder, and this table as `labels`",
            table->name, table->rows[0].line, table->rows[0].file);
    const arrangement work = {
        .table = table, .is_data = true, .labelled = labelled && table->rows[0].text};
    return arrange(work, context, list, error);
}
