#include "cli/draw/canvas.h"
#include "tests/cli/inputs.h"

#include <math.h>
#include <stdlib.h>

enum { LATENT_SIDE = 32, LATENT_PIXELS = LATENT_SIDE * LATENT_SIDE, IDX_HEADER = 16 };
enum { INDEX, LABEL, SCALE, CX, CY, A11, A12, A21, A22, TX, TY, COLUMNS };

static void centre_of_mass(const uint8_t *pixels, int side, double centre[2]) {
    double mass = 0, x = 0, y = 0;
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++) {
            const double ink = pixels[row * side + column];
            mass += ink;
            x += ink * column;
            y += ink * row;
        }
    centre[0] = x / mass;
    centre[1] = y / mass;
}

static double ink_in(const uint8_t *pixels, int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += pixels[i];
    return sum;
}

/* An affine map takes the centre of mass along, and multiplies the mass by its determinant. */
static void expect_row_describes(const double v[COLUMNS], const uint8_t *input,
                                 const uint8_t *latent) {
    double from[2], to[2];
    centre_of_mass(input, DIGIT_SIDE, from);
    centre_of_mass(latent, LATENT_SIDE, to);
    const double x = v[SCALE] * (from[0] - v[CX]), y = v[SCALE] * (from[1] - v[CY]);
    const double middle = (LATENT_SIDE - 1) / 2.0;
    cr_expect(hypot(middle + v[A11] * x + v[A12] * y + v[TX] - to[0],
                    middle + v[A21] * x + v[A22] * y + v[TY] - to[1]) <= 0.5,
              "image %g", v[INDEX]);
    const double area = v[SCALE] * v[SCALE] * (v[A11] * v[A22] - v[A12] * v[A21]);
    cr_expect(fabs(ink_in(latent, LATENT_PIXELS) / ink_in(input, DIGIT_PIXELS) / area - 1) <= 0.1,
              "image %g", v[INDEX]);
}

Test(cli_congeal, the_transforms_lead_from_the_inputs_to_the_latent_images) {
    enum { EACH = 6, COUNT = EACH * DIGITS };
    program_output(GLYPHFIT("congeal", digits_idx("data", 0, EACH), "-o", temp_path("out")));
    size_t size;
    const uint8_t *idx = (uint8_t *)file_contents(temp_path("out/latent-images-idx3-ubyte"), &size);
    cr_assert_eq(size, IDX_HEADER + COUNT * LATENT_PIXELS);
    const uint8_t header[] = {0, 0, 8, 3, 0, 0, 0, COUNT, 0, 0, 0, 32, 0, 0, 0, 32};
    cr_expect_arr_eq(idx, header, IDX_HEADER);
    char *csv = file_contents(temp_path("out/transforms.csv"), NULL);
    cr_assert_eq(strstr(csv, "index,label,scale,cx,cy,a11,a12,a21,a22,tx,ty\n"), csv);
    cr_assert_eq(count_lines(csv), 1 + COUNT);
    csv = strchr(csv, '\n');
    for (int i = 0; i < COUNT; i++) {
        double row[COLUMNS];
        for (int column = 0; column < COLUMNS; column++) row[column] = strtod(csv + 1, &csv);
        cr_expect(row[INDEX] == i && row[LABEL] == i % DIGITS);
        expect_row_describes(row, sample_digit(i % DIGITS, i / DIGITS),
                             idx + IDX_HEADER + i * LATENT_PIXELS);
    }
    cr_expect_gt(count_pixels(temp_path("out/sheet.png"), CLI_BLACK), 0);
    program_output(
        GLYPHFIT("density", "fit", temp_path("out/transforms.csv"), "-o", temp_path("d.npz")));
}

Test(cli_congeal, reports_a_falling_entropy) {
    for (int i = 0; i < 12; i++) digit_picture(text_of("threes/%d.png", i), 3, i);
    digit_picture("threes/blank.png", -1, 0);
    const program_result result =
        GLYPHFIT("congeal", temp_path("threes"), "--sweeps", "2", "-o", temp_path("out"));
    cr_assert_eq(count_lines(program_output(result)), 4);
    expect_holds(result.err, "1 blank image");
    const char *first = strstr(result.out, " 0  "), *last = strstr(result.out, " 2  ");
    cr_assert(first && last, "%s", result.out);
    cr_expect_lt(strtod(last + 2, NULL), 0.9 * strtod(first + 2, NULL));
}

Test(cli_congeal, gives_the_same_bytes_at_any_thread_count) {
    const char *data = digits_idx("data", 0, 5);
    cr_expect_str_eq(
        program_output(GLYPHFIT("congeal", data, "--threads", "1", "-o", temp_path("one"))),
        program_output(GLYPHFIT("congeal", data, "--threads", "3", "-o", temp_path("three"))));
    const char *const names[] = {"latent-images-idx3-ubyte", "transforms.csv", "sheet.png"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        cr_expect(same_contents(temp_path(text_of("one/%s", names[i])),
                                temp_path(text_of("three/%s", names[i]))),
                  "%s", names[i]);
}

Test(cli_congeal, refuses_blank_input_and_replacing_its_input) {
    expect_refusal(GLYPHFIT("congeal", digit_picture("blank.png", -1, 0), "-o", temp_path("out")),
                   1, "blank.png: every image is blank");
    program_output(GLYPHFIT("congeal", digits_idx("data", 0, 1), "-o", temp_path("out")));
    expect_refusal(
        GLYPHFIT("congeal", temp_path("out/latent-images-idx3-ubyte"), "-o", temp_path("out")), 2,
        "would replace an input");
}
