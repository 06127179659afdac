/* File formats, transparency, and files that are broken or too large. */
#include "data/codec/codec.h"

#include "tests/support/decoded.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

enum { WIDTH = 90, HEIGHT = 70 };

static gfit_image four(void) {
    const gfit_image ink = no_ink(WIDTH, HEIGHT);
    draw_four(&ink, 14, 12, 42, 5);
    return ink;
}

static scene four_on_white(void) {
    const gfit_image ink = four();
    return scene_of(&ink, GREY(0), GREY(255));
}

static void expect_four(const char *path, gfit_ink polarity) {
    const gfit_image found = read_ink(path, polarity), drawn = four();
    expect_ink(&found, &drawn, path);
}

Test(picture, is_known_by_its_content) {
    const scene page = four_on_white();
    const char *paths[] = {save_png("a.jpg", &page), save_jpeg("b.png", &page, (jpeg_form){0})};
    for (int i = 0; i < 2; i++) {
        size_t size;
        const uint8_t *bytes = (uint8_t *)file_contents(paths[i], &size);
        cr_expect_eq(gfit_codec_of((gfit_head){bytes, size}),
                     i ? &gfit_jpeg_codec : &gfit_png_codec);
        cr_expect(!gfit_codec_of((gfit_head){bytes, 2}) &&
                  !gfit_codec_of((gfit_head){bytes + 1, size - 1}));
        expect_four(paths[i], GFIT_INK_AUTO);
    }
}

/* Black on white, in opaque samples of `depth` bits, or in a palette. */
static void pack_row(const uint8_t *ink, int type, int channels, int depth, uint8_t *row) {
    const int bytes = depth == 16 ? 2 : 1;
    const int white = type == PNG_COLOR_TYPE_PALETTE ? 1 : (1 << gfit_min(depth, 8)) - 1;
    for (int x = 0; x < WIDTH; x++)
        for (int c = 0; c < channels; c++, row += bytes) {
            const bool alpha = type & PNG_COLOR_MASK_ALPHA && c == channels - 1;
            memset(row, alpha || ink[x] < 128 ? white : 0, bytes);
        }
}

static const char *png_of_type(int type, int depth, int interlace) {
    const char *path = temp_path(text_of("%d-%d-%d.png", type, depth, interlace));
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    cr_assert(file && info);
    png_init_io(png, file);
    png_set_IHDR(png, info, WIDTH, HEIGHT, depth, type, interlace, 0, 0);
    if (type == PNG_COLOR_TYPE_PALETTE) { /* two blacks, of which the paper's is transparent */
        png_set_PLTE(png, info, (png_color[2]){{0}}, 2);
        png_set_tRNS(png, info, (png_byte[]){255, 0}, 2, NULL);
    }
    png_write_info(png, info);
    png_set_packing(png);
    const gfit_image ink = four();
    uint8_t row[WIDTH * 8];
    for (int pass = png_set_interlace_handling(png); pass > 0; pass--)
        for (int y = 0; y < HEIGHT; y++) {
            pack_row(ink.pixels + y * WIDTH, type, png_get_channels(png, info), depth, row);
            png_write_row(png, row);
        }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    cr_assert_eq(fclose(file), 0);
    return path;
}

Test(picture, every_kind_of_png_gives_the_same_ink) {
    static const struct {
        int type, least_depth, most_depth;
    } kinds[] = {{PNG_COLOR_TYPE_GRAY, 1, 16},
                 {PNG_COLOR_TYPE_PALETTE, 1, 8},
                 {PNG_COLOR_TYPE_GRAY_ALPHA, 8, 16},
                 {PNG_COLOR_TYPE_RGB, 8, 16},
                 {PNG_COLOR_TYPE_RGB_ALPHA, 8, 16}};
    const gfit_image want = four();
    for (int i = 0; i < WIDTH * HEIGHT; i++) want.pixels[i] = want.pixels[i] < 128 ? 0 : 255;
    for (size_t k = 0; k < sizeof kinds / sizeof *kinds; k++)
        for (int depth = kinds[k].least_depth; depth <= kinds[k].most_depth; depth *= 2)
            for (int interlace = 0; interlace < 2; interlace++) {
                const char *path = png_of_type(kinds[k].type, depth, interlace);
                const gfit_image found = read_ink(path, GFIT_INK_AUTO);
                cr_expect(same_ink(&found, &want), "%s", path);
            }
}

/* The polarity is given, so that an inverted decoding would fail. */
Test(picture, every_kind_of_jpeg_gives_the_glyph) {
    const scene page = four_on_white();
    for (jpeg_colours colours = JPEG_COLOUR; colours <= JPEG_YCCK; colours++)
        for (int progressive = 0; progressive < 2; progressive++) {
            const char *name = text_of("%d-%d.jpg", colours, progressive);
            expect_four(save_jpeg(name, &page, (jpeg_form){colours, progressive, 0}),
                        GFIT_INK_DARK);
        }
}

