/* Asserting how a call ends. Both macros declare a gfit_error named `error` for the call to use:
 *
 *     assert_ok(gfit_model_load(path, &model, &error));
 */
#ifndef GFIT_TESTS_SUPPORT_OUTCOMES_H
#define GFIT_TESTS_SUPPORT_OUTCOMES_H

#include <glyphfit/base.h>

#include <criterion/criterion.h>
#include <string.h>

#define assert_ok(call)                                                                            \
    do {                                                                                           \
        gfit_error error = {{0}};                                                                  \
        cr_assert_eq((call), GFIT_OK, "%s", error.message);                                        \
    } while (0)

/* The call fails with `status` and a message that holds `words`. */
#define expect_failure(call, status, words)                                                        \
    do {                                                                                           \
        gfit_error error = {{0}};                                                                  \
        const gfit_status outcome = (call);                                                        \
        cr_expect(outcome == (status) && strstr(error.message, words),                             \
                  "wanted \"%s\", got status %d and \"%s\"", words, outcome, error.message);       \
    } while (0)

#endif
