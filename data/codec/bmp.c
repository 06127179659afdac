/* Windows bitmaps: a file header, one of several information headers, bit masks or a palette, and
 * rows from the bottom up, each padded to 4 bytes or coded as runs. In their place there may be a
 * whole JPEG or PNG. Numbers are little-endian. */
#include "base/io/array.h"
#include "data/codec/codec.h"
#include "data/codec/depth.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Offsets in the file; the oldest header, OS/2's, has sides of 2 bytes and ends after the bits. */
enum {
    ROWS_AT = 10,
    HEADER_AT = 14,
    WIDTH_AT = 18,
    CODING_AT = 30,
    DENSITY_AT = 38,
    MASKS_AT = 54
};
/* Sizes of information headers. */
enum { OS2_HEADER = 12, FIRST_WITH_ALPHA = 56, LARGEST_HEADER = 124 };
enum {
    PLAIN = 0,
    RUNS_OF_8 = 1,
    RUNS_OF_4 = 2,
    MASKED = 3,
    JPEG = 4,
    PNG = 5,
    MASKED_WITH_ALPHA = 6
};
enum { CHANNELS = 4 }; /* red, green, blue and alpha */

typedef struct {
    int bits; /* a pixel */
    uint32_t coding, masks[CHANNELS];
    uint8_t palette[UINT8_MAX + 1][CHANNELS];
    bool top_down;
    gfit_head rows;
} bitmap;

/* 0 past the end. */
static uint32_t number_at(gfit_head file, size_t at, size_t size) {
    if (at + size > file.size) return 0;
    return (uint32_t)gfit_value_bits((gfit_value_type){GFIT_KIND_UNSIGNED, size, false},
                                     file.bytes + at);
}

/* A header may end after any field, and those that it lacks are 0. */
static uint32_t field_at(gfit_head file, size_t at) {
    return at + 4 <= HEADER_AT + number_at(file, HEADER_AT, 4) ? number_at(file, at, 4) : 0;
}

static bool recognises(gfit_head head) {
    const uint32_t header = number_at(head, HEADER_AT, 4);
    return gfit_head_starts_with(head, "BM", 2) && header >= OS2_HEADER && header <= LARGEST_HEADER;
}

/* Without masks, the fourth byte of 32 bits is alpha or is constant, which then is ignored. */
static void read_colours(gfit_head file, uint32_t header, bitmap *out) {
    static const uint32_t of_16[CHANNELS] = {0x7C00, 0x03E0, 0x001F};
    static const uint32_t of_32[CHANNELS] = {0xFF0000, 0xFF00, 0xFF, 0xFF000000};
    memcpy(out->masks, out->bits == 16 ? of_16 : of_32, sizeof out->masks);
    const bool alpha = header >= FIRST_WITH_ALPHA || out->coding == MASKED_WITH_ALPHA;
    for (size_t c = 0; (out->coding == MASKED || out->coding == MASKED_WITH_ALPHA) && c < CHANNELS;
         c++)
        out->masks[c] = c < 3 || alpha ? number_at(file, MASKS_AT + 4 * c, 4) : 0;
    const size_t entry = header == OS2_HEADER ? 3 : 4;
    for (size_t i = 0; out->bits <= CHAR_BIT && i < 1U << out->bits; i++)
        for (size_t c = 0; c < 3; c++) /* stored as blue, green, red */
            out->palette[i][2 - c] =
                (uint8_t)number_at(file, HEADER_AT + header + i * entry + c, 1);
}

/* OS/2 gave the numbers of MASKED and JPEG to codings of 1 and 24 bits, which are not read. */
static bool is_known(uint32_t coding, int bits) {
    switch (coding) {
    case PLAIN:
        return bits == 16 || bits == 24 || bits == 32 || (bits && CHAR_BIT % bits == 0);
    case RUNS_OF_8:
    case RUNS_OF_4:
        return bits == (coding == RUNS_OF_8 ? 8 : 4);
    case MASKED:
    case MASKED_WITH_ALPHA:
        return bits == 16 || bits == 24 || bits == 32;
    case JPEG:
    case PNG:
        return bits == 0;
    default:
        return false;
    }
}

static gfit_status read_header(gfit_head file, bitmap *out, gfit_raster *raster,
                               gfit_error *error) {
    const uint32_t header = number_at(file, HEADER_AT, 4), rows_at = number_at(file, ROWS_AT, 4);
    if (rows_at >= file.size) return gfit_fail_truncated(error, "BMP");
    const size_t side = header == OS2_HEADER ? 2 : 4;
    const int32_t width = (int32_t)number_at(file, WIDTH_AT, side);
    const int32_t height = (int32_t)number_at(file, WIDTH_AT + side, side);
    const int bits = (int)number_at(file, WIDTH_AT + 2 * side + 2, 2);
    *out = (bitmap){.bits = bits,
                    .coding = field_at(file, CODING_AT),
                    .top_down = height < 0,
                    .rows = {file.bytes + rows_at, file.size - rows_at}};
    if (!is_known(out->coding, bits) || rows_at < HEADER_AT + header || width < 1 || !height ||
        height == INT32_MIN)
        return gfit_fail_corrupt(error, "BMP", "an unknown kind of header");
    read_colours(file, header, out);
    *raster = (gfit_raster){.width = width,
                            .height = abs(height),
                            .colours = 3,
                            .has_alpha = bits % 16 == 0 && out->masks[3]};
    gfit_raster_set_density(raster, field_at(file, DENSITY_AT), field_at(file, DENSITY_AT + 4),
                            GFIT_INCHES_A_METRE);
    return GFIT_OK;
}

