/* How well a score tells the members of a set, which should score high, from strangers. */
#ifndef GFIT_EXPERIMENTS_SEPARATION_H
#define GFIT_EXPERIMENTS_SEPARATION_H

#include <stddef.h>

/* At least one, and none is NaN. */
typedef struct {
    double *at;
    size_t count;
} gfit_scores;

void gfit_scores_sort(gfit_scores scores);

/* The rest take sorted scores. */

double gfit_share_below(gfit_scores scores, double threshold);

/* The area under the ROC curve: the chance that a member outscores a stranger, a tie being half. */
double gfit_auroc(gfit_scores members, gfit_scores strangers);

#endif
