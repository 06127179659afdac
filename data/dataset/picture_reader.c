#include "data/dataset/picture_reader.h"

#include "data/ink/ink.h"

#include <stdlib.h>

/* A run is either the pages of one file, which is opened once for them all, or a row of files of
 * one page, each opened by the thread that frames it. */
typedef struct {
    gfit_reader reader;
    const gfit_picture_list *list;
    gfit_ink ink;
    size_t *page_counts;            /* one a file */
    size_t first_image, first_file; /* of the run */
    size_t next_file;
    gfit_pages shared; /* all zeros in a run of the second kind */
} picture_reader;

static gfit_status advance(gfit_reader *reader, const gfit_context *context, gfit_error *error) {
    (void)context;
    picture_reader *self = (picture_reader *)reader;
    const size_t file = self->next_file, files = self->list->count;
    gfit_pages_close(&self->shared);
    self->first_image = reader->ready;
    self->first_file = file;
    if (file < files && self->page_counts[file] > 1) {
        GFIT_TRY(gfit_picture_list_open(self->list, self->next_file++, &self->shared, error));
        reader->ready += self->shared.count;
        return GFIT_OK;
    }
    while (self->next_file < files && self->page_counts[self->next_file] == 1) self->next_file++;
    reader->ready += self->next_file - file;
    return GFIT_OK;
}

static size_t page_of(const picture_reader *self, size_t image) {
    return self->shared.count ? image - self->first_image : 0;
}

static size_t file_of(const picture_reader *self, size_t image) {
    return self->first_file + (self->shared.count ? 0 : image - self->first_image);
}

static void describe(const gfit_reader *reader, size_t image, gfit_glyph *glyph) {
    const picture_reader *self = (const picture_reader *)reader;
    glyph->input = self->list->paths[file_of(self, image)];
    glyph->index = page_of(self, image);
    glyph->label = gfit_labels_at(&self->list->labels, file_of(self, image));
}

static gfit_status find_ink(const gfit_reader *reader, size_t image, gfit_raster *input,
                            gfit_image *ink, gfit_error *error) {
    const picture_reader *self = (const picture_reader *)reader;
    gfit_pages own = {0};
    if (!self->shared.count)
        GFIT_TRY(gfit_picture_list_open(self->list, file_of(self, image), &own, error));
    gfit_ink_hints hints = {.ink = self->ink};
    const gfit_status status = gfit_pages_decode(own.count ? &own : &self->shared,
                                                 page_of(self, image), input, &hints.ink, error);
    gfit_pages_close(&own);
    if (status != GFIT_OK || !ink) return status;
    int others;
    GFIT_TRY(gfit_find_ink(input, hints, ink, &others, error));
    return others ? gfit_fail(error, GFIT_OK, "holds several glyphs, and only one of them is read")
                  : GFIT_OK;
}

static void close_reader(gfit_reader *reader) {
    picture_reader *self = (picture_reader *)reader;
    gfit_pages_close(&self->shared);
    free(self->page_counts);
    free(self);
}

gfit_status gfit_picture_reader_open(const gfit_picture_list *list, gfit_ink ink,
                                     const gfit_context *context, gfit_reader **out,
                                     gfit_error *error) {
    picture_reader *self = malloc(sizeof *self);
    if (!self) return gfit_fail_memory(error);
    *self = (picture_reader){.reader = {.of_pictures = true,
                                        .advance = advance,
                                        .describe = describe,
                                        .ink = find_ink,
                                        .close = close_reader},
                             .list = list,
                             .ink = ink,
                             .page_counts = malloc(list->count * sizeof *self->page_counts)};
    *out = &self->reader;
    if (!self->page_counts) return gfit_fail_memory(error);
    for (size_t file = 0; file < list->count; file++) {
        self->page_counts[file] = gfit_picture_list_count_pages(list, file, context);
        self->reader.count += self->page_counts[file];
    }
    return GFIT_OK;
}
