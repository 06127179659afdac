/* An image is stored in blocks: tiles, or strips of whole rows. A block holds all the samples of
 * its pixels, or else one plane of them. libtiff decompresses it, and the samples are taken here.
 *
 * libtiff's own conversion to RGBA refuses or garbles many of those layouts. It is used only for
 * the encodings of colour that nothing else undoes, such as subsampled YCbCr. */
#include "data/codec/tiff/pixels.h"

#include "base/io/array.h"
#include "data/codec/codec.h"
#include "data/codec/depth.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CMYK = 4, NO_ALPHA = -1, LONGEST_PACKED = 32, LONGEST_INDEX = 16 };

typedef struct {
    int samples, bits; /* a pixel, and a sample */
    gfit_value_type type;
    double white;  /* the top of a sample's range; infinite if it may be anything */
    int colours;   /* the first so many samples give the colour */
    bool inked;    /* they are amounts of ink, and not of light */
    int alpha;     /* which sample it is */
    bool weighted; /* the colours have been multiplied by it */
    bool deep;     /* the samples are read as floats, and then narrowed */
    uint8_t (*palette)[3];
} pixel_format;

/* How many samples give the colour; 0 if they are left to libtiff. */
static int count_colours(uint16_t photometric, int samples) {
    switch (photometric) {
    case PHOTOMETRIC_MINISWHITE:
    case PHOTOMETRIC_MINISBLACK:
    case PHOTOMETRIC_PALETTE:
    case PHOTOMETRIC_CIELAB: /* whose lightness serves as grey */
    case PHOTOMETRIC_ICCLAB:
        return 1;
    case PHOTOMETRIC_RGB:
    case PHOTOMETRIC_SEPARATED:
        return samples < 3 ? 1 : samples > 3 && photometric == PHOTOMETRIC_SEPARATED ? CMYK : 3;
    default:
        return 0;
    }
}

