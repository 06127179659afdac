/* TIFF's many layouts, and the images in one that are no pages. */
#include "tests/support/decoded.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"

#include <math.h>
#include <tiffio.h>

enum { WIDTH = 50, HEIGHT = 37, TILE = 32, MOST_PIXEL_BYTES = 5 * sizeof(float) };
enum { NO_EXTRA = -1, UNSTATED = -2 }; /* besides the kinds of extra sample */

typedef struct {
    int photometric, colours, bits, format, extra;
    bool tiled, planar;
} layout;

/* A grey card with a four on it, in a clear margin of the same colour. */
static gfit_image card(void) {
    const gfit_image image = no_ink(WIDTH, HEIGHT);
    draw_four(&image, 12, 6, 24, 3);
    for (int i = 0; i < WIDTH * HEIGHT; i++) image.pixels[i] = image.pixels[i] < 128 ? 204 : 51;
    return image;
}

static bool is_margin(int x) {
    return x >= WIDTH - 5;
}

/* From 0 to 1. Where there is alpha, the margin's own colour is black. */
static double sample_at(const layout *form, const gfit_image *image, int x, int y, int sample) {
    if (x >= WIDTH || y >= HEIGHT) return 0;
    if (sample == form->colours)
        return form->extra == EXTRASAMPLE_UNSPECIFIED ? y % 2 : !is_margin(x);
    const bool has_alpha = form->extra != NO_EXTRA && form->extra != EXTRASAMPLE_UNSPECIFIED;
    if (has_alpha && is_margin(x)) return 0;
    const double light = image->pixels[y * WIDTH + x] / 255.0;
    if (form->photometric == PHOTOMETRIC_SEPARATED) return sample == 3 ? 1 - light : 0;
    return form->photometric == PHOTOMETRIC_MINISWHITE || form->photometric == PHOTOMETRIC_PALETTE
               ? 1 - light
               : light;
}

/* Samples of 32 bits go up to 1 or to 255, whatever their type could hold. */
static void put_sample(const layout *form, double share, uint8_t *row, int position) {
    const uint32_t value = (uint32_t)lround(share * (exp2(form->bits) - 1));
    if (form->format == SAMPLEFORMAT_IEEEFP)
        memcpy(row + 4 * position, &(float){(float)(form->tiled ? 255 * share : share)}, 4);
    else if (form->bits == 32)
        memcpy(row + 4 * position, &(uint32_t){(uint32_t)lround(255 * share)}, 4);
    else if (form->bits == 16)
        memcpy(row + 2 * position, &(uint16_t){(uint16_t)value}, 2);
    else
        for (int i = 0, bit = position * form->bits; i < form->bits; i++, bit++)
            row[bit / 8] |= (uint8_t)((value >> (form->bits - 1 - i) & 1) << (7 - bit % 8));
}

static void describe(TIFF *tiff, const layout *form) {
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, form->bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, form->format);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, form->colours + (form->extra != NO_EXTRA));
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, form->photometric);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG,
                 form->planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    TIFFSetField(tiff, form->tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, TILE);
    if (form->tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, TILE);
    if (form->extra >= 0)
        TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){(uint16_t)form->extra});
    if (form->photometric != PHOTOMETRIC_PALETTE) return;
    uint16_t greys[256];
    for (int i = 0, last = (1 << form->bits) - 1; i <= last; i++)
        greys[i] = (uint16_t)(UINT16_MAX * (last - i) / last);
    TIFFSetField(tiff, TIFFTAG_COLORMAP, greys, greys, greys);
}

static void put_block(TIFF *tiff, const layout *form, const gfit_image *image, int left, int top,
                      int plane) {
    const int samples = form->planar ? 1 : form->colours + (form->extra != NO_EXTRA);
    const int width = form->tiled ? TILE : WIDTH,
              row_bytes = (width * samples * form->bits + 7) / 8;
    uint8_t block[TILE * WIDTH * MOST_PIXEL_BYTES] = {0};
    for (int y = 0; y < TILE; y++)
        for (int i = 0; i < width * samples; i++)
            put_sample(form,
                       sample_at(form, image, left + i / samples, top + y, plane + i % samples),
                       block + y * row_bytes, i);
    if (form->tiled)
        TIFFWriteTile(tiff, block, left, top, 0, plane);
    else
        TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block,
                              gfit_min(TILE, HEIGHT - top) * row_bytes);
}

static const char *save_in(const layout *form, const gfit_image *image, const char *mode) {
    TIFF *tiff = TIFFOpen(temp_path("a.tif"), mode);
    describe(tiff, form);
    for (int plane = 0; plane < (form->planar ? form->colours + (form->extra != NO_EXTRA) : 1);
         plane++)
        for (int top = 0; top < HEIGHT; top += TILE)
            for (int left = 0; left < WIDTH; left += form->tiled ? TILE : WIDTH)
                put_block(tiff, form, image, left, top, plane);
    TIFFClose(tiff);
    return temp_path("a.tif");
}

