#include "data/levels.h"

#include <math.h>

/* Resampling overshoots a range by up to this share of it, though never to a whole number. */
static const double OVERSHOOT = 0.125;

/* A range that this many values keep to, for each that does not, is the one meant. The few others
 * are faults to report, where stretching the range to them would dim every image. */
enum { VALUES_PER_STRAY = 100 };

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