Test(picture, is_turned_upright_in_all_eight_orientations) {
    /* Where EXIF says that the stored first row, and first column, belong. */
    static const char *const sides[] = {"", "tl", "tr", "br", "bl", "lt", "rt", "rb", "lb"};
    const scene upright = four_on_white();
    for (int orientation = 1; orientation <= 8; orientation++) {
        const char *side = sides[orientation];
        const bool turned = side[0] == 'l' || side[0] == 'r';
        const scene stored = plain_scene(turned ? HEIGHT : WIDTH, turned ? WIDTH : HEIGHT, GREY(0));
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                const int across = strchr(side, 'l') ? x : WIDTH - 1 - x;
                const int down = strchr(side, 't') ? y : HEIGHT - 1 - y;
                stored.pixels[turned ? across * HEIGHT + down : down * WIDTH + across] =
                    upright.pixels[y * WIDTH + x];
            }
        const jpeg_form form = {.orientation = orientation};
        expect_four(save_jpeg(text_of("%s.jpg", side), &stored, form), GFIT_INK_AUTO);
    }
    const jpeg_form nonsense = {.orientation = 9};
    expect_four(save_jpeg("9.jpg", &upright, nonsense), GFIT_INK_AUTO);
}

Test(picture, ink_may_be_in_the_alpha_channel_alone) {
    const colour pairs[][2] = {
        {GREY(0), RGBA(0, 0, 0, 0)},         {GREY(255), RGBA(255, 255, 255, 0)},
        {GREY(255), RGBA(0, 0, 0, 0)},       {GREY(0), RGBA(255, 255, 255, 0)},
        {RGBA(255, 255, 255, 0), GREY(255)}, /* cut out of a card */
    };
    const gfit_image ink = four();
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        const scene page = scene_of(&ink, pairs[i][0], pairs[i][1]);
        for (gfit_ink polarity = GFIT_INK_AUTO; polarity <= GFIT_INK_LIGHT; polarity++) {
            const gfit_image found = read_ink(save_png("alpha.png", &page), polarity);
            cr_expect(same_ink(&found, &ink), "pair %zu, polarity %d", i, polarity);
        }
    }
}

Test(picture, a_page_in_a_transparent_margin_is_paper) {
    const gfit_image ink = four();
    for (int dark = 0; dark < 2; dark++) {
        const scene page = plain_scene(WIDTH, HEIGHT, RGBA(0, 0, 0, 0));
        fill_box(&page, (gfit_box){8, 4, 70, 64}, GREY(dark ? 20 : 240));
        lay_ink(&page, &ink, GREY(dark ? 240 : 20));
        expect_four(save_png(text_of("%d.png", dark), &page), GFIT_INK_AUTO);
    }
}

Test(picture, white_strokes_beside_black_ones_are_an_eraser) {
    const gfit_image ink = four();
    const scene page = scene_of(&ink, GREY(0), RGBA(0, 0, 0, 0));
    fill_box(&page, (gfit_box){64, 10, 72, 60}, GREY(255));
    expect_four(save_png("erased.png", &page), GFIT_INK_AUTO);
}

Test(picture, a_file_cut_anywhere_is_refused) {
    const scene page = four_on_white();
    const char *paths[] = {save_png("a", &page), save_jpeg("b", &page, (jpeg_form){0}),
                           save_jpeg("c", &page, (jpeg_form){.progressive = true})};
    for (int i = 0; i < 3; i++) {
        size_t size;
        const char *bytes = file_contents(paths[i], &size);
        for (size_t cut = 1; cut <= size - 8; cut += 1 + cut / 8)
            expect_failure(decode_bytes(bytes, size - cut, NULL, &error), GFIT_BAD_INPUT,
                           "it: truncated");
    }
}

Test(picture, other_faults_are_named) {
    const scene page = four_on_white();
    size_t size;
    char *png = file_contents(save_png("a", &page), &size);
    png[size / 2] ^= 1;
    expect_failure(decode_bytes(png, size, NULL, &error), GFIT_BAD_INPUT,
                   "it: corrupt or unsupported PNG");
    char *jpeg = file_contents(save_jpeg("b", &page, (jpeg_form){0}), &size);
    jpeg[size - 100] = (char)0xFF; /* the end marker, in the middle of the pixels */
    jpeg[size - 99] = (char)0xD9;
    expect_failure(decode_bytes(jpeg, size, NULL, &error), GFIT_BAD_INPUT, "it: corrupt");
    expect_failure(decode_bytes("nothing.", 8, NULL, &error), GFIT_BAD_INPUT,
                   "it: is not a PNG, JPEG");

    gfit_pages pages;
    expect_failure(gfit_pages_open(temp_text("none.png", ""), &pages, &error), GFIT_BAD_INPUT,
                   "none.png: the file is empty");
    expect_failure(gfit_pages_open(temp_path("gone.png"), &pages, &error), GFIT_IO_ERROR,
                   "gone.png: cannot open");
}

