/* Images that the caller holds in memory, read as any other stack is. */
#include "data/dataset/source.h"

#include "base/options.h"
#include "data/array/stack.h"
#include "data/image/levels.h"

#include <stdlib.h>
#include <string.h>

static const ptrdiff_t PIXEL_BYTES[] = {[GFIT_PIXEL_BYTE] = 1,
                                        [GFIT_PIXEL_FLOAT] = sizeof(float),
                                        [GFIT_PIXEL_DOUBLE] = sizeof(double)};

typedef struct {
    gfit_images images; /* with every stride filled in */
    size_t position;
    gfit_levels levels; /* of real numbers */
    float *values;      /* room for one image of them */
} memory_images;

/* A stride may leave a number unaligned. */
static double number_at(gfit_pixel_type type, const uint8_t *bytes) {
    union {
        float single;
        double wide;
    } number;
    memcpy(&number, bytes, (size_t)PIXEL_BYTES[type]);
    return type == GFIT_PIXEL_FLOAT ? number.single : number.wide;
}

static const uint8_t *pixel_at(const gfit_images *images, size_t image, size_t y, size_t x) {
    return (const uint8_t *)images->pixels + (ptrdiff_t)image * images->image_stride +
           (ptrdiff_t)y * images->row_stride + (ptrdiff_t)x * images->pixel_stride;
}

static gfit_status read_values(memory_images *memory, size_t image, gfit_error *error) {
    const gfit_images *images = &memory->images;
    float *values = memory->values;
    for (size_t y = 0; y < images->height; y++)
        for (size_t x = 0; x < images->width; x++) {
            const double value = number_at(images->type, pixel_at(images, image, y, x));
            const char *fault = gfit_pixel_fault(value);
            if (fault) return gfit_fail(error, GFIT_BAD_INPUT, "image %zu holds %s", image, fault);
            *values++ = (float)value;
        }
    return GFIT_OK;
}

static bool is_uniform(const float *values, size_t count) {
    for (size_t i = 1; i < count; i++)
        if (values[i] != values[0]) return false;
    return true;
}

/* Free memory->values even after a failure. */
static gfit_status find_levels(memory_images *memory, gfit_error *error) {
    const gfit_images *images = &memory->images;
    if (images->type == GFIT_PIXEL_BYTE) return GFIT_OK;
    const size_t pixels = images->height * images->width;
    memory->values = calloc(pixels, sizeof *memory->values);
    gfit_levels *each = calloc(images->count, sizeof *each);
    gfit_status status = memory->values && each ? GFIT_OK : gfit_fail_memory(error);
    size_t count = 0;
    for (size_t image = 0; image < images->count && status == GFIT_OK; image++) {
        status = read_values(memory, image, error);
        if (status == GFIT_OK && !is_uniform(memory->values, pixels))
            each[count++] = gfit_levels_find(memory->values, pixels);
    }
    memory->levels = gfit_levels_join(each, count);
    free(each);
    return status;
}

static gfit_status copy_image(memory_images *memory, size_t image, uint8_t *grey,
                              gfit_error *error) {
    const gfit_images *images = &memory->images;
    if (images->type == GFIT_PIXEL_BYTE) {
        for (size_t y = 0; y < images->height; y++)
            for (size_t x = 0; x < images->width; x++) *grey++ = *pixel_at(images, image, y, x);
        return GFIT_OK;
    }
    GFIT_TRY(read_values(memory, image, error));
    gfit_levels_apply(&memory->levels, memory->values, images->height * images->width, grey);
    return GFIT_OK;
}

static gfit_status next_image(void *handle, void *pixels, gfit_labels *labels, bool *ended,
                              gfit_error *error) {
    memory_images *memory = handle;
    const gfit_images *images = &memory->images;
    *ended = memory->position == images->count;
    if (*ended) return GFIT_OK;
    const size_t image = memory->position++;
    GFIT_TRY(copy_image(memory, image, pixels, error));
    if (!images->labels) return GFIT_OK;
    const char *label = images->labels[image] ? images->labels[image] : "";
    const gfit_status status = gfit_labels_append(labels, label, strlen(label), '.', error);
    return status == GFIT_OK ? status : gfit_fail_at(error, status, "image %zu", image);
}

static gfit_status complete(gfit_images *images, gfit_error *error) {
    if (!images->pixels || !images->height || !images->width)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the images have no pixels");
    if ((unsigned)images->ink > GFIT_INK_LIGHT)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the ink is automatic, dark or light");
    if ((unsigned)images->type > GFIT_PIXEL_DOUBLE)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "pixels are bytes, floats or doubles");
    if (images->height > PTRDIFF_MAX / sizeof(double) / images->width)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the images are larger than any memory");
    if (!images->pixel_stride) images->pixel_stride = PIXEL_BYTES[images->type];
    if (!images->row_stride)
        images->row_stride = (ptrdiff_t)(images->width * (size_t)images->pixel_stride);
    if (!images->image_stride)
        images->image_stride = (ptrdiff_t)(images->height * (size_t)images->row_stride);
    return GFIT_OK;
}

gfit_status gfit_glyphs_add_images(gfit_glyphs *glyphs, const gfit_images *images,
                                   const gfit_context *context, gfit_error *error) {
    memory_images memory = {0};
    gfit_images *ours = &memory.images;
    GFIT_TRY(gfit_options_read(ours, sizeof *ours, images, error));
    if (!ours->count) return GFIT_OK;
    GFIT_TRY(complete(ours, error));
    const gfit_stack_supplier supplier = {.count = ours->count,
                                          .height = ours->height,
                                          .width = ours->width,
                                          .in_bytes = true,
                                          .next = next_image,
                                          .handle = &memory};
    gfit_source source = {0};
    GFIT_TRY(gfit_stack_open(supplier, "", ours->ink, &source.reader, error));
    gfit_status status = find_levels(&memory, error);
    if (status == GFIT_OK) status = gfit_source_read(&source, ours->count, context, glyphs, error);
    source.reader->close(source.reader);
    free(memory.values);
    return status;
}

gfit_status gfit_images_to_bytes(const gfit_images *images, uint8_t *bytes, gfit_error *error) {
    memory_images memory = {0};
    gfit_images *ours = &memory.images;
    GFIT_TRY(gfit_options_read(ours, sizeof *ours, images, error));
    if (!ours->count) return GFIT_OK;
    GFIT_TRY(complete(ours, error));
    gfit_status status = find_levels(&memory, error);
    for (size_t image = 0; image < ours->count && status == GFIT_OK; image++)
        status = copy_image(&memory, image, bytes + image * ours->height * ours->width, error);
    free(memory.values);
    return status;
}

gfit_status gfit_glyphs_add(gfit_glyphs *glyphs, const uint8_t *images, size_t count, size_t height,
                            size_t width, const char *const *labels, gfit_ink ink,
                            const gfit_context *context, gfit_error *error) {
    const gfit_images packed = {.size = sizeof packed,
                                .pixels = images,
                                .count = count,
                                .height = height,
                                .width = width,
                                .labels = labels,
                                .ink = ink};
    return gfit_glyphs_add_images(glyphs, &packed, context, error);
}
