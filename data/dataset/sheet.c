#include "data/dataset/sheet.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "data/ink/choose/locate.h"
#include "data/ink/choose/ruling.h"
#include "data/ink/polarity.h"

#include <stdlib.h>

enum { SAMPLE = 24 }; /* cells that decide for the sheet */

gfit_image gfit_sheet_cell(const gfit_sheet *sheet, size_t index) {
    return (gfit_image){sheet->cell_width, sheet->cell_height,
                        sheet->pixels + index * sheet->cell_width * sheet->cell_height};
}

gfit_raster gfit_sheet_cell_view(const gfit_raster *raster, const gfit_sheet *sheet, size_t index) {
    const int width = (int)sheet->cell_width, height = (int)sheet->cell_height;
    const int columns = (int)sheet->columns;
    const int left = (int)index % columns * width, top = (int)index / columns * height;
    return gfit_raster_crop(raster, (gfit_box){left, top, left + width, top + height});
}

/* A third of the cells, spread over the sheet, have a line along the top or the bottom. */
static bool is_ruled(gfit_ink_workspace *work, const gfit_raster *raster, const gfit_sheet *sheet,
                     size_t sample) {
    size_t ruled = 0;
    for (size_t i = 0; i < sample; i++) {
        const gfit_raster cell = gfit_sheet_cell_view(raster, sheet, i * sheet->count / sample);
        gfit_ink_workspace_load(work, &cell);
        gfit_ink_workspace_mix_evenly(work, raster->colours);
        const bool dark_line = gfit_has_ruled_side(work);
        gfit_plane_negate(&work->grey);
        ruled += dark_line || gfit_has_ruled_side(work);
    }
    return 3 * ruled > sample;
}

/* Completes the hints. Cells vote for a polarity with their scores, so empty ones count little. */
static gfit_status survey(const gfit_raster *raster, const gfit_sheet *sheet, gfit_ink_hints *hints,
                          gfit_error *error) {
    const gfit_raster first = gfit_sheet_cell_view(raster, sheet, 0);
    gfit_ink_workspace *work = gfit_ink_workspace_new(&first, GFIT_WORKING_SIDE);
    if (!work) return gfit_fail_memory(error);
    const size_t sample = gfit_min(sheet->count, SAMPLE);
    hints->boxed = is_ruled(work, raster, sheet, sample);

    float votes[GFIT_INK_LIGHT + 1] = {0};
    for (size_t i = 0; i < sample && hints->ink == GFIT_INK_AUTO; i++) {
        const gfit_raster cell = gfit_sheet_cell_view(raster, sheet, i * sheet->count / sample);
        const gfit_detection detection = gfit_locate(work, &cell, *hints);
        votes[detection.ink] += detection.score;
    }
    if (votes[GFIT_INK_DARK] > votes[hints->ink]) hints->ink = GFIT_INK_DARK;
    if (votes[GFIT_INK_LIGHT] > votes[hints->ink]) hints->ink = GFIT_INK_LIGHT;
    gfit_ink_workspace_free(work);
    return GFIT_OK;
}

/* Copies the cells as grey images. Returns false, part of the way, if the sheet has colour. */
static bool copy_grey(const gfit_raster *raster, const gfit_sheet *sheet) {

    for (size_t i = 0; i < sheet->count; i++) {
        const gfit_raster cell = gfit_sheet_cell_view(raster, sheet, i);
        if (!gfit_raster_copy_grey(&cell, gfit_sheet_cell(sheet, i).pixels)) return false;
    }
    return true;
}

/* In three quarters of the cells, spread over the sheet. */
static bool has_flat_paper(const gfit_sheet *sheet, gfit_ink ink) {
    const size_t sample = gfit_min(sheet->count, SAMPLE);
    size_t flat = 0;
    for (size_t i = 0; i < sample; i++) {
        const gfit_image cell = gfit_sheet_cell(sheet, i * sheet->count / sample);
        flat += gfit_flat_paper(&cell, ink) != GFIT_UNEVEN_PAPER;
    }
    return 4 * flat >= 3 * sample;
}

