#include "data/image/raster.h"

#include "base/error.h"

#include <libexif/exif-data.h>
#include <stdlib.h>
#include <string.h>

gfit_status gfit_raster_check_sides(double width, double height, gfit_error *error) {
    if (!(width >= 1 && height >= 1))
        return gfit_fail(error, GFIT_BAD_INPUT, "corrupt: the picture has no pixels");
    if (width * height <= GFIT_MAX_PICTURE_PIXELS) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%.0fx%.0f pixels is past the limit of %d million; crop or shrink the picture",
                     width, height, GFIT_MAX_PICTURE_PIXELS / 1000000);
}

gfit_status gfit_raster_allocate(gfit_raster *raster, int pixel_bytes, double most_pixels,
                                 gfit_error *error) {
    const double pixels = (double)raster->width * raster->height;
    GFIT_TRY(gfit_raster_check_sides(raster->width, raster->height, error));
    if (pixels > most_pixels)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "truncated: the file is too short for the %dx%d pixels that it claims",
                         raster->width, raster->height);
    raster->across = pixel_bytes;
    raster->down = raster->across * raster->width;
    raster->origin = raster->storage = calloc((size_t)pixels, (size_t)pixel_bytes);
    return raster->storage ? GFIT_OK : gfit_fail_memory(error);
}

void gfit_raster_transpose(gfit_raster *raster) {
    const gfit_raster stored = *raster;
    raster->width = stored.height;
    raster->height = stored.width;
    raster->across = stored.down;
    raster->down = stored.across;
}

/* EXIF numbers its orientations from 1 to 8. Each is some of these steps, in this order. */
void gfit_raster_turn(gfit_raster *raster, int orientation) {
    enum { TRANSPOSE = 1, MIRROR = 2, FLIP = 4 };
    static const unsigned steps[] = {
        [2] = MIRROR,           [3] = MIRROR | FLIP,      [4] = FLIP,
        [5] = TRANSPOSE,        [6] = TRANSPOSE | MIRROR, [7] = TRANSPOSE | MIRROR | FLIP,
        [8] = TRANSPOSE | FLIP,
    };
    if ((size_t)orientation >= sizeof steps / sizeof *steps) return;
    if (steps[orientation] & TRANSPOSE) gfit_raster_transpose(raster);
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
    const size_t lacking =
        size >= sizeof prefix && memcmp(exif, prefix, sizeof prefix) == 0 ? 0 : sizeof prefix;
    uint8_t *block = malloc(lacking + size);
    if (!block) return gfit_fail_memory(error);
    memcpy(block, prefix, lacking);
    memcpy(block + lacking, exif, size);
    ExifData *data = exif_data_new_from_data(block, (unsigned)(lacking + size));
    free(block);
    if (!data) return gfit_fail_memory(error);

    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        gfit_raster_turn(raster, exif_get_short(entry->data, exif_data_get_byte_order(data)));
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

uint8_t *gfit_raster_pack(const gfit_raster *raster) {
    uint8_t *packed = malloc((size_t)raster->width * raster->height * raster->colours);
    uint8_t *next = packed;
    for (int y = 0; packed && y < raster->height; y++)
        for (int x = 0; x < raster->width; x++)
            for (int c = 0; c < raster->colours; c++) *next++ = gfit_raster_at(raster, x, y)[c];
    return packed;
}

bool gfit_raster_copy_grey(const gfit_raster *raster, uint8_t *out) {
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++) {
            const uint8_t *pixel = gfit_raster_at(raster, x, y);
            if (raster->colours == 3 && (pixel[0] != pixel[1] || pixel[0] != pixel[2]))
                return false;
            *out++ = pixel[0];
        }
    return true;
}
