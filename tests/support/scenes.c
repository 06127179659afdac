#include "tests/support/scenes.h"

#include "base/random.h"
#include "data/codec/pages.h"
#include "data/ink/ink.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <math.h>
#include <png.h>
#include <stdlib.h>

#include <jpeglib.h>

gfit_image no_ink(int width, int height) {
    return (gfit_image){width, height, temp_memory((size_t)width * height)};
}

void draw_stroke(const gfit_image *ink, double x0, double y0, double x1, double y1, double pen) {
    const double dx = x1 - x0, dy = y1 - y0, squared = fmax(dx * dx + dy * dy, 1e-9);
    const gfit_box ends = {fmin(x0, x1), fmin(y0, y1), fmax(x0, x1), fmax(y0, y1)};
    const gfit_box box = gfit_box_grow(ends, (int)pen + 2, ink->width, ink->height);
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++) {
            const double along = fmin(fmax(((x - x0) * dx + (y - y0) * dy) / squared, 0), 1);
            const double distance = hypot(x - x0 - along * dx, y - y0 - along * dy);
            uint8_t *pixel = &ink->pixels[y * ink->width + x];
            *pixel = fmax(*pixel, 255 * fmin((pen + 1) / 2 - distance, 1));
        }
}

void draw_four(const gfit_image *ink, double left, double top, double size, double pen) {
    static const double path[][2] = {{0.62, 1}, {0.72, 0}, {0.1, 0.7}, {0.9, 0.62}};
    for (int i = 0; i < 3; i++)
        draw_stroke(ink, left + size * path[i][0], top + size * path[i][1],
                    left + size * path[i + 1][0], top + size * path[i + 1][1], pen);
}

scene plain_scene(int width, int height, colour paper) {
    const scene page = {width, height, temp_memory(sizeof paper * width * height)};
    fill_box(&page, (gfit_box){0, 0, width, height}, paper);
    return page;
}

void lay_ink(const scene *page, const gfit_image *ink, colour pen) {
    for (int i = 0; i < page->width * page->height; i++)
        for (int c = 0; c < 4; c++) {
            uint8_t *value = &page->pixels[i].at[c];
            *value += (pen.at[c] - *value) * ink->pixels[i] / 255;
        }
}

scene scene_of(const gfit_image *ink, colour pen, colour paper) {
    const scene page = plain_scene(ink->width, ink->height, paper);
    lay_ink(&page, ink, pen);
    return page;
}

void fill_box(const scene *page, gfit_box box, colour fill) {
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++) page->pixels[y * page->width + x] = fill;
}

static void relight(colour *pixel, double gain, double offset) {
    for (int c = 0; c < 3; c++)
        pixel->at[c] = lround(fmin(fmax(gain * pixel->at[c] + offset, 0), 255));
}

void add_noise(const scene *page, double deviation) {
    gfit_rng rng = gfit_rng_stream(0, 0);
    for (int i = 0; i < page->width * page->height; i++)
        relight(&page->pixels[i], 1, deviation * gfit_rng_normal(&rng));
}

void add_shadow(const scene *page, double depth, double softness) {
    for (int y = 0; y < page->height; y++)
        for (int x = 0; x < page->width; x++) {
            const double beyond = x - page->width / 2.0 + 0.3 * (y - page->height / 2.0);
            const double lit = (1 + tanh(2 * beyond / softness)) / 2;
            relight(&page->pixels[y * page->width + x], depth + (1 - depth) * lit, 0);
        }
}

static const char *write_png(const char *name, png_image image, const void *pixels) {
    image.version = PNG_IMAGE_VERSION;
    image.flags = PNG_IMAGE_FLAG_FAST;
    const char *path = temp_path(name);
    cr_assert(png_image_write_to_file(&image, path, 0, pixels, 0, NULL), "%s", image.message);
    return path;
}

const char *save_png(const char *name, const scene *page) {
    const png_image image = {
        .width = page->width, .height = page->height, .format = PNG_FORMAT_RGBA};
    return write_png(name, image, page->pixels);
}

const char *save_grey_png(const char *name, const gfit_image *image) {
    return write_png(name, (png_image){.width = image->width, .height = image->height},
                     image->pixels);
}