Test(picture, bytes_left_over_after_a_scan_are_damage_unless_they_are_zeros) {
    enum { EXTRA = 32 };
    const scene page = four_on_white();
    size_t size;
    const char *jpeg = file_contents(save_jpeg("a", &page, (jpeg_form){0}), &size);
    char end[EXTRA + 2] = {[EXTRA] = (char)0xFF, (char)0xD9};
    assert_ok(decode_bytes(file_contents(temp_joined("b", jpeg, size - 2, end, sizeof end), NULL),
                           size + EXTRA, NULL, &error));
    memset(end, 'x', EXTRA);
    expect_failure(
        decode_bytes(file_contents(temp_joined("c", jpeg, size - 2, end, sizeof end), NULL),
                     size + EXTRA, NULL, &error),
        GFIT_BAD_INPUT, "extraneous bytes");
}

static void put_chunk(FILE *file, const char *type, const void *bytes, size_t size) {
    png_byte word[4];
    png_save_uint_32(word, size);
    fwrite(word, 1, 4, file);
    fputs(type, file);
    fwrite(bytes, 1, size, file);
    png_save_uint_32(word, crc32(crc32(0, (const Bytef *)type, 4), bytes, size));
    fwrite(word, 1, 4, file);
}

/* 3 x 1 grey pixels, whose checksum has a chunk to itself. */
static const char *tiny_png(const char *text, size_t text_size, bool damaged) {
    Bytef packed[64];
    uLongf size = sizeof packed;
    cr_assert_eq(compress(packed, &size, (const Bytef *)"\0abc", 4), Z_OK);
    packed[size - 1] ^= damaged;
    FILE *file = fopen(temp_path("tiny.png"), "wb");
    fputs("\x89PNG\r\n\x1A\n", file);
    put_chunk(file, "IHDR", (png_byte[13]){[3] = 3, [7] = 1, 8}, 13);
    put_chunk(file, "tEXt", text, text_size);
    put_chunk(file, "IDAT", packed, size - 4);
    put_chunk(file, "IDAT", packed + size - 4, 4);
    put_chunk(file, "IEND", "", 0);
    cr_assert_eq(fclose(file), 0);
    return temp_path("tiny.png");
}

Test(picture, a_wrong_checksum_after_the_last_row_is_damage) {
    size_t size;
    const char *png = file_contents(tiny_png("a\0b", 3, false), &size);
    assert_ok(decode_bytes(png, size, NULL, &error));
    png = file_contents(tiny_png("a\0b", 3, true), &size);
    expect_failure(decode_bytes(png, size, NULL, &error), GFIT_BAD_INPUT, "incorrect data check");
}

Test(picture, a_png_may_hold_its_orientation_as_text) {
    static const char text[] =
        "Raw profile type exif\0\nexif\n      32\n"
        "4578696600004d4d002a00000008\n000101120003000000010006000000000000\n";
    const gfit_image ink = read_ink(tiny_png(text, sizeof text - 1, false), GFIT_INK_AUTO);
    cr_expect(ink.width == 1 && ink.height == 3);
}

Test(picture, a_header_is_not_taken_at_its_word) {
    enum { IHDR = 12, IHDR_BYTES = 17, FRAME_SIDES = 5 }; /* offsets, as the standards give them */
    const scene page = four_on_white();
    size_t png_size, jpeg_size;
    char *png = file_contents(save_png("a", &page), &png_size);
    char *jpeg = file_contents(save_jpeg("b", &page, (jpeg_form){0}), &jpeg_size);
    png_bytep header = (png_bytep)png + IHDR, frame = (png_bytep)jpeg;
    while (frame[0] != 0xFF || frame[1] != 0xC0) frame++;

    const unsigned sides[] = {11000, 12000, 65000};
    for (int i = 0; i < 3; i++) {
        png_save_uint_32(header + 4, sides[i]);
        png_save_uint_32(header + 8, sides[i]);
        png_save_uint_32(header + IHDR_BYTES, crc32(0, header, IHDR_BYTES));
        png_save_uint_16(frame + FRAME_SIDES, sides[i]);
        png_save_uint_16(frame + FRAME_SIDES + 2, sides[i]);
        const char *words = i ? "past the limit of 128 million" : "too short for the 11000x11000";
        expect_failure(decode_bytes(png, png_size, NULL, &error), GFIT_BAD_INPUT, words);
        expect_failure(decode_bytes(jpeg, jpeg_size, NULL, &error), GFIT_BAD_INPUT, words);
    }
}
