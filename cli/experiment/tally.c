#include "cli/experiment/tally.h"

#include <math.h>

/* Welford's update. An infinite value, such as a log likelihood of zero, stays the mean. */
void cli_tally_add(cli_tally *tally, double value) {
    const double step = value - tally->mean;
    tally->count++;
    if (isfinite(tally->mean)) tally->mean += step / (double)tally->count;
    tally->squares += step * (value - tally->mean);
}

/* The 97.5% point of Student's t: tabled, then Fisher's expansion about the normal's point z,
 * which is good to 0.003 from five degrees of freedom on. */
static double student_quantile(size_t freedom) {
    static const double tabled[] = {12.706, 4.303, 3.182, 2.776};
    if (freedom <= sizeof tabled / sizeof *tabled) return tabled[freedom - 1];
    const double z = 1.959964, z2 = z * z, n = (double)freedom;
    return z * (1 + (z2 + 1) / (4 * n) + ((5 * z2 + 16) * z2 + 3) / (96 * n * n) +
                (((3 * z2 + 19) * z2 + 17) * z2 - 15) / (384 * n * n * n));
}

double cli_tally_margin(const cli_tally *tally) {
    if (tally->count < 2) return NAN;
    const size_t freedom = tally->count - 1;
    const double variance = tally->squares / (double)freedom;
    return student_quantile(freedom) * sqrt(variance / (double)tally->count);
}
