/* What holds in every picture format, and the naming of those that are not read. */
#include "base/random.h"
#include "data/codec/codec.h"
#include "tests/support/decoded.h"
#include "tests/support/digits.h"
#include "tests/support/encoders.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"
#include "tests/support/stacks.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>
#if GFIT_HAVE_HEIF
#include <libheif/heif.h>
#endif

enum { SCALE = 3, WIDTH = SCALE * GFIT_GLYPH_SIDE + 2, HEIGHT = SCALE * GFIT_GLYPH_SIDE };

/* Sample digits, from black on white paper. A row is no whole number of words. */
static const gfit_image *digit_pages(size_t count) {
    gfit_image *pages = temp_memory(count * sizeof *pages);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *glyph = digit_glyph((int)i % 10, 400 + (int)i / 10).pixels;
        pages[i] = no_ink(WIDTH, HEIGHT);
        for (int y = 0; y < HEIGHT; y++)
            for (int x = 0; x < WIDTH; x++) {
                const int ink = x < HEIGHT ? glyph[y / SCALE * GFIT_GLYPH_SIDE + x / SCALE] : 0;
                pages[i].pixels[y * WIDTH + x] = (uint8_t)gfit_max(255 - 5 * ink / 4, 0);
            }
    }
    return pages;
}

/* A file of pages if the format has them, or else a folder. Null if there is no HEIC encoder. */
static const char *save(const encoder *format, const gfit_image *pages, size_t count) {
    const bool one_file = format->paged || count == 1;
    for (size_t i = 0; i < (one_file ? 1 : count); i++) {
        const char *path = temp_path(one_file ? format->name : text_of("%s/%zu", format->name, i));
        if (format->save(path, pages + i, one_file ? count : 1, format->form)) continue;
        cr_assert_str_eq(format->name, "a.heic");
        cr_log_warn("libheif has no HEVC encoder, so HEIC is not tested");
        return NULL;
    }
    return temp_path(format->name);
}

static const gfit_glyph *glyph_at(size_t position) {
    return gfit_glyphs_at(glyphs_read(), position);
}

Test(formats, a_hundred_digits_get_the_same_labels_in_each) {
    enum { COUNT = 100 };
    const gfit_image *pages = digit_pages(COUNT);
    gfit_model *model;
    assert_ok(gfit_model_load(GFIT_BUILTIN_DIGITS, &model, &error));
    kept_model(model);
    const gfit_match *wanted = NULL;
    gfit_glyphs *of_png = no_glyphs();
    for (const encoder *format = ENCODERS; format->name; format++) {
        const char *path = save(format, pages, COUNT);
        if (!path) continue;
        assert_ok(read_source(path, NULL, &error));
        cr_assert_eq(gfit_glyphs_count(glyphs_read()), COUNT, "%s", path);
        const gfit_match *got = format->exact && wanted
                                    ? NULL
                                    : classified(model, glyphs_read(), GFIT_SCORE_FACTORED, 1);
        for (size_t i = 0; !wanted && i < COUNT; i++) append_glyph(of_png, *glyph_at(i));
        if (!wanted) wanted = got;
        int same = 0;
        for (size_t i = 0; i < COUNT; i++) {
            cr_assert_eq(glyph_at(i)->state, GFIT_GLYPH_INKED, "%s: %s", path,
                         glyph_at(i)->problem);
            cr_assert_eq(glyph_at(i)->index, format->paged ? i : 0);
            same += got ? got[i].class_index == wanted[i].class_index
                        : !memcmp(glyph_at(i)->pixels, gfit_glyphs_at(of_png, i)->pixels,
                                  GFIT_GLYPH_PIXELS);
        }
        cr_expect_geq(same, format->exact ? COUNT : 99, "%s: %d", path, same);
    }
}

static char *bytes_of(const char *name, size_t *size) {
    const encoder *format = encoder_named(name);
    const char *path = format ? save(format, digit_pages(1), 1) : NULL;
    return path ? file_contents(path, size) : NULL;
}

Test(formats, half_a_file_is_refused) {
    for (const encoder *format = ENCODERS; format->name; format++) {
        size_t size;
        const char *bytes = bytes_of(format->name, &size);
        for (size_t fifths = 1; bytes && fifths < 5; fifths++)
            cr_expect_eq(decode_bytes(bytes, size * fifths / 5, NULL, &(gfit_error){0}),
                         GFIT_BAD_INPUT, "%s", format->name);
    }
}

