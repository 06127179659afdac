#include "data/image/raster.h"

#include "base/error.h"

#include <libexif/exif-data.h>
#include <math.h>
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

void gfit_raster_set_density(gfit_raster *raster, double across, double down, double inches) {
    enum { MOST_ASPECT = 8, LEAST_RESOLUTION = 10, MOST_RESOLUTION = 1000000 };
    const double finer = fmax(across, down), coarser = fmin(across, down);
    if (!(across > 0 && down > 0 && finer / coarser <= MOST_ASPECT)) return;
    raster->aspect = across / down;
    if (finer >= LEAST_RESOLUTION * inches && finer <= MOST_RESOLUTION * inches)
        raster->resolution = finer / inches;
}

void gfit_raster_transpose(gfit_raster *raster) {
    const gfit_raster stored = *raster;
    raster->width = stored.height;
    raster->height = stored.width;
    raster->across = stored.down;
    raster->down = stored.across;
    if (stored.aspect > 0) raster->aspect = 1 / stored.aspect;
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

/* Of the main image; 0 if it has none. */
static double exif_number(ExifData *data, ExifTag tag) {
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], tag);
    const ExifByteOrder order = exif_data_get_byte_order(data);
    if (entry && entry->format == EXIF_FORMAT_SHORT && entry->size >= sizeof(ExifShort))
        return exif_get_short(entry->data, order);
    if (!entry || entry->format != EXIF_FORMAT_RATIONAL || entry->size < sizeof(ExifRational))
        return 0;
    const ExifRational ratio = exif_get_rational(entry->data, order);
    return ratio.denominator ? (double)ratio.numerator / ratio.denominator : 0;
}

double gfit_inches_of_unit(int unit) {
    enum { INCH = 2, CENTIMETRE = 3 };
    return unit == INCH ? 1 : unit == CENTIMETRE ? GFIT_INCHES_A_METRE / 100 : 0;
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
    ExifData *data = exif_data_new();
    if (data) { /* or else it makes up the tags that are missing */
        exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
        exif_data_load_data(data, block, (unsigned)(lacking + size));
    }
    free(block);
    if (!data) return gfit_fail_memory(error);

    if (raster->resolution == 0)
        gfit_raster_set_density(
            raster, exif_number(data, EXIF_TAG_X_RESOLUTION),
            exif_number(data, EXIF_TAG_Y_RESOLUTION),
            gfit_inches_of_unit((int)exif_number(data, EXIF_TAG_RESOLUTION_UNIT)));
    gfit_raster_turn(raster, (int)fmin(exif_number(data, EXIF_TAG_ORIENTATION), UINT16_MAX));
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
