#include "cli/options/option.h"

#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool cli_parse_whole(const char *text, uint64_t *value) {
    if (!text[0] || text[strspn(text, "0123456789")]) return false;
    errno = 0;
    *value = strtoull(text, NULL, 10);
    return errno == 0;
}

static bool in_range(const cli_option *option, double value) {
    return value >= option->least && (option->most == 0 || value <= option->most);
}

static gfit_status refuse_number(const cli_option *option, const char *kind, gfit_error *error) {
    if (option->most == 0)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "expected a %s of at least %.15g", kind,
                         option->least);
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "expected a %s from %.15g to %.15g", kind,
                     option->least, option->most);
}

static gfit_status store_count(const cli_option *option, const char *text, size_t *member,
                               gfit_error *error) {
    uint64_t value;
    if (!cli_parse_whole(text, &value) || (size_t)value != value ||
        !in_range(option, (double)value))
        return refuse_number(option, "whole number", error);
    *member = (size_t)value;
    return GFIT_OK;
}

static gfit_status store_choice(const cli_option *option, const char *text, int *member,
                                gfit_error *error) {
    int choice = (int)option->least;
    for (const char *word = option->value; *word; choice++) {
        const size_t length = strcspn(word, "|");
        if (length == strlen(text) && strncmp(word, text, length) == 0) {
            *member = choice;
            return GFIT_OK;
        }
        word += length + (word[length] == '|');
    }
    return gfit_fail(error, GFIT_BAD_ARGUMENT, "expected one of %s", option->value);
}

static gfit_status store(const cli_option *option, const char *text, void *member,
                         gfit_error *error) {
    switch (option->type) {
    case CLI_FLAG:
        *(bool *)member = true;
        return GFIT_OK;
    case CLI_CHOICE:
        return store_choice(option, text, member, error);
    case CLI_COUNT:
        return store_count(option, text, member, error);
    case CLI_SEED:
        /* A manifest's JSON holds signed numbers. */
        if (cli_parse_whole(text, member) && *(uint64_t *)member <= INT64_MAX) return GFIT_OK;
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "expected a whole number from 0 to %" PRId64,
                         INT64_MAX);
    case CLI_REAL:
        if (gfit_parse_number(text, '.', member) && in_range(option, *(double *)member))
            return GFIT_OK;
        return refuse_number(option, "number", error);
    case CLI_CUSTOM:
        return option->parse(text, member, error);
    default:
        *(const char **)member = text;
        return text[0] ? GFIT_OK : gfit_fail(error, GFIT_BAD_ARGUMENT, "cannot be empty");
    }
}

gfit_status cli_option_store(const cli_option *option, const char *text, void *member,
                             gfit_error *error) {
    if (store(option, text, member, error) == GFIT_OK) return GFIT_OK;
    return gfit_fail_at(error, GFIT_BAD_ARGUMENT, "--%s '%.80s'", option->name, text);
}
