#include "read/page/prepared_page.h"

#include "base/error.h"
#include "read/page/clutter.h"
#include "read/page/columns.h"
#include "read/page/upright.h"

/* A picture that is this many times as wide as it is high is a line or two, cut out upright. */
enum { STRIP_RATIO = 2 };
/* The orientation that a quarter turn clockwise corrects. */
enum { CLOCKWISE = 6 };

static gfit_status prepare(const gfit_raster *raster, gfit_ink ink, gfit_layout layout,
                           gfit_prepared_page *page, gfit_error *error) {
    page->width = raster->width;
    page->height = raster->height;
    GFIT_TRY(gfit_page_flatten(raster, ink, &page->ink, error));
    GFIT_TRY(gfit_extract_tables(&page->ink.work->contrast, &page->tables, error));
    if (layout == GFIT_LAYOUT_LINE || layout == GFIT_LAYOUT_LINES) gfit_tables_free(&page->tables);
    gfit_drop_lone_boxes(&page->tables);
    if (!gfit_find_writing(&page->ink, &page->tables, raster->colours))
        return gfit_fail_memory(error);
    if (layout == GFIT_LAYOUT_TABLE && !page->tables.count)
        GFIT_TRY(gfit_find_columns(&page->ink, &page->tables, error));
    return gfit_find_contents(page->ink.work, &page->tables, &page->contents)
               ? GFIT_OK
               : gfit_fail_memory(error);
}

gfit_status gfit_prepare_page(const gfit_raster *raster, gfit_ink ink, gfit_layout layout,
                              const gfit_model *model, gfit_prepared_page *page,
                              gfit_error *error) {
    *page = (gfit_prepared_page){0};
    GFIT_TRY(prepare(raster, ink, layout, page, error));
    if (!model || layout == GFIT_LAYOUT_LINE || raster->width > STRIP_RATIO * raster->height)
        return GFIT_OK;
    int turns;
    GFIT_TRY(gfit_find_upright(&page->ink, model, &turns, error));
    if (turns == 0) return GFIT_OK;
    gfit_prepared_page_free(page);
    gfit_raster turned = *raster;
    for (; page->turns < turns; page->turns++) gfit_raster_turn(&turned, CLOCKWISE);
    return prepare(&turned, ink, layout, page, error);
}

void gfit_prepared_page_free(gfit_prepared_page *page) {
    gfit_page_ink_free(&page->ink);
    gfit_tables_free(&page->tables);
    gfit_contents_free(&page->contents);
    *page = (gfit_prepared_page){0};
}

gfit_rectangle gfit_box_in_input(const gfit_prepared_page *page, gfit_box box) {
    int width = page->width, height = page->height;
    box = gfit_box_grow(gfit_box_scale(box, page->ink.work->block), 0, width, height);
    for (int turn = 0; turn < page->turns; turn++) {
        box = (gfit_box){box.top, width - box.right, box.bottom, width - box.left};
        const int side = width;
        width = height;
        height = side;
    }
    return (gfit_rectangle){box.left, box.top, gfit_max(gfit_box_width(box), 0),
                            gfit_max(gfit_box_height(box), 0)};
}
