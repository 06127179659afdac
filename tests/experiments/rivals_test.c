#include "base/context.h"
#include "experiments/rivals.h"
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"

#include <math.h>

static gfit_image_set random_images(size_t count, uint64_t seed) {
    static const char *const labels[] = {"a", "b", "c"};
    gfit_image_set set;
    assert_ok(gfit_image_set_new(count, 5, 3, &set, &error));
    gfit_rng rng = gfit_rng_stream(seed, 0);
    for (size_t i = 0; i < count * 5 * 3; i++) set.pixels[i] = (uint8_t)gfit_rng_bits(&rng);
    for (; set.count < count; set.count++) set.labels[set.count] = labels[set.count % 3];
    return set;
}

Test(rivals, nearest_pixels_agrees_with_a_plain_search) {
    enum { EXAMPLES = 300, IMAGES = 131, AREA = 5 * 3 }; /* neither fills its last block */
    gfit_rivals rivals = {.examples = random_images(EXAMPLES, 1)};
    gfit_image_set images = random_images(IMAGES, 2);
    gfit_context context;
    assert_ok(gfit_context_read(&context, NULL, &error));
    gfit_verdict verdicts[IMAGES];
    assert_ok(gfit_rivals_judge(&rivals, GFIT_NEAREST_PIXELS, &images, &context, verdicts, &error));
    for (size_t i = 0; i < IMAGES; i++) {
        gfit_verdict best = {NULL, -INFINITY};
        for (size_t k = 0; k < EXAMPLES; k++) {
            double nearness = 0;
            for (size_t p = 0; p < AREA; p++)
                nearness -=
                    pow(images.pixels[i * AREA + p] - rivals.examples.pixels[k * AREA + p], 2);
            if (nearness > best.familiarity)
                best = (gfit_verdict){rivals.examples.labels[k], nearness};
        }
        cr_expect_eq(verdicts[i].label, best.label);
        cr_expect_eq(verdicts[i].familiarity, best.familiarity);
    }
    gfit_image_set_free(&images);
    gfit_rivals_free(&rivals);
}

Test(rivals, a_sample_keeps_to_its_limits) {
    gfit_image_set all = random_images(100, 1), sample;
    assert_ok(gfit_image_set_sample(&all, 0, 4, gfit_rng_stream(0, 0), &sample, &error));
    size_t sizes[3] = {0};
    for (size_t i = 0; i < sample.count; i++) sizes[sample.labels[i][0] - 'a']++;
    cr_expect_arr_eq(sizes, ((size_t[]){4, 4, 4}), sizeof sizes);
    gfit_image_set_free(&sample);
    assert_ok(gfit_image_set_sample(&all, 7, 0, gfit_rng_stream(0, 0), &sample, &error));
    cr_expect_eq(sample.count, 7);
    gfit_image_set_free(&sample);
    gfit_image_set_free(&all);
}

Test(rivals, images_are_made_bright_on_dark) {
    enum { SIDE = 28 };
    const gfit_image four = no_ink(SIDE, SIDE);
    draw_four(&four, 4, 4, 20, 2);
    uint8_t dark[SIDE * SIDE];
    for (size_t i = 0; i < sizeof dark; i++) dark[i] = UINT8_MAX - four.pixels[i];
    gfit_glyphs *glyphs = no_glyphs();
    gfit_glyphs_keep(glyphs, GFIT_KEEP_ALL);
    for (int i = 0; i < 2; i++)
        assert_ok(gfit_glyphs_add(glyphs, i ? dark : four.pixels, 1, SIDE, SIDE,
                                  (const char *[]){"4"}, GFIT_INK_AUTO, NULL, &error));
    gfit_image_set set;
    assert_ok(gfit_image_set_of(glyphs, &set, &error));
    for (size_t i = 0; i < 2; i++)
        cr_expect_arr_eq(gfit_image_set_at(&set, i), four.pixels, sizeof dark);
    gfit_image_set_free(&set);
}
