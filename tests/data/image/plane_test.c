/* The running filters against their definitions. */
#include "base/random.h"
#include "data/ink/flatten.h"
#include "data/ink/workspace.h"

#include <criterion/criterion.h>
#include <math.h>

enum { WIDTH = 13, HEIGHT = 10 };

static gfit_ink_workspace *noisy_workspace(void) {
    uint8_t pixels[WIDTH * HEIGHT];
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (int i = 0; i < WIDTH * HEIGHT; i++) pixels[i] = (uint8_t)gfit_rng_bits(&rng);
    const gfit_raster raster = gfit_raster_of_image(&(gfit_image){WIDTH, HEIGHT, pixels});
    gfit_ink_workspace *work = gfit_ink_workspace_new(&raster, GFIT_WORKING_SIDE);
    cr_assert_not_null(work);
    gfit_ink_workspace_load(work, &raster);
    gfit_ink_workspace_mix_evenly(work, 1);
    return work;
}

static float highest_in(const gfit_plane *plane, gfit_box box) {
    return gfit_plane_range(plane, gfit_box_grow(box, 0, WIDTH, HEIGHT)).highest;
}

static float closing_at(const gfit_plane *plane, gfit_window window, int x, int y) {
    float lowest = INFINITY;
    for (int top = y - window.height + 1; top <= y; top++)
        for (int left = x - window.width + 1; left <= x; left++) {
            const gfit_box box = {left, top, left + window.width, top + window.height};
            const unsigned over = (left < 0) * GFIT_LEFT | (box.right > WIDTH) * GFIT_RIGHT |
                                  (top < 0) * GFIT_TOP | (box.bottom > HEIGHT) * GFIT_BOTTOM;
            if (!(over & ~window.overhang)) lowest = fminf(lowest, highest_in(plane, box));
        }
    return lowest;
}

Test(plane, paper_is_the_closing_for_every_window_and_overhang) {
    gfit_ink_workspace *work = noisy_workspace();
    for (unsigned overhang = 0; overhang < 1U << GFIT_SIDES; overhang++)
        for (int side = 1; side <= HEIGHT; side++) {
            const gfit_window window = {side + 1, side, overhang};
            gfit_flatten(&work->grey, window, &work->paper, &work->contrast);
            int wrong = 0;
            for (int i = 0; i < WIDTH * HEIGHT; i++)
                wrong += work->paper.at[i] != closing_at(&work->grey, window, i % WIDTH, i / WIDTH);
            cr_expect_eq(wrong, 0, "side %d, overhang %u", side, overhang);
        }
    gfit_ink_workspace_free(work);
}

Test(plane, dilation_is_the_highest_value_in_reach) {
    gfit_ink_workspace *work = noisy_workspace();
    for (int reach = 0; reach <= WIDTH; reach++) {
        gfit_plane_copy(&work->grey, &work->spare);
        gfit_plane_dilate(&work->spare, reach, reach / 2);
        for (int i = 0; i < WIDTH * HEIGHT; i++) {
            const int x = i % WIDTH, y = i / WIDTH;
            const gfit_box box = {x - reach, y - reach / 2, x + reach + 1, y + reach / 2 + 1};
            cr_assert_eq(work->spare.at[i], highest_in(&work->grey, box), "reach %d", reach);
        }
    }
    gfit_ink_workspace_free(work);
}
