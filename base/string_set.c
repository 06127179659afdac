#include "base/string_set.h"

#include "base/grow.h"

#include <jansson.h>
#include <stdlib.h>

bool gfit_string_set_find(const gfit_string_set *set, const char *text, size_t *number) {
    const json_t *found = json_object_get(set->numbers, text);
    *number = (size_t)json_integer_value(found);
    return found != NULL;
}

bool gfit_string_set_add(gfit_string_set *set, const char *text, size_t *number) {
    if (gfit_string_set_find(set, text, number)) return true;
    const char **strings = gfit_grow(set->strings, &set->capacity, set->count + 1, sizeof *strings);
    if (!strings) return false;
    set->strings = strings;
    if (!set->numbers) set->numbers = json_object();
    if (json_object_set_new_nocheck(set->numbers, text, json_integer((json_int_t)set->count)) != 0)
        return false;
    strings[set->count] = json_object_iter_key(json_object_iter_at(set->numbers, text));
    *number = set->count++;
    return true;
}

void gfit_string_set_clear(gfit_string_set *set) {
    json_decref(set->numbers);
    free(set->strings);
    *set = (gfit_string_set){0};
}
