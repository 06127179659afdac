/* Strings that are stored once however often they are added, and numbered from 0. */
#ifndef GFIT_BASE_STRING_SET_H
#define GFIT_BASE_STRING_SET_H

#include <stdbool.h>
#include <stddef.h>

/* Start with all zeros. */
typedef struct {
    const char **strings; /* by number; each stays where it is until the set is cleared */
    size_t count, capacity;
    struct json_t *numbers; /* a JSON object serves as the hash table */
} gfit_string_set;

bool gfit_string_set_find(const gfit_string_set *set, const char *text, size_t *number);
/* Returns false if memory runs out. */
bool gfit_string_set_add(gfit_string_set *set, const char *text, size_t *number);
/* Frees everything, and leaves an empty set. */
void gfit_string_set_clear(gfit_string_set *set);

#endif
