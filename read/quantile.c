#include "read/quantile.h"

#include <stdlib.h>

static int by_value(const void *left, const void *right) {
    const gfit_weighted *a = left, *b = right;
    return (a->value > b->value) - (a->value < b->value);
}

float gfit_weighted_quantile(gfit_weighted *values, size_t count, float share) {
    if (count == 0) return 0;
    qsort(values, count, sizeof *values, by_value);
    double left = 0;
    for (size_t i = 0; i < count; i++) left += share * values[i].weight;
    size_t i = 0;
    while (i + 1 < count && left > values[i].weight) left -= values[i++].weight;
    return values[i].value;
}