static uint8_t *pixel_at(const bitmap *file, const gfit_raster *raster, int x, int row) {
    return gfit_raster_at(raster, x, file->top_down ? row : raster->height - 1 - row);
}

static gfit_status read_rows(const bitmap *file, gfit_raster *raster, gfit_error *error) {
    const size_t used_bits = (size_t)raster->width * (size_t)file->bits;
    const size_t row_bytes = (used_bits + 31) / 32 * 4, pixel_bytes = (size_t)file->bits / CHAR_BIT;
    /* Some programs do not pad the last row. */
    if (row_bytes * (size_t)(raster->height - 1) + (used_bits + 7) / 8 > file->rows.size)
        return gfit_fail_truncated(error, "BMP");
    for (int row = 0; row < raster->height; row++) {
        const gfit_head stored = {file->rows.bytes + (size_t)row * row_bytes, row_bytes};
        for (int x = 0; x < raster->width; x++) {
            uint8_t *pixel = pixel_at(file, raster, x, row);
            if (file->bits <= CHAR_BIT) {
                memcpy(pixel, file->palette[gfit_packed_sample(stored.bytes, x, file->bits)], 3);
                continue;
            }
            const uint32_t word = number_at(stored, x * pixel_bytes, pixel_bytes);
            for (int c = 0; c < raster->across; c++)
                if (file->masks[c])
                    pixel[c] = gfit_scale_sample(word & file->masks[c], file->masks[c]);
        }
    }
    return GFIT_OK;
}

static void put_run(const bitmap *file, const uint8_t *pair, size_t count, uint8_t *row, size_t x,
                    size_t width) {
    const size_t a_byte = (size_t)(CHAR_BIT / file->bits);
    for (size_t i = 0; i < count && x + i < width; i++) {
        const uint32_t colour = pair[0] ? gfit_packed_sample(pair + 1, i % a_byte, file->bits)
                                        : gfit_packed_sample(pair + 2, i, file->bits);
        memcpy(row + 3 * (x + i), file->palette[colour], 3);
    }
}

/* Pairs of bytes: a count and the byte to repeat, or 0 and an escape. An escape of 3 or more counts
 * the pixels that follow as they are, padded to 2 bytes. Skipped pixels have the first colour. */
static gfit_status read_runs(const bitmap *file, gfit_raster *raster, gfit_error *error) {
    enum { END_OF_ROW, END_OF_PICTURE, MOVE };
    const size_t width = (size_t)raster->width, height = (size_t)raster->height;
    const size_t a_byte = (size_t)(CHAR_BIT / file->bits);
    for (size_t i = 0; i < width * height; i++)
        memcpy(raster->storage + 3 * i, file->palette[0], 3);
    size_t x = 0, row = 0;
    for (size_t at = 0; at + 2 <= file->rows.size;) {
        const uint8_t *pair = file->rows.bytes + at;
        const bool repeats = pair[0] > 0;
        const size_t count = repeats ? pair[0] : pair[1];
        at += 2 + (repeats || count < MOVE ? 0 : (count + 2 * a_byte - 1) / (2 * a_byte) * 2);
        if (at > file->rows.size) break;
        if (!repeats && count == END_OF_PICTURE) return GFIT_OK;
        if (!repeats && count <= MOVE) {
            x = count == MOVE ? x + pair[2] : 0;
            row += count == MOVE ? pair[3] : 1;
            continue;
        }
        /* Some programs code the padding of a row too. */
        if (row >= height || x + count > width + 4 * a_byte)
            return gfit_fail_corrupt(error, "BMP", "a run leaves the picture");
        put_run(file, pair, count, pixel_at(file, raster, 0, (int)row), x, width);
        x += count;
    }
    /* It lacks the mark of its end, but may have all its pixels. */
    return row + (x >= width) >= height ? GFIT_OK : gfit_fail_truncated(error, "BMP");
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    (void)page;
    bitmap file;
    GFIT_TRY(read_header((gfit_head){pages->bytes, pages->size}, &file, raster, error));
    if (file.coding == JPEG || file.coding == PNG) {
        *raster = (gfit_raster){0};
        const gfit_pages inner = {.bytes = file.rows.bytes, .size = file.rows.size};
        return (file.coding == JPEG ? gfit_jpeg_codec : gfit_png_codec)
            .decode(&inner, 0, raster, error);
    }
    const bool runs = file.coding == RUNS_OF_8 || file.coding == RUNS_OF_4;
    const double most_pixels = runs ? INFINITY : (double)pages->size * CHAR_BIT;
    GFIT_TRY(gfit_raster_allocate(raster, 3 + raster->has_alpha, most_pixels, error));
    return runs ? read_runs(&file, raster, error) : read_rows(&file, raster, error);
}

const gfit_codec gfit_bmp_codec = {
    .name = "BMP",
    .endings = (const char *const[]){".bmp", NULL},
    .recognises = recognises,
    .decode = decode,
};
