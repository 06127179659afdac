#include "base/options.h"

#include "base/arithmetic.h"
#include "base/error.h"

#include <string.h>

/* No options struct will come near this; a larger size is an uninitialised one. */
enum { MAX_OPTIONS_SIZE = 4096 };

gfit_status gfit_options_read(void *ours, size_t our_size, const void *theirs, gfit_error *error) {
    memset(ours, 0, our_size);
    if (theirs) {
        size_t their_size;
        memcpy(&their_size, theirs, sizeof their_size);
        if (their_size < sizeof their_size || their_size > MAX_OPTIONS_SIZE)
            return gfit_fail(error, GFIT_BAD_ARGUMENT, "set a struct's `size` to its sizeof");
        for (size_t i = our_size; i < their_size; i++)
            if (((const unsigned char *)theirs)[i])
                return gfit_fail(error, GFIT_BAD_ARGUMENT,
                                 "an option is set that glyphfit " GFIT_VERSION " does not have");
        memcpy(ours, theirs, gfit_min(their_size, our_size));
    }
    memcpy(ours, &our_size, sizeof our_size);
    return GFIT_OK;
}
