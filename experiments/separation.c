#include "experiments/separation.h"

#include "density/numeric/quantile.h"

#include <stdlib.h>

void gfit_scores_sort(gfit_scores scores) {
    qsort(scores.at, scores.count, sizeof *scores.at, gfit_compare_doubles);
}

double gfit_share_below(gfit_scores scores, double threshold) {
    size_t below = 0;
    while (below < scores.count && scores.at[below] < threshold) below++;
    return (double)below / (double)scores.count;
}

double gfit_auroc(gfit_scores members, gfit_scores strangers) {
    double wins = 0;
    for (size_t i = 0, below = 0, not_above = 0; i < members.count; i++) {
        while (below < strangers.count && strangers.at[below] < members.at[i]) below++;
        while (not_above < strangers.count && strangers.at[not_above] <= members.at[i]) not_above++;
        wins += (double)(below + not_above) / 2;
    }
    return wins / (double)members.count / (double)strangers.count;
}