/* The field has no default, but some writers leave it out. libjpeg can undo YCbCr. */
static uint16_t settle_photometric(const gfit_tiff_file *file) {
    const uint16_t samples = gfit_tiff_short(file, TIFFTAG_SAMPLESPERPIXEL);
    uint16_t photometric = samples >= 3 ? PHOTOMETRIC_RGB
                           : gfit_tiff_short(file, TIFFTAG_BITSPERSAMPLE) > 1
                               ? PHOTOMETRIC_MINISBLACK
                               : PHOTOMETRIC_MINISWHITE;
    TIFFGetField(file->tiff, TIFFTAG_PHOTOMETRIC, &photometric);
    if (photometric != PHOTOMETRIC_YCBCR) return photometric;
    if (samples == 1) return PHOTOMETRIC_MINISBLACK;
    const bool undone = gfit_tiff_short(file, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
                        gfit_tiff_short(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG &&
                        TIFFSetField(file->tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
    return undone ? PHOTOMETRIC_RGB : photometric;
}

/* An extra sample of no stated kind, such as an editor's saved selection, is not alpha. But some
 * programs write RGBA and leave the field out. */
static void find_alpha(const gfit_tiff_file *file, pixel_format *format) {
    uint16_t count = 0, *kinds = NULL;
    TIFFGetField(file->tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
    if (format->colours == 3 && format->samples == 4 &&
        gfit_tiff_stored_field(file, TIFFTAG_EXTRASAMPLES) < 0)
        format->alpha = 3;
    for (int i = count - 1; i >= 0; i--) {
        const int sample = format->samples - count + i;
        if (kinds[i] == EXTRASAMPLE_UNSPECIFIED || sample < format->colours) continue;
        format->alpha = sample;
        format->weighted = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
    }
}

/* Its values should have 16 bits, but some writers give them 8. */
static gfit_status read_palette(const gfit_tiff_file *file, pixel_format *format,
                                gfit_error *error) {
    const uint16_t *values[3];
    if (format->bits > LONGEST_INDEX || format->type.kind != GFIT_KIND_UNSIGNED ||
        !TIFFGetField(file->tiff, TIFFTAG_COLORMAP, &values[0], &values[1], &values[2]))
        return gfit_fail_corrupt(error, "TIFF", "a bad palette");
    const size_t count = (size_t)1 << format->bits;
    format->palette = malloc(count * sizeof *format->palette);
    if (!format->palette) return gfit_fail_memory(error);
    uint32_t white = UINT8_MAX;
    for (size_t i = 0; i < 3 * count; i++)
        if (values[i % 3][i / 3] > UINT8_MAX) white = UINT16_MAX;
    for (size_t i = 0; i < 3 * count; i++)
        format->palette[i / 3][i % 3] = gfit_scale_sample(values[i % 3][i / 3], white);
    return GFIT_OK;
}

/* Free format->palette even after a failure. */
static gfit_status read_format(const gfit_tiff_file *file, uint16_t photometric,
                               pixel_format *format, gfit_error *error) {
    const int bits = gfit_tiff_short(file, TIFFTAG_BITSPERSAMPLE);
    const uint16_t coding = gfit_tiff_short(file, TIFFTAG_SAMPLEFORMAT);
    const bool real = coding == SAMPLEFORMAT_IEEEFP, is_signed = coding == SAMPLEFORMAT_INT;
    *format = (pixel_format){
        .samples = gfit_tiff_short(file, TIFFTAG_SAMPLESPERPIXEL),
        .bits = bits,
        .type = {real        ? GFIT_KIND_FLOAT
                 : is_signed ? GFIT_KIND_SIGNED
                             : GFIT_KIND_UNSIGNED,
                 bits % CHAR_BIT ? 0 : (size_t)bits / CHAR_BIT,
                 __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__},
        .white = real || is_signed ? INFINITY : exp2(bits) - 1,
        .inked = photometric == PHOTOMETRIC_MINISWHITE || photometric == PHOTOMETRIC_SEPARATED,
        .alpha = NO_ALPHA,
    };
    const bool known = real                ? bits == 16 || bits == 32 || bits == 64
                       : format->type.size ? format->type.size <= sizeof(uint64_t)
                                           : !is_signed && bits > 0 && bits < LONGEST_PACKED;
    if (!known || coding > SAMPLEFORMAT_VOID)
        return gfit_fail_corrupt(error, "TIFF", "an unknown kind of sample");
    format->colours = count_colours(photometric, format->samples);
    find_alpha(file, format);
    if (photometric == PHOTOMETRIC_PALETTE) return read_palette(file, format, error);
    const bool plain_grey = format->colours == 1 && format->alpha == NO_ALPHA;
    format->deep = real || is_signed || bits > (plain_grey ? 8 : 16);
    return GFIT_OK;
}

/* A row of a block, as far as it lies in the picture. */
typedef struct {
    const uint8_t *bytes;
    int first, count; /* the samples that it has of each pixel */
    int left, y, width;
} block_row;

static double value_at(const pixel_format *format, const uint8_t *bytes, size_t position) {
    if (!format->type.size) return gfit_packed_sample(bytes, position, format->bits);
    if (format->white == UINT8_MAX) return bytes[position];
    return gfit_value_number(format->type, bytes + position * format->type.size);
}

/* Alpha goes in a pixel's last channel. Returns false if a value is not a number of any use. */
static bool take_samples(const pixel_format *format, const block_row *row, int sample,
                         const gfit_raster *raster) {
    const bool is_alpha = sample == format->alpha;
    const ptrdiff_t channels =
        format->deep ? raster->across / (ptrdiff_t)sizeof(float) : raster->across;
    const ptrdiff_t channel = is_alpha ? channels - 1 : sample;
    for (int x = 0; x < row->width; x++) {
        const size_t position = (size_t)x * (size_t)row->count + (size_t)(sample - row->first);
        const double value = value_at(format, row->bytes, position);
        uint8_t *pixel = gfit_raster_at(raster, row->left + x, row->y);
        if (!(fabs(value) <= FLT_MAX / 2)) return false;
        if (format->deep)
            ((float *)pixel)[channel] = (float)value;
        else if (format->palette && !is_alpha)
            memcpy(pixel, format->palette[(size_t)value], sizeof *format->palette);
        else
            pixel[channel] = gfit_scale_sample((uint32_t)value, (uint32_t)format->white);
    }
    return true;
}

typedef struct {
    bool tiled, planar;
    size_t width, height, row_bytes;
    uint8_t *bytes;
} block;

static bool is_wanted(const pixel_format *format, int sample) {
    return sample < format->colours || sample == format->alpha;
}

static gfit_status read_block(gfit_tiff_file *file, const pixel_format *format, const block *each,
                              block_row row, const gfit_raster *raster, gfit_error *error) {
    TIFF *tiff = file->tiff;
    const uint32_t left = (uint32_t)row.left, top = (uint32_t)row.y;
    const uint16_t plane = (uint16_t)row.first;
    const tmsize_t got =
        each->tiled
            ? TIFFReadTile(tiff, each->bytes, left, top, 0, plane)
            : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), each->bytes, -1);
    if (got < 0) return gfit_tiff_fail(file, error);
    const int bottom = (int)gfit_min(top + each->height, (size_t)raster->height);
    for (row.bytes = each->bytes; row.y < bottom; row.y++, row.bytes += each->row_bytes)
        for (int sample = row.first; sample < row.first + row.count; sample++)
            if (is_wanted(format, sample) && !take_samples(format, &row, sample, raster))
                return gfit_fail(error, GFIT_BAD_INPUT, "holds NaN, or an infinite or huge value");
    return GFIT_OK;
}

static gfit_status read_each_block(gfit_tiff_file *file, const pixel_format *format,
                                   const block *each, const gfit_raster *raster,
                                   gfit_error *error) {
    const size_t columns = (size_t)raster->width, rows = (size_t)raster->height;
    const int count = each->planar ? 1 : format->samples;
    for (int first = 0; first < format->samples; first += count)
        for (size_t top = 0; is_wanted(format, first) && top < rows; top += each->height)
            for (size_t left = 0; left < columns; left += each->width) {
                const int width = (int)gfit_min(each->width, columns - left);
                const block_row row = {NULL, first, count, (int)left, (int)top, width};
                GFIT_TRY(read_block(file, format, each, row, raster, error));
            }
    return GFIT_OK;
}

static gfit_status read_blocks(gfit_tiff_file *file, const pixel_format *format,
                               const gfit_raster *raster, gfit_error *error) {
    TIFF *tiff = file->tiff;
    const bool tiled = TIFFIsTiled(tiff);
    block each = {
        .tiled = tiled,
        .planar = gfit_tiff_short(file, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE,
        .width = gfit_tiff_long(file, tiled ? TIFFTAG_TILEWIDTH : TIFFTAG_IMAGEWIDTH),
        .height = gfit_tiff_long(file, tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP),
        .row_bytes = (size_t)(tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff)),
    };
    const size_t size = (size_t)(tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff));
    if (!each.width || !each.height || !size || size > GFIT_ARRAY_MAX_BYTES)
        return gfit_fail_corrupt(error, "TIFF",
                                 "its strips or tiles have no size, or too great a one");
    each.bytes = calloc(size, 1);
    if (!each.bytes) return gfit_fail_memory(error);
    const gfit_status status = read_each_block(file, format, &each, raster, error);
    free(each.bytes);
    return status;
}

/* Leaves a pixel as the raster describes it: amounts of light, unweighted, and then alpha. */
static void finish_pixel(const pixel_format *format, const gfit_raster *raster, uint8_t *pixel) {
    const uint8_t alpha = raster->has_alpha ? pixel[raster->across - 1] : UINT8_MAX;
    for (int c = 0; c < format->colours; c++) {
        if (format->weighted && alpha > 0)
            pixel[c] = gfit_scale_sample(gfit_min(pixel[c], alpha), alpha);
        if (format->inked) pixel[c] ^= UINT8_MAX;
    }
    if (format->colours != CMYK) return;
    for (int c = 0; c < 3; c++) pixel[c] = (uint8_t)(pixel[c] * pixel[3] / UINT8_MAX);
    pixel[3] = alpha;
}

static gfit_status read_samples(gfit_tiff_file *file, const pixel_format *format,
                                gfit_raster *raster, gfit_error *error) {
    raster->colours = format->palette || format->colours > 1 ? 3 : 1;
    raster->has_alpha = format->alpha != NO_ALPHA;
    const int channels = gfit_max(raster->colours, format->colours) + raster->has_alpha;
    GFIT_TRY(gfit_raster_allocate(raster, channels * (format->deep ? (int)sizeof(float) : 1),
                                  INFINITY, error));
    GFIT_TRY(read_blocks(file, format, raster, error));
    if (format->deep) gfit_narrow_samples(raster, format->white);
    if (format->palette || (!format->inked && !format->weighted)) return GFIT_OK;
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++)
            finish_pixel(format, raster, gfit_raster_at(raster, x, y));
    return GFIT_OK;
}

