#include "base/io/zip_writer.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/stacks.h"

#include <math.h>

enum { VALUES = STACK_COUNT * STACK_PIXELS, COLOURS = 3 };

static const char NO_LABELS[] = "- - - - - - ";
static uint8_t body[COLOURS * VALUES * sizeof(double)];

/* Writes value `at` of the body in a type that NumPy would call `type`, and returns its size. */
static size_t put(const char *type, size_t at, double value) {
    const size_t size = (size_t)(type[2] - '0');
    union {
        uint64_t bits;
        double wide;
    } cell = {.wide = value};
    union {
        uint32_t bits;
        float narrow;
    } half_cell = {.narrow = (float)value};
    if (type[1] != 'f') cell.bits = (uint64_t)(int64_t)value;
    if (type[1] == 'f' && size == 4) cell.bits = half_cell.bits;
    if (type[1] == 'f' && size == 2) /* drop 13 bits of fraction, and rebias from 127 to 15 */
        cell.bits = value == 0 ? 0 : (half_cell.bits >> 13) - ((127 - 15) << 10);
    for (size_t i = 0; i < size; i++)
        body[at * size + (type[0] == '>' ? size - 1 - i : i)] = (uint8_t)(cell.bits >> 8 * i);
    return size;
}

/* Fills the body with the stack on a scale from `black` to `white`, and returns its size. */
static size_t put_stack(const char *type, double black, double white) {
    size_t size = 0;
    for (size_t i = 0; i < VALUES; i++)
        size +=
            put(type, i,
                black + (white - black) * stack_pixel(i / STACK_PIXELS, i % STACK_PIXELS) / 255);
    return size;
}

static const char *npy_with(const char *name, const char *literal, const void *values,
                            size_t size) {
    char header[128] = "\x93NUMPY\1\0\x76";
    memcpy(header + 10, text_of("%-117s\n", literal), sizeof header - 10);
    return temp_joined(name, header, sizeof header, values, size);
}

static const char *npy(const char *name, const char *type, const char *shape, const void *values,
                       size_t size) {
    return npy_with(
        name, text_of("{'descr': '%s', 'fortran_order': False, 'shape': (%s), }", type, shape),
        values, size);
}

static const char *images(const char *name) {
    return npy(name, "|u1", "6, 12, 12", body, put_stack("|u1", 0, 255));
}

/* Zips the files of a list that ends with null. */
static const char *npz(const char *const *paths) {
    gfit_zip_member members[4] = {{0}};
    size_t count = 0;
    for (; paths[count]; count++) {
        members[count].name = strrchr(paths[count], '/') + 1;
        members[count].body = file_contents(paths[count], &members[count].body_size);
    }
    assert_ok(gfit_zip_write(temp_path("a.npz"), members, count, &error));
    return temp_path("a.npz");
}

Test(array_file, every_type_and_scale_gives_the_same_glyphs) {
    const struct {
        const char *type;
        double black, white;
        uint8_t idx_code;
    } cases[] = {{">u1", 0, 255, 0x08}, {">i1", -128, 127, 0x09}, {">i2", 0, 255, 0x0B},
                 {">i4", 255, 0, 0x0C}, {">f4", 0, 1, 0x0D},      {">f8", 0, 255, 0x0E},
                 {"<f2", 0, 1, 0},      {"<f4", -0.42, 2.82, 0},  {"<f8", 1, -1, 0},
                 {"<u2", 0, 65535, 0},  {"<i8", 0, 255, 0}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *type = cases[i].type;
        const size_t size = put_stack(type, cases[i].black, cases[i].white);
        expect_stack(npy(type, type, "6, 12, 12", body, size), NULL, NO_LABELS);
        const uint8_t idx[] = {0, 0, cases[i].idx_code, 3, 0, 0, 0, 6, 0, 0, 0, 12, 0, 0, 0, 12};
        if (cases[i].idx_code)
            expect_stack(temp_joined(type, idx, sizeof idx, body, size), NULL, NO_LABELS);
    }
}

