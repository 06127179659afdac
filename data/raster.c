#include "data/raster.h"

#include "base/error.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

gfit_status gfit_raster_allocate(gfit_raster *raster, int pixel_bytes, double most_pixels,
                                 gfit_error *error) {
    const double pixels = (double)raster->width * raster->height;
    if (pixels > GFIT_MAX_PICTURE_PIXELS)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%dx%d pixels is past the limit of %d million; crop or shrink the picture",
                         raster->width, raster->height, GFIT_MAX_PICTURE_PIXELS / 1000000);
    if (pixels > most_pixels)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "truncated: the file is too short for the %dx%d pixels that it claims",
                         raster->width, raster->height);
    raster->across = pixel_bytes;
    raster->down = raster->across * raster->width;
    raster->origin = raster->storage = calloc((size_t)pixels, (size_t)pixel_bytes);
    return raster->storage ? GFIT_OK : gfit_fail_memory(error);
}

/* EXIF numbers its orientations from 1 to 8. Each is some of these steps, in this order. */
static void turn(gfit_raster *raster, int orientation) {
    enum { TRANSPOSE = 1, MIRROR = 2, FLIP = 4 };
    static const unsigned steps[] = {
        [2] = MIRROR,           [3] = MIRROR | FLIP,      [4] = FLIP,
        [5] = TRANSPOSE,        [6] = TRANSPOSE | MIRROR, [7] = TRANSPOSE | MIRROR | FLIP,
        [8] = TRANSPOSE | FLIP,
    };
    if ((size_t)orientation >= sizeof steps / sizeof *steps) return;
    if (steps[orientation] & TRANSPOSE) {
        const gfit_raster stored = *raster;
        raster->width = stored.height;
        raster->height = stored.width;
        raster->across = stored.down;
        raster->down = stored.across;
    }
    if (steps[orientation] & MIRROR) {
        raster->origin = gfit_raster_at(raster, raster->width - 1, 0);
        raster->across = -raster->across;
    }
    if (steps[orientation] & FLIP) {
        raster->origin = gfit_raster_at(raster, 0, raster->height - 1);
        raster->down = -raster->down;
    }
}

gfit_status gfit_raster_orient(gfit_raster *raster, const uint8_t *exif, size_t size,
                               gfit_error *error) {
    /* libexif wants the block as a JPEG holds it. */
    static const uint8_t prefix[] = {'E', 'x', 'i', 'f', 0, 0};
    uint8_t *block = malloc(sizeof prefix + size);
    if (!block) return gfit_fail_memory(error);
    memcpy(block, prefix, sizeof prefix);
    memcpy(block + sizeof prefix, exif, size);
    ExifData *data = exif_data_new_from_data(block, (unsigned)(sizeof prefix + size));
    free(block);
    if (!data) return gfit_fail_memory(error);

    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        turn(raster, exif_get_short(entry->data, exif_data_get_byte_order(data)));
    exif_data_unref(data);
    return GFIT_OK;
}

gfit_raster gfit_raster_crop(const gfit_raster *raster, gfit_box box) {
    gfit_raster view = *raster;
    view.width = box.right - box.left;
    view.height = box.bottom - box.top;
    view.origin = gfit_raster_at(raster, box.left, box.top);
    view.storage = NULL;
    return view;
}

gfit_raster gfit_raster_of_image(const gfit_image *image) {
    return (gfit_raster){.width = (int)image->width,
                         .height = (int)image->height,
                         .colours = 1,
                         .origin = image->pixels,
                         .across = 1,
                         .down = (ptrdiff_t)image->width};
}
