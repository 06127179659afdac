/* How finely a PDF's page is drawn, and the damage that poppler passes over. */
#define _GNU_SOURCE /* for memmem */
#include "tests/support/decoded.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"
#include "tests/support/scenes.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <zlib.h>

enum { SIDE = 200, MOST_IMAGES = 2 };

/* Of SIDE x SIDE grey pixels. */
typedef struct {
    const char *entries; /* more of its dictionary */
    const void *bytes;
    size_t size;
} image;

/* One page. Its content calls the images /A and /B, which are objects 5 and 6. */
typedef struct {
    const char *before, *entries, *content;
    image images[MOST_IMAGES];
} design;

static void put_stream(FILE *file, const char *entries, const void *bytes, size_t size) {
    fprintf(file, "<<%s/Length %zu>>\nstream\n", entries, size);
    fwrite(bytes, 1, size, file);
    fputs("\nendstream", file);
}

static void put_object(FILE *file, const design *page, int number) {
    static const char GREY[] =
        "/Subtype/Image/ColorSpace/DeviceGray/BitsPerComponent 8/Width 200/Height 200";
    const image *own = number >= 5 ? &page->images[number - 5] : NULL;
    if (number == 1) fputs("<</Type/Catalog/Pages 2 0 R>>", file);
    if (number == 2)
        fputs("<</Type/Pages/Count 1/Kids[3 0 R]/Resources<</XObject<</A 5 0 R/B 6 0 R>>>>>>",
              file);
    if (number == 3) fprintf(file, "<</Type/Page/Parent 2 0 R/Contents 4 0 R%s>>", page->entries);
    if (number == 4) put_stream(file, "", page->content, strlen(page->content));
    if (own && own->bytes)
        put_stream(file, text_of("%s%s", GREY, own->entries), own->bytes, own->size);
    if (own && !own->bytes) fputs("null", file);
}

static gfit_status draw(design page, decoded *out, gfit_error *error) {
    enum { OBJECTS = 5 + MOST_IMAGES };
    char *bytes;
    size_t size;
    FILE *file = open_memstream(&bytes, &size);
    const int skipped = fprintf(file, "%s", page.before ? page.before : "");
    long starts[OBJECTS];
    fputs("%PDF-1.6\n", file);
    for (int number = 1; number < OBJECTS; number++) {
        starts[number] = ftell(file) - skipped;
        fprintf(file, "%d 0 obj\n", number);
        put_object(file, &page, number);
        fputs("\nendobj\n", file);
    }
    const long table = ftell(file) - skipped;
    fprintf(file, "xref\n0 %d\n0000000000 65535 f \n", OBJECTS);
    for (int number = 1; number < OBJECTS; number++)
        fprintf(file, "%010ld 00000 n \n", starts[number]);
    fprintf(file, "trailer\n<</Size %d/Root 1 0 R>>\nstartxref\n%ld\n%%%%EOF\n", OBJECTS, table);
    cr_assert_eq(fclose(file), 0);
    const gfit_status status = decode_bytes(bytes, size, out, error);
    free(bytes);
    return status;
}

static gfit_image four(void) {
    const gfit_image ink = no_ink(SIDE, SIDE);
    draw_four(&ink, 40, 30, 130, 12);
    return ink;
}

static image plain(void) {
    return (image){"", four().pixels, SIDE * SIDE};
}

static image jpeg(void) {
    const gfit_image ink = four();
    const scene page = scene_of(&ink, GREY(255), GREY(0));
    image out = {.entries = "/Filter/DCTDecode"};
    out.bytes =
        file_contents(save_jpeg("a.jpg", &page, (jpeg_form){.colours = JPEG_GREY}), &out.size);
    return out;
}

static image deflated(image inner, const char *entries) {
    uLongf size = compressBound(inner.size);
    Bytef *bytes = temp_memory(size);
    cr_assert_eq(compress(bytes, &size, inner.bytes, inner.size), Z_OK);
    return (image){entries, bytes, size};
}

static image cut_short(image whole) {
    whole.size = whole.size * 3 / 4;
    return whole;
}

