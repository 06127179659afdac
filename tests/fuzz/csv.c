#include "tests/fuzz/fuzz.h"

#include "base/io/csv.h"
#include "data/array/array_file.h"
#include "data/codec/codec.h"
#include "data/labels/file_table.h"

#include <magic.h>
#include <math.h>
#include <string.h>

/* Stands in for libmagic, which would otherwise take nearly all the time, naming what is refused.
 */
magic_t magic_open(int flags) {
    (void)flags;
    return NULL;
}

void fuzz_write_seeds(void) {
    const char *seeds[] = {
        "7,0,0,0,0,0,255,9,0,0,200,0,0,0,0,0,0\n1,0,0,0,0,0,0,99,0,0,0,255,0,0,0,0,0\n",
        "\xEF\xBB\xBFTitle\r\n;p2;p1;p3;p4;p5;p6;Label\r\n0;0,5;0;1;0;0;0;\"a;b\"\r\n;;\r\n",
        "0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,y\n0,0,0,0,0,1,1,0,0,1,0,0,0,0,0,0,7.0\n",
        "# a11 a12\n1.5e+00 -2\n3 .25\n",
        "label\n\"A\"\nb\n",
    };
    for (size_t i = 0; i < sizeof seeds / sizeof *seeds; i++)
        fuzz_seed(seeds[i], strlen(seeds[i]), 0);
}

static void read_table(gfit_csv *csv) {
    const size_t columns = gfit_csv_columns(csv), found = gfit_csv_find(csv, "a11");
    fuzz_require(columns > 0 && (found < columns || found == GFIT_CSV_NO_COLUMN));
    const gfit_csv_row *row;
    for (size_t line = 0; gfit_csv_next(csv, &row, NULL) == GFIT_OK && row; line = row->line) {
        fuzz_require(row->line > line && row->count >= columns);
        double value;
        for (size_t column = 0; column < columns; column++)
            fuzz_require(gfit_csv_number(csv, column, &value, NULL) != GFIT_OK || isfinite(value));
    }
}

void fuzz_read(const char *path, gfit_head head) {
    if (gfit_is_array_file(head) || gfit_codec_of(head)) return;
    /* A table that names pictures would have the machine's files read; it has its own target. */
    const gfit_table_kind kind = gfit_table_kind_of(head, NULL);
    const gfit_table_kind last = gfit_table_kind_of(head, "last");
    if (!(kind.has_files || kind.has_ids || last.has_files || last.has_ids))
        fuzz_read_as_data(path);
    gfit_stream *stream;
    fuzz_require(gfit_stream_open(path, &stream, NULL) == GFIT_OK);
    gfit_csv *csv;
    if (gfit_csv_open(stream, NULL, &FUZZ_CONTEXT, &csv, NULL) == GFIT_OK) read_table(csv);
    gfit_csv_close(csv);
    gfit_stream_close(stream);
}
