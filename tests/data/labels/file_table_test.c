#include "data/labels/file_table.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

/* *found is "FILE=TEXT|" for each row, with files as paths from the test's folder. */
static gfit_status read_table(const char *text, const char *heading, const char **found,
                              gfit_error *error) {
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(temp_text("set/t.csv", text), &stream, error));
    gfit_file_table table = {0};
    const gfit_status status = gfit_file_table_read(stream, heading, &table, error);
    gfit_stream_close(stream);
    *found = "";
    for (size_t i = 0; i < table.count; i++) {
        const gfit_name path = gfit_file_table_path(&table, i);
        *found = text_of("%s%s=%s|", *found, path.text + strlen(temp_path("")) + 1,
                         table.rows[i].text ? table.rows[i].text : "-");
    }
    gfit_file_table_free(&table);
    return status;
}

Test(file_table, every_way_of_saving_gives_the_same_rows) {
    const char *forms[] = {
        "file,text\nin/a b.png,\"0,07\"\nc.JPG,007\n",
        "\uFEFFText ;File \r\n0,07;in\\a b.png\r\n;\r\n007;c.JPG",
        "sep=;\nfile;text;\nin/a b.png;0,07;\nc.JPG;007;\n",
        ("Text of the file set\n\nFile,export.csv\nwriter,file,text\n1, in/a b.png, "
         "\"0,07\"\n2,c.JPG,007\n"),
        "in/a b.png\t0,07\rc.JPG\t007\r",
        "0,07;in/a b.png\n007;c.JPG\n",
        "FILENAME,IDENTITY\nin/a b.png,\"0,07\"\nc.JPG,007\n",
        ",image,scan,text\n0,5,in/a b.png,\"0,07\"\n1,6,c.JPG,007\n",
        "\"in/a b.png\" 0,07\nc.JPG   007\n",
        text_of("file,text\n%s,\"0,07\"\nc.JPG,007\n", temp_path("set/in/a b.png")),
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        const char *found;
        assert_ok(read_table(forms[i], "text", &found, &error));
        cr_expect_str_eq(found, "set/in/a b.png=0,07|set/c.JPG=007|", "%s: %s", forms[i], found);
    }
}

Test(file_table, the_labels_are_known_by_their_heading) {
    const char *cases[][2] = {
        {"y,class,file,Label\n1,2,a.png,3\n", "set/a.png=3|"},
        {"id,y\n17,3\n", "set/17=3|"},
        {"file,x,y\na.png,1,2\n", "set/a.png=-|"},
        {"a.png,label\nb.png,file\n", "set/a.png=label|set/b.png=file|"},
        {"my scan.png\n", "set/my scan.png=-|"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *found;
        assert_ok(read_table(cases[i][0], NULL, &found, &error));
        cr_expect_str_eq(found, cases[i][1]);
    }
}

Test(file_table, faults_are_named_with_their_line) {
    const char *cases[][2] = {
        {"", "no column names pictures"},
        {"file,text\n", "no rows"},
        {"file,a,b\na.png,1,2\n", "no column is headed \"text\""},
        {"file,text,Text\na.png,1,2\n", "line 1: two columns are headed"},
        {"file,text\na.png,1\n\nb.png,1,5\n", "line 4: 3 fields, where the header has 2"},
        {"file,text\n,1\n", "line 2: the file's name is empty"},
        {"file,text\na.png,\xE9\n", "line 2: not UTF-8"},
        {"file,text\na.png,\"1\nb.png,2\n", "line 2: a quotation mark"},
    };
    const char *found;
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_failure(read_table(cases[i][0], "text", &found, &error), GFIT_BAD_INPUT,
                       cases[i][1]);
    expect_failure(read_table("file,class,digit\na.png,1,2\n", NULL, &found, &error),
                   GFIT_BAD_INPUT, "both \"class\" and \"digit\"");
}
