/* TIFF, through libtiff. Each directory that is not a thumbnail or a mask is a page. */
#include "base/grow.h"
#include "base/io/array.h"
#include "data/codec/codec.h"
#include "data/codec/depth.h"
#include "data/codec/tiff_file.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Either byte order, with offsets of 32 bits or of 64. */
static bool recognises(gfit_head head) {
    return gfit_head_starts_with(head, "II*\0", 4) || gfit_head_starts_with(head, "MM\0*", 4) ||
           gfit_head_starts_with(head, "II+\0", 4) || gfit_head_starts_with(head, "MM\0+", 4);
}

static uint16_t short_field(TIFF *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static uint32_t long_field(TIFF *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff, tag, &value);
    return value;
}

static gfit_status list_pages(gfit_tiff_file *file, gfit_pages *pages, gfit_error *error) {
    size_t capacity = 0;
    for (pages->count = 0;;) {
        toff_t *offsets = gfit_grow(pages->state, &capacity, pages->count + 1, sizeof *offsets);
        if (!offsets) return gfit_fail_memory(error);
        pages->state = offsets;
        if (!(long_field(file->tiff, TIFFTAG_SUBFILETYPE) &
              (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)))
            offsets[pages->count++] = TIFFCurrentDirOffset(file->tiff);
        *file->fault = '\0'; /* that was about a tag, which libtiff has done without */
        if (TIFFLastDirectory(file->tiff)) break;
        if (!TIFFReadDirectory(file->tiff)) return gfit_tiff_fail(file, error);
    }
    if (pages->count > 0) return GFIT_OK;
    return gfit_fail_corrupt(error, "TIFF",
                             "it shows only a thumbnail, as a camera's raw file does");
}

/* The state is the offset of each page's directory. */
static gfit_status open_pages(gfit_pages *pages, gfit_error *error) {
    gfit_tiff_file file;
    GFIT_TRY(gfit_tiff_open(pages, &file, error));
    const gfit_status status = list_pages(&file, pages, error);
    TIFFClose(file.tiff);
    return status;
}

/* Reads tiles of `across` by `down` samples, or else rows, which count as tiles one sample high. */
static gfit_status read_blocks(gfit_tiff_file *file, gfit_value_type type, size_t across,
                               size_t down, uint8_t *block, const gfit_raster *raster,
                               gfit_error *error) {
    const size_t width = (size_t)raster->width, height = (size_t)raster->height;
    for (size_t top = 0; top < height; top += down)
        for (size_t left = 0; left < width; left += across) {
            if ((TIFFIsTiled(file->tiff) ? TIFFReadTile(file->tiff, block, left, top, 0, 0)
                                         : TIFFReadScanline(file->tiff, block, top, 0)) < 0)
                return gfit_tiff_fail(file, error);
            for (size_t y = 0; y < down && top + y < height; y++)
                for (size_t x = 0; x < across && left + x < width; x++) {
                    const double value =
                        gfit_value_number(type, block + (y * across + x) * type.size);
                    if (!(fabs(value) <= FLT_MAX / 2))
                        return gfit_fail(error, GFIT_BAD_INPUT,
                                         "holds NaN, or an infinite or huge value");
                    gfit_deep_row(raster, (int)(top + y))[left + x] = (float)value;
                }
        }
    return GFIT_OK;
}

