/* The median of a short list. */
#ifndef GFIT_DATA_TABLE_MEDIAN_H
#define GFIT_DATA_TABLE_MEDIAN_H

/* Sorts the values, of which there is at least one. Of two middle ones, gives the lower. */
static inline float gfit_sort_for_median(float *values, int count) {
    for (int i = 1; i < count; i++) {
        const float value = values[i];
        int place = i;
        for (; place > 0 && values[place - 1] > value; place--) values[place] = values[place - 1];
        values[place] = value;
    }
    return values[(count - 1) / 2];
}

#endif
