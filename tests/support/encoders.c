#include "tests/support/encoders.h"

#include <stdio.h> /* jpeglib.h needs it first */

#include <gif_lib.h>
#include <jpeglib.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>
#include <webp/encode.h>
#if GFIT_HAVE_HEIF
#include <libheif/heif.h>
#endif
#if GFIT_HAVE_TIFF
#include <tiffio.h>
#endif

enum { QUALITY = 80, MAX_WIDTH = 1024, MAX_PAGES = 128 };

static uint8_t *row_of(const gfit_image *page, size_t y) {
    return page->pixels + y * page->width;
}

/* 1 is black. */
static size_t pack_bits(const gfit_image *page, size_t y, uint8_t *bits) {
    const size_t size = (page->width + 7) / 8;
    memset(bits, 0, size);
    for (size_t x = 0; x < page->width; x++)
        bits[x / 8] |= (row_of(page, y)[x] < 128) << (7 - x % 8);
    return size;
}

static bool save_as_png(const char *path, const gfit_image *page, size_t count, int form) {
    (void)count, (void)form;
    png_image image = {.version = PNG_IMAGE_VERSION, .width = page->width, .height = page->height};
    return png_image_write_to_file(&image, path, 0, page->pixels, 0, NULL);
}

static bool save_as_jpeg(const char *path, const gfit_image *page, size_t count, int form) {
    (void)count, (void)form;
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    struct jpeg_error_mgr handlers;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&handlers)};
    jpeg_create_compress(&jpeg);
    jpeg_stdio_dest(&jpeg, file);
    jpeg.image_width = page->width;
    jpeg.image_height = page->height;
    jpeg.input_components = 1;
    jpeg.in_color_space = JCS_GRAYSCALE;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    for (size_t y = 0; y < page->height; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){row_of(page, y)}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return fclose(file) == 0;
}

/* The form is the digit after the P: 2 for decimal grey, 4 for bits, 5 for grey and 6 for colour.
 */
static bool save_as_pnm(const char *path, const gfit_image *pages, size_t count, int form) {
    FILE *file = fopen(path, "wb");
    for (const gfit_image *page = pages; file && page < pages + count; page++) {
        fprintf(file, "P%d\n# a comment\n%zu %zu\n%s", form, page->width, page->height,
                form == 4 ? "" : "255\n");
        uint8_t bits[MAX_WIDTH];
        for (size_t y = 0; form == 4 && y < page->height; y++)
            fwrite(bits, 1, pack_bits(page, y, bits), file);
        for (size_t i = 0; form != 4 && i < page->width * page->height; i++) {
            const int grey = page->pixels[i];
            if (form == 6) fprintf(file, "%c%c", grey, grey);
            fprintf(file, form == 2 ? "%d " : "%c", grey);
        }
    }
    return file && fclose(file) == 0;
}

static void put_words(FILE *file, const uint32_t *words, size_t count) {
    for (size_t i = 0; i < 4 * count; i++) fputc((uint8_t)(words[i / 4] >> 8 * (i % 4)), file);
}

static void put_runs(FILE *file, const uint8_t *row, size_t width) {
    for (size_t x = 0, run; x < width; x += run) {
        for (run = 1; x + run < width && run < 255 && row[x + run] == row[x];) run++;
        fprintf(file, "%c%c", (int)run, row[x]);
    }
    fwrite("\0\0", 1, 2, file);
}

/* The form is the bits a pixel. 8 are coded as runs, and 32 are stored from the top down. */
static bool save_as_bmp(const char *path, const gfit_image *page, size_t count, int bits) {
    (void)count;
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    const uint32_t colours = bits == 8 ? 256 : 0, height = page->height;
    const uint32_t header[13] = {
        [2] = 54 + 4 * colours, 40,       page->width, bits == 32 ? -height : height,
        1 | bits << 16,         bits == 8};
    fputs("BM", file);
    put_words(file, header, sizeof header / sizeof *header);
    for (uint32_t grey = 0; grey < colours; grey++)
        put_words(file, &(uint32_t){grey * 0x010101}, 1);
    const size_t pixel_bytes = (size_t)bits / 8, used = page->width * pixel_bytes;
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = row_of(page, bits == 32 ? y : height - 1 - y);
        if (colours) put_runs(file, row, page->width);
        for (size_t i = 0; !colours && i < (used + 3) / 4 * 4; i++)
            fputc(i < used && i % pixel_bytes < 3 ? row[i / pixel_bytes] : 0, file);
    }
    if (colours) fwrite("\0\1", 1, 2, file);
    return fclose(file) == 0;
}

