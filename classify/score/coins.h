/* The latent image of a congealed model of format 1: its pixels are independent coins, each with
 * the bias of the stack there. */
#ifndef GFIT_CLASSIFY_SCORE_COINS_H
#define GFIT_CLASSIFY_SCORE_COINS_H

#include "congeal/kernels.h"

/* log p(image) = log_blank + sum over pixels of ink log_odds, with ink from 0 to 1. */
typedef struct {
    float log_odds[GFIT_GLYPH_PIXELS];
    double log_blank;
} gfit_coins;

/* `mean` is of `count` glyphs. */
void gfit_coins_make(const uint8_t *mean, size_t count, gfit_coins *coins);

double gfit_coins_score(const gfit_coins *coins, const gfit_pyramid *glyph, gfit_affine sampling);

#endif
