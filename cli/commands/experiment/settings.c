#include "cli/commands/experiment/settings.h"

#include <string.h>

enum { MAX_SIZE_DIGITS = 9 };

static bool append_size(gfit_sizes *sizes, const char *text, size_t length) {
    if (length > MAX_SIZE_DIGITS || sizes->count == GFIT_MAX_SIZES) return false;
    char digits[MAX_SIZE_DIGITS + 1] = "";
    memcpy(digits, text, length);
    uint64_t size;
    const size_t last = sizes->count ? sizes->at[sizes->count - 1] : 0;
    if (!cli_parse_whole(digits, &size) || size <= last) return false;
    sizes->at[sizes->count++] = (size_t)size;
    return true;
}

gfit_status cli_parse_sizes(const char *text, void *member, gfit_error *error) {
    for (;; text++) {
        const size_t length = strcspn(text, ",");
        if (!append_size(member, text, length))
            return gfit_fail(error, GFIT_BAD_ARGUMENT,
                             "expected up to %d rising whole numbers, such as 1,5,10",
                             GFIT_MAX_SIZES);
        text += length;
        if (!*text) return GFIT_OK;
    }
}
