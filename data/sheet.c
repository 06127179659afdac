#include "data/sheet.h"

#include "base/error.h"
#include "base/sizes.h"
#include "data/decode.h"
#include "data/locate.h"
#include "data/polarity.h"
#include "data/ruling.h"

#include <stdlib.h>

enum {
    SAMPLE = 24,       /* cells that decide for the sheet */
    LARGEST_TILE = 48, /* the longer side of a cell whose glyph may be an image from a data set */
};

gfit_image gfit_sheet_cell(const gfit_sheet *sheet, size_t index) {
    return (gfit_image){sheet->cell_width, sheet->cell_height,
                        sheet->pixels + index * sheet->cell_width * sheet->cell_height};
}

static gfit_raster cell_view(const gfit_raster *raster, const gfit_sheet *sheet, size_t index) {
    const int width = (int)sheet->cell_width, height = (int)sheet->cell_height;
    const int columns = (int)sheet->columns;
    const int left = (int)index % columns * width, top = (int)index / columns * height;
    return gfit_raster_crop(raster, (gfit_box){left, top, left + width, top + height});
}

/* A third of the cells, spread over the sheet, have a line along the top or the bottom. */
static bool is_ruled(gfit_easel *easel, const gfit_raster *raster, const gfit_sheet *sheet,
                     size_t sample) {
    size_t ruled = 0;
    for (size_t i = 0; i < sample; i++) {
        const gfit_raster cell = cell_view(raster, sheet, i * sheet->count / sample);
        gfit_easel_load(easel, &cell);
        gfit_easel_mix_evenly(easel, raster->colours);
        const bool dark_line = gfit_has_ruled_side(easel);
        gfit_plane_negate(&easel->grey);
        ruled += dark_line || gfit_has_ruled_side(easel);
    }
    return 3 * ruled > sample;
}

/* Completes the hints. Cells vote for a polarity with their scores, so empty ones count little. */
static gfit_status survey(const gfit_raster *raster, const gfit_sheet *sheet, gfit_ink_hints *hints,
                          gfit_error *error) {
    const gfit_raster first = cell_view(raster, sheet, 0);
    gfit_easel *easel = gfit_easel_new(&first);
    if (!easel) return gfit_fail_memory(error);
    const size_t sample = gfit_smaller(sheet->count, SAMPLE);
    hints->boxed = is_ruled(easel, raster, sheet, sample);

    float votes[GFIT_INK_LIGHT + 1] = {0};
    for (size_t i = 0; i < sample && hints->ink == GFIT_INK_AUTO; i++) {
        const gfit_raster cell = cell_view(raster, sheet, i * sheet->count / sample);
        const gfit_sighting sighting = gfit_locate(easel, &cell, *hints);
        votes[sighting.ink] += sighting.score;
    }
    if (votes[GFIT_INK_DARK] > votes[hints->ink]) hints->ink = GFIT_INK_DARK;
    if (votes[GFIT_INK_LIGHT] > votes[hints->ink]) hints->ink = GFIT_INK_LIGHT;
    gfit_easel_free(easel);
    return GFIT_OK;
}

/* Copies the cells as grey images. Returns false, part of the way, if the sheet has colour. */
static bool copy_grey(const gfit_raster *raster, const gfit_sheet *sheet) {
    uint8_t *out = sheet->pixels;
    for (size_t i = 0; i < sheet->count; i++) {
        const gfit_raster cell = cell_view(raster, sheet, i);
        for (int y = 0; y < cell.height; y++)
            for (int x = 0; x < cell.width; x++) {
                const uint8_t *pixel = gfit_raster_at(&cell, x, y);
                if (cell.colours == 3 && (pixel[0] != pixel[1] || pixel[0] != pixel[2]))
                    return false;
                *out++ = pixel[0];
            }
    }
    return true;
}

static gfit_status find_ink(const gfit_raster *raster, gfit_ink ink, const gfit_sheet *sheet,
                            gfit_error *error) {
    gfit_ink_hints hints = {.ink = ink};
    GFIT_TRY(survey(raster, sheet, &hints, error));

    /* Small, clean cells are read just as an array file of the same images would be. */
    const size_t width = sheet->cell_width, height = sheet->cell_height;
    gfit_polarity polarity = {.flat = false};
    if (width <= LARGEST_TILE && height <= LARGEST_TILE && !raster->lossy && !hints.boxed &&
        copy_grey(raster, sheet))
        polarity = gfit_polarity_find(sheet->pixels, sheet->count, height, width, ink);

    for (size_t i = 0; i < sheet->count; i++) {
        gfit_image out = gfit_sheet_cell(sheet, i);
        const gfit_raster cell = cell_view(raster, sheet, i);
        GFIT_TRY(polarity.flat ? gfit_polarity_apply(&polarity, &out, error)
                               : gfit_find_ink_into(&cell, hints, &out, error));
    }
    return GFIT_OK;
}

static gfit_status cut(const gfit_raster *raster, const char *path, gfit_ink ink, gfit_sheet *sheet,
                       gfit_error *error) {
    const size_t width = (size_t)raster->width, height = (size_t)raster->height;
    if (!sheet->cell_width || !sheet->cell_height || width % sheet->cell_width ||
        height % sheet->cell_height)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: %zux%zu pixels do not divide into cells of %zux%zu; give one cell's "
                         "size in pixels, and crop the sheet to its grid",
                         path, width, height, sheet->cell_width, sheet->cell_height);
    sheet->columns = width / sheet->cell_width;
    sheet->count = sheet->columns * (height / sheet->cell_height);
    sheet->pixels = calloc(width, height);
    return sheet->pixels ? find_ink(raster, ink, sheet, error) : gfit_fail_memory(error);
}

gfit_status gfit_sheet_read(const char *path, size_t cell_width, size_t cell_height, gfit_ink ink,
                            gfit_sheet *out, gfit_error *error) {
    *out = (gfit_sheet){.cell_width = cell_width, .cell_height = cell_height};
    gfit_raster raster;
    GFIT_TRY(gfit_decode(fopen(path, "rb"), path, &raster, &ink, error));
    const gfit_status status = cut(&raster, path, ink, out, error);
    free(raster.storage);
    if (status != GFIT_OK) {
        free(out->pixels);
        *out = (gfit_sheet){0};
    }
    return status;
}
