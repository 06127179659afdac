#include "tests/support/stacks.h"

#include "data/glyph/frame.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <arpa/inet.h>
#include <stdlib.h>

static gfit_glyphs *glyphs;
static const char *notes;

uint8_t stack_pixel(size_t image, size_t pixel) {
    const size_t x = pixel % STACK_SIDE, y = pixel / STACK_SIDE;
    if (x < 2 || y < 2 || y > 9) return 0;
    if (x < 4 || (y < 4 && x < 5 + image % STACK_COUNT)) return UINT8_MAX;
    return y == 6 && x < 7 ? (uint8_t)(100 + image % 97) : 0;
}

uint8_t *stack_pixels(size_t count) {
    uint8_t *pixels = malloc(count * STACK_PIXELS);
    if (!pixels) abort();
    for (size_t i = 0; i < count * STACK_PIXELS; i++)
        pixels[i] = stack_pixel(i / STACK_PIXELS, i % STACK_PIXELS);
    return pixels;
}

const char *stack_idx(const char *name, size_t count) {
    const uint32_t header[] = {htonl(0x0803), htonl(count), htonl(STACK_SIDE), htonl(STACK_SIDE)};
    uint8_t *pixels = stack_pixels(count);
    const char *path = temp_joined(name, header, sizeof header, pixels, count * STACK_PIXELS);
    free(pixels);
    return path;
}

static void keep_note(void *user, const char *message) {
    (void)user;
    notes = text_of("%s%s\n", notes, message);
}

gfit_status read_source(const char *path, const gfit_source_options *options, gfit_error *error) {
    if (!glyphs) glyphs = gfit_glyphs_new();
    gfit_glyphs_clear(glyphs);
    notes = "";
    const gfit_context context = {.size = sizeof context, .threads = 1, .note = keep_note};
    gfit_source *source;
    GFIT_TRY(gfit_source_open(path, options, &context, &source, error));
    const gfit_status status = gfit_source_read(source, SIZE_MAX, &context, glyphs, error);
    const size_t stated = gfit_source_count(source);
    if (status == GFIT_OK && stated) cr_expect_eq(stated, gfit_glyphs_count(glyphs));
    gfit_source_close(source);
    return status;
}

const gfit_glyphs *glyphs_read(void) {
    return glyphs;
}

const char *notes_read(void) {
    return notes;
}

const char *labels_read(void) {
    const char *all = "";
    for (size_t i = 0; i < gfit_glyphs_count(glyphs); i++) {
        const char *label = gfit_glyphs_at(glyphs, i)->label;
        all = text_of("%s%s ", all, label ? label : "-");
    }
    return all;
}

bool is_stack_image(const gfit_glyph *glyph, size_t image) {
    uint8_t ink[STACK_PIXELS], framed[GFIT_GLYPH_PIXELS];
    for (size_t i = 0; i < STACK_PIXELS; i++) ink[i] = stack_pixel(image, i);
    gfit_placement placement;
    gfit_frame(&(gfit_image){STACK_SIDE, STACK_SIDE, ink}, framed, &placement, NULL);
    return glyph && glyph->state == GFIT_GLYPH_INKED && glyph->placement.cx == placement.cx &&
           memcmp(glyph->pixels, framed, sizeof framed) == 0;
}

void expect_stack(const char *path, const gfit_source_options *options, const char *labels) {
    assert_ok(read_source(path, options, &error));
    cr_expect_str_eq(labels_read(), labels, "%s: the labels are %s", path, labels_read());
    for (size_t i = 0; i < STACK_COUNT; i++)
        cr_expect(is_stack_image(gfit_glyphs_at(glyphs, i), i), "%s: image %zu", path, i);
}
