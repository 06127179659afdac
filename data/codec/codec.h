/* The table of picture formats. To add one, define a gfit_codec in a file of its own, declare it
 * below and list it in codec.c. */
#ifndef GFIT_DATA_CODEC_CODEC_H
#define GFIT_DATA_CODEC_CODEC_H

#include "base/error.h"
#include "data/codec/pages.h"

/* How many of a file's first bytes settle its format. A PDF's header may start at 1024. */
enum { GFIT_SIGNATURE_BYTES = 1032 };

/* A codec's messages leave the file's name to the caller. */
typedef struct gfit_codec {
    const char *name;
    const char *const *endings; /* of file names, with the dot; a null pointer follows them */
    bool (*recognises)(gfit_head head);
    /* May be null. May set the pages' `count`, `animated` and `state`, which is closed even after a
     * failure. */
    gfit_status (*open)(gfit_pages *pages, gfit_error *error);
    /* Decodes into a zeroed raster, and turns it upright. It learns the sides, and has
     * gfit_raster_allocate check them, before it decodes a pixel. The caller frees
     * raster->storage, also after a failure. */
    gfit_status (*decode)(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error);
    void (*close)(void *state);
} gfit_codec;

extern const gfit_codec gfit_bmp_codec, gfit_gif_codec, gfit_heif_codec, gfit_jpeg_codec,
    gfit_pdf_codec, gfit_png_codec, gfit_pnm_codec, gfit_tiff_codec, gfit_webp_codec;

#define gfit_fail_truncated(error, format)                                                         \
    gfit_fail(error, GFIT_BAD_INPUT, "truncated %s; copy or save it again", format)
#define gfit_fail_corrupt(error, format, cause)                                                    \
    gfit_fail(error, GFIT_BAD_INPUT,                                                               \
              "corrupt or unsupported %s (%s); copy it again, or save it as PNG", format, cause)

/* For a library's callback: moves up to `size` bytes from the front of *rest, and says how many. */
size_t gfit_head_take(gfit_head *rest, void *bytes, size_t size);

/* Null if a file that starts so is not a picture. */
const gfit_codec *gfit_codec_of(gfit_head head);
/* The same for a regular file; null too if it cannot be read. */
const gfit_codec *gfit_codec_of_file(const char *path);

bool gfit_is_named_as_picture(const char *path);

/* For messages: "PNG, JPEG or BMP", with all that this build reads. */
typedef struct {
    char text[128];
} gfit_codec_names;
gfit_codec_names gfit_list_codecs(void);

#endif
