/* Images and pictures from memory, and what a list keeps of them. */
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"
#include "tests/support/stacks.h"

#include <math.h>
#include <stdlib.h>

static void expect_the_stack(gfit_images images) {
    images.size = sizeof images;
    images.count = STACK_COUNT;
    images.height = images.width = STACK_SIDE;
    gfit_glyphs *glyphs = gfit_glyphs_new();
    assert_ok(gfit_glyphs_add_images(glyphs, &images, NULL, &error));
    cr_assert_eq(gfit_glyphs_count(glyphs), STACK_COUNT);
    for (size_t i = 0; i < STACK_COUNT; i++)
        cr_expect(is_stack_image(gfit_glyphs_at(glyphs, i), i));
    gfit_glyphs_free(glyphs);
}

Test(images, every_type_and_layout_gives_the_same_glyphs) {
    static float packed[STACK_COUNT][STACK_PIXELS];
    static double by_columns[STACK_SIDE][STACK_SIDE][STACK_COUNT];
    static uint8_t bottom_up[STACK_COUNT][STACK_SIDE][STACK_SIDE + 3];
    for (size_t i = 0; i < STACK_COUNT; i++)
        for (size_t p = 0; p < STACK_PIXELS; p++) {
            const size_t y = p / STACK_SIDE, x = p % STACK_SIDE;
            by_columns[x][y][i] = bottom_up[i][STACK_SIDE - 1 - y][x] = stack_pixel(i, p);
            packed[i][p] = (float)stack_pixel(i, p) / UINT8_MAX;
        }
    expect_the_stack((gfit_images){.pixels = packed, .type = GFIT_PIXEL_FLOAT});
    expect_the_stack((gfit_images){.pixels = by_columns,
                                   .type = GFIT_PIXEL_DOUBLE,
                                   .image_stride = sizeof(double),
                                   .row_stride = sizeof by_columns[0][0],
                                   .pixel_stride = sizeof by_columns[0]});
    expect_the_stack((gfit_images){.pixels = bottom_up[0][STACK_SIDE - 1],
                                   .image_stride = sizeof bottom_up[0],
                                   .row_stride = -(ptrdiff_t)sizeof bottom_up[0][0]});
}

Test(images, a_number_that_is_not_finite_is_refused) {
    const float pixels[2][4] = {{0, 1, 0, 0}, {0, NAN, 0, 0}};
    const gfit_images images = {.size = sizeof images,
                                .pixels = pixels,
                                .type = GFIT_PIXEL_FLOAT,
                                .count = 2,
                                .height = 2,
                                .width = 2};
    gfit_glyphs *glyphs = gfit_glyphs_new();
    expect_failure(gfit_glyphs_add_images(glyphs, &images, NULL, &error), GFIT_BAD_INPUT,
                   "image 1 holds NaN");
    cr_expect_eq(gfit_glyphs_count(glyphs), 0);
    gfit_glyphs_free(glyphs);
}

Test(images, a_sheet_in_memory_gives_each_cell_and_its_ink) {
    enum { WIDTH = 80, HEIGHT = 70 };
    const gfit_image ink = no_ink(2 * WIDTH, HEIGHT), cell = no_ink(WIDTH, HEIGHT);
    draw_four(&ink, WIDTH + 14, 12, 42, 5);
    draw_four(&cell, 14, 12, 42, 5);
    const scene page = scene_of(&ink, RGB(0, 0, 90), RGB(250, 240, 230));
    size_t size;
    const char *bytes = file_contents(save_png("a.png", &page), &size);

    gfit_source *source;
    gfit_glyphs *glyphs = gfit_glyphs_new();
    gfit_glyphs_keep(glyphs, GFIT_KEEP_ALL);
    const gfit_source_options *options = SOURCE_OPTIONS(.cell_width = WIDTH, .cell_height = HEIGHT);
    assert_ok(gfit_source_open_picture(bytes, size, "sent", options, NULL, &source, &error));
    assert_ok(gfit_source_read(source, SIZE_MAX, NULL, glyphs, &error));
    gfit_source_close(source);

    cr_expect_str_eq(gfit_glyphs_at(glyphs, 1)->input, "sent");
    const gfit_picture *input = gfit_glyphs_input(glyphs, 1), *found = gfit_glyphs_ink(glyphs, 1);
    cr_assert(input->width == WIDTH && input->height == HEIGHT && input->colours == 3);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        cr_assert_arr_eq(input->pixels + 3 * i, page.pixels[i + (i / WIDTH + 1) * WIDTH].at, 3);
    expect_ink(&(gfit_image){found->width, found->height, (uint8_t *)found->pixels}, &cell, "cell");
    cr_expect_null(gfit_glyphs_input(glyphs, 2));
    gfit_glyphs_free(glyphs);
}

Test(images, a_source_names_its_files) {
    const char *images = stack_idx("images", 2), *labels = temp_text("names", "a\nb\n");
    gfit_source *source;
    assert_ok(gfit_source_open(images, SOURCE_OPTIONS(.labels = labels), NULL, &source, &error));
    cr_expect_str_eq(gfit_source_file(source, 0), labels);
    cr_expect_str_eq(gfit_source_file(source, 1), images);
    cr_expect_null(gfit_source_file(source, 2));
    gfit_source_close(source);
}
