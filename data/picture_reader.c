#include "data/picture_reader.h"

#include "base/array.h"
#include "data/picture.h"

#include <stdlib.h>

typedef struct {
    gfit_reader reader;
    const gfit_picture_list *list;
    gfit_ink ink;
    uint8_t *bytes; /* of the only picture, if it came as a stream */
    size_t size;
} picture_reader;

static void describe(const gfit_reader *reader, size_t image, gfit_glyph *glyph) {
    const gfit_picture_list *list = ((const picture_reader *)reader)->list;
    glyph->input = list->paths[image];
    glyph->index = 0;
    glyph->label = gfit_labels_at(&list->labels, image);
}

static gfit_status find_ink(const gfit_reader *reader, size_t image, gfit_image *ink,
                            gfit_error *error) {
    const picture_reader *self = (const picture_reader *)reader;
    const char *path = self->list->paths[image];
    if (!self->bytes) return gfit_picture_read(path, self->ink, ink, error);
    return gfit_picture_decode(self->bytes, self->size, path, self->ink, ink, error);
}

static void close_reader(gfit_reader *reader) {
    free(((picture_reader *)reader)->bytes);
    free(reader);
}

gfit_status gfit_picture_reader_open(const gfit_picture_list *list, gfit_stream *stream,
                                     gfit_ink ink, gfit_reader **out, gfit_error *error) {
    picture_reader *self = malloc(sizeof *self);
    if (!self) return gfit_fail_memory(error);
    *self = (picture_reader){.reader = {.count = list->count,
                                        .ready = list->count,
                                        .of_pictures = true,
                                        .describe = describe,
                                        .ink = find_ink,
                                        .close = close_reader},
                             .list = list,
                             .ink = ink};
    *out = &self->reader;
    if (!stream) return GFIT_OK;
    return gfit_stream_read_all(stream, GFIT_ARRAY_MAX_BYTES, &self->bytes, &self->size, error);
}