static char *find(char *bytes, size_t size, const char *part, size_t part_size) {
    for (size_t at = 0; at + part_size <= size; at++)
        if (memcmp(bytes + at, part, part_size) == 0) return bytes + at;
    cr_assert_fail("the file is not as expected");
    return NULL;
}

Test(formats, the_limit_on_size_holds_before_decoding) {
    /* The sides are 98 (0x62) and 96 (0x60), and become about 16,000 each. */
    static const struct {
        const char *name, *sides;
        size_t size;
        const char *large;
    } headers[] = {
        {"a.bmp", BYTES("\x62\0\0\0\x60\0"), "\0\x40\0\0\0\x40"},
        {"a.gif", BYTES(",\0\0\0\0\x62\0\x60\0"), ",\0\0\0\0\0\x40\0\x40"},
        {"a.pgm", BYTES("# a comment\n98 96"), "16000       16000"},
        {"lossy.webp", BYTES("\x2A\x62\0\x60\0"), "\x2A\0\x3F\0\x3F"},
        {"a.pdf", BYTES("/Parent 2 0 R/MediaBox[0 0 24.5 24]"),
         "/MediaBox[0 0 14400 14400]         "},
        {"a.heic", BYTES("ispe\0\0\0\0\0\0\0\x62\0\0\0\x60"), "ispe\0\0\0\0\0\0\x40\0\0\0\x40\0"},
    };
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++) {
        size_t size;
        char *bytes = bytes_of(headers[i].name, &size);
        if (!bytes) continue;
        memcpy(find(bytes, size, headers[i].sides, headers[i].size), headers[i].large,
               headers[i].size);
        expect_failure(decode_bytes(bytes, size, NULL, &error), GFIT_BAD_INPUT, "past the limit");
    }
    /* A header, and a directory with the sides and the place and size of a strip. */
    static const char tiff[] = "II*\0\x08\0\0\0\x04\0"
                               "\0\x01\x03\0\x01\0\0\0\0\x40\0\0"
                               "\x01\x01\x03\0\x01\0\0\0\0\x40\0\0"
                               "\x11\x01\x04\0\x01\0\0\0\0\0\0\0"
                               "\x17\x01\x04\0\x01\0\0\0\x01\0\0\0\0\0\0\0";
    if (GFIT_HAVE_TIFF)
        expect_failure(decode_bytes(BYTES(tiff), NULL, &error), GFIT_BAD_INPUT, "past the limit");
}

Test(formats, a_dash_is_standard_input) {
    const char *path = save(encoder_named("a.pgm"), digit_pages(3), 3);
    cr_assert_eq(dup2(open(path, O_RDONLY), STDIN_FILENO), STDIN_FILENO);
    assert_ok(read_source("-", NULL, &error));
    cr_assert_eq(gfit_glyphs_count(glyphs_read()), 3);
    cr_expect(glyph_at(2)->state == GFIT_GLYPH_INKED && glyph_at(2)->index == 2);
    cr_expect_str_eq(glyph_at(2)->input, "-");
}

Test(formats, every_page_has_its_folders_label_and_may_be_a_sheet) {
    const gfit_image *pages = digit_pages(3);
    cr_assert(encoder_named("a.pdf")->save(temp_path("a/-r 1.pdf"), pages, 2, 0));
    cr_assert(encoder_named("a.gif")->save(temp_path("b/moving.gif"), pages, 3, 0));
    assert_ok(read_source(temp_path(""), NULL, &error));
    cr_expect_str_eq(labels_read(), "a a b ");
    cr_expect(strstr(notes_read(), "moving.gif: an animation"));
    assert_ok(read_source(temp_path(""),
                          SOURCE_OPTIONS(.cell_width = WIDTH / 2, .cell_height = HEIGHT), &error));
    cr_expect_str_eq(labels_read(), "a a a a b b ");
    cr_expect_eq(glyph_at(3)->index, 3);
}

Test(formats, grey_that_uses_little_of_its_range_is_stretched) {
    static const struct {
        int white, paper, pen;
    } ranges[] = {{255, 0, 255}, {255, 0, 1},      {255, 16, 0},
                  {65535, 0, 1}, {65535, 1023, 0}, {65535, 33000, 32768}};
    const gfit_image *page = digit_pages(1);
    gfit_image wanted = {0};
    for (size_t i = 0; i < sizeof ranges / sizeof *ranges; i++) {
        const char *path = temp_path("a.pgm");
        FILE *file = fopen(path, "w");
        fprintf(file, "P2 %d %d %d\n", WIDTH, HEIGHT, ranges[i].white);
        for (int at = 0; at < WIDTH * HEIGHT; at++)
            fprintf(file, "%d ", page->pixels[at] < 128 ? ranges[i].pen : ranges[i].paper);
        cr_assert_eq(fclose(file), 0);
        const gfit_image found = read_ink(path, GFIT_INK_AUTO);
        if (i == 0) wanted = found;
        cr_expect(has_ink(&found) && same_ink(&found, &wanted), "range %zu", i);
    }
}

