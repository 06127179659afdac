/* HEIC and AVIF, through libheif, which turns them upright itself. Each top-level image is a page.
 *
 * libheif is loaded when the first such file is opened, and not linked: with its video codecs it
 * would add nearly half to the time that every command takes to start. */
#include "data/codec/codec.h"

#include <dlfcn.h>
#include <libheif/heif.h>
#include <math.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define LIBRARY "libheif.so.1"
#define EACH_FUNCTION(X)                                                                           \
    X(init)                                                                                        \
    X(get_version)                                                                                 \
    X(get_version_number)                                                                          \
    X(has_compatible_brand)                                                                        \
    X(context_alloc)                                                                               \
    X(context_free)                                                                                \
    X(context_set_max_decoding_threads)                                                            \
    X(context_read_from_memory_without_copy)                                                       \
    X(context_get_number_of_top_level_images)                                                      \
    X(context_get_list_of_top_level_image_IDs)                                                     \
    X(context_get_image_handle)                                                                    \
    X(image_handle_get_width)                                                                      \
    X(image_handle_get_height)                                                                     \
    X(image_handle_has_alpha_channel)                                                              \
    X(image_handle_release)                                                                        \
    X(decode_image)                                                                                \
    X(image_get_width)                                                                             \
    X(image_get_height)                                                                            \
    X(image_get_pixel_aspect_ratio)                                                                \
    X(image_get_plane_readonly)                                                                    \
    X(image_release)

/* heif.NAME points at heif_NAME. */
#define DECLARE(name) __typeof__(heif_##name) *(name);
#define FIND(name)    found = found && (*(void **)&heif.name = dlsym(library, "heif_" #name));
static struct {
    EACH_FUNCTION(DECLARE)
    bool loaded;
} heif;

static void load(void) {
    void *library = dlopen(LIBRARY, RTLD_LAZY);
    bool found = library != NULL;
    EACH_FUNCTION(FIND)
    heif.loaded = found && heif.init(NULL).code == heif_error_Ok;
}

/* The first box is "ftyp", which starts with the file's brand. */
static bool recognises(gfit_head head) {
    enum { TYPE_AT = 4, TYPE_AND_BRAND = 8 };
    static const char *const brands[] = {"ftypheic", "ftypheix", "ftypheim", "ftypheis",
                                         "ftypmif1", "ftypavif", NULL};
    for (const char *const *brand = brands; *brand && head.size >= TYPE_AT + TYPE_AND_BRAND;
         brand++)
        if (memcmp(head.bytes + TYPE_AT, *brand, TYPE_AND_BRAND) == 0) return true;
    return false;
}

static gfit_status check(struct heif_error outcome, gfit_error *error) {
    if (outcome.code == heif_error_Ok) return GFIT_OK;
    if (outcome.subcode == heif_suberror_End_of_data) return gfit_fail_truncated(error, "HEIC");
    if (outcome.code != heif_error_Unsupported_feature &&
        outcome.code != heif_error_Unsupported_filetype)
        return gfit_fail_corrupt(error, "HEIC", outcome.message);
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "libheif %s cannot read this HEIC (%s); install a newer libheif with its "
                     "decoders, or save it as JPEG",
                     heif.get_version(), outcome.message);
}

/* From iOS 18 on, a photo may hold a tone map. libheif takes such a file for a corrupt one until
 * version 1.18, and calls it by several faults. */
static bool needs_newer_library(const gfit_pages *pages, struct heif_error outcome) {
    enum { VERSION_1_18 = 0x01120000 };
    if (outcome.code != heif_error_Invalid_input || outcome.subcode == heif_suberror_End_of_data ||
        heif.get_version_number() >= VERSION_1_18)
        return false;
    return heif.has_compatible_brand(pages->bytes, (int)pages->size, "tmap") == 1 ||
           strstr(outcome.message, "Metadata not correctly assigned") ||
           strstr(outcome.message, "Too many auxiliary image references");
}

