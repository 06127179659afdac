/* How far apart two results are. A NaN on either side gives NaN, which fails `gap <= tolerance`. */
#ifndef GFIT_TESTS_SUPPORT_GAPS_H
#define GFIT_TESTS_SUPPORT_GAPS_H

#include <math.h>
#include <stddef.h>

static inline double largest_gap(const float *a, const float *b, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        const double gap = fabsf(a[i] - b[i]);
        if (isnan(gap)) return gap;
        largest = fmax(largest, gap);
    }
    return largest;
}

#endif
