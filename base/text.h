/* Text, numbers and labels, read the same way in every locale. */
#ifndef GFIT_BASE_TEXT_H
#define GFIT_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GFIT_MAX_LABEL_BYTES = 255 };

bool gfit_is_digit(char character);
bool gfit_is_utf8(const char *text, size_t size);
/* In any script. */
bool gfit_has_digits_and_no_letter(const char *text);
/* In code points. */
size_t gfit_utf8_length(const char *text);
/* Writes a code point in UTF-8 and returns how many bytes it took. What is no character becomes
 * bytes that gfit_is_utf8 refuses. */
enum { GFIT_UTF8_MAX_BYTES = 4 };
size_t gfit_utf8_encode(uint32_t code, char text[GFIT_UTF8_MAX_BYTES]);
/* The size of the UTF-8 byte-order mark that the text starts with, or 0. */
size_t gfit_byte_order_mark_size(const void *text, size_t size);
/* Whether two texts are equal but for the case of A to Z. */
bool gfit_same_word(const char *left, const char *right);
/* Whether the text is the same word as one of `words`, a list ended by null. */
bool gfit_is_one_of(const char *text, const char *const *words);
/* Where exactly this word is in such a list, or -1. */
int gfit_word_position(const char *word, const char *const *words);

/* What follows the last slash. */
const char *gfit_base_name(const char *path);

/* Reads a whole text such as "-12", ".5" or "1.5e-3", with `mark` as its decimal point, to the
 * nearest double. Anything else, or a number too large for a double, gives false. */
bool gfit_parse_number(const char *text, char mark, double *value);

/* What keeps the text from being a label, such as "is empty"; null if it is one. */
const char *gfit_label_fault(const char *text, size_t size);

/* A total order, with strcmp's signs and 0 only for equal texts. Numbers come first, by value.
 * Other texts go by their bytes, but with runs of digits by value: "a2" before "a10". */
int gfit_label_compare(const char *left, const char *right);
/* The same order for classes, with null, for the unlabelled, last. */
static inline int gfit_class_compare(const char *left, const char *right) {
    if (left == right) return 0;
    if (!left || !right) return left ? -1 : 1;
    return gfit_label_compare(left, right);
}

#endif
