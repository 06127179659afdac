/* The picture files that a source reads. */
#ifndef GFIT_DATA_DATASET_PICTURE_LIST_H
#define GFIT_DATA_DATASET_PICTURE_LIST_H

#include "base/context.h"
#include "data/codec/pages.h"
#include "data/labels/labels.h"

/* Start with all zeros. */
typedef struct {
    char **paths;
    size_t count, capacity;
    gfit_labels labels; /* one a file, for all its pages; or none */
    uint8_t *bytes;     /* of the only file, if it has been read already, as a pipe must be */
    size_t size;
} gfit_picture_list;

gfit_status gfit_picture_list_add(gfit_picture_list *list, const char *path, gfit_error *error);
/* As gfit_pages_open. */
gfit_status gfit_picture_list_open(const gfit_picture_list *list, size_t file, gfit_pages *pages,
                                   gfit_error *error);
/* A file that cannot be opened counts as one page, which will be found unreadable. */
size_t gfit_picture_list_count_pages(const gfit_picture_list *list, size_t file,
                                     const gfit_context *context);
void gfit_picture_list_free(gfit_picture_list *list);

#endif
