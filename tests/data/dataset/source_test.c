#include "base/random.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/stacks.h"

static const uint8_t LABELS_IDX[] = {0, 0, 8, 1, 0, 0, 0, STACK_COUNT, 3, 1, 4, 1, 5, 9};
static const char LABELS[] = "3 1 4 1 5 9 ", NO_LABELS[] = "- - - - - - ";

Test(source, labels_are_found_beside_idx_images_with_or_without_gzip) {
    const char *plain = stack_idx("images/t-images-idx3-ubyte", STACK_COUNT);
    expect_stack(plain, NULL, NO_LABELS);
    temp_gzip("images/t-labels-idx1-ubyte.gz", LABELS_IDX, sizeof LABELS_IDX);
    expect_stack(plain, NULL, LABELS);
    expect_stack(plain, SOURCE_OPTIONS(.ignore_labels = true), NO_LABELS);
    expect_stack(plain, SOURCE_OPTIONS(.label = "ß"), "ß ß ß ß ß ß ");
    cr_expect_str_eq(gfit_glyphs_at(glyphs_read(), 5)->input, plain);

    size_t size;
    const char *bytes = file_contents(plain, &size);
    temp_file("u-labels.idx1-ubyte", LABELS_IDX, sizeof LABELS_IDX);
    expect_stack(temp_gzip("u-images.idx3-ubyte.gz", bytes, size), NULL, LABELS);
    expect_stack(temp_file("misnamed.png", bytes, size), NULL, NO_LABELS);
}

Test(source, labels_that_do_not_fit_are_refused) {
    const char *images = stack_idx("a", STACK_COUNT);
    expect_failure(read_source(images, SOURCE_OPTIONS(.labels = images), &error), GFIT_BAD_INPUT,
                   "not labels");
    expect_failure(read_source(temp_file("l", LABELS_IDX, sizeof LABELS_IDX), NULL, &error),
                   GFIT_BAD_INPUT, "as a labels file does");
    expect_failure(read_source(images, SOURCE_OPTIONS(.label = ""), &error), GFIT_BAD_ARGUMENT,
                   "`label`: the label is empty");
}

Test(source, emnist_is_turned_upright_and_mapped) {
    size_t size;
    char *bytes = file_contents(stack_idx("upright", STACK_COUNT), &size);
    char *pixels = bytes + size - STACK_COUNT * STACK_PIXELS;
    for (size_t i = 0; i < STACK_COUNT * STACK_PIXELS; i++) {
        const size_t x = i % STACK_SIDE, y = i / STACK_SIDE % STACK_SIDE;
        pixels[i] = (char)stack_pixel(i / STACK_PIXELS, x * STACK_SIDE + y);
    }
    const char *path = temp_file("emnist-letters-test-images-idx3-ubyte", bytes, size);
    temp_file("emnist-letters-test-labels-idx1-ubyte", LABELS_IDX, sizeof LABELS_IDX);
    expect_stack(path, NULL, LABELS);
    cr_expect(strstr(notes_read(), "`transpose` to no") && strstr(notes_read(), "mapping.txt"));

    temp_text("emnist-letters-mapping.txt", "1 65 97\n3 67 99\n4 68 100\n5 69 101\n9 937 969\n");
    expect_stack(path, NULL, "C A D A E Ω ");
    assert_ok(read_source(path, SOURCE_OPTIONS(.transpose = GFIT_NO), &error));
    cr_expect_not(is_stack_image(gfit_glyphs_at(glyphs_read(), 0), 0));
    expect_stack(temp_file("other", bytes, size), SOURCE_OPTIONS(.transpose = GFIT_YES), NO_LABELS);

    temp_text("emnist-letters-mapping.txt", "3 67\n");
    expect_failure(read_source(path, NULL, &error), GFIT_BAD_INPUT, "image 1 has the label 1");
}

Test(source, every_truncation_is_noticed) {
    size_t size, zipped_size;
    const char *bytes = file_contents(stack_idx("a", 2), &size);
    const char *zipped = file_contents(temp_gzip("z", bytes, size), &zipped_size);
    for (size_t cut = 0; cut < size; cut++)
        expect_failure(read_source(temp_file("cut", bytes, cut), NULL, &error), GFIT_BAD_INPUT,
                       "cut: ");
    for (size_t cut = 0; cut < zipped_size; cut++)
        expect_failure(read_source(temp_file("cut", zipped, cut), NULL, &error), GFIT_BAD_INPUT,
                       "cut: ");
    expect_failure(read_source(temp_file("long", bytes, size + 1), NULL, &error), GFIT_BAD_INPUT,
                   "holds more than its header says");
}

Test(source, limits_are_refused_from_the_header) {
    const uint8_t many[] = {0, 0, 8, 3, 255, 255, 255, 255, 0, 0, 0, 28, 0, 0, 0, 28};
    const uint8_t large[] = {0, 0, 8, 3, 0, 0, 0, 1, 255, 255, 255, 255, 255, 255, 255, 255};
    expect_failure(read_source(temp_file("a", many, sizeof many), NULL, &error), GFIT_BAD_INPUT,
                   "images are more than the limit");
    expect_failure(read_source(temp_file("a", large, sizeof large), NULL, &error), GFIT_BAD_INPUT,
                   "larger than the limit");
    expect_failure(read_source(temp_file("a", "BM\0\0", 4), NULL, &error), GFIT_BAD_INPUT,
                   "in an unknown format");
}

Test(source, batches_and_threads_change_nothing) {
    enum { COUNT = 8000 }; /* more than one run of the stack */
    gfit_source *source;
    assert_ok(gfit_source_open(stack_idx("a", COUNT), NULL, NULL, &source, &error));
    gfit_glyphs *batch = gfit_glyphs_new();
    gfit_rng rng = gfit_rng_stream(0, 0);
    size_t seen = 0, wrong = 0;
    for (size_t limit = 0; gfit_glyphs_count(batch) == limit;) {
        limit = gfit_rng_below(&rng, 1500);
        const gfit_context context = {.size = sizeof context, .threads = 1 + (int)(limit % 3)};
        gfit_glyphs_clear(batch);
        assert_ok(gfit_source_read(source, limit, &context, batch, &error));
        for (size_t i = 0; i < gfit_glyphs_count(batch); i++, seen++)
            wrong += !is_stack_image(gfit_glyphs_at(batch, i), seen) ||
                     gfit_glyphs_at(batch, i)->index != seen;
    }
    cr_expect(seen == COUNT && wrong == 0);
    gfit_glyphs_free(batch);
    gfit_source_close(source);
}

static bool cancel(void *user, const char *stage, size_t done, size_t total) {
    (void)user, (void)stage, (void)done, (void)total;
    return false;
}

Test(source, a_cancelled_read_adds_nothing_and_cannot_go_on) {
    gfit_source *source;
    assert_ok(gfit_source_open(stack_idx("a", STACK_COUNT), NULL, NULL, &source, &error));
    gfit_glyphs *glyphs = gfit_glyphs_new();
    const gfit_context context = {.size = sizeof context, .progress = cancel};
    cr_expect_eq(gfit_source_read(source, 2, &context, glyphs, NULL), GFIT_CANCELLED);
    expect_failure(gfit_source_read(source, 2, NULL, glyphs, &error), GFIT_CANCELLED, "earlier");
    cr_expect_eq(gfit_glyphs_count(glyphs), 0);
    gfit_glyphs_free(glyphs);
    gfit_source_close(source);
}
