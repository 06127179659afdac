#include "data/labels/headings.h"

#include "base/error.h"
#include "base/text.h"

#include <string.h>

bool gfit_is_label_heading(const char *heading) {
    static const char *const headings[] = {"label",  "labels",    "class",    "target", "digit",
                                           "letter", "character", "category", NULL};
    return gfit_is_one_of(heading, headings);
}

bool gfit_is_index_heading(const char *heading) {
    static const char *const headings[] = {"", "id", "ids", "index", "imageid", "image_id", NULL};
    return gfit_is_one_of(heading, headings) ||
           strncmp(heading, "Unnamed: ", strlen("Unnamed: ")) == 0;
}

bool gfit_is_file_heading(const char *heading) {
    static const char *const headings[] = {
        "file",  "filename", "file_name",  "file name",  "filepath", "file_path", "path",
        "image", "img",      "image_name", "image_path", "picture",  NULL};
    return gfit_is_one_of(heading, headings);
}

/* Higher is better, and 0 is no label column. */
static int rank_of(const char *heading, const char *wanted, bool has_x) {
    if (wanted) return gfit_same_word(heading, wanted);
    if (gfit_same_word(heading, "label")) return 3;
    if (gfit_is_label_heading(heading)) return 2;
    return !has_x && gfit_same_word(heading, "y");
}

gfit_column_choice gfit_choose_label_column(const gfit_csv_row *header, const char *wanted) {
    const bool has_x = gfit_csv_row_find(header, "x") != GFIT_CSV_NO_COLUMN;
    gfit_column_choice choice = {GFIT_CSV_NO_COLUMN, GFIT_CSV_NO_COLUMN};
    int best = 0;
    for (size_t column = 0; column < header->used; column++) {
        const int rank = rank_of(gfit_csv_field(header, column), wanted, has_x);
        if (rank > best) {
            choice = (gfit_column_choice){column, GFIT_CSV_NO_COLUMN};
            best = rank;
        } else if (rank > 0 && rank == best) {
            choice.rival = column;
        }
    }
    return choice;
}

gfit_status gfit_check_column_choice(gfit_column_choice choice, const gfit_csv_row *header,
                                     const char *name, gfit_error *error) {
    if (choice.rival == GFIT_CSV_NO_COLUMN) return GFIT_OK;
    const char *first = gfit_csv_field(header, choice.column);
    const char *second = gfit_csv_field(header, choice.rival);
    if (gfit_same_word(first, second))
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: line %zu: two columns are headed \"%.40s\"; rename one", name,
                         header->line, first);
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: line %zu: both \"%s\" and \"%s\" could head the labels; say which with "
                     "`label_column`",
                     name, header->line, first, second);
}