/* A page of two inches a side, and what fills it with the first image, at 100 pixels an inch. */
#define PAGE "/MediaBox[0 0 144 144]"
#define SCAN "q 144 0 0 144 0 0 cm /A Do Q "

static void expect_four(design page, int tolerance) {
    decoded got;
    assert_ok(draw(page, &got, &error));
    const gfit_image wanted = four();
    cr_expect_leq(grey_gap(&got.grey, &wanted), tolerance);
}

Test(pdf, an_image_that_ends_too_soon_is_an_error) {
    const char *both = "/Filter[/FlateDecode/DCTDecode]", *flate = "/Filter/FlateDecode";
    const image pairs[][2] = {{jpeg(), cut_short(jpeg())},
                              {plain(), cut_short(plain())},
                              {deflated(plain(), flate), deflated(cut_short(plain()), flate)},
                              {deflated(jpeg(), both), deflated(cut_short(jpeg()), both)}};
    image masked = plain();
    masked.entries = "/SMask 6 0 R";
    for (size_t i = 0; i < sizeof pairs / sizeof *pairs; i++) {
        expect_four((design){NULL, PAGE, SCAN, {pairs[i][0]}}, 60);
        expect_failure(draw((design){NULL, PAGE, SCAN, {pairs[i][1]}}, NULL, &error),
                       GFIT_BAD_INPUT, "truncated");
        assert_ok(draw((design){NULL, PAGE, SCAN, {masked, pairs[i][0]}}, NULL, &error));
        expect_failure(draw((design){NULL, PAGE, SCAN, {masked, pairs[i][1]}}, NULL, &error),
                       GFIT_BAD_INPUT, "truncated");
    }
}

/* Object 6 is then a pattern, whose tile is the first image. */
Test(pdf, a_jpeg_in_a_pattern_is_checked_too) {
    const image tile = {
        "/PatternType 1/PaintType 1/TilingType 1/BBox[0 0 144 144]/XStep 144/YStep 144"
        "/Resources<</XObject<</A 5 0 R>>>>",
        BYTES(SCAN)};
    const char *page = PAGE "/Resources<</Pattern<</P 6 0 R>>>>",
               *content = "/Pattern cs /P scn 0 0 144 144 re f";
    assert_ok(draw((design){NULL, page, content, {jpeg(), tile}}, NULL, &error));
    expect_failure(draw((design){NULL, page, content, {cut_short(jpeg()), tile}}, NULL, &error),
                   GFIT_BAD_INPUT, "truncated");
}

/* In base 85: five digits for each four bytes. */
static const char *inline_content(image own) {
    char *digits = temp_memory(2 * own.size), *next = digits;
    for (size_t at = 0; at < own.size; at += 4, next += 5) {
        uint32_t word = 0;
        for (size_t i = at; i < at + 4; i++)
            word = word << 8 | (i < own.size ? ((const uint8_t *)own.bytes)[i] : 0);
        for (int i = 4; i >= 0; i--, word /= 85) next[i] = (char)('!' + word % 85);
    }
    return text_of("144 0 0 144 0 0 cm BI /W 200 /H 200 /CS /G /BPC 8 /F [/A85 /DCT] ID\n%s~> EI",
                   digits);
}

Test(pdf, a_jpeg_in_the_content_is_checked_too) {
    expect_four((design){NULL, PAGE, inline_content(jpeg()), {{0}}}, 60);
    expect_failure(
        draw((design){NULL, PAGE, inline_content(cut_short(jpeg())), {{0}}}, NULL, &error),
        GFIT_BAD_INPUT, "truncated");
}

Test(pdf, a_sequential_jpeg_needs_neither_its_last_marker_nor_its_height) {
    enum { HEIGHT_AT = 5 };
    image odd = jpeg();
    odd.size -= 2;
    assert_ok(draw((design){NULL, PAGE, SCAN, {odd}}, NULL, &error));
    odd = jpeg();
    memset((char *)memmem(odd.bytes, odd.size, "\xFF\xC0", 2) + HEIGHT_AT, 0xFF, 2);
    expect_four((design){NULL, PAGE, SCAN, {odd}}, 60);

    const scene page = plain_scene(SIDE, SIDE, GREY(200));
    odd.bytes =
        file_contents(save_jpeg("b.jpg", &page, (jpeg_form){JPEG_GREY, true, 0}), &odd.size);
    odd.size -= 2;
    expect_failure(draw((design){NULL, PAGE, SCAN, {odd}}, NULL, &error), GFIT_BAD_INPUT,
                   "truncated");
}

