#include "data/codec/tiff/file.h"

#include "base/io/array.h"
#include "data/codec/codec.h"

#include <string.h>

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t size) {
    gfit_tiff_file *file = handle;
    const size_t start = gfit_min((size_t)file->position, file->pages->size);
    gfit_head rest = {file->pages->bytes + start, file->pages->size - start};
    const size_t got = gfit_head_take(&rest, bytes, (size_t)size);
    file->position += got;
    file->cut_short |= got < (size_t)size;
    return (tmsize_t)got;
}

static toff_t size_of(thandle_t handle) {
    return ((gfit_tiff_file *)handle)->pages->size;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    gfit_tiff_file *file = handle;
    const toff_t origin = whence == SEEK_SET   ? 0
                          : whence == SEEK_CUR ? file->position
                                               : size_of(file);
    return file->position = origin + offset;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Returning 1 keeps libtiff's process-wide handlers, which print, from being called. */
__attribute__((format(printf, 4, 0))) static int
on_error(TIFF *tiff, void *handle, const char *module, const char *format, va_list arguments) {
    (void)tiff;
    (void)module;
    gfit_tiff_file *file = handle;
    if (!*file->fault) vsnprintf(file->fault, sizeof file->fault, format, arguments);
    return 1;
}

/* These decoders only warn when they lose pixels, as does the walk that finds a loop of pages.
 * Other warnings are about tags. */
__attribute__((format(printf, 4, 0))) static int
on_warning(TIFF *tiff, void *handle, const char *module, const char *format, va_list arguments) {
    static const char *const lossy[] = {"Fax3Decode", "Fax4Decode", "JPEGLib", "PackBitsDecode",
                                        "_TIFFCheckDirNumberAndOffset"};
    for (size_t i = 0; module && i < sizeof lossy / sizeof *lossy; i++)
        if (strncmp(module, lossy[i], strlen(lossy[i])) == 0)
            on_error(tiff, handle, module, format, arguments);
    return 1;
}

gfit_status gfit_tiff_open(const gfit_pages *pages, gfit_tiff_file *file, gfit_error *error) {
    *file = (gfit_tiff_file){.pages = pages};
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return gfit_fail_memory(error);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options, GFIT_ARRAY_MAX_BYTES);
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, file);
    /* In mode "r" it never writes, but it wants a function to do so. */
    file->tiff = TIFFClientOpenExt("TIFF", "rm", file, read_bytes, read_bytes, seek, close_nothing,
                                   size_of, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return file->tiff ? GFIT_OK : gfit_tiff_fail(file, error);
}

uint16_t gfit_tiff_short(const gfit_tiff_file *file, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(file->tiff, tag, &value);
    return value;
}

uint32_t gfit_tiff_long(const gfit_tiff_file *file, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(file->tiff, tag, &value);
    return value;
}

/* 0 past the end. */
static uint64_t number_at(const gfit_tiff_file *file, uint64_t at, size_t size) {
    const gfit_value_type type = {GFIT_KIND_UNSIGNED, size, TIFFIsBigEndian(file->tiff)};
    return at + size <= file->pages->size ? gfit_value_bits(type, file->pages->bytes + at) : 0;
}

/* A directory is a count and then entries: each a tag, a type, a count and a value. */
int64_t gfit_tiff_stored_field(const gfit_tiff_file *file, uint16_t tag) {
    const size_t word = TIFFIsBigTIFF(file->tiff) ? 8 : 4, count_bytes = word == 8 ? 8 : 2;
    uint64_t at = TIFFCurrentDirOffset(file->tiff), left = number_at(file, at, count_bytes);
    for (at += count_bytes; left > 0 && at < file->pages->size; left--, at += 4 + 2 * word)
        if (number_at(file, at, 2) == tag)
            return (int64_t)number_at(file, at + 4 + word,
                                      number_at(file, at + 2, 2) == TIFF_LONG ? 4 : 2);
    return -1;
}

gfit_status gfit_tiff_fail(const gfit_tiff_file *file, gfit_error *error) {
    if (file->cut_short) return gfit_fail_truncated(error, "TIFF");
    return gfit_fail_corrupt(error, "TIFF", *file->fault ? file->fault : "it holds no image");
}
