#include "data/picture_reader.h"

#include "data/sheet.h"

#include <stdlib.h>

/* Each sheet is one run. */
typedef struct {
    gfit_reader reader;
    const gfit_picture_list *list;
    size_t cell_width, cell_height;
    gfit_ink ink;
    size_t sheets_read, first; /* the number of the sheet's first image */
    gfit_sheet sheet;
} sheet_reader;

static gfit_status advance(gfit_reader *reader, const gfit_context *context, gfit_error *error) {
    (void)context;
    sheet_reader *self = (sheet_reader *)reader;
    if (self->sheets_read == self->list->count) return GFIT_OK;
    free(self->sheet.pixels);
    GFIT_TRY(gfit_sheet_read(self->list->paths[self->sheets_read++], self->cell_width,
                             self->cell_height, self->ink, &self->sheet, error));
    self->first = reader->ready;
    reader->ready += self->sheet.count;
    return GFIT_OK;
}

static void describe(const gfit_reader *reader, size_t image, gfit_glyph *glyph) {
    const sheet_reader *self = (const sheet_reader *)reader;
    glyph->input = self->list->paths[self->sheets_read - 1];
    glyph->index = image - self->first;
    glyph->label = gfit_labels_at(&self->list->labels, self->sheets_read - 1);
}

static gfit_status find_ink(const gfit_reader *reader, size_t image, gfit_image *ink,
                            gfit_error *error) {
    const sheet_reader *self = (const sheet_reader *)reader;
    const gfit_image cell = gfit_sheet_cell(&self->sheet, image - self->first);
    return gfit_image_copy(cell.pixels, cell.width, cell.height, ink, error);
}

static void close_reader(gfit_reader *reader) {
    free(((sheet_reader *)reader)->sheet.pixels);
    free(reader);
}

gfit_status gfit_sheet_reader_open(const gfit_picture_list *list,
                                   const gfit_source_options *options, gfit_reader **out,
                                   gfit_error *error) {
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
    GFIT_TRY(advance(*out, NULL, error));
    if (list->count == 1) self->reader.count = self->sheet.count;
    return GFIT_OK;
}

static size_t cells_to_last_ink(const gfit_sheet *sheet) {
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
    if (given == cells_to_last_ink(sheet)) {
        gfit_note(context, "%s: the last %zu cells have no label and no ink, and are left out",
                  name, cells - given);
        return gfit_labels_pad(labels, cells, error);
    }
    const bool by_rows = rows % given == 0, by_columns = given == columns && given > 1;
    if (by_rows == by_columns)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%s: %zu labels %s the %zu rows %s the %zu columns of the sheet; give "
                         "--labels one for each of its %zu cells",
                         name, given, by_rows ? "could be for" : "fit neither", rows,
                         by_rows ? "or" : "nor", columns, cells);
    if (by_rows && given < rows)
        gfit_note(context, "%s: each label serves %zu rows of the sheet", name, rows / given);
    if (by_columns) gfit_note(context, "%s: each label serves a column of the sheet", name);
    return repeat(labels, by_rows ? cells / given : 1, cells, error);
}
