#include "tests/cli/inputs.h"

#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>

const uint8_t *sample_digit(int digit, int which) {
    static gfit_sheet sheet;
    if (!sheet.pixels)
        assert_ok(cut_sheet(DIGITS_SHEET, DIGIT_SIDE, DIGIT_SIDE, GFIT_INK_LIGHT, &sheet, &error));
    return gfit_sheet_cell(&sheet, (size_t)digit * EACH_DIGIT + (size_t)which).pixels;
}

static FILE *start_idx(const char *path, int rank, int count) {
    const uint8_t header[] = {0, 0, 8, rank,       0, 0, count >> 8, count & 0xff,
                              0, 0, 0, DIGIT_SIDE, 0, 0, 0,          DIGIT_SIDE};
    FILE *file = fopen(path, "wb");
    cr_assert_not_null(file);
    fwrite(header, 4, 1 + (size_t)rank, file);
    return file;
}

const char *digits_idx(const char *name, int first, int each) {
    const char *path = temp_path(text_of("%s-images-idx3-ubyte", name));
    FILE *images = start_idx(path, 3, each * DIGITS);
    FILE *labels = start_idx(temp_path(text_of("%s-labels-idx1-ubyte", name)), 1, each * DIGITS);
    for (int i = 0; i < each * DIGITS; i++) {
        fwrite(sample_digit(i % DIGITS, first + i / DIGITS), 1, DIGIT_PIXELS, images);
        fputc(i % DIGITS, labels);
    }
    cr_assert_eq(fclose(images), 0);
    cr_assert_eq(fclose(labels), 0);
    return path;
}

const char *digit_picture(const char *name, int digit, int which) {
    enum { BORDER = 6, SIDE = DIGIT_SIDE + 2 * BORDER };
    uint8_t page[SIDE][SIDE];
    memset(page, UINT8_MAX, sizeof page);
    for (int i = 0; digit >= 0 && i < DIGIT_PIXELS; i++)
        page[BORDER + i / DIGIT_SIDE][BORDER + i % DIGIT_SIDE] -= sample_digit(digit, which)[i];
    png_image image = {.version = PNG_IMAGE_VERSION, .width = SIDE, .height = SIDE};
    const char *path = temp_path(name);
    cr_assert(png_image_write_to_file(&image, path, 0, page, 0, NULL), "%s", image.message);
    return path;
}

const char *digits_model(int each) {
    const char *path = temp_path("model.npz");
    program_output(GLYPHFIT("train", digits_idx("train", 0, each), "-o", path));
    return path;
}

json_t *parse_json(const char *text) {
    static json_t *kept;
    if (!kept) kept = json_array();
    json_error_t fault;
    json_t *value = json_loads(text, 0, &fault);
    cr_assert_not_null(value, "%s in:\n%s", fault.text, text);
    json_array_append_new(kept, value);
    return value;
}

double number_in(const json_t *object, const char *key) {
    cr_assert(json_is_number(json_object_get(object, key)), "no number %s", key);
    return json_number_value(json_object_get(object, key));
}

const char *text_in(const json_t *object, const char *key) {
    cr_assert(json_is_string(json_object_get(object, key)), "no text %s", key);
    return json_string_value(json_object_get(object, key));
}

size_t count_lines(const char *text) {
    size_t count = 0;
    for (; *text; text++) count += *text == '\n';
    return count;
}

static bool is_near(const uint8_t rgb[3], uint32_t wanted) {
    enum { TOLERANCE = 24 }; /* a stroke's middle need not be at full strength */
    for (int i = 2; i >= 0; i--, wanted >>= 8)
        if (abs(rgb[i] - (int)(wanted & 0xff)) > TOLERANCE) return false;
    return true;
}

size_t count_pixels(const char *path, uint32_t wanted) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, path), "%s: %s", path, image.message);
    image.format = PNG_FORMAT_RGB;
    const size_t pixels = (size_t)image.width * image.height;
    uint8_t(*rgb)[3] = malloc(pixels * sizeof *rgb);
    cr_assert(rgb && png_image_finish_read(&image, NULL, rgb, 0, NULL));
    size_t count = 0;
    for (size_t i = 0; i < pixels; i++) count += is_near(rgb[i], wanted);
    free(rgb);
    return count;
}