/* Several pages are the frames of an animation. */
static bool save_as_gif(const char *path, const gfit_image *pages, size_t count, int interlaced) {
    GifColorType greys[256];
    for (int i = 0; i < 256; i++) greys[i] = (GifColorType){i, i, i};
    GifFileType *gif = EGifOpenFileName(path, false, NULL);
    if (!gif) return false;
    gif->SWidth = (int)pages->width;
    gif->SHeight = (int)pages->height;
    gif->SColorResolution = 8;
    const ColorMapObject map = {.ColorCount = 256, .BitsPerPixel = 8, .Colors = greys};
    EGifPutScreenDesc(gif, gif->SWidth, gif->SHeight, 8, 0, &map);
    static const int passes[][2] = {{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}};
    for (const gfit_image *page = pages; page < pages + count; page++) {
        EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, interlaced, NULL);
        for (int pass = interlaced; pass <= 4 * interlaced; pass++)
            for (int y = passes[pass][0]; y < gif->SHeight; y += passes[pass][1])
                EGifPutLine(gif, row_of(page, y), gif->SWidth);
    }
    return EGifCloseFile(gif, NULL) == GIF_OK;
}

static bool save_as_webp(const char *path, const gfit_image *page, size_t count, int lossy) {
    (void)count;
    const int width = (int)page->width, height = (int)page->height;
    uint8_t *colours = malloc(3 * page->width * page->height), *bytes = NULL;
    if (!colours) return false;
    for (int i = 0; i < 3 * width * height; i++) colours[i] = page->pixels[i / 3];
    const size_t size = lossy ? WebPEncodeRGB(colours, width, height, 3 * width, QUALITY, &bytes)
                              : WebPEncodeLosslessRGB(colours, width, height, 3 * width, &bytes);
    FILE *file = fopen(path, "wb");
    if (file) fwrite(bytes, 1, size, file);
    free(colours);
    WebPFree(bytes);
    return file && fclose(file) == 0;
}

/* Objects 1 and 2 are the catalogue and the list of pages. Each page is then a scan at 288 pixels
 * an inch, in three objects: itself, its drawing and its image. */
static bool save_as_pdf(const char *path, const gfit_image *pages, size_t count, int form) {
    (void)form;
    FILE *file = fopen(path, "wb");
    if (!file) return false;
    long starts[3 + 3 * MAX_PAGES];
    size_t objects = 1;
#define START_OBJECT() (starts[objects] = ftell(file), fprintf(file, "%zu 0 obj\n", objects++))
    fputs("%PDF-1.4\n", file);
    START_OBJECT();
    fputs("<</Type/Catalog/Pages 2 0 R>>\nendobj\n", file);
    START_OBJECT();
    fprintf(file, "<</Type/Pages/Count %zu/Kids[", count);
    for (size_t i = 0; i < count; i++) fprintf(file, "%zu 0 R ", 3 + 3 * i);
    fputs("]>>\nendobj\n", file);
    for (const gfit_image *page = pages; page < pages + count; page++) {
        const double width = (double)page->width / 4, height = (double)page->height / 4;
        char drawing[64];
        snprintf(drawing, sizeof drawing, "%g 0 0 %g 0 0 cm /Scan Do", width, height);
        START_OBJECT();
        fprintf(file,
                "<</Type/Page/Parent 2 0 R/MediaBox[0 0 %g %g]/Contents %zu 0 R"
                "/Resources<</XObject<</Scan %zu 0 R>>>>>>\nendobj\n",
                width, height, objects, objects + 1);
        START_OBJECT();
        fprintf(file, "<</Length %zu>>\nstream\n%s\nendstream\nendobj\n", strlen(drawing), drawing);
        START_OBJECT();
        fprintf(file,
                "<</Subtype/Image/Width %zu/Height %zu/ColorSpace/DeviceGray"
                "/BitsPerComponent 8/Length %zu>>\nstream\n",
                page->width, page->height, page->width * page->height);
        fwrite(page->pixels, page->width, page->height, file);
        fputs("\nendstream\nendobj\n", file);
    }
#undef START_OBJECT
    const long table = ftell(file);
    fprintf(file, "xref\n0 %zu\n0000000000 65535 f \n", objects);
    for (size_t i = 1; i < objects; i++) fprintf(file, "%010ld 00000 n \n", starts[i]);
    fprintf(file, "trailer\n<</Size %zu/Root 1 0 R>>\nstartxref\n%ld\n%%%%EOF\n", objects, table);
    return fclose(file) == 0;
}

