/* Counter-based random streams (Philox). A stream belongs to an item, never to a thread, so that
 * the thread count cannot change a result. */
#ifndef GFIT_BASE_RANDOM_H
#define GFIT_BASE_RANDOM_H

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t seed, item, drawn;
} gfit_rng;

gfit_rng gfit_rng_stream(uint64_t seed, uint64_t item);
uint64_t gfit_rng_bits(gfit_rng *rng);
/* In the open interval (0, 1). */
double gfit_rng_uniform(gfit_rng *rng);
double gfit_rng_normal(gfit_rng *rng);
/* In [0, bound); `bound` is positive. */
size_t gfit_rng_below(gfit_rng *rng, size_t bound);
/* Moves a uniform choice of `chosen` items to the front, in random order. */
void gfit_rng_choose(gfit_rng *rng, size_t *items, size_t count, size_t chosen);

#endif
