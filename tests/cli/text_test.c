#include "cli/text.h"
#include "tests/cli/inputs.h"

#include <math.h>
#include <stdlib.h>

TestSuite(cli_text, .init = cli_text_start);

static void expect_csv(const char *text, const char *wanted) {
    char field[64] = "";
    FILE *stream = fmemopen(field, sizeof field, "w");
    cr_assert_not_null(stream);
    cli_put_csv(stream, text);
    fclose(stream);
    cr_expect_str_eq(field, wanted);
}

Test(cli_text, csv_quotes_only_what_needs_it) {
    expect_csv("7", "7");
    expect_csv("é字", "é字");
    expect_csv("a,b", "\"a,b\"");
    expect_csv("a\"b\nc", "\"a\"\"b\nc\"");
    expect_csv("\x1b[2J\xff", "\\x1b[2J\\xff");
}

Test(cli_text, csv_disarms_formulas_but_not_signs_or_numbers) {
    expect_csv("=1+1", "'=1+1");
    expect_csv("@SUM(A1)", "'@SUM(A1)");
    expect_csv("-1+2", "'-1+2");
    expect_csv("+A1", "'+A1");
    expect_csv(" =A1", "\"' =A1\"");
    expect_csv("\t1", "\"'\t1\"");
    expect_csv("+", "+");
    expect_csv("+1", "+1");
    expect_csv("-1.5", "-1.5");
}

Test(cli_text, the_terminal_gets_no_control_characters) {
    const char *const cases[][2] = {
        {"a\x1b[31m\n", "a\\x1b[31m\\x0a"},
        {"\xc2\x9b", "\\xc2\\x9b"},          /* the one-character form of ESC [ */
        {"\xed\xa0\x80", "\\xed\\xa0\\x80"}, /* a surrogate */
        {"é\xc3", "é\\xc3"},
        {(const char[]){'\xe2', '\x80', '\xae', 0}, "\\xe2\\x80\\xae"}, /* right-to-left override */
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char *shown = cli_printable(cases[i][0]);
        cr_expect_str_eq(shown, cases[i][1]);
        free(shown);
    }
}

Test(cli_text, measures_columns_and_not_bytes) {
    cr_expect_eq(cli_put_text(NULL, "é"), 1);
    cr_expect_eq(cli_put_text(NULL, "e\u0301"), 1);
    cr_expect_eq(cli_put_text(NULL, "字"), 2);
    cr_expect_eq(cli_put_text(NULL, "\t"), 4);
}

Test(cli_text, json_holds_any_name_and_any_number) {
    json_t *object = json_object();
    cli_json_set(&object, "\xff", cli_json_text("a\n\xff\xf4\x90\x80\x80"));
    cli_json_set(&object, "log", cli_json_number(-INFINITY));
    cr_expect_str_eq(text_in(object, "\\xff"), "a\n\\xff\\xf4\\x90\\x80\\x80");
    cr_expect(json_is_null(json_object_get(object, "log")));
    cli_json_set(&object, "lost", NULL);
    cr_expect_null(object, "a value that could not be made is not silently left out");
}
