/* log sum_i exp(v_i), a term at a time. It is kept as top + log sum_i exp(v_i - top), with top the
 * largest v so far: one term is 1, so the sum neither underflows nor overflows. */
#ifndef GFIT_DENSITY_NUMERIC_LOG_SUM_H
#define GFIT_DENSITY_NUMERIC_LOG_SUM_H

#include <math.h>

/* A term this far below the top is under a double's rounding: e^-40 = 4e-18. */
#define GFIT_NEGLIGIBLE_LOG 40.0

typedef struct {
    double top, sum;
} gfit_log_sum;

static inline gfit_log_sum gfit_log_sum_empty(void) {
    return (gfit_log_sum){.top = -INFINITY};
}

/* NaN adds nothing. */
static inline void gfit_log_sum_add(gfit_log_sum *total, double v) {
    if (v > total->top)
        *total = (gfit_log_sum){.top = v, .sum = total->sum * exp(total->top - v) + 1};
    else if (v - total->top > -GFIT_NEGLIGIBLE_LOG)
        total->sum += exp(v - total->top);
}

/* No mass gives -inf. */
static inline double gfit_log_sum_value(gfit_log_sum total) {
    return total.top + log(total.sum);
}

#endif
