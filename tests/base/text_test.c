#include "base/random.h"
#include "base/text.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Test(text, every_double_survives_printing_with_either_mark) {
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (int trial = 0; trial < 5000; trial++) {
        const double value = ldexp(gfit_rng_normal(&rng), (int)gfit_rng_below(&rng, 2090) - 1070);
        char text[32];
        snprintf(text, sizeof text, "%.16e", value);
        double with_point, with_comma;
        cr_assert(gfit_parse_number(text, '.', &with_point), "%s", text);
        *strchr(text, '.') = ',';
        cr_assert(gfit_parse_number(text, ',', &with_comma), "%s", text);
        cr_assert(with_point == value && with_comma == value, "%s", text);
    }
}

Test(text, short_decimals_are_read_as_strtod_reads_them) {
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (int trial = 0; trial < 5000; trial++) {
        char text[32];
        snprintf(text, sizeof text, "%.*f", trial % 16, 300 * gfit_rng_uniform(&rng));
        double value;
        cr_assert(gfit_parse_number(text, '.', &value) && value == strtod(text, NULL), "%s", text);
    }
}

Test(text, only_plain_numbers_are_numbers) {
    const struct {
        const char *text;
        double value;
    } good[] = {{"007", 7},   {"+.5", 0.5},          {"-2.", -2},
                {"1E3", 1e3}, {"1e-99999999999", 0}, {"1234567890123456", 1234567890123456.0}};
    const char *bad[] = {"",    "-",   ".",    "1e",    "e1", "1e+", "1.2.3",
                         "nan", "inf", "0x10", "1e999", " 1", "1,5"};
    double value;
    for (size_t i = 0; i < sizeof good / sizeof *good; i++)
        cr_expect(gfit_parse_number(good[i].text, '.', &value) && value == good[i].value);
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_expect_not(gfit_parse_number(bad[i], '.', &value), "%s", bad[i]);
}

Test(text, labels_are_short_utf8) {
    cr_expect_null(gfit_label_fault("あ", strlen("あ")));
    const char *bad[] = {"", "\xE9", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        cr_expect_not_null(gfit_label_fault(bad[i], strlen(bad[i])));
    cr_expect_not_null(gfit_label_fault("a\0b", 3));
    char long_label[GFIT_MAX_LABEL_BYTES + 1];
    memset(long_label, 'a', sizeof long_label);
    cr_expect_null(gfit_label_fault(long_label, sizeof long_label - 1));
    cr_expect_not_null(gfit_label_fault(long_label, sizeof long_label));
}

Test(text, labels_sort_as_people_expect) {
    const char *sorted[] = {"-10", "-2", "0.25", "0.5", "02",  "2",
                            "10",  "A",  "a",    "a2",  "a10", "é"};
    for (size_t i = 0; i < sizeof sorted / sizeof *sorted; i++)
        for (size_t j = 0; j < sizeof sorted / sizeof *sorted; j++) {
            const int order = gfit_label_compare(sorted[i], sorted[j]);
            cr_expect((order < 0) == (i < j) && (order > 0) == (i > j), "%zu, %zu", i, j);
        }
}

/* In a total order, a label's rank is the number of labels before it. */
Test(text, the_order_of_labels_is_total) {
    enum { COUNT = 300, LENGTH = 4 };
    static const char alphabet[] = "0019.-ea";
    char labels[COUNT][LENGTH + 1] = {{0}};
    size_t ranks[COUNT] = {0};
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (size_t i = 0; i < COUNT; i++)
        for (size_t k = 0; k < LENGTH; k++)
            labels[i][k] = alphabet[gfit_rng_below(&rng, sizeof alphabet)];
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = 0; j < COUNT; j++) ranks[i] += gfit_label_compare(labels[j], labels[i]) < 0;
    size_t faults = 0;
    for (size_t i = 0; i < COUNT; i++)
        for (size_t j = 0; j < COUNT; j++)
            faults += (gfit_label_compare(labels[i], labels[j]) < 0) != (ranks[i] < ranks[j]) ||
                      (ranks[i] == ranks[j]) != (strcmp(labels[i], labels[j]) == 0);
    cr_expect_eq(faults, 0);
}