/* An XMP block comes first, as some programs write it, under the same marker. */
static void write_orientation(struct jpeg_compress_struct *jpeg, int orientation) {
    static const uint8_t xmp[] = "http://ns.adobe.com/xap/1.0/";
    uint8_t exif[] = "Exif\0\0"
                     "MM\0*\0\0\0\x08"          /* big-endian, with a directory at byte 8 */
                     "\0\x01"                   /* of one entry */
                     "\x01\x12\0\x03\0\0\0\x01" /* the orientation: one short */
                     "\0?\0\0\0\0\0\0";
    *(uint8_t *)memchr(exif, '?', sizeof exif) = orientation;
    jpeg_write_marker(jpeg, JPEG_APP0 + 1, xmp, sizeof xmp);
    jpeg_write_marker(jpeg, JPEG_APP0 + 1, exif, sizeof exif - 1);
}

/* Adobe's CMYK holds the light let through, so an opaque scene's bytes are CMYK with no black. */
const char *save_jpeg(const char *name, const scene *page, jpeg_form form) {
    static const J_COLOR_SPACE stored[] = {JCS_YCbCr, JCS_GRAYSCALE, JCS_CMYK, JCS_YCCK};
    struct jpeg_error_mgr handlers;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&handlers)};
    jpeg_create_compress(&jpeg);
    uint8_t *bytes = NULL;
    unsigned long size = 0;
    jpeg_mem_dest(&jpeg, &bytes, &size);
    jpeg.image_width = page->width;
    jpeg.image_height = page->height;
    jpeg.input_components = sizeof(colour);
    jpeg.in_color_space = form.colours >= JPEG_CMYK ? JCS_CMYK : JCS_EXT_RGBX;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, stored[form.colours]);
    if (form.progressive) jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (form.orientation) write_orientation(&jpeg, form.orientation);
    for (int y = 0; y < page->height; y++)
        jpeg_write_scanlines(&jpeg, &(JSAMPROW){(uint8_t *)&page->pixels[y * page->width]}, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    const char *path = temp_file(name, bytes, size);
    free(bytes);
    return path;
}

static gfit_raster first_page(const char *path, gfit_ink *ink) {
    gfit_pages pages;
    gfit_raster raster;
    assert_ok(gfit_pages_open(path, &pages, &error));
    assert_ok(gfit_pages_decode(&pages, 0, &raster, ink, &error));
    gfit_pages_close(&pages);
    return raster;
}

gfit_status cut_sheet(const char *path, size_t cell_width, size_t cell_height, gfit_ink ink,
                      gfit_sheet *out, gfit_error *error) {
    const gfit_raster raster = first_page(path, &ink);
    const gfit_status status =
        gfit_sheet_cut(&raster, path, cell_width, cell_height, ink, out, error);
    free(raster.storage);
    return status;
}

gfit_image read_ink(const char *path, gfit_ink ink) {
    const gfit_raster raster = first_page(path, &ink);
    gfit_image found;
    int others;
    assert_ok(gfit_find_ink(&raster, (gfit_ink_hints){.ink = ink}, &found, &others, &error));
    free(raster.storage);
    const gfit_image copy = no_ink(found.width, found.height);
    memcpy(copy.pixels, found.pixels, found.width * found.height);
    free(found.pixels);
    return copy;
}

bool same_ink(const gfit_image *a, const gfit_image *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->pixels, b->pixels, a->width * a->height) == 0;
}

static int brightest_in(const gfit_image *ink, gfit_box box) {
    int brightest = 0;
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left; x < box.right; x++)
            brightest = gfit_max(brightest, ink->pixels[y * ink->width + x]);
    return brightest;
}

static int brightest(const gfit_image *ink) {
    return brightest_in(ink, (gfit_box){0, 0, ink->width, ink->height});
}

bool has_ink(const gfit_image *ink) {
    return brightest(ink) > 0;
}

/* The share of a's pixels above `level` that have no pixel of b's above it within `reach`. */
static double unmatched(const gfit_image *a, const gfit_image *b, double level, int reach) {
    const double a_level = level * brightest(a), b_level = level * brightest(b);
    double count = 0, alone = 0;
    for (int y = 0; y < (int)a->height; y++)
        for (int x = 0; x < (int)a->width; x++) {
            if (a->pixels[y * a->width + x] <= a_level) continue;
            const gfit_box pixel = {x, y, x + 1, y + 1};
            count++;
            alone += brightest_in(b, gfit_box_grow(pixel, reach, b->width, b->height)) <= b_level;
        }
    return alone / count;
}

void expect_ink(const gfit_image *found, const gfit_image *drawn, const char *what) {
    cr_assert(found->width == drawn->width && found->height == drawn->height, "%s: size", what);
    const double lost = unmatched(drawn, found, 0.5, 2), stray = unmatched(found, drawn, 0, 8);
    cr_expect(lost <= 0.02 && stray == 0, "%s: %.3f lost, %.3f stray", what, lost, stray);
}
