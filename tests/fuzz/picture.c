#include "tests/fuzz/fuzz.h"

#include "data/codec/codec.h"
#include "tests/support/encoders.h"

#include <stdlib.h>

enum { WIDTH = 18, HEIGHT = 16, MAX_PAGES = 3 };

/* This file makes two targets, since running poppler would leave no time for the other formats. */
static bool is_ours(const gfit_codec *codec) {
    return codec && (codec == &gfit_pdf_codec) == FUZZ_PDF;
}

void fuzz_write_seeds(void) {
    uint8_t pixels[WIDTH * HEIGHT];
    for (size_t i = 0; i < sizeof pixels; i++) pixels[i] = i % 7 < 2 ? (uint8_t)i : UINT8_MAX;
    const gfit_image pages[] = {{WIDTH, HEIGHT, pixels}, {HEIGHT, WIDTH, pixels}};
    for (const encoder *format = ENCODERS; format->name; format++) {
        if (!format->save(fuzz_scratch_path(), pages, format->paged ? 2 : 1, format->form))
            continue;
        gfit_pages file;
        fuzz_require(gfit_pages_open(fuzz_scratch_path(), &file, NULL) == GFIT_OK);
        if (is_ours(file.codec)) fuzz_seed(file.bytes, file.size, 0);
        gfit_pages_close(&file);
    }
}

void fuzz_read(const char *path, gfit_head head) {
    gfit_error error = {""};
    gfit_pages pages = {0};
    if (!is_ours(gfit_codec_of(head))) return;
    gfit_status status = gfit_pages_open(path, &pages, &error);
    for (size_t page = 0; status == GFIT_OK && page < pages.count && page < MAX_PAGES; page++) {
        gfit_raster raster;
        status = gfit_pages_decode(&pages, page, &raster, &(gfit_ink){0}, &error);
        if (status == GFIT_OK) { /* the corners lie in its storage, however it was turned */
            const volatile uint8_t *first = raster.origin,
                                   *last =
                                       gfit_raster_at(&raster, raster.width - 1, raster.height - 1);
            (void)*first, (void)last[raster.colours - 1];
        }
        free(raster.storage);
    }
    fuzz_require(status == GFIT_OK || *error.message);
    gfit_pages_close(&pages);
}
