/* The size, course and slant of a line's writing, from its ink alone. */
#ifndef GFIT_READ_LINE_LINE_MEASURES_H
#define GFIT_READ_LINE_LINE_MEASURES_H

#include "read/line/line_image.h"

/* Sets `pen`, `middle` and `slant`, and improves on `unit`. Returns false if memory runs out. */
bool gfit_measure_line(gfit_line_image *image);

#endif
