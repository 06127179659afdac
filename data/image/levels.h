/* From numbers on whatever scale a data set uses to grey levels from 0 to 255. */
#ifndef GFIT_DATA_IMAGE_LEVELS_H
#define GFIT_DATA_IMAGE_LEVELS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    double black, white;
    bool usual; /* 0 to 1 or 0 to 255, rather than the range of the values seen */
} gfit_levels;

/* The values are finite, and not all equal. */
gfit_levels gfit_levels_find(const float *values, size_t count);

/* The scale of a whole array, from those of its images, which it reorders. It is never `usual`, so
 * whatever strays beyond it is clipped. */
gfit_levels gfit_levels_join(gfit_levels *each, size_t count);

/* Returns `count`, or the position of the first value that is out of a usual range. */
size_t gfit_levels_apply(const gfit_levels *levels, const float *values, size_t count,
                         uint8_t *grey);

#endif
