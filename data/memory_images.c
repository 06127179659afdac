/* Images that the caller holds in memory, read as any other stack is. */
#include "data/source.h"

#include "data/stack.h"

#include <string.h>

typedef struct {
    const uint8_t *images;
    const char *const *labels;
    size_t count, pixels, position;
} memory_images;

static gfit_status next_image(void *handle, void *pixels, gfit_labels *labels, bool *ended,
                              gfit_error *error) {
    memory_images *memory = handle;
    *ended = memory->position == memory->count;
    if (*ended) return GFIT_OK;
    const size_t image = memory->position++;
    memcpy(pixels, memory->images + image * memory->pixels, memory->pixels);
    if (!memory->labels) return GFIT_OK;
    const char *label = memory->labels[image] ? memory->labels[image] : "";
    const gfit_status status = gfit_labels_append(labels, label, strlen(label), '.', error);
    return status == GFIT_OK ? status : gfit_fail_at(error, status, "image %zu", image);
}

gfit_status gfit_glyphs_add(gfit_glyphs *glyphs, const uint8_t *images, size_t count, size_t height,
                            size_t width, const char *const *labels, gfit_ink ink,
                            const gfit_context *context, gfit_error *error) {
    if (!count) return GFIT_OK;
    if (!images || !height || !width)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the images have no pixels");
    if ((unsigned)ink > GFIT_INK_LIGHT)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the ink is automatic, dark or light");
    memory_images memory = {images, labels, count, height * width, 0};
    const gfit_stack_supplier supplier = {.count = count,
                                          .height = height,
                                          .width = width,
                                          .in_bytes = true,
                                          .next = next_image,
                                          .handle = &memory};
    gfit_source source = {0};
    GFIT_TRY(gfit_stack_open(supplier, "", ink, &source.reader, error));
    const gfit_status status = gfit_source_read(&source, count, context, glyphs, error);
    source.reader->close(source.reader);
    return status;
}