#if GFIT_HAVE_TIFF
/* The form is the compression. Group 4 has one bit a pixel, and deflate has 10 bits in 16. */
static bool save_as_tiff(const char *path, const gfit_image *pages, size_t count, int form) {
    const int bits = form == COMPRESSION_CCITTFAX4 ? 1 : form == COMPRESSION_ADOBE_DEFLATE ? 16 : 8;
    TIFF *tiff = TIFFOpen(path, "w");
    if (!tiff) return false;
    for (const gfit_image *page = pages; page < pages + count; page++) {
        TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, (uint32_t)page->width);
        TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, (uint32_t)page->height);
        TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits);
        TIFFSetField(tiff, TIFFTAG_COMPRESSION, form);
        TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC,
                     bits == 1 ? PHOTOMETRIC_MINISWHITE : PHOTOMETRIC_MINISBLACK);
        for (size_t y = 0; y < page->height; y++) {
            uint16_t row[MAX_WIDTH];
            for (size_t x = 0; x < page->width; x++) row[x] = 4 * row_of(page, y)[x];
            if (bits == 1) pack_bits(page, y, (uint8_t *)row);
            TIFFWriteScanline(tiff, bits == 8 ? (void *)row_of(page, y) : row, y, 0);
        }
        TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
    return true;
}
#endif

#if GFIT_HAVE_HEIF
static bool add_heif_page(struct heif_context *context, struct heif_encoder *coder,
                          const gfit_image *page) {
    const int width = (int)page->width, height = (int)page->height;
    struct heif_image *image;
    if (heif_image_create(width, height, heif_colorspace_monochrome, heif_chroma_monochrome, &image)
            .code)
        return false;
    heif_image_add_plane(image, heif_channel_Y, width, height, 8);
    int stride;
    uint8_t *rows = heif_image_get_plane(image, heif_channel_Y, &stride);
    for (size_t y = 0; y < page->height; y++)
        memcpy(rows + y * stride, row_of(page, y), page->width);
    const bool added = !heif_context_encode_image(context, image, coder, NULL, NULL).code;
    heif_image_release(image);
    return added;
}

static bool write_heic(const char *path, const gfit_image *pages, size_t count) {
    heif_init(NULL);
    struct heif_context *context = heif_context_alloc();
    struct heif_encoder *coder = NULL;
    bool saved = !heif_context_get_encoder_for_format(context, heif_compression_HEVC, &coder).code;
    if (saved) heif_encoder_set_parameter_string(coder, "preset", "ultrafast");
    for (size_t i = 0; saved && i < count; i++) saved = add_heif_page(context, coder, &pages[i]);
    saved = saved && !heif_context_write_to_file(context, path).code;
    heif_encoder_release(coder);
    heif_context_free(context);
    return saved;
}

/* In a process of its own, since the encoder leaks memory, which the sanitizers would report. */
static bool save_as_heic(const char *path, const gfit_image *pages, size_t count, int form) {
    (void)form;
    const pid_t child = fork();
    if (child == 0) _exit(!write_heic(path, pages, count));
    int ending;
    return child > 0 && waitpid(child, &ending, 0) == child && ending == 0;
}
#endif

const encoder ENCODERS[] = {
    {"a.png", .exact = true, .save = save_as_png},
    {"a.jpg", .save = save_as_jpeg},
    {"decimal.pgm", .exact = true, .save = save_as_pnm, .form = 2},
    {"a.pbm", .paged = true, .save = save_as_pnm, .form = 4},
    {"a.pgm", .exact = true, .paged = true, .save = save_as_pnm, .form = 5},
    {"a.ppm", .exact = true, .paged = true, .save = save_as_pnm, .form = 6},
    {"runs.bmp", .exact = true, .save = save_as_bmp, .form = 8},
    {"a.bmp", .exact = true, .save = save_as_bmp, .form = 24},
    {"top-down.bmp", .exact = true, .save = save_as_bmp, .form = 32},
    {"a.gif", .exact = true, .save = save_as_gif},
    {"interlaced.gif", .exact = true, .save = save_as_gif, .form = true},
    {"lossless.webp", .exact = true, .save = save_as_webp},
    {"lossy.webp", .save = save_as_webp, .form = true},
    {"a.pdf", .exact = true, .paged = true, .save = save_as_pdf},
#if GFIT_HAVE_TIFF
    {"lzw.tif", .exact = true, .paged = true, .save = save_as_tiff, .form = COMPRESSION_LZW},
    {"deep.tif", .exact = true, .paged = true, .save = save_as_tiff,
     .form = COMPRESSION_ADOBE_DEFLATE},
    {"g4.tif", .paged = true, .save = save_as_tiff, .form = COMPRESSION_CCITTFAX4},
#endif
#if GFIT_HAVE_HEIF
    {"a.heic", .paged = true, .save = save_as_heic},
#endif
    {0},
};

const encoder *encoder_named(const char *name) {
    for (const encoder *format = ENCODERS; format->name; format++)
        if (strcmp(format->name, name) == 0) return format;
    return NULL;
}
