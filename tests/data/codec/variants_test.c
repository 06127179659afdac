/* The rarer forms that the specifications of PNM, BMP and GIF allow, and pixels of any shape. */
#include "tests/support/decoded.h"
#include "tests/support/encoders.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"

#include <png.h>
#include <zlib.h>

typedef struct {
    const char *bytes;
    size_t size;
} text;

/* Each file is of 2 x 2 pixels: black and white above white and black. */
static void expect_chequers(text file, size_t pages, size_t number) {
    const gfit_image wanted = {2, 2, (uint8_t[]){0, 255, 255, 0}};
    decoded got;
    gfit_error error = {""};
    cr_assert_eq(decode_bytes(file.bytes, file.size, &got, &error), GFIT_OK, "file %zu: %s", number,
                 error.message);
    cr_expect(got.pages == pages && grey_gap(&got.grey, &wanted) == 0, "file %zu", number);
}

Test(variants, of_pnm) {
    static const text files[] = {
        {BYTES("P5#note\n2 2\n255\n\0\xFF\xFF\0")},
        {BYTES("P5 2#a\n2#b\r255#c\n\0\xFF\xFF\0")},
        {BYTES("P1\n2 2\n1001\n junk at the end, 1 0\n")},
        {BYTES("P2 2 2 7 0 7 7 0 written by hand")},
        {BYTES("P7\nWIDTH 2\nHEIGHT 2\n# note\nDEPTH 1\nMAXVAL 1\nTUPLTYPE "
               "BLACKANDWHITE\nENDHDR\n\0\1\1\0")},
        {BYTES("P7\nHEIGHT 2\nWIDTH 2\nMAXVAL 1\nDEPTH 2\nENDHDR\n\0\1\1\1\1\1\0\1")},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) expect_chequers(files[i], 1, i);
    expect_chequers((text){BYTES("P1 2 2 1 0 0 1\nP2 1 1 9 4\nP5 1 1 255\n.")}, 3, 0);
    expect_failure(decode_bytes(BYTES("P2 2 1 7 0 7 7 0"), NULL, &error), GFIT_BAD_INPUT,
                   "holds more");
    expect_failure(decode_bytes(BYTES("P5 2 1 255\nabcd"), NULL, &error), GFIT_BAD_INPUT,
                   "holds more");
    expect_failure(decode_bytes(BYTES("P2 2 2 7 0 7 7"), NULL, &error), GFIT_BAD_INPUT,
                   "truncated");
}

/* `table` is the masks or the palette. */
static text bmp_of(uint32_t header_size, uint32_t bits, uint32_t coding, text table, text rows) {
    const uint32_t start = 14 + header_size + (uint32_t)table.size;
    const uint32_t words[13] = {[2] = start, header_size, 2, 2, 1 | bits << 16, coding};
    char *bytes = temp_memory(start + rows.size);
    memcpy(bytes, "BM", sizeof "BM");
    for (uint32_t i = 0; i < 12 + header_size; i++)
        bytes[2 + i] = (char)(words[i / 4] >> 8 * (i % 4));
    memcpy(bytes + 14 + header_size, table.bytes, table.size);
    memcpy(bytes + start, rows.bytes, rows.size);
    return (text){bytes, start + rows.size};
}

Test(variants, of_bmp) {
    const text palette = {BYTES("\xFF\xFF\xFF\0\0\0\0\0")}, none = {"", 0};
    const text masks = {BYTES("\0\x0F\0\0\xF0\0\0\0\x0F\0\0\0\0\xF0\0\0")};
    text png;
    png.bytes = file_contents(
        save_grey_png("a.png", &(gfit_image){2, 2, (uint8_t[]){0, 255, 255, 0}}), &png.size);
    const text files[] = {
        bmp_of(16, 8, 0, palette, (text){BYTES("\0\1\0\0\1\0\0\0")}), /* OS/2's short header */
        bmp_of(40, 8, 0, palette, (text){BYTES("\0\1\0\0\1\0")}), /* the last row is not padded */
        bmp_of(40, 8, 1, palette, (text){BYTES("\1\0\1\1\0\0\1\1\1\0")}), /* runs with no end */
        bmp_of(40, 16, 6, masks, (text){BYTES("\xFF\xFF\0\xF0\0\xF0\xFF\xFF")}),
        bmp_of(40, 0, 5, none, png),
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) expect_chequers(files[i], 1, i);
    const text cut = bmp_of(40, 8, 1, palette, (text){BYTES("\1\0\1\1\0\0\1\1")});
    expect_failure(decode_bytes(cut.bytes, cut.size, NULL, &error), GFIT_BAD_INPUT, "truncated");
}

