#include "data/dataset/picture_list.h"

#include "base/grow.h"
#include "data/codec/codec.h"

#include <stdlib.h>
#include <string.h>

gfit_status gfit_picture_list_add(gfit_picture_list *list, const char *path, gfit_error *error) {
    char **paths = gfit_grow(list->paths, &list->capacity, list->count + 1, sizeof *paths);
    if (!paths) return gfit_fail_memory(error);
    list->paths = paths;
    paths[list->count] = strdup(path);
    if (!paths[list->count]) return gfit_fail_memory(error);
    list->count++;
    return GFIT_OK;
}

gfit_status gfit_picture_list_open(const gfit_picture_list *list, size_t file, gfit_pages *pages,
                                   gfit_error *error) {
    if (!list->bytes) return gfit_pages_open(list->paths[file], pages, error);
    return gfit_pages_open_memory(list->bytes, list->size, list->paths[file], pages, error);
}

size_t gfit_picture_list_count_pages(const gfit_picture_list *list, size_t file,
                                     const gfit_context *context) {
    const gfit_codec *codec = list->bytes ? gfit_codec_of((gfit_head){list->bytes, list->size})
                                          : gfit_codec_of_file(list->paths[file]);
    gfit_pages pages;
    if (!codec || !codec->open || gfit_picture_list_open(list, file, &pages, NULL) != GFIT_OK)
        return 1;
    if (pages.animated)
        gfit_note(context, "%s: an animation, of which only the first frame is read", pages.name);
    const size_t count = pages.count;
    gfit_pages_close(&pages);
    return count;
}

void gfit_picture_list_free(gfit_picture_list *list) {
    for (size_t i = 0; i < list->count; i++) free(list->paths[i]);
    free(list->paths);
    free(list->bytes);
    gfit_labels_free(&list->labels);
    *list = (gfit_picture_list){0};
}
