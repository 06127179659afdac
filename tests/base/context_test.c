#include "base/context.h"
#include "tests/support/outcomes.h"

enum { ITEMS = 5000, FIRST_BAD = 1234 };

static gfit_status fail_late(void *shared, size_t item, const gfit_context *nested,
                             gfit_error *error) {
    (void)nested;
    bool *tried = shared;
    tried[item] = true;
    return item < FIRST_BAD ? GFIT_OK : gfit_fail(error, GFIT_BAD_INPUT, "item %zu", item);
}

Test(context, the_lowest_item_s_failure_is_reported_on_any_number_of_threads) {
    for (int threads = 1; threads <= 8; threads++) {
        const gfit_context context = {.size = sizeof context, .threads = threads};
        bool tried[ITEMS] = {0};
        expect_failure(gfit_parallel_try(&context, NULL, ITEMS, fail_late, tried, &error),
                       GFIT_BAD_INPUT, "item 1234");
        cr_expect_null(memchr(tried, false, FIRST_BAD));
    }
}
