#include "data/labels/names.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const struct {
    const char *images, *labels;
} PAIRS[] = {{"images", "labels"}, {"image", "label"}, {"imgs", "labels"}, {"data", "labels"},
             {"data", "target"},   {"x", "y"},         {"X", "y"},         {"X", "Y"}};

enum { PAIR_COUNT = sizeof PAIRS / sizeof *PAIRS };

bool gfit_is_named_as_table(const char *path) {
    const char *ending = strrchr(path, '.');
    return ending && gfit_is_one_of(ending, (const char *[]){".csv", ".tsv", NULL});
}

static bool is_small_letter(char character) {
    return character >= 'a' && character <= 'z';
}

/* The last place in the base name where the word stands alone, or starts a part as in "trainX". */
static const char *find_word(const char *path, const char *word) {
    const char *name = gfit_base_name(path), *found = NULL;
    for (const char *at = strstr(name, word); at; at = strstr(at + 1, word))
        if ((at == name || !is_small_letter(at[-1]) || !is_small_letter(*at)) &&
            !is_small_letter(at[strlen(word)]))
            found = at;
    return found;
}

/* Leaves room for an ending. */
static bool rename_by_pair(const char *images, size_t pair, gfit_name *labels) {
    const char *word = find_word(images, PAIRS[pair].images);
    const int room = (int)(sizeof labels->text - strlen(".gz"));
    return word && snprintf(labels->text, room, "%.*s%s%s", (int)(word - images), images,
                            PAIRS[pair].labels, word + strlen(PAIRS[pair].images)) < room;
}

bool gfit_names_labels_of(const char *labels, const char *images) {
    gfit_name name;
    for (size_t pair = 0; pair < PAIR_COUNT; pair++)
        if (rename_by_pair(images, pair, &name) && strcmp(name.text, labels) == 0) return true;
    return false;
}

static void toggle_gzip_ending(gfit_name *name) {
    char *dot = strrchr(name->text, '.');
    if (dot && strcmp(dot, ".gz") == 0)
        *dot = '\0';
    else
        memcpy(name->text + strlen(name->text), ".gz", sizeof ".gz");
}

static bool exists_in_either_form(gfit_name *name) {
    if (access(name->text, F_OK) == 0) return true;
    toggle_gzip_ending(name);
    return access(name->text, F_OK) == 0;
}

bool gfit_find_labels_file(const char *images_path, gfit_name *out) {
    for (size_t pair = 0; pair < PAIR_COUNT; pair++) {
        if (!rename_by_pair(images_path, pair, out)) continue;
        char *axes = strstr(gfit_base_name(out->text), "idx"); /* IDX names count their axes */
        if (axes && !gfit_is_digit(axes[strlen("idx")])) axes = NULL;
        if (axes) axes[strlen("idx")] = '1';
        if (exists_in_either_form(out)) return true;
        if (!axes || !strstr(axes, "-ubyte")) continue;
        memcpy(axes, "idx2-int", sizeof "idx2-int"); /* as QMNIST's are named */
        if (exists_in_either_form(out)) return true;
    }
    return false;
}