/* Asked for the stored orientation, libtiff leaves the turning, of which it can do only half. */
static gfit_status read_converted(gfit_tiff_file *file, gfit_raster *raster, gfit_error *error) {
    raster->colours = 3;
    GFIT_TRY(gfit_raster_allocate(raster, sizeof(uint32_t), INFINITY, error));
    uint32_t *words = (uint32_t *)raster->storage;
    if (!TIFFReadRGBAImageOriented(file->tiff, (uint32_t)raster->width, (uint32_t)raster->height,
                                   words, gfit_tiff_short(file, TIFFTAG_ORIENTATION), 1))
        return gfit_tiff_fail(file, error);
    for (size_t i = 0; i < (size_t)raster->width * (size_t)raster->height; i++)
        memcpy(&words[i], (uint8_t[]){TIFFGetR(words[i]), TIFFGetG(words[i]), TIFFGetB(words[i])},
               3);
    return GFIT_OK;
}

gfit_status gfit_tiff_read_pixels(gfit_tiff_file *file, gfit_raster *raster, gfit_error *error) {
    const uint16_t photometric = settle_photometric(file);
    if (!count_colours(photometric, 1)) return read_converted(file, raster, error);
    pixel_format format;
    gfit_status status = read_format(file, photometric, &format, error);
    if (status == GFIT_OK) status = read_samples(file, &format, raster, error);
    free(format.palette);
    return status;
}