Test(array_file, every_layout_gives_the_same_glyphs) {
    put_stack("|u1", 0, 255);
    const char *shapes[] = {"6, 144", "6, 1, 12, 12", "6, 12, 12, 1", "6, 1, 144", "6L, 12L, 12L"};
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++)
        expect_stack(npy(shapes[i], "|u1", shapes[i], body, VALUES), NULL, NO_LABELS);
    expect_stack(npy("bare", "u1", "6, 144", body, VALUES), NULL, NO_LABELS);
    assert_ok(read_source(npy("one", "|u1", "12, 12", body, STACK_PIXELS), NULL, &error));
    cr_expect(gfit_glyphs_count(glyphs_read()) == 1 &&
              is_stack_image(gfit_glyphs_at(glyphs_read(), 0), 0));

    for (size_t i = 0; i < VALUES; i++)
        body[i] = stack_pixel(i % 6, i / 6 % STACK_SIDE * STACK_SIDE + i / 6 / STACK_SIDE);
    expect_stack(npy_with("fortran", "{\"shape\":(6,12,12),'fortran_order':True,'descr':'|u1'}",
                          body, VALUES),
                 NULL, NO_LABELS);

    for (size_t i = 0; i < COLOURS * VALUES; i++)
        body[i] = stack_pixel(i / COLOURS / STACK_PIXELS, i / COLOURS % STACK_PIXELS);
    expect_stack(npy("rgb", "|u1", "6, 12, 12, 3", body, COLOURS * VALUES), NULL, NO_LABELS);
    for (size_t i = 0; i < COLOURS * VALUES; i++)
        body[i] = stack_pixel(i / COLOURS / STACK_PIXELS, i % STACK_PIXELS);
    expect_stack(npy("planes", "|u1", "6, 3, 12, 12", body, COLOURS * VALUES), NULL, NO_LABELS);
}

Test(array_file, the_grid_settles_an_ambiguous_matrix) {
    const char *path = npy("a", "|u1", "64, 64", body, 64 * 64);
    expect_failure(read_source(path, NULL, &error), GFIT_BAD_INPUT, "`cell_width");
    assert_ok(read_source(path, SOURCE_OPTIONS(.cell_width = 64, .cell_height = 64), &error));
    cr_expect_eq(gfit_glyphs_count(glyphs_read()), 1);
    assert_ok(read_source(path, SOURCE_OPTIONS(.cell_width = 4, .cell_height = 16), &error));
    cr_expect_eq(gfit_glyphs_count(glyphs_read()), 64);
}

Test(array_file, what_is_not_images_is_explained) {
    const char *cases[][3] = {{"|O", "6,", "pickled"},
                              {"<c8", "6, 144", "neither plain numbers nor text"},
                              {"<U3", "6, 144", "text and not images"},
                              {"|u1", "12, 12, 600", "reshape"},
                              {"|u1", "600, 145", "not square"},
                              {"|u1", "0, 12, 12", "no images"},
                              {"|u1", "6, 0, 12", "no pixels"},
                              {"|u1", "1, 1, 1, 1, 1", "more than 4 axes"},
                              {"|u1", "-6, 144", "corrupt"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_failure(read_source(npy("a", cases[i][0], cases[i][1], "", 0), NULL, &error),
                       GFIT_BAD_INPUT, cases[i][2]);

    const size_t size = put_stack("<f4", 0, 1);
    put("<f4", 2 * STACK_PIXELS, NAN);
    expect_failure(read_source(npy("a", "<f4", "6, 144", body, size), NULL, &error), GFIT_BAD_INPUT,
                   "image 2 holds NaN");
    put("<f4", 2 * STACK_PIXELS, 255);
    expect_failure(read_source(npy("a", "<f4", "6, 144", body, size), NULL, &error), GFIT_BAD_INPUT,
                   "image 2 holds the value 255, where pixels run from 0 to 1");
}

static const char *numbers(const char *name, const char *type, const char *shape, size_t count,
                           const double *values) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++) size += put(type, i, values[i]);
    return npy(name, type, shape, body, size);
}