/* libtiff's own conversion keeps only the high byte of 16 bits, and refuses more. */
static gfit_status read_deep_grey(gfit_tiff_file *file, gfit_raster *raster, gfit_error *error) {
    TIFF *tiff = file->tiff;
    const uint16_t format = short_field(tiff, TIFFTAG_SAMPLEFORMAT);
    const gfit_value_type type = {.kind = format == SAMPLEFORMAT_IEEEFP ? GFIT_KIND_FLOAT
                                          : format == SAMPLEFORMAT_INT  ? GFIT_KIND_SIGNED
                                                                        : GFIT_KIND_UNSIGNED,
                                  .size = short_field(tiff, TIFFTAG_BITSPERSAMPLE) / CHAR_BIT,
                                  .big_endian = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__};
    const size_t across =
        long_field(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH);
    const size_t down = TIFFIsTiled(tiff) ? long_field(tiff, TIFFTAG_TILELENGTH) : 1;
    GFIT_TRY(gfit_raster_check_sides((double)across, (double)down, error));
    uint8_t *block = calloc(across * down, type.size);
    if (!block) return gfit_fail_memory(error);
    const gfit_status status = read_blocks(file, type, across, down, block, raster, error);
    free(block);
    GFIT_TRY(status);

    raster->colours = 1;
    gfit_narrow_samples(raster, type.kind == GFIT_KIND_UNSIGNED
                                    ? exp2((double)type.size * CHAR_BIT) - 1
                                    : INFINITY);
    if (short_field(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_MINISWHITE)
        for (ptrdiff_t i = 0; i < raster->down * raster->height; i++)
            raster->storage[i] ^= UINT8_MAX;
    return GFIT_OK;
}

/* libtiff gives words whose colours are multiplied by alpha. Asked for the stored orientation, it
 * leaves the turning, of which it can do only half, to us. */
static gfit_status read_colours(gfit_tiff_file *file, gfit_raster *raster, gfit_error *error) {
    uint32_t *words = (uint32_t *)raster->storage;
    if (!TIFFReadRGBAImageOriented(file->tiff, (uint32_t)raster->width, (uint32_t)raster->height,
                                   words, short_field(file->tiff, TIFFTAG_ORIENTATION), 1))
        return gfit_tiff_fail(file, error);
    raster->colours = 3;
    for (size_t i = 0; i < (size_t)raster->width * (size_t)raster->height; i++) {
        uint8_t pixel[] = {TIFFGetR(words[i]), TIFFGetG(words[i]), TIFFGetB(words[i]),
                           TIFFGetA(words[i])};
        raster->has_alpha |= pixel[3] < UINT8_MAX;
        for (int c = 0; c < 3 && pixel[3] > 0 && pixel[3] < UINT8_MAX; c++)
            pixel[c] = gfit_scale_sample(gfit_min(pixel[c], pixel[3]), pixel[3]);
        memcpy(&words[i], pixel, sizeof pixel);
    }
    return GFIT_OK;
}

static bool is_deep_grey(TIFF *tiff) {
    const uint16_t bits = short_field(tiff, TIFFTAG_BITSPERSAMPLE);
    return (bits == 16 || bits == 32 || bits == 64) &&
           short_field(tiff, TIFFTAG_SAMPLESPERPIXEL) == 1 &&
           short_field(tiff, TIFFTAG_PHOTOMETRIC) <= PHOTOMETRIC_MINISBLACK;
}

/* A fax at normal resolution has pixels twice as high as they are wide. */
static gfit_status make_pixels_square(TIFF *tiff, gfit_raster *raster, gfit_error *error) {
    float across = 0, down = 0;
    TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &across);
    TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &down);
    if (!(down > 0) || roundf(across / down) != 2) return GFIT_OK;
    gfit_raster tall = *raster;
    tall.height *= 2;
    GFIT_TRY(gfit_raster_allocate(&tall, (int)raster->across, INFINITY, error));
    for (int y = 0; y < tall.height; y++)
        memcpy(gfit_raster_at(&tall, 0, y), gfit_raster_at(raster, 0, y / 2), (size_t)tall.down);
    free(raster->storage);
    *raster = tall;
    return GFIT_OK;
}

static gfit_status read_page(gfit_tiff_file *file, toff_t offset, gfit_raster *raster,
                             gfit_error *error) {
    TIFF *tiff = file->tiff;
    if (offset != TIFFCurrentDirOffset(tiff) && !TIFFSetSubDirectory(tiff, offset))
        return gfit_tiff_fail(file, error);
    *file->fault = '\0';
    file->cut_short = false;
    const uint32_t width = long_field(tiff, TIFFTAG_IMAGEWIDTH),
                   height = long_field(tiff, TIFFTAG_IMAGELENGTH);
    const uint16_t compression = short_field(tiff, TIFFTAG_COMPRESSION);
    GFIT_TRY(gfit_raster_check_sides(width, height, error));
    *raster =
        (gfit_raster){.width = (int)width,
                      .height = (int)height,
                      .lossy = compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG};
    GFIT_TRY(gfit_raster_allocate(raster, sizeof(uint32_t), INFINITY, error));
    GFIT_TRY(is_deep_grey(tiff) ? read_deep_grey(file, raster, error)
                                : read_colours(file, raster, error));
    if (*file->fault) return gfit_tiff_fail(file, error);
    GFIT_TRY(make_pixels_square(tiff, raster, error));
    gfit_raster_turn(raster, short_field(tiff, TIFFTAG_ORIENTATION));
    return GFIT_OK;
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    gfit_tiff_file file;
    GFIT_TRY(gfit_tiff_open(pages, &file, error));
    const gfit_status status =
        read_page(&file, ((const toff_t *)pages->state)[page], raster, error);
    TIFFClose(file.tiff);
    return status;
}

const gfit_codec gfit_tiff_codec = {
    .name = "TIFF",
    .endings = (const char *const[]){".tif", ".tiff", NULL},
    .recognises = recognises,
    .open = open_pages,
    .decode = decode,
    .close = free,
};
