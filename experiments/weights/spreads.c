/* Measures the spreads of the built-in transforms on congealed classes. With the parts as they are
 * defined there, log T = [size + aspect, slant - tilt; tilt, size - aspect]. */
#include "congeal/affine.h"
#include "experiments/weights/likelihood.h"
#include "experiments/weights/parts.h"
#include "experiments/weights/tasks.h"

#include <math.h>

enum { SLANT, TILT, ASPECT, SIZE, PARTS };
enum { PER_CLASS = 100 };

static void add_squares(const gfit_model *model, double squares[PARTS], size_t *count) {
    for (size_t c = 0; c < gfit_model_classes(model); c++)
        for (size_t i = 0; i < gfit_model_examples(model, c); i++) {
            gfit_mat2 x;
            if (!gfit_mat2_log(gfit_affine_linear(*gfit_model_transform(model, c, i)), &x))
                continue;
            const double parts[PARTS] = {x.m[0][1] + x.m[1][0], x.m[1][0],
                                         (x.m[0][0] - x.m[1][1]) / 2, (x.m[0][0] + x.m[1][1]) / 2};
            for (int k = 0; k < PARTS; k++) squares[k] += parts[k] * parts[k];
            ++*count;
        }
}

gfit_status gfit_fit_spreads(char *const *paths, size_t count, const gfit_context *context,
                             gfit_error *error) {
    double squares[PARTS] = {0};
    size_t transforms = 0;
    for (size_t i = 0; i < count; i++) {
        const gfit_train_options options = {.size = sizeof options, .per_class = PER_CLASS};
        gfit_pool pool = {0};
        gfit_model *model = NULL;
        gfit_status status = gfit_pool_read(paths[i], context, &pool, error);
        if (status == GFIT_OK) status = gfit_train(pool.glyphs, &options, context, &model, error);
        if (status == GFIT_OK) add_squares(model, squares, &transforms);
        gfit_model_free(model);
        gfit_pool_free(&pool);
        GFIT_TRY(status);
    }
    static const char *const names[PARTS] = {"slant_spread", "tilt_spread", "aspect_spread",
                                             "size_spread"};
    const gfit_weights *w = &gfit_default_weights;
    const double before[PARTS] = {w->slant_spread, w->tilt_spread, w->aspect_spread,
                                  w->size_spread};
    for (int k = 0; k < PARTS; k++) {
        const double spread = sqrt(squares[k] / (double)transforms);
        gfit_print_weight(names[k], spread, spread / sqrt(2 * (double)transforms), before[k]);
    }
    return GFIT_OK;
}
