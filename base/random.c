#include "base/random.h"

#include <Random123/philox.h>
#include <math.h>

gfit_rng gfit_rng_stream(uint64_t seed, uint64_t item) {
    return (gfit_rng){.seed = seed, .item = item};
}

uint64_t gfit_rng_bits(gfit_rng *rng) {
    const uint64_t drawn = rng->drawn++;
    const philox4x32_key_t key = {{(uint32_t)rng->seed, (uint32_t)(rng->seed >> 32)}};
    const philox4x32_ctr_t counter = {{(uint32_t)drawn, (uint32_t)(drawn >> 32),
                                       (uint32_t)rng->item, (uint32_t)(rng->item >> 32)}};
    const philox4x32_ctr_t bits = philox4x32(counter, key);
    return (uint64_t)bits.v[0] << 32 | bits.v[1];
}

/* The midpoint of one of 2^52 equal cells, which a double holds exactly. */
double gfit_rng_uniform(gfit_rng *rng) {
    return ((double)(gfit_rng_bits(rng) >> 12) + 0.5) * 0x1p-52;
}

/* Box and Muller's transform. */
double gfit_rng_normal(gfit_rng *rng) {
    const double radius = sqrt(-2 * log(gfit_rng_uniform(rng)));
    return radius * cos(2 * M_PI * gfit_rng_uniform(rng));
}

/* The remainder's bias, bound / 2^64, is far below anything measurable. */
size_t gfit_rng_below(gfit_rng *rng, size_t bound) {
    return (size_t)(gfit_rng_bits(rng) % bound);
}

void gfit_rng_choose(gfit_rng *rng, size_t *items, size_t count, size_t chosen) {
    for (size_t i = 0; i < chosen && i < count; i++) {
        const size_t j = i + gfit_rng_below(rng, count - i), item = items[j];
        items[j] = items[i];
        items[i] = item;
    }
}
