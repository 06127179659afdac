#include "experiments/separation.h"

#include <criterion/criterion.h>
#include <math.h>

Test(separation, auroc_counts_the_pairs_in_order_and_half_of_the_ties) {
    const gfit_scores members = {(double[]){3, 1, -INFINITY, 2, 2}, 5};
    const gfit_scores strangers = {(double[]){2, -INFINITY, 0, 2}, 4};
    gfit_scores_sort(members);
    gfit_scores_sort(strangers);
    const double wins = 4 + 2 + 0.5 + 3 + 3;
    cr_expect_eq(gfit_auroc(members, strangers), wins / 20);
    cr_expect_eq(gfit_auroc(strangers, members), 1 - wins / 20);
    cr_expect_eq(gfit_share_below(members, 2), 0.4);
    cr_expect_eq(gfit_share_below(members, 4), 1);
}
