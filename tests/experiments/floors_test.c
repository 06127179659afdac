/* Floors under the accuracy on spoilt digits, and on a script that is not digits. Each is a little
 * below what the classifier gets, to allow for other CPUs' rounding. */
#include "base/context.h"
#include "classify/builtin/styles.h"
#include "experiments/corruption.h"
#include "experiments/experiment.h"
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <math.h>
#include <stdio.h>

enum { CELL = 20, SIDE = 28, DIGITS = 10, SAMPLES_A_DIGIT = 500 };

/* Bilinear, from a sample's cell to MNIST's size, which the corruptions suit. */
static void enlarge(const uint8_t *cell, uint8_t *image) {
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) {
            const double u = fmin(fmax((x + 0.5) * CELL / SIDE - 0.5, 0), CELL - 1.001);
            const double v = fmin(fmax((y + 0.5) * CELL / SIDE - 0.5, 0), CELL - 1.001);
            const uint8_t *at = cell + (int)v * CELL + (int)u;
            const double right = u - floor(u), down = v - floor(v);
            image[y * SIDE + x] =
                (uint8_t)lround((1 - down) * ((1 - right) * at[0] + right * at[1]) +
                                down * ((1 - right) * at[CELL] + right * at[CELL + 1]));
        }
}

static gfit_image_set sample_images(const gfit_glyphs *cells, int first, int each) {
    gfit_image_set set;
    assert_ok(gfit_image_set_new((size_t)(each * DIGITS), SIDE, SIDE, &set, &error));
    for (int i = 0; i < each * DIGITS; i++) {
        const int digit = i % DIGITS, cell = digit * SAMPLES_A_DIGIT + first + i / DIGITS;
        enlarge(gfit_glyphs_input(cells, (size_t)cell)->pixels, gfit_image_set_at(&set, set.count));
        set.labels[set.count++] = digit_glyph(digit, 0).label;
    }
    return set;
}

static const gfit_glyphs *sample_cells(void) {
    const gfit_source_options options = {
        .size = sizeof options, .cell_width = CELL, .cell_height = CELL};
    gfit_source *source;
    gfit_glyphs *cells = no_glyphs();
    gfit_glyphs_keep(cells, GFIT_KEEP_ALL);
    assert_ok(
        gfit_source_open(SOURCE_DIR "/data/samples/digits.png", &options, NULL, &source, &error));
    assert_ok(gfit_source_read(source, SIZE_MAX, NULL, cells, &error));
    gfit_source_close(source);
    cr_assert_eq(gfit_glyphs_input(cells, 0)->colours, 1);
    return cells;
}

Test(floors, spoilt_digits) {
    static const double floors[GFIT_CORRUPTIONS] = {
        [GFIT_CLEAN] = 0.965,          [GFIT_CORNER_DOT] = 0.965,
        [GFIT_BOX_EDGES] = 0.965,      [GFIT_LINE] = 0.97,
        [GFIT_DOTTED_LINE] = 0.955,    [GFIT_SALT_AND_PEPPER] = 0.96,
        [GFIT_GAUSSIAN_NOISE] = 0.945, [GFIT_BLOBS] = 0.93,
        [GFIT_SCRAPS] = 0.815,
    };
    const gfit_glyphs *cells = sample_cells();
    gfit_image_set train = sample_images(cells, 0, 100), test = sample_images(cells, 400, 20);
    gfit_context context;
    assert_ok(gfit_context_read(&context, NULL, &error));
    gfit_experiment experiment = {.context = &context,
                                  .train_images = &train,
                                  .test_images = &test,
                                  .draws = 1,
                                  .per_class = {1, {100}},
                                  .report = {.layout = &gfit_corruption_experiment.layout}};
    assert_ok(gfit_corruption_experiment.measure(&experiment, &error));
    for (int kind = 0; kind < GFIT_CORRUPTIONS; kind++) {
        const gfit_report_row *row = &experiment.report.rows[kind];
        cr_assert_str_eq(row->keys[GFIT_KEY_COLOUR], "glyphfit");
        cr_expect_geq(row->figures[0].mean, floors[kind], "%s: %.3f", row->keys[GFIT_KEY_X],
                      row->figures[0].mean);
    }
    gfit_report_free(&experiment.report);
    gfit_image_set_free(&train);
    gfit_image_set_free(&test);
}

