/* Which axes of an array are its images, rows, columns and colours. */
#ifndef GFIT_DATA_ARRAY_ARRAY_SHAPE_H
#define GFIT_DATA_ARRAY_ARRAY_SHAPE_H

#include "base/io/array.h"

#include <glyphfit/data.h>

typedef struct {
    size_t count, height, width;
    size_t colours; /* 1 or 3 */
    bool planar;    /* each colour is a whole plane, rather than part of each pixel */
} gfit_array_shape;

/* Returns null, or why the array cannot be read as images, to follow "holds 10 x 3 values, ". */
const char *gfit_array_shape_find(const gfit_array_layout *layout,
                                  const gfit_source_options *options, gfit_array_shape *shape);

#endif
