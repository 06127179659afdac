/* Order statistics of values that have been counted into bins. */
#ifndef GFIT_DATA_IMAGE_HISTOGRAM_H
#define GFIT_DATA_IMAGE_HISTOGRAM_H

#include <stddef.h>

/* The bins for a byte. */
enum { GFIT_LEVELS = 256 };

/* The first bin by which `share` of the values have been counted; 0 if there are none. */
static inline int gfit_histogram_quantile(const size_t *counts, int bins, double share) {
    size_t total = 0, seen = 0;
    for (int bin = 0; bin < bins; bin++) total += counts[bin];
    for (int bin = 0; bin < bins; bin++) {
        seen += counts[bin];
        if ((double)seen >= share * (double)total) return bin;
    }
    return 0;
}

#endif
