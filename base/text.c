#define _GNU_SOURCE /* for strtod_l */
#include "base/text.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

static const char DIGITS[] = "0123456789";

enum { MAX_NUMBER_BYTES = 400 }; /* more than any double has before its point */

bool gfit_is_digit(char character) {
    return character >= '0' && character <= '9';
}

bool gfit_is_utf8(const char *text, size_t size) {
    int32_t code;
    for (utf8proc_ssize_t length; size > 0; text += length, size -= (size_t)length) {
        length = utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)size, &code);
        if (length <= 0) return false;
    }
    return true;
}

bool gfit_has_digits_and_no_letter(const char *text) {
    bool has_digit = false;
    int32_t code;
    for (utf8proc_ssize_t length; *text; text += length) {
        length = utf8proc_iterate((const uint8_t *)text, -1, &code);
        if (length <= 0) return false;
        const utf8proc_category_t category = utf8proc_category(code);
        if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) return false;
        has_digit |= category == UTF8PROC_CATEGORY_ND;
    }
    return has_digit;
}

size_t gfit_utf8_length(const char *text) {
    size_t length = 0;
    for (; *text; text++) length += (*text & 0xC0) != 0x80; /* all but continuation bytes */
    return length;
}

size_t gfit_utf8_encode(uint32_t code, char text[GFIT_UTF8_MAX_BYTES]) {
    enum { SURROGATE = 0xD800 }; /* which utf8proc writes, and does not read */
    const bool valid = code <= INT32_MAX && utf8proc_codepoint_valid((int32_t)code);
    return (size_t)utf8proc_encode_char(valid ? (int32_t)code : SURROGATE, (uint8_t *)text);
}

size_t gfit_byte_order_mark_size(const void *text, size_t size) {
    static const unsigned char mark[] = {0xEF, 0xBB, 0xBF};
    return size >= sizeof mark && memcmp(text, mark, sizeof mark) == 0 ? sizeof mark : 0;
}

static int lower_case(char character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

const char *gfit_base_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

int gfit_word_position(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0) return i;
    return -1;
}

bool gfit_same_word(const char *left, const char *right) {
    while (*left && lower_case(*left) == lower_case(*right)) left++, right++;
    return !*left && !*right;
}

bool gfit_is_one_of(const char *text, const char *const *words) {
    while (*words && !gfit_same_word(text, *words)) words++;
    return *words != NULL;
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

static locale_t c_locale;

static void make_c_locale(void) {
    c_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
}

bool gfit_parse_number(const char *text, char mark, double *value) {
    if (parse_short(text, mark, value)) return true;
    char plain[MAX_NUMBER_BYTES + 1], *end;
    size_t size = 0;
    for (; text[size]; size++) {
        /* strtod alone would also take spaces, "nan", "inf" and hexadecimal. */
        const char at = text[size];
        if (size == MAX_NUMBER_BYTES || !(gfit_is_digit(at) || at == mark || strchr("+-eE", at)))
            return false;
        plain[size] = (char)(at == mark ? '.' : at);
    }
    plain[size] = '\0';
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, make_c_locale);
    if (!c_locale) return false;
    *value = strtod_l(plain, &end, c_locale);
    return size > 0 && !*end && isfinite(*value);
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
