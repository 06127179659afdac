#include "tests/support/decoded.h"

#include "data/codec/pages.h"
#include "tests/support/files.h"
#include "tests/support/outcomes.h"

#include <stdlib.h>

static gfit_image green_of(const gfit_raster *raster) {
    const size_t width = (size_t)raster->width, height = (size_t)raster->height;
    uint8_t *pixels = temp_memory(width * height), *next = pixels;
    for (int y = 0; y < raster->height; y++)
        for (int x = 0; x < raster->width; x++)
            *next++ = gfit_raster_at(raster, x, y)[raster->colours / 2];
    return (gfit_image){width, height, pixels};
}

gfit_status decode_bytes(const void *bytes, size_t size, decoded *out, gfit_error *error) {
    gfit_pages pages;
    gfit_raster raster;
    GFIT_TRY(gfit_pages_open_memory(bytes, size, "it", &pages, error));
    const gfit_status status = gfit_pages_decode(&pages, 0, &raster, &(gfit_ink){0}, error);
    cr_expect_eq(status == GFIT_OK, raster.storage != NULL);
    if (out && status == GFIT_OK)
        *out = (decoded){pages.count, green_of(&raster), raster.resolution};
    free(raster.storage);
    gfit_pages_close(&pages);
    return status;
}

decoded decode_file(const char *path) {
    size_t size;
    const char *bytes = file_contents(path, &size);
    decoded file = {0};
    gfit_error failure;
    cr_assert_eq(decode_bytes(bytes, size, &file, &failure), GFIT_OK, "%s: %s", path,
                 failure.message);
    return file;
}

int grey_gap(const gfit_image *a, const gfit_image *b) {
    if (a->width != b->width || a->height != b->height) return UINT8_MAX + 1;
    int gap = 0;
    for (size_t i = 0; i < a->width * a->height; i++)
        gap = gfit_max(gap, abs(a->pixels[i] - b->pixels[i]));
    return gap;
}
