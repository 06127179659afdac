#include "data/dataset/picture_reader.h"

#include "data/dataset/ruled_sheet.h"
#include "data/dataset/sheet.h"

#include <stdlib.h>

/* Each sheet is one run. */
typedef struct {
    gfit_reader reader;
    const gfit_picture_list *list;
    size_t cell_width, cell_height; /* 0 if the cells are to be found */
    gfit_ink ink;
    size_t files_opened, pages_read; /* the second is of the latest file */
    size_t first, first_of_file;     /* the numbers of the sheet's first image, and of the file's */
    gfit_pages pages;
    gfit_raster raster;
    gfit_sheet sheet; /* of cells that were found, only the count and the columns */
    gfit_ruled_sheet ruled;
} sheet_reader;

static void drop_sheet(sheet_reader *self) {
    free(self->raster.storage);
    free(self->sheet.pixels);
    self->raster.storage = self->sheet.pixels = NULL;
    gfit_ruled_sheet_free(&self->ruled);
}

static gfit_status cut(sheet_reader *self, gfit_ink ink, const gfit_context *context,
                       gfit_error *error) {
    const char *name = self->pages.name;
    if (self->cell_width)
        return gfit_sheet_cut(&self->raster, name, self->cell_width, self->cell_height, ink,
                              &self->sheet, error);
    GFIT_TRY(gfit_ruled_sheet_find(&self->raster, name, ink, context, &self->ruled, error));
    self->sheet.count = (size_t)self->ruled.contents.cells;
    self->sheet.columns = gfit_ruled_sheet_columns(&self->ruled);
    return GFIT_OK;
}

static gfit_status advance(gfit_reader *reader, const gfit_context *context, gfit_error *error) {
    sheet_reader *self = (sheet_reader *)reader;
    if (self->pages_read == self->pages.count) {
        if (self->files_opened == self->list->count) return GFIT_OK;
        gfit_pages_close(&self->pages);
        GFIT_TRY(gfit_picture_list_open(self->list, self->files_opened++, &self->pages, error));
        self->pages_read = 0;
        self->first_of_file = reader->ready;
    }
    drop_sheet(self);
    gfit_ink ink = self->ink;
    GFIT_TRY(gfit_pages_decode(&self->pages, self->pages_read++, &self->raster, &ink, error));
    GFIT_TRY(cut(self, ink, context, error));
    self->first = reader->ready;
    reader->ready += self->sheet.count;
    return GFIT_OK;
}

static void describe(const gfit_reader *reader, size_t image, gfit_glyph *glyph) {
    const sheet_reader *self = (const sheet_reader *)reader;
    glyph->input = self->pages.name;
    glyph->index = image - self->first_of_file;
    glyph->label = gfit_labels_at(&self->list->labels, self->files_opened - 1);
}

static gfit_status find_ink(const gfit_reader *reader, size_t image, gfit_raster *input,
                            gfit_image *ink, gfit_error *error) {
    const sheet_reader *self = (const sheet_reader *)reader;
    if (!self->cell_width)
        return gfit_ruled_sheet_cell(&self->ruled, &self->raster, (int)(image - self->first), input,
                                     ink, error);
    const gfit_image cell = gfit_sheet_cell(&self->sheet, image - self->first);
    *input = gfit_sheet_cell_view(&self->raster, &self->sheet, image - self->first);
    return ink ? gfit_image_copy(cell.pixels, cell.width, cell.height, ink, error) : GFIT_OK;
}

static void close_reader(gfit_reader *reader) {
    sheet_reader *self = (sheet_reader *)reader;
    drop_sheet(self);
    gfit_pages_close(&self->pages);
    free(self);
}

gfit_status gfit_sheet_reader_open(const gfit_picture_list *list,
                                   const gfit_source_options *options, const gfit_context *context,
                                   gfit_reader **out, gfit_error *error) {
    sheet_reader *self = malloc(sizeof *self);
    if (!self) return gfit_fail_memory(error);
    *self = (sheet_reader){.reader = {.advance = advance,
                                      .describe = describe,
                                      .ink = find_ink,
                                      .close = close_reader},
                           .list = list,
                           .cell_width = options->cell_width,
                           .cell_height = options->cell_height,
                           .ink = options->ink};
    *out = &self->reader;
    GFIT_TRY(advance(*out, context, error));
    if (list->count == 1 && self->pages.count == 1) self->reader.count = self->sheet.count;
    return GFIT_OK;
}

static size_t cells_to_last_ink(const sheet_reader *self) {
    const gfit_sheet *sheet = &self->sheet;
    if (!self->cell_width) {
        const int *starts = self->ruled.contents.starts;
        size_t cells = sheet->count;
        while (cells && starts[cells - 1] == starts[cells]) cells--;
        return cells;
    }
    const size_t pixels = sheet->cell_width * sheet->cell_height;
    size_t end = sheet->count * pixels;
    while (end && !sheet->pixels[end - 1]) end--;
    return (end + pixels - 1) / pixels;
}

/* Each label serves `run` cells, and the labels repeat until the cells run out. */
static gfit_status repeat(gfit_labels *labels, size_t run, size_t cells, gfit_error *error) {
    uint16_t *items = malloc(cells * sizeof *items);
    if (!items) return gfit_fail_memory(error);
    for (size_t cell = 0; cell < cells; cell++)
        items[cell] = labels->items[cell / run % labels->count];
    free(labels->items);
    labels->items = items;
    labels->count = labels->capacity = cells;
    return GFIT_OK;
}

gfit_status gfit_sheet_reader_spread(const gfit_reader *reader, const char *name,
                                     const gfit_context *context, gfit_labels *labels,
                                     gfit_error *error) {
    const gfit_sheet *sheet = &((const sheet_reader *)reader)->sheet;
    const size_t given = labels->count, cells = sheet->count;
    const size_t columns = sheet->columns, rows = cells / columns;
    if (given == cells) return GFIT_OK;
    if (given == cells_to_last_ink((const sheet_reader *)reader)) {
        gfit_note(context, "%s: the last %zu cells have no label and no ink, and are left out",
                  name, cells - given);
        return gfit_labels_pad(labels, cells, error);
    }
    const bool by_rows = rows % given == 0, by_columns = given == columns && given > 1;
    if (by_rows == by_columns)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: %zu labels %s the %zu rows %s the %zu columns of the sheet; give "
                         "`labels` one for each of its %zu cells",
                         name, given, by_rows ? "could be for" : "fit neither", rows,
                         by_rows ? "or" : "nor", columns, cells);
    if (by_rows && given < rows)
        gfit_note(context, "%s: each label serves %zu rows of the sheet", name, rows / given);
    if (by_columns) gfit_note(context, "%s: each label serves a column of the sheet", name);
    return repeat(labels, by_rows ? cells / given : 1, cells, error);
}