Test(array_file, labels_come_in_any_type) {
    const char *path = images("x_test.npy");
    const double signed_labels[] = {-1, 0, 1, 70, 7, 7};
    const char *forms[][2] = {{"<i8", "6,"}, {">f4", "6, 1"}, {"|i1", "1, 6"}};
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        numbers("y_test.npy", forms[i][0], forms[i][1], 6, signed_labels);
        expect_stack(path, NULL, "-1 0 1 70 7 7 ");
    }
    numbers("y_test.npy", "<f8", "6, 2", 12, (double[]){1, 0, 0, 1, 0, 1, 1, 0, 1, 0, 0, 1});
    expect_stack(path, NULL, "0 1 1 0 0 1 ");
    numbers("codes", "<u4", "", 12,
            (double[]){65, 0, 0xE9, 0, 0x3042, 0, 0x1F600, 0, 55, 46, 97, 98});
    npy("y_test.npy", "<U2", "6,", body, 12 * sizeof(uint32_t));
    expect_stack(path, NULL, "A é あ 😀 7 ab ");
    npy("y_test.npy", "|S2", "6,", "a\0bbc\0d\0e\0f\0", 12);
    expect_stack(path, NULL, "a bb c d e f ");
    numbers("y_test.npy", "<f8", "6,", 6, (double[]){1, 2, 0.5, 1, 1, 1});
    expect_failure(read_source(path, NULL, &error), GFIT_BAD_INPUT, "item 2: the label is neither");
}

static const char *labels(const char *name, const char *digits) {
    return npy(name, "|S1", "6,", digits, STACK_COUNT);
}

Test(array_file, a_npz_pairs_images_with_labels) {
    expect_stack(npz((const char *[]){images("arr_0.npy"), labels("arr_1.npy", "123456"), NULL}),
                 NULL, "1 2 3 4 5 6 ");
    expect_stack(npz((const char *[]){labels("writer.npy", "aaaaaa"), labels("Label.npy", "123456"),
                                      images("pictures.npy"), NULL}),
                 NULL, "1 2 3 4 5 6 ");
    const char *keras =
        npz((const char *[]){images("x_train.npy"), labels("y_train.npy", "123456"),
                             images("x_test.npy"), labels("y_test.npy", "654321"), NULL});
    expect_failure(read_source(keras, NULL, &error), GFIT_BAD_INPUT,
                   "`array` among x_train (6 x 12 x 12)");
    expect_stack(keras, SOURCE_OPTIONS(.array = "x_test"), "6 5 4 3 2 1 ");
    expect_failure(read_source(keras, SOURCE_OPTIONS(.array = "x"), &error), GFIT_BAD_INPUT,
                   "no array has that name");
    expect_stack(npz((const char *[]){images("x_train.npy"), labels("y_train.npy", "123456"),
                                      images("x_test.npy"), NULL}),
                 SOURCE_OPTIONS(.array = "x_test"), NO_LABELS);
    expect_failure(read_source(npz((const char *[]){temp_text("a.xml", "a"), NULL}), NULL, &error),
                   GFIT_BAD_INPUT, "no NumPy arrays");
}

Test(array_file, pickled_labels_give_way_to_no_other_array) {
    const char *names[] = {"labels.npy", "target.npy", "arr_1.npy"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *path = npz((const char *[]){images("pictures.npy"), labels("ids.npy", "123456"),
                                                npy(names[i], "|O", "6,", "", 0), NULL});
        expect_failure(read_source(path, NULL, &error), GFIT_BAD_INPUT,
                       text_of("%s: the array holds pickled", names[i]));
    }
    expect_stack(npz((const char *[]){images("x.npy"), labels("y.npy", "123456"),
                                      npy("notes.npy", "|O", "6,", "", 0), NULL}),
                 NULL, "1 2 3 4 5 6 ");
}
