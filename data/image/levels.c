#include "data/image/levels.h"

#include <math.h>
#include <stdlib.h>

/* Resampling overshoots a range by up to this share of it, though never to a whole number. */
static const double OVERSHOOT = 0.125;

/* A range that this many values keep to, for each that does not, is the one meant. The few others
 * are faults to report, where stretching the range to them would dim every image. */
enum { VALUES_PER_STRAY = 100 };

/* An image that passes the middle one's range by more than this many times its span has strays. */
static const double STRAY_SPANS = 2;

static bool is_stray(double value, double white) {
    if (value >= 0 && value <= white) return false;
    return value < -OVERSHOOT * white || value > (1 + OVERSHOOT) * white || value == floor(value);
}

/* Only bright values count in a range's favour: the dim ones fit a smaller range as well. */
static bool keeps_to(const float *values, size_t count, double white) {
    size_t bright = 0, strays = 0;
    for (size_t i = 0; i < count; i++) {
        strays += is_stray(values[i], white);
        bright += values[i] > OVERSHOOT * white && values[i] <= white;
    }
    return bright > 0 && strays * VALUES_PER_STRAY <= bright;
}

gfit_levels gfit_levels_find(const float *values, size_t count) {
    if (keeps_to(values, count, 1)) return (gfit_levels){0, 1, true};
    if (keeps_to(values, count, UINT8_MAX)) return (gfit_levels){0, UINT8_MAX, true};
    gfit_levels levels = {values[0], values[0], false};
    for (size_t i = 0; i < count; i++) {
        levels.black = fmin(levels.black, values[i]);
        levels.white = fmax(levels.white, values[i]);
    }
    return levels;
}

static int narrower_first(const void *left, const void *right) {
    const gfit_levels *a = left, *b = right;
    const double excess = (a->white - a->black) - (b->white - b->black);
    return excess != 0 ? (excess > 0) - (excess < 0)
                       : (a->black > b->black) - (a->black < b->black);
}

gfit_levels gfit_levels_join(gfit_levels *each, size_t count) {
    if (!count) return (gfit_levels){0, UINT8_MAX, false};
    qsort(each, count, sizeof *each, narrower_first);
    const gfit_levels middle = each[(count - 1) / 2];
    const double reach = middle.usual ? 0 : STRAY_SPANS * (middle.white - middle.black);
    gfit_levels all = {middle.black, middle.white, false};
    for (size_t i = 0; i < count; i++) {
        if (each[i].black >= middle.black - reach) all.black = fmin(all.black, each[i].black);
        if (each[i].white <= middle.white + reach) all.white = fmax(all.white, each[i].white);
    }
    return all;
}

size_t gfit_levels_apply(const gfit_levels *levels, const float *values, size_t count,
                         uint8_t *grey) {
    const double gain = UINT8_MAX / (levels->white - levels->black);
    for (size_t i = 0; i < count; i++) {
        if (levels->usual && is_stray(values[i], levels->white)) return i;
        const double level = gain * (values[i] - levels->black) + 0.5;
        grey[i] = level < 0 ? 0 : level < UINT8_MAX ? (uint8_t)level : UINT8_MAX;
    }
    return count;
}
