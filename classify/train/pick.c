#include "classify/train/pick.h"

#include "base/random.h"
#include "classify/index/index.h"
#include "classify/train/representatives.h"

#include <stdlib.h>

/* Knuth's selection sampling: each is kept with probability (still wanted) / (still to come). */
static void mark_in_class(bool *kept, size_t size, size_t wanted, gfit_rng *rng) {
    for (size_t i = 0; i < size && wanted > 0; i++) {
        kept[i] = !rng || gfit_rng_below(rng, size - i) < wanted;
        wanted -= kept[i];
    }
}

gfit_status gfit_pick_examples(gfit_member *members, size_t *count, size_t per_class,
                               gfit_pick pick, const gfit_context *context, gfit_error *error) {
    bool *kept = calloc(*count, sizeof *kept);
    if (!kept) return gfit_fail_memory(error);
    gfit_status status = GFIT_OK;
    if (pick == GFIT_PICK_REPRESENTATIVE) {
        status = gfit_mark_representatives(members, *count, per_class, context, kept, error);
    } else {
        for (size_t first = 0, c = 0, size; first < *count; first += size, c++) {
            gfit_rng rng = gfit_rng_stream(context->seed, c);
            size = gfit_class_size(members + first, *count - first);
            mark_in_class(kept + first, size, per_class, pick == GFIT_PICK_RANDOM ? &rng : NULL);
        }
    }
    size_t total = 0;
    for (size_t i = 0; i < *count && status == GFIT_OK; i++)
        if (kept[i]) members[total++] = members[i];
    *count = total;
    free(kept);
    return status;
}
