#include "base/text.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <glyphfit/data.h>

#include <stdio.h>

static void add_pictures(const char *const *names) {
    for (; *names; names++) temp_text(*names, "P2 3 3 9  0 0 0  0 9 0  0 0 0\n");
}

#define PICTURES(...) add_pictures((const char *[]){__VA_ARGS__, NULL})

static const char *notes = "";

static void keep_note(void *user, const char *message) {
    (void)user;
    notes = text_of("%s%s\n", notes, message);
}

/* "NAME=LABEL " for each picture, or the failure's message. */
static const char *reading(const char *data, const char *labels) {
    const gfit_source_options options = {.size = sizeof options,
                                         .labels = labels ? temp_path(labels) : NULL};
    const gfit_context context = {.size = sizeof context, .threads = 1, .note = keep_note};
    gfit_source *source;
    gfit_error refusal;
    notes = "";
    if (gfit_source_open(temp_path(data), &options, &context, &source, &refusal) != GFIT_OK)
        return text_of("%s", refusal.message);
    gfit_glyphs *glyphs = gfit_glyphs_new();
    assert_ok(gfit_source_read(source, SIZE_MAX, &context, glyphs, &error));
    const char *text = "";
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(glyphs, i);
        text = text_of("%s%s=%s ", text, gfit_base_name(glyph->input),
                       glyph->label ? glyph->label : "");
    }
    gfit_glyphs_free(glyphs);
    gfit_source_close(source);
    return text;
}

static void expect_part(const char *text, const char *part) {
    cr_expect_not_null(strstr(text, part), "no '%s' in: %s", part, text);
}

Test(picture_table, is_data_or_labels_or_is_found) {
    PICTURES("train/a.pgm", "train/b.pgm", "train/c.pgm");
    const char *const tables[] = {
        "file,label\ntrain/c.pgm,2\ntrain/a.pgm,3\ntrain/b.pgm,0\n",
        "Label;Writer;Image\r\n2,0;x;train\\c.pgm\r\n3;y;train\\a.pgm\r\n0;z;train\\b.pgm\r\n",
        "c.pgm,2\na.pgm,3\nb.pgm,0\nc.pgm,2\n",
        "id,label\nc,2\na,3\nb,0\n",
        ",path,digit\n0,/else/train/c.pgm,2\n1,/else/train/a.pgm,3\n2,/else/train/b.pgm,0\n",
    };
    for (size_t i = 0; i < sizeof tables / sizeof *tables; i++) {
        temp_text("train.csv", tables[i]);
        cr_expect_str_eq(reading("train.csv", NULL), "c.pgm=2 a.pgm=3 b.pgm=0 ");
        cr_expect_str_eq(reading("train", "train.csv"), "c.pgm=2 a.pgm=3 b.pgm=0 ");
        cr_expect_str_eq(reading("train", NULL), "c.pgm=2 a.pgm=3 b.pgm=0 ");
        expect_part(notes, "labels are taken from");
    }
}

Test(picture_table, a_doubtful_row_is_refused_with_its_line) {
    PICTURES("p/1/a.pgm", "p/2/a.pgm", "p/2/b.pgm");
    const char *const cases[][2] = {
        {"a.pgm,1\n", "line 1: \"a.pgm\" could be"},
        {"b.pgm,1\nb.pgm,2\n", "another label on line 1"},
        {"file,label\nb.pgm,\n", "line 2: the label is empty"},
        {"b.pgm,1\nz.pgm,1\n", "line 2: there is no picture \"z.pgm\""},
        {"1/a.pgm,1\n2/a.pgm,NaN\n", "\"NaN\" where"},
        {"file,writer,pen\nb.pgm,x,y\n", "`label_column`"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        temp_text("t.csv", cases[i][0]);
        expect_part(reading("p", "t.csv"), cases[i][1]);
    }
    temp_text("t.csv", "p/2/b.pgm,1\np/2/z.pgm,1\n");
    expect_part(reading("t.csv", NULL), "line 2: there is no picture");
}

Test(picture_table, a_row_about_another_folder_labels_nothing_here) {
    PICTURES("train/1.pgm", "train/2.pgm", "test/1.pgm");
    temp_text("all.csv", "test/1.pgm,x\ntrain/1.pgm,y\n");
    cr_expect_str_eq(reading("train", "all.csv"), "1.pgm=y ");
    expect_part(notes, "2.pgm; pictures so left out: 1");
    cr_expect_str_eq(reading("test/1.pgm", "all.csv"), "1.pgm=x ");
}

Test(picture_table, numbers_are_names_if_pictures_have_them_and_else_positions) {
    PICTURES("named/0.pgm", "named/1.pgm", "other/a.pgm", "other/b.pgm");
    temp_text("t.csv", "ImageId,Label\n1,x\n2,y\n");
    cr_expect_str_eq(reading("other", "t.csv"), "a.pgm=x b.pgm=y ");
    expect_part(reading("named", "t.csv"), "line 3: there is no picture \"2\", and no row names");
}

Test(picture_table, names_match_whether_composed_or_not) {
    PICTURES("p/e\xCC\x81.pgm");
    temp_text("t.csv", "\xC3\xA9.pgm,x\n");
    cr_expect_str_eq(reading("p", "t.csv"), "e\xCC\x81.pgm=x ");
}

Test(picture_table, only_a_table_of_its_own_labels_is_found) {
    PICTURES("set/test/1.pgm", "classes/a/1.pgm", "classes/b/2.pgm");
    temp_text("set/train.csv", "file,label\n1.pgm,x\n");
    temp_text("set/test/sample_submission.csv", "file,label\n1.pgm,0\n");
    temp_text("set/test.csv", "input,index,label,probability\ntest/1.pgm,0,7,0.9\n");
    cr_expect_str_eq(reading("set/test", NULL), "1.pgm= ");
    cr_expect_str_eq(reading("set", NULL), "1.pgm=x "); /* and not the one class "test" */
    temp_text("set/more.csv", "file,label\n1.pgm,y\n");
    reading("set", NULL);
    expect_part(notes, "choose one with `labels`");
    temp_text("classes/labels.csv", "1.pgm,x\n2.pgm,y\n");
    cr_expect_str_eq(reading("classes", NULL), "1.pgm=a 2.pgm=b ");
}
