#include "base/io/csv.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <stdlib.h>

enum { MAX_VALUES = 16 };

typedef struct {
    double values[MAX_VALUES];
    size_t count, column_of_y;
} table;

static gfit_status read_rows(gfit_csv *csv, table *out, gfit_error *error) {
    *out = (table){.column_of_y = gfit_csv_find(csv, "y")};
    for (;;) {
        const gfit_csv_row *row;
        GFIT_TRY(gfit_csv_next(csv, &row, error));
        if (!row) return GFIT_OK;
        for (size_t column = 0; column < gfit_csv_columns(csv); column++)
            GFIT_TRY(gfit_csv_number(csv, column, &out->values[out->count++ % MAX_VALUES], error));
    }
}

static gfit_status read_table(const char *text, table *out, gfit_error *error) {
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(temp_text("t.csv", text), &stream, error));
    gfit_csv *csv;
    gfit_status status = gfit_csv_open(stream, NULL, NULL, &csv, error);
    if (status == GFIT_OK) status = read_rows(csv, out, error);
    gfit_csv_close(csv);
    gfit_stream_close(stream);
    return status;
}

Test(csv, every_way_of_saving_gives_the_same_table) {
    const char *forms[] = {
        "x,y\n1.5,-2\n3,0.25\n",
        "\xEF\xBB\xBFx,Y\r\n1.5,-2\r\n3,0.25",
        "x,y\r1.5,-2\r\r3,.25\r",
        "sep=;\nx;y\n1,5;-2\n3;0,25\n",
        "x\ty\n1,5\t-2\n3\t2,5E-01\n",
        "\"x\",\" y \"\n\"1,5\",\"-2\"\n\"3\",\"0,25\"\n",
        "Samples of 1 May\n,\nx, y,\n1.5, -2,\n  \n,,\n3, 0.25,\n\n",
        "Written by,me\nCount,2\nx,y\nmm,mm\n1.5,-2\n3,0.25\n",
        "# x y\n 1.5e+00  -2\n3 0.25 \n",
        "α1,y\n1.5,-2\n3,0.25\n",
        "# x,y\n1.5,-2\n3,0.25\n",
        "2024,,,,,,,,,,,,,,,,\nx,y\n1.5,-2\n3,0.25\n",
    };
    const double expected[] = {1.5, -2, 3, 0.25};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        table found;
        assert_ok(read_table(forms[i], &found, &error));
        cr_expect(found.count == 4 && found.column_of_y == 1, "%s", forms[i]);
        cr_expect_arr_eq(found.values, expected, sizeof expected, "%s", forms[i]);
    }
}

Test(csv, a_title_is_no_header_and_a_header_is_optional) {
    table found;
    assert_ok(read_table("y\n1,2.5\n", &found, &error));
    cr_expect(found.count == 2 && found.column_of_y == GFIT_CSV_NO_COLUMN);
    assert_ok(read_table("1\n2\n3", &found, &error));
    cr_expect_eq(found.count, 3);
}

Test(csv, faults_are_named_with_their_line) {
    const char *cases[][2] = {
        {"", "t.csv: the file is empty"},
        {"x,y\n", "no rows of numbers"},
        {"1,2\r\n\r\n \r\n3\r\n", "line 4: 1 field, where the first row has 2"},
        {"1,2\n3,4,5\n", "line 2: 3 fields"},
        {"a,b,c,d\n1,2,3\n", "line 2: 3 fields, where the header has 4"},
        {"\"two\nlines\",y\n1,abc\n", "line 3, column 2: \"abc\" is not a finite number"},
        {"NaN,-inf\n1,2\n", "line 1, column 1"},
        {"ratio\n0,98\n1,5\n", "line 2: the comma may mark decimals"},
        {"NA\n1\n", "line 1, column 1"},
        {"x,y\n#N/A,#DIV/0!\n1,2\n", "line 2, column 1"},
        {"x,y,z\nlost,lost,1\n1,2,3\n", "line 2, column 1"},
        {"−1.7,70\n1.6,60\n", "line 1: neither a row of plain numbers nor a header"},
        {"x,y\n1.7m,−70\n1.6,60\n", "line 2: neither"},
        {"−1\n2\n", "line 1: neither"},
        {"x y\n1 0.5 0.7\n2 0.1 0.2\n", "line 2: 3 fields, where the header has 2"},
        {"1,2\n3,\n", "line 2, column 2"},
        {"1,2\n3,\"4\n5,6\n", "line 2: a quotation mark"},
        {"\"1,234\",2\n", "decimals or thousands"},
        {"1,5;1.234\n", "another decimal mark"},
    };
    table found;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_failure(read_table(cases[i][0], &found, &error), GFIT_BAD_INPUT, cases[i][1]);
}

Test(csv, lines_are_counted_across_buffers) {
    enum { LINES = 70000 };
    static const char line[] = "1,2\r\n"; /* an odd length, so that some CR ends a buffer */
    static char text[LINES * sizeof line];
    for (size_t i = 0; i < LINES; i++) memcpy(text + i * strlen(line), line, sizeof line);
    table found;
    expect_failure(read_table(text_of("%s3", text), &found, &error), GFIT_BAD_INPUT, "line 70001:");
}

Test(csv, an_endless_line_is_refused) {
    table found;
    expect_failure(read_table(text_of("1,2\n%*d", GFIT_CSV_MAX_ROW_BYTES + 1, 3), &found, &error),
                   GFIT_BAD_INPUT, "line 2: longer than the limit");
}
