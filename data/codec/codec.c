#include "data/codec/codec.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

static const gfit_codec *const CODECS[] = {
    &gfit_png_codec,  &gfit_jpeg_codec,
#if GFIT_HAVE_TIFF
    &gfit_tiff_codec,
#endif
#if GFIT_HAVE_HEIF
    &gfit_heif_codec,
#endif
    &gfit_bmp_codec,  &gfit_gif_codec,  &gfit_webp_codec, &gfit_pnm_codec, &gfit_pdf_codec, NULL,
};

size_t gfit_head_take(gfit_head *rest, void *bytes, size_t size) {
    size = gfit_min(size, rest->size);
    memcpy(bytes, rest->bytes, size);
    *rest = (gfit_head){rest->bytes + size, rest->size - size};
    return size;
}

const gfit_codec *gfit_codec_of(gfit_head head) {
    const gfit_codec *const *codec = CODECS;
    while (*codec && !(*codec)->recognises(head)) codec++;
    return *codec;
}

const gfit_codec *gfit_codec_of_file(const char *path) {
    FILE *file = fopen(path, "rbe");
    if (!file) return NULL;
    uint8_t start[GFIT_SIGNATURE_BYTES];
    const size_t size = fread(start, 1, sizeof start, file);
    fclose(file);
    return gfit_codec_of((gfit_head){start, size});
}

bool gfit_is_named_as_picture(const char *path) {
    const char *ending = strrchr(path, '.');
    for (const gfit_codec *const *codec = CODECS; ending && *codec; codec++)
        if (gfit_is_one_of(ending, (*codec)->endings)) return true;
    return false;
}

gfit_codec_names gfit_list_codecs(void) {
    gfit_codec_names names = {""};
    for (const gfit_codec *const *codec = CODECS; *codec; codec++) {
        const size_t used = strlen(names.text);
        snprintf(names.text + used, sizeof names.text - used, "%s%s",
                 !used      ? ""
                 : codec[1] ? ", "
                            : " or ",
                 (*codec)->name);
    }
    return names;
}
