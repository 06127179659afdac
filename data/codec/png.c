/* PNG, through libpng. */
#include "data/codec/codec.h"
#include "data/codec/depth.h"

#include <limits.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    SIGNATURE_BYTES = 8,
    MAX_TEXT_CHUNKS = 32,      /* that are kept; each may inflate to 8 MB */
    DEFLATE_BEST_RATIO = 1032, /* a match of 258 bytes in two bits */
};

static bool recognises(gfit_head head) {
    return head.size >= SIGNATURE_BYTES && png_sig_cmp(head.bytes, 0, SIGNATURE_BYTES) == 0;
}

static void on_error(png_structp png, png_const_charp message) {
    (void)gfit_fail_corrupt(png_get_error_ptr(png), "PNG", message);
    png_longjmp(png, 1);
}

static void read_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (gfit_head_take(png_get_io_ptr(png), bytes, size) == size) return;
    (void)gfit_fail_truncated(png_get_error_ptr(png), "PNG");
    png_longjmp(png, 1);
}

/* A fault in the compressed pixels is only a warning if it shows after the last row, as a wrong
 * checksum may. Bytes after a good checksum lose nothing, nor do the other chunks' faults. */
static void on_warning(png_structp png, png_const_charp message) {
    if (strncmp(message, "IDAT", 4) == 0 && !strstr(message, "Extra compressed data"))
        on_error(png, message);
}

/* Before PNG had a chunk for EXIF, ImageMagick and exiv2 wrote it as text, and they still do:
 * "exif", its length, and its bytes in hexadecimal. The orientation is near the start. */
static gfit_status orient_by_text(const char *text, gfit_raster *raster, gfit_error *error) {
    uint8_t exif[1 << 12];
    size_t size = 0;
    for (int line = 0; line < 3 && text; line++) text = strchr(text + (line > 0), '\n');
    for (; text && size < sizeof exif; text += 2) {
        text += strspn(text, "\n");
        if (!text[0] || !text[1]) break;
        exif[size++] = (uint8_t)strtoul((char[]){text[0], text[1], '\0'}, NULL, 16);
    }
    return gfit_raster_orient(raster, exif, size, error);
}

static gfit_status orient(png_structp png, png_infop info, gfit_raster *raster, gfit_error *error) {
    png_bytep exif = NULL;
    png_uint_32 size = 0;
    if (png_get_eXIf_1(png, info, &size, &exif))
        return gfit_raster_orient(raster, exif, size, error);
    png_textp texts = NULL;
    const int count = png_get_text(png, info, &texts, NULL);
    for (int i = 0; i < count; i++)
        if (strcmp(texts[i].key, "Raw profile type exif") == 0 ||
            strcmp(texts[i].key, "Raw profile type APP1") == 0)
            return orient_by_text(texts[i].text, raster, error);
    return GFIT_OK;
}

/* Each row holds its 16-bit samples in its first half, and is spread out from its end. */
static void narrow(gfit_raster *raster) {
    for (int y = 0; y < raster->height; y++)
        for (ptrdiff_t x = raster->width - 1; x >= 0; x--)
            gfit_deep_row(raster, y)[x] =
                (float)png_get_uint_16(gfit_raster_at(raster, 0, y) + 2 * x);
    gfit_narrow_samples(raster, UINT16_MAX);
}

static gfit_status read_picture(png_structp png, png_infop info, size_t size, gfit_raster *raster,
                                gfit_error *error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours has a better message */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT,
                                (png_const_bytep) "eXIf\0pHYs\0tEXt\0zTXt", 4);
    png_set_chunk_cache_max(png, MAX_TEXT_CHUNKS);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);

    const unsigned type = png_get_color_type(png, info);
    const int stored_bits = png_get_bit_depth(png, info) * png_get_channels(png, info);
    raster->width = (int)png_get_image_width(png, info);
    raster->height = (int)png_get_image_height(png, info);
    raster->colours = type & PNG_COLOR_MASK_COLOR ? 3 : 1;
    raster->has_alpha = type & PNG_COLOR_MASK_ALPHA || png_get_valid(png, info, PNG_INFO_tRNS);
    const double most_pixels = (double)size * DEFLATE_BEST_RATIO * CHAR_BIT / stored_bits;
    const int channels = raster->colours + raster->has_alpha;
    const bool deep = channels == 1 && stored_bits == 16;
    GFIT_TRY(
        gfit_raster_allocate(raster, deep ? (int)sizeof(float) : channels, most_pixels, error));

    png_set_expand(png);
    if (!deep) png_set_scale_16(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) > (size_t)raster->down) png_error(png, "unexpected layout");
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < raster->height; y++)
            png_read_row(png, gfit_raster_at(raster, 0, y), NULL);
    png_read_end(png, info);
    if (deep) narrow(raster);
    png_uint_32 across, down;
    int unit;
    if (png_get_pHYs(png, info, &across, &down, &unit))
        gfit_raster_set_density(raster, across, down,
                                unit == PNG_RESOLUTION_METER ? GFIT_INCHES_A_METRE : 0);
    return orient(png, info, raster, error);
}

/* libpng reports a failure by jumping back here. */
static gfit_status read_guarded(png_structp png, png_infop info, size_t size, gfit_raster *raster,
                                gfit_error *error) {
    if (setjmp(png_jmpbuf(png))) return GFIT_BAD_INPUT;
    return read_picture(png, info, size, raster, error);
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    (void)page;
    gfit_head rest = {pages->bytes, pages->size};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &rest, read_bytes);
    const gfit_status status =
        info ? read_guarded(png, info, pages->size, raster, error) : gfit_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

const gfit_codec gfit_png_codec = {
    .name = "PNG",
    .endings = (const char *const[]){".png", NULL},
    .recognises = recognises,
    .decode = decode,
};
