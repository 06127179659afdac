#include "data/sheet.h"

#include "base/error.h"
#include "data/decode.h"
#include "data/polarity.h"

#include <stdlib.h>

gfit_image gfit_sheet_cell(const gfit_sheet *sheet, size_t index) {
    return (gfit_image){sheet->cell_width, sheet->cell_height,
                        sheet->pixels + index * sheet->cell_width * sheet->cell_height};
}

static gfit_raster cell_view(const gfit_raster *raster, const gfit_sheet *sheet, size_t index) {
    const int width = (int)sheet->cell_width, height = (int)sheet->cell_height;
    const int columns = raster->width / width;
    const int left = (int)index % columns * width, top = (int)index / columns * height;
    return gfit_raster_crop(raster, (gfit_box){left, top, left + width, top + height});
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
    uint8_t *pixel = sheet->pixels = calloc(width, height);
    if (!pixel) return gfit_fail_memory(error);
    for (size_t i = 0; i < sheet->count; i++) {
        const gfit_raster cell = cell_view(raster, sheet, i);
        for (int y = 0; y < cell.height; y++)
            for (int x = 0; x < cell.width; x++)
                *pixel++ = gfit_raster_at(&cell, x, y)[cell.colours / 2];
    }
    const gfit_polarity polarity =
        gfit_polarity_find(sheet->pixels, sheet->count, sheet->cell_height, sheet->cell_width, ink);
    for (size_t i = 0; i < sheet->count; i++) {
        gfit_image cell = gfit_sheet_cell(sheet, i);
        GFIT_TRY(gfit_polarity_apply(&polarity, &cell, error));
    }
    return GFIT_OK;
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