/* A context serves one thread, so each call makes its own. Free *context unless it is null. */
static gfit_status read_boxes(const gfit_pages *pages, struct heif_context **context,
                              gfit_error *error) {
    *context = heif.context_alloc();
    if (!*context) return gfit_fail_memory(error);
    heif.context_set_max_decoding_threads(*context, 0);
    const struct heif_error outcome =
        heif.context_read_from_memory_without_copy(*context, pages->bytes, pages->size, NULL);
    if (!needs_newer_library(pages, outcome)) return check(outcome, error);
    return gfit_fail(
        error, GFIT_BAD_INPUT,
        "this HEIC needs libheif 1.18 or later, as those of iOS 18 do, and this is %s; "
        "install a newer libheif, or save it as JPEG",
        heif.get_version());
}

static gfit_status list_pages(struct heif_context *context, gfit_pages *pages, gfit_error *error) {
    const int count = heif.context_get_number_of_top_level_images(context);
    if (count < 1) return gfit_fail_corrupt(error, "HEIC", "it holds no image");
    pages->count = (size_t)count;
    pages->state = calloc(pages->count, sizeof(heif_item_id));
    if (!pages->state) return gfit_fail_memory(error);
    heif.context_get_list_of_top_level_image_IDs(context, pages->state, count);
    return GFIT_OK;
}

/* The state is the identifier of each page. */
static gfit_status open_pages(gfit_pages *pages, gfit_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!heif.loaded)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "reading HEIC needs " LIBRARY
                         ", of version 1.15 or later; install libheif1");
    struct heif_context *context;
    gfit_status status = read_boxes(pages, &context, error);
    if (status == GFIT_OK) status = list_pages(context, pages, error);
    if (context) heif.context_free(context);
    return status;
}

static gfit_status copy_pixels(const struct heif_image *image, gfit_raster *raster,
                               gfit_error *error) {
    int stride;
    const uint8_t *rows = heif.image_get_plane_readonly(image, heif_channel_interleaved, &stride);
    if (!rows) return gfit_fail_corrupt(error, "HEIC", "its pixels do not decode");
    raster->width = heif.image_get_width(image, heif_channel_interleaved);
    raster->height = heif.image_get_height(image, heif_channel_interleaved);
    GFIT_TRY(gfit_raster_allocate(raster, raster->colours + raster->has_alpha, INFINITY, error));
    uint32_t pixel_width, pixel_height;
    heif.image_get_pixel_aspect_ratio(image, &pixel_width, &pixel_height);
    gfit_raster_set_density(raster, pixel_height, pixel_width, 0);
    for (int y = 0; y < raster->height; y++)
        memcpy(gfit_raster_at(raster, 0, y), rows + (ptrdiff_t)y * stride, (size_t)raster->down);
    return GFIT_OK;
}

static gfit_status read_image(const struct heif_image_handle *handle, gfit_raster *raster,
                              gfit_error *error) {
    GFIT_TRY(gfit_raster_check_sides(heif.image_handle_get_width(handle),
                                     heif.image_handle_get_height(handle), error));
    *raster = (gfit_raster){
        .colours = 3, .has_alpha = heif.image_handle_has_alpha_channel(handle), .lossy = true};
    const enum heif_chroma layout =
        raster->has_alpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB;
    struct heif_image *image;
    GFIT_TRY(check(heif.decode_image(handle, &image, heif_colorspace_RGB, layout, NULL), error));
    const gfit_status status = copy_pixels(image, raster, error);
    heif.image_release(image);
    return status;
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    const heif_item_id identifier = ((const heif_item_id *)pages->state)[page];
    struct heif_context *context;
    struct heif_image_handle *handle = NULL;
    gfit_status status = read_boxes(pages, &context, error);
    if (status == GFIT_OK)
        status = check(heif.context_get_image_handle(context, identifier, &handle), error);
    if (status == GFIT_OK) status = read_image(handle, raster, error);
    if (handle) heif.image_handle_release(handle);
    if (context) heif.context_free(context);
    return status;
}

const gfit_codec gfit_heif_codec = {
    .name = "HEIC",
    .endings = (const char *const[]){".heic", ".heif", ".avif", NULL},
    .recognises = recognises,
    .open = open_pages,
    .decode = decode,
    .close = free,
};
