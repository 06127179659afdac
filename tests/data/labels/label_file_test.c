#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/stacks.h"

static const char LABELS[] = "3 1 4 1 5 9 ";

static gfit_source_options options;

static const gfit_source_options *with_labels(const char *text) {
    options = *SOURCE_OPTIONS(.labels = temp_text("l", text));
    return &options;
}

Test(label_file, text_is_read_as_people_write_it) {
    const char *images = stack_idx("a", STACK_COUNT);
    const char *forms[] = {
        "3\n1\n4\n1\n5\n9\n",
        "\uFEFFLabel\r\n3\r\n1\r\n\r\n 4 \r\n\"1\"\r\n5\r\n9",
        "3.0\r1.000e+00\r4e+00\r1\r5\r9\r\r",
        "3, 1, 4, 1, 5, 9",
        "3 1 4\n1 5 9\n",
        "class;\n3;\n1;\n4;\n1;\n5;\n9;\n;\n",
        "y\n3\n1\n4\n1\n5\n9\n",
        "\uFEFF3\n1\u00A0\n４\n\uFEFF\"1\"\n\u200B5\n9\n",
        "ImageId,Label\n1,3\n2,1\n3,4\n4,1\n5,5\n6,9\n",
        ",y\n0,3\n1,1\n2,4\n3,1\n4,5\n5,9\n",
        "Set 2\n\nlabel;class\n3,0;a\n1,0;a\n4,0;a\n1,0;a\n5,0;a\n9,0;a\n",
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        expect_stack(images, with_labels(forms[i]), LABELS);
    with_labels("n,Zeichen\n0,3\n0,1\n0,4\n0,1\n0,5\n0,9\n");
    options.label_column = "zeichen";
    expect_stack(images, &options, LABELS);
}

Test(label_file, any_text_may_be_a_label) {
    const char *images = stack_idx("a", STACK_COUNT);
    const char *cases[][2] = {
        {"007\n4e00\n1.50\n\"\n,\na b\n", "007 4e00 1.50 \" , a b "},
        {"1 2 ka na 5 6", "1 2 ka na 5 6 "},
        {"[\n\"a,b\"\n5\"\n;\n+1\n]\n", "[ a,b 5\" ; +1 ] "},
        {"digit\nletter\ndigit\nclass\nfile\nid\n", "digit letter digit class file id "},
        {"digit,letter,a,b,c,d\n", "digit letter a b c d "},
        {"y,n,y\nn,n,y\n", "y n y n n y "},
        {"y\nn\nm\nn\nn\nn\n", "y n m n n n "},
        {"label\nplus\n1\n2\n3\n4\n5\n", "plus 1 2 3 4 5 "},
        {"e\u0301\n\u00E9\n²\nℌ\na\u00A0b\nه\u200D\n", "\u00E9 \u00E9 ² ℌ a b ه\u200D "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_stack(images, with_labels(cases[i][0]), cases[i][1]);
}

Test(label_file, an_empty_line_leaves_its_image_out) {
    assert_ok(read_source(stack_idx("a", STACK_COUNT), with_labels("\r\na\r\n\r\nb\r\nc\r\n\r\n"),
                          &error));
    cr_expect_str_eq(labels_read(), "a b c ");
    const gfit_glyph *second = gfit_glyphs_at(glyphs_read(), 1);
    cr_expect(is_stack_image(second, 3) && second->index == 3);
    cr_expect(strstr(notes_read(), "3 lines are empty"));
}

Test(label_file, what_is_ambiguous_is_refused_with_its_line) {
    const char *images = stack_idx("a", STACK_COUNT);
    const char *cases[][2] = {
        {"1\n2\n3\n4\n5\n\n", "l: 5 labels for the 6 images"},
        {"label\n1\n2\n3\n4\n5\n", "l: 5 labels for the 6 images"},
        {"label\n1\n\n3\n4\n5\n6\n", "l: line 3: a label is missing"},
        {"Ziffer\n1\n2\n3\n4\n5\n", "line 1: \"Ziffer\" is unlike the rest"},
        {"Truth\na\nb\nc\nd\ne\n", "line 1: \"Truth\" is unlike the rest"},
        {"1\n\"\"\n3\n4\n5\n6\n", "line 2: the label is empty"},
        {"1\n\u00A0\n3\n4\n5\n6\n", "line 2: the label is empty"},
        {"0,3\n1,1\n2,4\n3,1\n4,5\n5,9\n", "line 1: several values"},
        {"0 3\n1 1\n2 4\n3 1\n4 5\n5 9\n", "line 1: several values"},
        {"[3, 1, 4, 1, 5, 9]\n", "line 1: the labels are in brackets"},
        {"[ 3  1  4  1 15]\n", "line 1: the labels are in brackets"},
        {"id,label\n1,3\n3,4\n2,1\n4,1\n5,5\n6,9\n", "line 3: the rows are not numbered in order"},
        {"file,label\na.png,1\n", "gives labels by file name"},
        {"\n", "l: holds no labels"},
        {"1 2 #DIV/0! 4 NaN 6", "l: image 2 has \"#DIV/0!\""},
        {"1\n2\n\xE9\n", "l: line 3: the label is not UTF-8"},
        {text_of("%0256d", 1), "longer than the limit"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_failure(read_source(images, with_labels(cases[i][0]), &error), GFIT_BAD_INPUT,
                       cases[i][1]);
}

Test(label_file, qmnists_labels_are_the_first_of_eight_columns) {
    enum { HEADER = 12, ROW = 8 * 4 };
    uint8_t idx[HEADER + STACK_COUNT * ROW] = {0, 0, 0x0C, 2, 0, 0, 0, STACK_COUNT, 0, 0, 0, 8};
    for (size_t i = 0; i < STACK_COUNT; i++) {
        idx[HEADER + i * ROW + 3] = (uint8_t)(LABELS[2 * i] - '0');
        idx[HEADER + i * ROW + 11] = 200; /* the writer */
    }
    temp_gzip("qmnist-test-labels-idx2-int.gz", idx, sizeof idx);
    expect_stack(stack_idx("qmnist-test-images-idx3-ubyte", STACK_COUNT), NULL, LABELS);
}
