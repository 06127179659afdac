#include "read/document.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

/* Reads the file called `name` if there are no bytes. */
static gfit_status open_document(const void *bytes, size_t size, const char *name,
                                 gfit_document **out, gfit_error *error) {
    const size_t name_size = strlen(name) + 1;
    gfit_document *document = calloc(1, sizeof *document + name_size);
    *out = NULL;
    if (!document) return gfit_fail_memory(error);
    memcpy(document->name, name, name_size);
    const gfit_status status =
        bytes ? gfit_pages_open_memory(bytes, size, document->name, &document->pages, error)
              : gfit_pages_open(document->name, &document->pages, error);
    if (status == GFIT_OK)
        *out = document;
    else
        free(document);
    return status;
}

gfit_status gfit_document_open(const char *path, gfit_document **out, gfit_error *error) {
    return open_document(NULL, 0, path, out, error);
}

gfit_status gfit_document_open_bytes(const void *bytes, size_t size, const char *name,
                                     gfit_document **out, gfit_error *error) {
    return open_document(bytes ? bytes : "", bytes ? size : 0, name ? name : "picture", out, error);
}

size_t gfit_document_pages(const gfit_document *document) {
    return document->pages.count;
}

void gfit_document_close(gfit_document *document) {
    if (document) gfit_pages_close(&document->pages);
    free(document);
}

gfit_status gfit_document_decode(const gfit_document *document, size_t page, gfit_raster *raster,
                                 gfit_ink *ink, gfit_error *error) {
    *raster = (gfit_raster){0};
    if (page >= document->pages.count)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "%s: its pages are numbered 0 to %zu, not %zu",
                         document->name, document->pages.count - 1, page);
    return gfit_pages_decode(&document->pages, page, raster, ink, error);
}

gfit_status gfit_raster_of_picture(const gfit_picture *picture, gfit_raster *raster,
                                   gfit_error *error) {
    if (!picture->pixels || !picture->width || !picture->height ||
        (picture->colours != 1 && picture->colours != 3))
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "a picture needs pixels, of 1 or 3 colours");
    if ((double)picture->width * (double)picture->height > GFIT_MAX_PICTURE_PIXELS)
        return gfit_fail(error, GFIT_BAD_INPUT, "the picture is past the limit of %d pixels",
                         GFIT_MAX_PICTURE_PIXELS);
    *raster = (gfit_raster){.width = (int)picture->width,
                            .height = (int)picture->height,
                            .colours = (int)picture->colours,
                            .origin = (uint8_t *)picture->pixels,
                            .across = (ptrdiff_t)picture->colours,
                            .down = (ptrdiff_t)(picture->colours * picture->width)};
    return GFIT_OK;
}