Test(pdf, a_scan_header_that_is_harmless_in_a_jpeg_is_so_here_too) {
    enum { LAST_COEFFICIENT_AT = 8 }; /* in the header of a scan of one colour */
    const image odd = jpeg();
    ((char *)memmem(odd.bytes, odd.size, "\xFF\xDA", 2))[LAST_COEFFICIENT_AT] = 0;
    expect_four((design){NULL, PAGE, SCAN, {odd}}, 60);
}

Test(pdf, the_header_may_come_late_but_not_in_an_archive) {
    expect_four(
        (design){text_of("%1000s", "Content-Type: application/pdf\r\n"), PAGE, SCAN, {plain()}}, 0);
    const char *const archives[] = {"PK\3\4 name.pdf", text_of("%257s%-255s", "", "ustar")};
    for (size_t i = 0; i < 2; i++)
        expect_failure(draw((design){archives[i], PAGE, SCAN, {plain()}}, NULL, &error),
                       GFIT_BAD_INPUT, "not a PNG");
}

Test(pdf, a_page_is_drawn_as_finely_as_its_finest_layer) {
    static const struct {
        const char *entries, *content;
        double resolution, inches;
    } pages[] = {
        {PAGE, SCAN, 100, 2},
        {PAGE, SCAN "BT 3 Tr (hidden)Tj ET", 100, 2},
        {PAGE, SCAN "BT 3 Tr 0 Tr (shown)Tj ET", 200, 2},
        {PAGE, SCAN "24 0 0 24 9 9 cm /B Do", 600, 2},
        {PAGE, SCAN "3 0 0 3 9 9 cm /B Do", 200, 2}, /* a logo */
        {PAGE, SCAN "9 9 m 90 90 l S", 200, 2},
        {PAGE "/Annots[<</Subtype/Ink/Rect[0 0 99 99]/InkList[[9 9 90 90]]>>]", SCAN, 200, 2},
        {PAGE, "36 0 0 36 9 9 cm /B Do", 400, 2},
        {PAGE "/UserUnit 3", "9 9 m 90 90 l S", 200, 6},
        {PAGE "/UserUnit 0.25", "9 9 m 90 90 l S", 200, 0.5},
        {PAGE "/UserUnit 2", SCAN, 50, 4},
    };
    for (size_t i = 0; i < sizeof pages / sizeof *pages; i++) {
        decoded got;
        assert_ok(draw((design){NULL, pages[i].entries, pages[i].content, {plain(), plain()}}, &got,
                       &error));
        cr_expect_float_eq(got.resolution, pages[i].resolution, 1e-6, "page %zu: %g", i,
                           got.resolution);
        cr_expect_eq(got.grey.width, pages[i].resolution * pages[i].inches, "page %zu", i);
    }
}

Test(pdf, its_only_temporary_file_is_a_copy_in_tmpdir) {
    const design page = {NULL, PAGE, SCAN, {deflated(plain(), "/Filter/FlateDecode")}};
    const char *folder = temp_path("scratch/"), *missing = temp_path("missing");
    setenv("TMPDIR", missing, 1);
    expect_failure(draw(page, NULL, &error), GFIT_IO_ERROR,
                   "missing: cannot write a temporary file");
    setenv("TMPDIR", folder, 1);
    signal(SIGXFSZ, SIG_IGN);
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE,
              &(struct rlimit){SIDE * SIDE, usual.rlim_max}); /* a third of the drawing */
    expect_four(page, 0);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){300, usual.rlim_max});
    expect_failure(draw(page, NULL, &error), GFIT_IO_ERROR, "temporary file: File too large");
    setrlimit(RLIMIT_FSIZE, &usual);
    cr_expect_eq(count_entries(folder), 0);
}
