/* The limits on a sample, which keep every square and determinant within a double. */
#ifndef GFIT_DENSITY_NUMERIC_LIMITS_H
#define GFIT_DENSITY_NUMERIC_LIMITS_H

#include <glyphfit/density.h>
#include <math.h>

enum { GFIT_MAX_WIDTH = GFIT_DENSITY_MAX_WIDTH, GFIT_MAX_ONLINE_WIDTH = 64 };

#define GFIT_MAX_MAGNITUDE 1e100
/* For a bandwidth, and for the variance of a column that is not to count as constant. */
#define GFIT_MIN_VARIANCE 1e-200
#define GFIT_MAX_VARIANCE 1e200

/* Which limit a value is past, as a phrase; null if all are within them. */
static inline const char *gfit_values_fault(const double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i])) return "a value is not a finite number";
        if (fabs(values[i]) > GFIT_MAX_MAGNITUDE) return "a value is past the limit of 1e100";
    }
    return NULL;
}

#endif