/* The codes are of three bits: clear, two colours, clear, two colours, end. */
#define GIF_FRAME "\2\0\2\0\0\2\3\x44\x18\x14\0;"

Test(variants, of_gif) {
    expect_chequers((text){BYTES("GIF87a\2\0\2\0\0\0\0,\0\0\0\0" GIF_FRAME)}, 1, 0);
    /* As it is left by cropping: a frame in a corner of a large screen. */
    expect_chequers((text){BYTES("GIF89a\0\2\0\2\x80\1\0\0\0\0\xFF\xFF\xFF,\1\0\1\0" GIF_FRAME)}, 1,
                    1);
}

enum { SIDE = 60 };

/* A ramp from black on the left to white on the right, of SIDE x SIDE pixels. */
static char *ramp_as(const char *name, size_t *size) {
    const gfit_image ramp = no_ink(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++) ramp.pixels[i] = (uint8_t)(4 * (i % SIDE) + 2);
    const encoder *format = encoder_named(name);
    cr_assert(format->save(temp_path(name), &ramp, 1, format->form));
    return file_contents(temp_path(name), size);
}

static void expect_ramp(const void *bytes, size_t size, int width, int height, double resolution) {
    const gfit_image wanted = no_ink(width, height);
    for (int i = 0; i < width * height; i++)
        wanted.pixels[i] = (uint8_t)(4 * SIDE * (i % width + 0.5) / width);
    decoded got;
    assert_ok(decode_bytes(bytes, size, &got, &error));
    cr_expect_leq(grey_gap(&got.grey, &wanted), 2, "%zu x %zu", got.grey.width, got.grey.height);
    cr_expect_float_eq(got.resolution, resolution, 0.1);
}

Test(variants, pixels_of_any_shape_are_made_square) {
    size_t size;
    char *bmp = ramp_as("a.bmp", &size);
    memcpy(bmp + 38, (uint8_t[]){0xA0, 0x0F, 0, 0, 0x70, 0x17}, 6); /* 4000 and 6000 a metre */
    expect_ramp(bmp, size, 90, SIDE, 152.4);
    memcpy(bmp + 38, (uint8_t[]){1, 0}, 2); /* which is no shape that a pixel has */
    expect_ramp(bmp, size, SIDE, SIDE, 0);

    char *jpeg = ramp_as("a.jpg", &size);
    memcpy(jpeg + 13, (uint8_t[]){1, 0, 200, 0, 100}, 5);
    expect_ramp(jpeg, size, SIDE, 120, 200);

    char *gif = ramp_as("a.gif", &size);
    gif[12] = 81;
    expect_ramp(gif, size, 90, SIDE, 0);

    enum { AFTER_HEADER = 33 };
    const char *png = ramp_as("a.png", &size);
    png_byte start[AFTER_HEADER + 21];
    memcpy(start, png, AFTER_HEADER);
    memcpy(start + AFTER_HEADER, "\0\0\0\x09pHYs\0\0\0\x03\0\0\0\x01", 17);
    png_save_uint_32(start + AFTER_HEADER + 17, crc32(0, start + AFTER_HEADER + 4, 13));
    png = file_contents(
        temp_joined("b.png", start, sizeof start, png + AFTER_HEADER, size - AFTER_HEADER), &size);
    expect_ramp(png, size, SIDE, 180, 0);
}
