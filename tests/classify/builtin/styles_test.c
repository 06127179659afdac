#include "classify/builtin/styles.h"
#include "tests/support/digits.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>
#include <stdlib.h>

Test(styles, the_notation_gives_corners_ranges_and_optional_strokes) {
    enum { DRAWS = 200 };
    size_t with_bar = 0;
    for (size_t draw = 0; draw < DRAWS; draw++) {
        gfit_rng rng = gfit_rng_stream(0, draw);
        gfit_strokes s;
        assert_ok(gfit_strokes_read("0~10,0 60,-2! 20~40,100 ? 5,50 70,50", &rng, &s, &error));
        cr_assert(s.count == 3 || s.count == 5);
        with_bar += s.count == 5;
        cr_expect(s.at[0].x >= 0 && s.at[0].x <= 10 && s.at[1].y == -2);
        cr_expect(fabs(s.at[2].x - (20 + 2 * s.at[0].x)) <= 1e-9);
        cr_expect(s.at[0].kind == GFIT_KNOT_SMOOTH && s.at[1].kind == GFIT_KNOT_CORNER &&
                  s.at[2].kind == GFIT_KNOT_LAST);
    }
    cr_expect(with_bar > 0.4 * DRAWS && with_bar < 0.6 * DRAWS);
}

Test(styles, a_faulty_line_is_named) {
    const char *const lines[] = {"7 9 quill 0,0 9,9", "7 hand 0,0 9,9",
                                 "7 9 hand 0,0",      "7 9 hand 0,0 9,9 |",
                                 "7 9 hand 0,0 9;9",  text_of("7 9 hand 0,0 %300s", "9,9")};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        const char *path = temp_text("styles.txt", text_of("# Sevens\n\n%s\n", lines[i]));
        gfit_styles styles;
        gfit_error error;
        cr_expect_eq(gfit_styles_load(path, &styles, &error), GFIT_BAD_INPUT, "%s", lines[i]);
        cr_expect_not_null(strstr(error.message, "styles.txt:3"), "%s", error.message);
        free(styles.at);
    }
}

/* This also catches a style that has a slip in its strokes, or the wrong label. */
Test(styles, fresh_drawings_of_every_style_are_read_as_their_labels) {
    gfit_styles styles;
    gfit_model *model;
    assert_ok(gfit_styles_load(SOURCE_DIR "/classify/builtin/styles.txt", &styles, &error));
    assert_ok(gfit_model_load(GFIT_BUILTIN_DIGITS, &model, &error));
    gfit_glyphs *glyphs = no_glyphs();
    enum { EACH = 4 };
    for (size_t i = 0; i < styles.count; i++) {
        gfit_style style = styles.at[i];
        style.count = EACH;
        assert_ok(gfit_style_draw(&style, styles.at[i].count, glyphs, &error));
    }
    const gfit_match *best = classified(kept_model(model), glyphs, GFIT_SCORE_FACTORED, 1);
    for (size_t i = 0; i < styles.count; i++) {
        size_t wrong = 0;
        for (size_t k = i * EACH; k < (i + 1) * EACH; k++)
            wrong += best[k].class_index != (size_t)(styles.at[i].label[0] - '0');
        cr_expect_leq(wrong, EACH / 2, "%s", styles.at[i].strokes);
    }
    cr_expect_gt(accuracy_of(model, glyphs, GFIT_SCORE_FACTORED), 0.99);
    free(styles.at);
}