Test(formats, the_noise_of_a_blank_page_is_not_stretched) {
    gfit_rng rng = gfit_rng_stream(1, 0);
    FILE *file = fopen(temp_path("a.pgm"), "w");
    fputs("P2 200 200 65535\n", file);
    for (int at = 0; at < 200 * 200; at++)
        fprintf(file, "%.0f ", 30000 + 200 * gfit_rng_normal(&rng));
    cr_assert_eq(fclose(file), 0);
    const gfit_image found = read_ink(temp_path("a.pgm"), GFIT_INK_AUTO);
    cr_expect(!has_ink(&found));
}

Test(formats, a_pdf_may_follow_stray_bytes_and_needs_poppler) {
    size_t size;
    const char *bytes = bytes_of("a.pdf", &size);
    const char *path = temp_joined("mailed", BYTES("\r\n"), bytes, size);
    assert_ok(read_source(path, NULL, &error));
    cr_expect_eq(glyph_at(0)->state, GFIT_GLYPH_INKED);
    setenv("PATH", temp_path("nothing/"), 1);
    expect_failure(decode_bytes(bytes, size, NULL, &error), GFIT_BAD_INPUT,
                   "install poppler-utils");
}

Test(formats, those_that_are_not_read_are_named) {
    static const struct {
        const char *start;
        size_t size;
        const char *words;
    } files[] = {
        {BYTES("\n<!DOCTYPE html>\n<html>"), "is a web page"},
        {BYTES("version https://git-lfs.github.com/spec/v1\n"), "git lfs pull"},
        {BYTES("MATLAB 5.0 MAT-file"), "is a MATLAB file"},
        {BYTES("\x80\x04\x95\x01"), "is a Python pickle"},
        {BYTES("[[0, 255], [255, 0]"), "is JSON"},
        {BYTES("\x89HDF\r\n\x1A\n\0\0\0\0"), "is Hierarchical Data Format"},
        {BYTES("BZh91AY&SY\0\0\0\0"), "is bzip2 compressed data, which is not read; unpack it"},
    };
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        expect_failure(read_source(temp_file("a", files[i].start, files[i].size), NULL, &error),
                       GFIT_BAD_INPUT, files[i].words);
        expect_failure(read_source(temp_gzip("a.gz", files[i].start, files[i].size), NULL, &error),
                       GFIT_BAD_INPUT, files[i].words);
    }
    const char *labels = save(encoder_named("a.gif"), digit_pages(1), 1);
    expect_failure(read_source(stack_idx("images", 1), SOURCE_OPTIONS(.labels = labels), &error),
                   GFIT_BAD_INPUT, "a.gif: GIF image data, and not UTF-8 text");
    size_t size;
    const char *once = file_contents(temp_gzip("once", BYTES("1,2")), &size);
    expect_failure(read_source(temp_gzip("twice", once, size), NULL, &error), GFIT_BAD_INPUT,
                   "gzipped twice");
}

#if GFIT_HAVE_HEIF
/* Its only image is a tone map, which libheif before 1.18 does not know. Then its brand says so. */
Test(formats, a_heic_that_needs_a_newer_libheif_is_told_so) {
    static const char tone_map[] = {'t', 'm', 'a', 'p'};
    size_t size;
    char *bytes = bytes_of("a.heic", &size);
    if (!bytes || LIBHEIF_HAVE_VERSION(1, 18, 0))
        cr_skip_test("needs an older libheif with an encoder");
    memcpy(find(bytes, size, BYTES("hvc1")), tone_map, sizeof tone_map);
    expect_failure(decode_bytes(bytes, size, NULL, &error), GFIT_BAD_INPUT, "corrupt");
    memcpy(find(bytes, size, BYTES("mif1")), tone_map, sizeof tone_map);
    expect_failure(decode_bytes(bytes, size, NULL, &error), GFIT_BAD_INPUT,
                   "needs libheif 1.18 or later");
}
#endif
