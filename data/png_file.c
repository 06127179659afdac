#include "data/png_file.h"

#include "base/error.h"

#include <limits.h>
#include <png.h>

enum {
    SIGNATURE_BYTES = 8,
    DEFLATE_BEST_RATIO = 1032, /* a match of 258 bytes in two bits */
};

bool gfit_is_png(const void *bytes, size_t size) {
    return size >= SIGNATURE_BYTES && png_sig_cmp(bytes, 0, SIGNATURE_BYTES) == 0;
}

static void on_error(png_structp png, png_const_charp message) {
    FILE *stream = png_get_io_ptr(png);
    if (stream && feof(stream))
        gfit_error_set(png_get_error_ptr(png), "truncated PNG; copy or save it again");
    else
        gfit_error_set(png_get_error_ptr(png), "corrupt PNG (%s); copy or save it again", message);
    png_longjmp(png, 1);
}

/* Warnings are about colour profiles, comments and the like, never about pixels. */
static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static gfit_status read_picture(png_structp png, png_infop info, size_t size, gfit_raster *raster,
                                gfit_error *error) {
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* ours has a better message */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "eXIf", 1);
    png_read_info(png, info);

    const unsigned type = png_get_color_type(png, info);
    const int stored_bits = png_get_bit_depth(png, info) * png_get_channels(png, info);
    raster->width = (int)png_get_image_width(png, info);
    raster->height = (int)png_get_image_height(png, info);
    raster->colours = type & PNG_COLOR_MASK_COLOR ? 3 : 1;
    raster->has_alpha = type & PNG_COLOR_MASK_ALPHA || png_get_valid(png, info, PNG_INFO_tRNS);
    const double most_pixels = (double)size * DEFLATE_BEST_RATIO * CHAR_BIT / stored_bits;
    GFIT_TRY(gfit_raster_allocate(raster, raster->colours + raster->has_alpha, most_pixels, error));

    png_set_expand(png);
    png_set_scale_16(png);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != (size_t)raster->down) png_error(png, "unexpected layout");
    for (int pass = 0; pass < passes; pass++)
        for (int y = 0; y < raster->height; y++)
            png_read_row(png, gfit_raster_at(raster, 0, y), NULL);
    png_read_end(png, info);

    png_bytep exif = NULL;
    png_uint_32 exif_size = 0;
    if (!png_get_eXIf_1(png, info, &exif_size, &exif)) return GFIT_OK;
    return gfit_raster_orient(raster, exif, exif_size, error);
}

/* libpng reports a failure by jumping back here. */
static gfit_status read_guarded(png_structp png, png_infop info, size_t size, gfit_raster *raster,
                                gfit_error *error) {
    if (setjmp(png_jmpbuf(png))) return GFIT_BAD_INPUT;
    return read_picture(png, info, size, raster, error);
}

gfit_status gfit_png_decode(FILE *stream, size_t size, gfit_raster *raster, gfit_error *error) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    const gfit_status status =
        info ? read_guarded(png, info, size, raster, error) : gfit_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}
