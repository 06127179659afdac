#include "data/dataset/ruled_sheet.h"

#include "base/context.h"
#include "data/image/resample.h"

#include <stdlib.h>

/* As shares of the mean contrast of a cell's main stroke: where paper ends, and where ink is full.
 */
static const float BARE = 0.45F, FULL = 1.15F;
/* Beside the main stroke, a speck has under this share of its ink. */
static const float SPECK = 0.04F;

static void note_shapes(const gfit_ruled_sheet *sheet, const char *name,
                        const gfit_context *context) {
    const gfit_table *first = sheet->tables.at;
    if (sheet->tables.count == 1)
        gfit_note(context, "%s: found a table of %d by %d cells, rows by columns", name,
                  first->rows, first->columns);
    else
        gfit_note(context,
                  "%s: found %d cells in %d tables or boxes, the first %d by %d, rows by columns",
                  name, sheet->contents.cells, sheet->tables.count, first->rows, first->columns);
}

gfit_status gfit_ruled_sheet_find(const gfit_raster *raster, const char *name, gfit_ink ink,
                                  const gfit_context *context, gfit_ruled_sheet *out,
                                  gfit_error *error) {
    *out = (gfit_ruled_sheet){0};
    GFIT_TRY(gfit_page_flatten(raster, ink, &out->page, error));
    GFIT_TRY(gfit_extract_tables(&out->page.work->contrast, &out->tables, error));
    if (!out->tables.count)
        return gfit_fail(
            error, GFIT_BAD_INPUT,
            "%s: no ruled cells were found; if the sheet has no lines, give `cell_width "
            "x cell_height` the size of a cell in pixels",
            name);
    for (int i = 0; i < out->tables.count; i++)
        if (gfit_table_cells(&out->tables.at[i]) > 1) gfit_drop_lone_boxes(&out->tables);
    gfit_page_threshold(&out->page);
    if (!gfit_find_contents(out->page.work, &out->tables, &out->contents))
        return gfit_fail_memory(error);
    note_shapes(out, name, context);
    return GFIT_OK;
}

void gfit_ruled_sheet_free(gfit_ruled_sheet *sheet) {
    gfit_page_ink_free(&sheet->page);
    gfit_tables_free(&sheet->tables);
    gfit_contents_free(&sheet->contents);
}

size_t gfit_ruled_sheet_columns(const gfit_ruled_sheet *sheet) {
    for (int i = 1; i < sheet->tables.count; i++)
        if (sheet->tables.at[i].columns != sheet->tables.at[0].columns)
            return (size_t)sheet->contents.cells;
    return (size_t)sheet->tables.at[0].columns;
}

/* `corner` is where the canvas lies in the raster. */
static void paint(const gfit_page_ink *page, int index, float level, gfit_box corner,
                  const gfit_raster *canvas) {
    const gfit_ink_workspace *work = page->work;
    const gfit_box own =
        gfit_box_grow(work->components[index].box, 1, work->mask.width, work->mask.height);
    const gfit_box box =
        gfit_box_grow(gfit_box_scale(own, work->block), 0, corner.right, corner.bottom);
    for (int y = gfit_max(box.top, corner.top); y < box.bottom; y++)
        for (int x = gfit_max(box.left, corner.left); x < box.right; x++) {
            const int at = y / work->block * work->mask.width + x / work->block;
            if (work->labels[at] != index + 1) continue;
            const float share = (work->contrast.at[at] - page->noise.median) / level;
            *gfit_raster_at(canvas, x - corner.left, y - corner.top) =
                gfit_to_grey(UINT8_MAX * (share - BARE) / (FULL - BARE));
        }
}

gfit_status gfit_ruled_sheet_cell(const gfit_ruled_sheet *sheet, const gfit_raster *raster,
                                  int cell, gfit_raster *input, gfit_image *ink,
                                  gfit_error *error) {
    const gfit_ink_workspace *work = sheet->page.work;
    const int *first = sheet->contents.components + sheet->contents.starts[cell];
    const int *end = sheet->contents.components + sheet->contents.starts[cell + 1];
    const gfit_table *table = sheet->tables.at;
    while (cell >= gfit_table_cells(table)) cell -= gfit_table_cells(table++);
    gfit_box box = gfit_table_cell_box(table, cell);
    const gfit_component *heaviest = NULL;
    for (const int *index = first; index < end; index++) {
        const gfit_component *own = &work->components[*index];
        box = gfit_box_union(box, own->box);
        if (!heaviest || own->mass > heaviest->mass) heaviest = own;
    }
    box = gfit_box_grow(gfit_box_scale(box, work->block), 1, raster->width, raster->height);
    /* A cell may lie wholly outside the picture. */
    if (box.left >= box.right || box.top >= box.bottom) box = (gfit_box){0, 0, 1, 1};
    *input = gfit_raster_crop(raster, box);
    if (!ink) return GFIT_OK;
    *ink = (gfit_image){(size_t)input->width, (size_t)input->height, NULL};
    ink->pixels = calloc(ink->width, ink->height);
    if (!ink->pixels) return gfit_fail_memory(error);
    const gfit_raster canvas = gfit_raster_of_image(ink);
    for (const int *index = first; index < end; index++)
        if (work->components[*index].mass >= SPECK * heaviest->mass)
            paint(&sheet->page, *index,
                  gfit_component_contrast(heaviest) - sheet->page.noise.median, box, &canvas);
    return GFIT_OK;
}