/* Katakana, many of which differ by one short stroke. */
static const struct {
    const char *label, *strokes;
} katakana[] = {
    {"ア", "-10,8 72,8! 44,42 | 30,32 26,70 2,100"},
    {"イ", "62,0 32,34 -8,58 | 34,32 34,100"},
    {"ウ", "30,0 30,20 | -6,50 -6,20! 68,20! 54,70 16,100"},
    {"エ", "-4,14 64,14 | 30,14 30,86 | -14,86 74,86"},
    {"オ", "-12,28 72,28 | 44,0 44,98! 28,92 | 42,30 20,60 -10,82"},
    {"カ", "-8,28 66,28! 62,76 52,98! 38,92 | 28,0 20,58 -8,98"},
    {"キ", "-6,32 64,22 | -12,66 72,56 | 24,0 38,100"},
    {"ク", "24,0 14,26 -6,48 | 20,16 66,16! 46,68 6,100"},
    {"ケ", "18,0 10,26 -10,50 | 12,26 74,26 | 48,26 40,70 14,100"},
    {"コ", "-6,14 64,14! 64,88 | -8,84 64,84"},
    {"シ", "0,6 22,20 | -10,36 12,50 | -4,96 40,72 72,26"},
    {"ス", "-2,10 58,10! 34,60 -10,96 | 34,60 72,96"},
    {"ソ", "-2,10 14,44 | 66,6 50,64 8,100"},
    {"タ", "24,0 14,26 -6,48 | 20,16 66,16! 46,68 6,100 | 16,42 54,66"},
    {"ツ", "-8,12 4,42 | 22,4 34,34 | 70,8 52,66 8,100"},
    {"ヌ", "-2,10 62,10! 40,64 -8,98 | 8,40 66,88"},
    {"フ", "-8,12 66,12! 50,64 8,98"},
    {"ラ", "2,4 58,4 | -8,34 68,34! 50,76 12,100"},
    {"ワ", "-6,44 -6,10! 68,10! 54,66 14,100"},
    {"ン", "-6,10 20,30 | -6,94 40,70 72,20"},
};

static gfit_glyphs *written_katakana(size_t first, size_t each) {
    gfit_glyphs *glyphs = no_glyphs();
    for (size_t i = 0; i < sizeof katakana / sizeof *katakana; i++) {
        gfit_style style = {.count = each, .writer = gfit_find_writer("hand")};
        snprintf(style.label, sizeof style.label, "%s", katakana[i].label);
        snprintf(style.strokes, sizeof style.strokes, "%s", katakana[i].strokes);
        assert_ok(gfit_style_draw(&style, first, glyphs, &error));
    }
    return glyphs;
}

/* The mean over several sets of examples. */
static gfit_outcome read_katakana(size_t examples, size_t draws) {
    const gfit_draw draw = {.context = {.size = sizeof(gfit_context)},
                            .test = written_katakana(1000, 10)};
    gfit_outcome mean = {0}, outcome;
    for (size_t i = 0; i < draws; i++) {
        assert_ok(gfit_train_and_test(written_katakana(i * examples, examples), NULL, &draw,
                                      &outcome, &error));
        mean.accuracy += outcome.accuracy / (double)draws;
        mean.calibration_error += outcome.calibration_error / (double)draws;
    }
    return mean;
}

Test(floors, katakana) {
    const gfit_outcome one = read_katakana(1, 4), five = read_katakana(5, 1);
    cr_expect_geq(one.accuracy, 0.87, "%.3f", one.accuracy);
    cr_expect_leq(one.calibration_error, 0.08, "%.3f", one.calibration_error);
    cr_expect_geq(five.accuracy, 0.965, "%.3f", five.accuracy);
}
