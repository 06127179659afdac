#include "data/codec/square.h"

#include "base/error.h"
#include "data/image/resample.h"

#include <math.h>
#include <stdlib.h>

/* A smaller difference comes from rounding a resolution to the file's unit. */
static const double LEAST_STRETCH = 1.02;

/* Each row is interpolated between the two nearest, with the centres of the pixels matched. */
static void stretch_rows(const gfit_raster *from, const gfit_raster *to) {
    for (int y = 0; y < to->height; y++) {
        const double place = fmax((y + 0.5) * from->height / to->height - 0.5, 0);
        const int above = (int)place, below = gfit_min(above + 1, from->height - 1);
        const float share = (float)(place - above);
        for (int x = 0; x < to->width; x++) {
            const uint8_t *a = gfit_raster_at(from, x, above), *b = gfit_raster_at(from, x, below);
            for (int c = 0; c < to->colours; c++)
                gfit_raster_at(to, x, y)[c] =
                    gfit_to_grey((float)a[c] + share * (float)(b[c] - a[c]));
        }
    }
}

gfit_status gfit_make_pixels_square(gfit_raster *raster, gfit_error *error) {
    if (raster->aspect == 0 || fmax(raster->aspect, 1 / raster->aspect) < LEAST_STRETCH)
        return GFIT_OK;
    gfit_raster square = *raster;
    square.width = (int)lround(raster->width * fmax(1 / raster->aspect, 1));
    square.height = (int)lround(raster->height * fmax(raster->aspect, 1));
    square.aspect = 1;
    GFIT_TRY(gfit_raster_allocate(&square, square.colours, INFINITY, error));
    gfit_raster from = *raster, to = square;
    if (raster->aspect < 1) {
        gfit_raster_transpose(&from);
        gfit_raster_transpose(&to);
    }
    stretch_rows(&from, &to);
    free(raster->storage);
    *raster = square;
    return GFIT_OK;
}