Test(tiff, every_layout_gives_the_same_pixels) {
    static const int models[][2] = {{PHOTOMETRIC_MINISBLACK, 1},
                                    {PHOTOMETRIC_MINISWHITE, 1},
                                    {PHOTOMETRIC_PALETTE, 1},
                                    {PHOTOMETRIC_RGB, 3},
                                    {PHOTOMETRIC_SEPARATED, 4}};
    static const int depths[] = {4, 8, 12, 16, 32};
    const gfit_image image = card();
    for (int kind = 0; kind < 5 * 5 * 4; kind++)
        for (int extra = UNSTATED; extra <= EXTRASAMPLE_UNASSALPHA; extra++) {
            const int bits = depths[kind / 5 % 5];
            const layout form = {models[kind % 5][0],
                                 models[kind % 5][1],
                                 bits,
                                 bits == 32 && kind % 2 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT,
                                 extra,
                                 kind / 25 % 2,
                                 kind / 50};
            if ((form.photometric == PHOTOMETRIC_PALETTE && bits > 8) ||
                (extra == UNSTATED && form.colours != 3))
                continue;
            const decoded got = decode_file(save_in(&form, &image, kind % 3 ? "wb" : "wl8"));
            cr_expect_leq(grey_gap(&got.grey, &image), 1, "kind %d, extra %d", kind, extra);
        }
}

/* A page, or with `step` over 1 every so-manyth pixel of one. */
static void put_page(TIFF *tiff, const gfit_image *image, int step) {
    const int width = (int)image->width / step, height = (int)image->height / step;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, width);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, height);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    uint8_t *row = temp_memory(image->width);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++)
            row[x] = image->pixels[(y * step + step / 2) * image->width + x * step + step / 2];
        TIFFWriteScanline(tiff, row, y, 0);
    }
    TIFFWriteDirectory(tiff);
}

static const char *two_images(double second_left, uint32_t second_type) {
    const gfit_image page = no_ink(640, 480), second = no_ink(640, 480);
    draw_four(&page, 100, 60, 300, 30);
    draw_four(&second, second_left, 60, 300, 30);
    TIFF *tiff = TIFFOpen(temp_path("a.tif"), "wl");
    put_page(tiff, &page, 1);
    if (second_type) TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, second_type);
    put_page(tiff, &second, 5);
    TIFFClose(tiff);
    return temp_path("a.tif");
}

Test(tiff, a_thumbnail_is_no_page_whether_it_is_marked_or_not) {
    cr_expect_eq(decode_file(two_images(130, 0)).pages, 2);
    cr_expect_eq(decode_file(two_images(100, 0)).pages, 1);
    cr_expect_eq(decode_file(two_images(130, FILETYPE_REDUCEDIMAGE)).pages, 1);

    /* libtiff cannot write the older field, but its 2 is the newer one's mark of a page. */
    size_t size;
    char *bytes = file_contents(two_images(130, FILETYPE_PAGE), &size), *entry = bytes;
    while (memcmp(entry, "\xFE\0\4\0\1\0\0\0\2", 9) != 0) entry++;
    cr_expect_eq(decode_file(temp_path("a.tif")).pages, 2);
    memcpy(entry, "\xFF\0\3", 4);
    cr_expect_eq(decode_file(temp_file("old.tif", bytes, size)).pages, 1);
}

Test(tiff, a_fax_has_square_pixels_however_it_is_turned) {
    static const struct {
        double down;
        int orientation;
        size_t width, height;
    } faxes[] = {{98, ORIENTATION_TOPLEFT, WIDTH, 77},
                 {391, ORIENTATION_TOPLEFT, 96, HEIGHT},
                 {391, ORIENTATION_RIGHTTOP, HEIGHT, 96}};
    const gfit_image image = card();
    for (size_t i = 0; i < sizeof faxes / sizeof *faxes; i++) {
        TIFF *tiff = TIFFOpen(temp_path("a.tif"), "w");
        TIFFSetField(tiff, TIFFTAG_XRESOLUTION, 204.0);
        TIFFSetField(tiff, TIFFTAG_YRESOLUTION, faxes[i].down);
        TIFFSetField(tiff, TIFFTAG_ORIENTATION, faxes[i].orientation);
        put_page(tiff, &image, 1);
        TIFFClose(tiff);
        const decoded got = decode_file(temp_path("a.tif"));
        cr_expect(got.grey.width == faxes[i].width && got.grey.height == faxes[i].height, "fax %zu",
                  i);
        cr_expect_eq(got.resolution, fmax(204, faxes[i].down));
    }
}
