/* Files for the program, cut from the sample digits, and reading what it prints. Paths are in the
 * test's own folder. */
#ifndef GFIT_TESTS_CLI_INPUTS_H
#define GFIT_TESTS_CLI_INPUTS_H

#include "tests/support/files.h"
#include "tests/support/program.h"

#include <criterion/criterion.h>
#include <jansson.h>
#include <string.h>

#define DIGITS_SHEET SOURCE_DIR "/data/samples/digits.png"

enum { DIGITS = 10, DIGIT_SIDE = 20, DIGIT_PIXELS = DIGIT_SIDE * DIGIT_SIDE, EACH_DIGIT = 500 };

/* Sample number `which` of a digit: DIGIT_PIXELS bytes, bright on black. */
const uint8_t *sample_digit(int digit, int which);

/* NAME-images-idx3-ubyte with its labels beside it: samples `first` on of every digit, in the
 * order 0, 1, ... 9, 0, 1, ... */
const char *digits_idx(const char *name, int first, int each);
/* One sample as a PNG, dark on white; blank paper if `digit` is negative. */
const char *digit_picture(const char *name, int digit, int which);
/* A model of the first `each` samples of every digit. */
const char *digits_model(int each);

/* Valid until the test ends. */
json_t *parse_json(const char *text);
double number_in(const json_t *object, const char *key);
const char *text_in(const json_t *object, const char *key);

size_t count_lines(const char *text);
/* How many of a PNG's pixels have nearly this 0xRRGGBB. */
size_t count_pixels(const char *path, uint32_t wanted);

#define expect_holds(text, part)                                                                   \
    do {                                                                                           \
        const char *whole = (text), *wanted = (part);                                              \
        cr_expect_not_null(strstr(whole, wanted), "no '%s' in:\n%s", wanted, whole);               \
    } while (0)

#endif
