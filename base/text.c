#include "base/text.h"

#include <float.h>
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

enum {
    MAX_NUMBER_DIGITS = 400, /* more than any double has before its point */
    MAX_EXPONENT = 100000,   /* beyond it every number overflows or vanishes alike */
};

bool gfit_is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool gfit_is_utf8(const char *text, size_t size) {
    json_t *string = json_stringn(text, size); /* Jansson refuses anything else */
    const bool valid = string != NULL;
    json_decref(string);
    return valid;
}

/* The first byte's high bits give the length, and each byte after it carries six bits. */
size_t gfit_utf8_encode(uint32_t code, char text[GFIT_UTF8_MAX_BYTES]) {
    static const uint32_t first_too_large[] = {0x80, 0x800, 0x10000, 0x110000};
    static const uint8_t length_bits[] = {0, 0xC0, 0xE0, 0xF0};
    size_t last = 0;
    while (last < GFIT_UTF8_MAX_BYTES - 1 && code >= first_too_large[last]) last++;
    if (code > first_too_large[last]) code = first_too_large[last];
    for (size_t i = last; i > 0; i--, code >>= 6) text[i] = (char)(0x80 | (code & 0x3F));
    text[0] = (char)(length_bits[last] | code);
    return last + 1;
}

size_t gfit_byte_order_mark_size(const void *text, size_t size) {
    static const unsigned char mark[] = {0xEF, 0xBB, 0xBF};
    return size >= sizeof mark && memcmp(text, mark, sizeof mark) == 0 ? sizeof mark : 0;
}

static int lower_case(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

int gfit_word_position(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0) return i;
    return -1;
}

bool gfit_is_one_of(const char *text, const char *const *words) {
    for (; *words; words++) {
        size_t i = 0;
        while (text[i] && lower_case(text[i]) == lower_case((*words)[i])) i++;
        if (!text[i] && !(*words)[i]) return true;
    }
    return false;
}

/* Nearly every pixel is a few digits with perhaps a point. Up to DBL_DIG of them, the digits and
 * the power of ten are both exact, so one division gives the nearest double. */
static bool parse_short(const char *text, char mark, double *value) {
    long long sum = 0, power = 1;
    int digits = 0;
    for (; digits < DBL_DIG && gfit_is_digit(*text); digits++) sum = 10 * sum + (*text++ - '0');
    if (*text == mark)
        for (text++; digits < DBL_DIG && gfit_is_digit(*text); digits++, power *= 10)
            sum = 10 * sum + (*text++ - '0');
    *value = (double)sum / (double)power;
    return digits > 0 && !*text;
}

/* What follows the digits: nothing, or an exponent such as "e-3". */
static bool parse_exponent(const char *text, long *exponent) {
    *exponent = 0;
    if (!*text) return true;
    if (lower_case(*text++) != 'e') return false;
    const bool negative = *text == '-';
    if (negative || *text == '+') text++;
    if (!*text) return false;
    for (; gfit_is_digit(*text); text++)
        if (*exponent < MAX_EXPONENT) *exponent = 10 * *exponent + (*text - '0');
    if (negative) *exponent = -*exponent;
    return !*text;
}

/* Only the decimal point makes strtod depend on the locale, so it is given 1.5e-3 as 15e-4. */
bool gfit_parse_number(const char *text, char mark, double *value) {
    if (parse_short(text, mark, value)) return true;
    const bool negative = *text == '-';
    const char *whole = text + (negative || *text == '+');
    const size_t whole_digits = strspn(whole, DIGITS);
    const char *fraction = whole + whole_digits + (whole[whole_digits] == mark);
    const size_t fraction_digits = strspn(fraction, DIGITS);
    const size_t digits = whole_digits + fraction_digits;
    long exponent;
    if (!digits || digits > MAX_NUMBER_DIGITS ||
        !parse_exponent(fraction + fraction_digits, &exponent))
        return false;

    char plain[MAX_NUMBER_DIGITS + sizeof "e-9223372036854775808"];
    memcpy(plain, whole, whole_digits);
    memcpy(plain + whole_digits, fraction, fraction_digits);
    snprintf(plain + digits, sizeof plain - digits, "e%ld", exponent - (long)fraction_digits);
    const double size = strtod(plain, NULL);
    *value = negative ? -size : size;
    return isfinite(size);
}

const char *gfit_label_fault(const char *text, size_t size) {
    _Static_assert(GFIT_MAX_LABEL_BYTES == 255, "the message states the limit");
    if (size == 0) return "is empty";
    if (size > GFIT_MAX_LABEL_BYTES) return "is longer than the limit of 255 bytes";
    return memchr(text, 0, size) || !gfit_is_utf8(text, size) ? "is not UTF-8 text" : NULL;
}

/* Compares two runs of digits by value, and moves past them. */
static int compare_digit_runs(const char **left, const char **right) {
    const char *left_digits = *left + strspn(*left, "0");
    const char *right_digits = *right + strspn(*right, "0");
    const size_t left_count = strspn(left_digits, DIGITS);
    const size_t right_count = strspn(right_digits, DIGITS);
    *left = left_digits + left_count;
    *right = right_digits + right_count;
    if (left_count != right_count) return left_count < right_count ? -1 : 1;
    return memcmp(left_digits, right_digits, left_count);
}

static int compare_words(const char *left, const char *right) {
    int order = 0;
    while (!order && (*left || *right))
        order = gfit_is_digit(*left) && gfit_is_digit(*right)
                    ? compare_digit_runs(&left, &right)
                    : (unsigned char)*left++ - (unsigned char)*right++;
    return order;
}

int gfit_label_compare(const char *left, const char *right) {
    if (strcmp(left, right) == 0) return 0;
    double left_value, right_value;
    if (!gfit_parse_number(left, '.', &left_value)) left_value = INFINITY;
    if (!gfit_parse_number(right, '.', &right_value)) right_value = INFINITY;
    if (left_value != right_value) return left_value < right_value ? -1 : 1;
    const int order = compare_words(left, right);
    return order ? order : strcmp(left, right);
}
