#include "base/io/array.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

size_t gfit_array_bytes(const gfit_array_layout *layout) {
    size_t bytes = layout->type.size;
    for (int axis = 0; axis < layout->rank; axis++)
        if (__builtin_mul_overflow(bytes, layout->extent[axis], &bytes)) return SIZE_MAX;
    return bytes;
}

gfit_shape_text gfit_array_shape_text(const gfit_array_layout *layout) {
    gfit_shape_text shape = {"1"};
    size_t length = 0;
    for (int axis = 0; axis < layout->rank; axis++)
        length += (size_t)snprintf(shape.text + length, sizeof shape.text - length, "%s%zu",
                                   axis ? " x " : "", layout->extent[axis]);
    return shape;
}

bool gfit_value_is_text(gfit_value_type type) {
    return type.kind == GFIT_KIND_BYTES || type.kind == GFIT_KIND_UNICODE;
}

uint64_t gfit_value_bits(gfit_value_type type, const uint8_t *value) {
    const uint8_t top = value[type.big_endian ? 0 : type.size - 1];
    uint64_t bits = type.kind == GFIT_KIND_SIGNED && top > INT8_MAX ? UINT64_MAX : 0;
    for (size_t i = 0; i < type.size; i++)
        bits = bits << CHAR_BIT | value[type.big_endian ? i : type.size - 1 - i];
    return bits;
}

/* IEEE 754 binary16: a sign, 5 bits of exponent biased by 15, and 10 bits of fraction. */
static double half_precision(uint64_t bits) {
    enum { FRACTION_BITS = 10, ONE = 1 << FRACTION_BITS, BIAS = 15, TOP = 31, SIGN = 1 << 15 };
    const int exponent = (int)(bits >> FRACTION_BITS) & TOP, fraction = (int)bits & (ONE - 1);
    double size = fraction ? NAN : INFINITY;
    if (exponent == 0)
        size = ldexp(fraction, 1 - BIAS - FRACTION_BITS);
    else if (exponent < TOP)
        size = ldexp(ONE + fraction, exponent - BIAS - FRACTION_BITS);
    return bits & SIGN ? -size : size;
}

double gfit_value_number(gfit_value_type type, const uint8_t *value) {
    const uint64_t bits = gfit_value_bits(type, value);
    if (type.kind == GFIT_KIND_SIGNED) return (double)(int64_t)bits;
    if (type.kind != GFIT_KIND_FLOAT) return (double)bits;
    if (type.size == sizeof(double)) {
        double number;
        memcpy(&number, &bits, sizeof number);
        return number;
    }
    if (type.size == sizeof(float)) {
        const uint32_t low_bits = (uint32_t)bits;
        float number;
        memcpy(&number, &low_bits, sizeof number);
        return number;
    }
    return half_precision(bits);
}
