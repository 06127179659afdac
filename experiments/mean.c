#include "experiments/mean.h"

#include <math.h>

/* Welford's update. An infinite value, such as a log likelihood of zero, stays the mean. */
void gfit_running_mean_add(gfit_running_mean *running, double value) {
    const double step = value - running->mean;
    running->count++;
    if (isfinite(running->mean)) running->mean += step / (double)running->count;
    running->squares += step * (value - running->mean);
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

double gfit_running_mean_margin(const gfit_running_mean *running) {
    if (running->count < 2) return NAN;
    const size_t freedom = running->count - 1;
    const double variance = running->squares / (double)freedom;
    return student_quantile(freedom) * sqrt(variance / (double)running->count);
}