static gfit_status find_ink(const gfit_raster *raster, gfit_ink ink, const gfit_sheet *sheet,
                            gfit_error *error) {
    gfit_ink_hints hints = {.ink = ink};
    GFIT_TRY(survey(raster, sheet, &hints, error));

    /* Small, clean cells are read just as an array file of the same images would be. */
    const size_t width = sheet->cell_width, height = sheet->cell_height;
    bool as_array = width <= GFIT_SMALL_SIDE && height <= GFIT_SMALL_SIDE && !raster->lossy &&
                    !hints.boxed && copy_grey(raster, sheet);
    if (as_array) {
        const gfit_image first = gfit_sheet_cell(sheet, 0);
        if (ink == GFIT_INK_AUTO) ink = gfit_polarity_find(&first, sheet->count);
        as_array = has_flat_paper(sheet, ink);
    }

    for (size_t i = 0; i < sheet->count; i++) {
        gfit_image out = gfit_sheet_cell(sheet, i);
        const gfit_raster cell = gfit_sheet_cell_view(raster, sheet, i);
        GFIT_TRY(as_array ? gfit_remove_paper(&out, ink, error)
                          : gfit_find_ink_into(&cell, hints, &out, error));
    }
    return GFIT_OK;
}

/* How much writing the rows that are multiples of `step` run through: the mean cube of the change
 * from one pixel to the next, in which strokes outweigh noise. */
static double roughness_of_rows(const gfit_raster *raster, int step) {
    double sum = 0;
    size_t count = 0;
    for (int y = step; y < raster->height; y += step)
        for (int x = 1; x < raster->width; x++, count++) {
            const double change =
                abs(*gfit_raster_at(raster, x, y) - *gfit_raster_at(raster, x - 1, y));
            sum += change * change * change;
        }
    return count > 0 ? sum / (double)count : 0;
}

static double roughness_of_grid(const gfit_raster *raster, int cell_width, int cell_height) {
    gfit_raster turned = *raster;
    gfit_raster_transpose(&turned);
    return roughness_of_rows(raster, cell_height) + roughness_of_rows(&turned, cell_width);
}

/* People give the numbers of columns and rows for the size of a cell. The grid that they gave then
 * cuts the writing as any lines would, and the one that they meant does not. */
static gfit_status check_not_counts(const gfit_raster *raster, const char *name, int columns,
                                    int rows, gfit_error *error) {
    const int width = raster->width / columns, height = raster->height / rows;
    if (width <= columns || height <= rows) return GFIT_OK;
    const double given = roughness_of_grid(raster, columns, rows);
    if (given <= 2 * roughness_of_grid(raster, width, height) ||
        2 * given <= roughness_of_grid(raster, 1, 1))
        return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: cells of %dx%d pixels would cut through the writing; `cell_width x "
                     "cell_height` is the size of a cell and not a count of cells, so for %d "
                     "columns and %d rows give %dx%d",
                     name, columns, rows, columns, rows, width, height);
}

static gfit_status cut(const gfit_raster *raster, const char *name, gfit_ink ink, gfit_sheet *sheet,
                       gfit_error *error) {
    const size_t width = (size_t)raster->width, height = (size_t)raster->height;
    if (!sheet->cell_width || !sheet->cell_height || width % sheet->cell_width ||
        height % sheet->cell_height)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: %zux%zu pixels do not divide into cells of %zux%zu; give one cell's "
                         "size in pixels, and crop the sheet to its grid",
                         name, width, height, sheet->cell_width, sheet->cell_height);
    GFIT_TRY(
        check_not_counts(raster, name, (int)sheet->cell_width, (int)sheet->cell_height, error));
    sheet->columns = width / sheet->cell_width;
    sheet->count = sheet->columns * (height / sheet->cell_height);
    sheet->pixels = calloc(width, height);
    return sheet->pixels ? find_ink(raster, ink, sheet, error) : gfit_fail_memory(error);
}

gfit_status gfit_sheet_cut(const gfit_raster *raster, const char *name, size_t cell_width,
                           size_t cell_height, gfit_ink ink, gfit_sheet *out, gfit_error *error) {
    *out = (gfit_sheet){.cell_width = cell_width, .cell_height = cell_height};
    const gfit_status status = cut(raster, name, ink, out, error);
    if (status != GFIT_OK) {
        free(out->pixels);
        *out = (gfit_sheet){0};
    }
    return status;
}
