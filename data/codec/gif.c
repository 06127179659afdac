/* GIF, through giflib. The picture is the first frame. */
#include "data/codec/codec.h"

#include <gif_lib.h>
#include <math.h>
#include <string.h>

enum { CHANNELS = 4 }; /* red, green, blue and alpha */

/* The order of the rows. */
typedef struct {
    int first, step;
} row_pass;
static const row_pass INTERLACED[] = {{0, 8}, {4, 8}, {2, 4}, {1, 2}, {0}}, PLAIN[] = {{0, 1}, {0}};

static bool recognises(gfit_head head) {
    return gfit_head_starts_with(head, "GIF87a", 6) || gfit_head_starts_with(head, "GIF89a", 6);
}

static int read_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    return (int)gfit_head_take(gif->UserData, bytes, (size_t)size);
}

static gfit_status fail(int code, const gfit_head *rest, gfit_error *error) {
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM) return gfit_fail_memory(error);
    if (rest->size == 0) return gfit_fail_truncated(error, "GIF");
    const char *cause = GifErrorString(code);
    return gfit_fail_corrupt(error, "GIF", cause ? cause : "it holds no image");
}

/* Reads up to the pixels of the next frame, and gives its transparent colour if it names one. */
static bool find_frame(GifFileType *gif, GraphicsControlBlock *control) {
    GifRecordType record;
    while (DGifGetRecordType(gif, &record) == GIF_OK && record != TERMINATE_RECORD_TYPE) {
        if (record == IMAGE_DESC_RECORD_TYPE) return DGifGetImageHeader(gif) == GIF_OK;
        int code;
        GifByteType *block;
        if (DGifGetExtension(gif, &code, &block) != GIF_OK) return false;
        if (block && code == GRAPHICS_EXT_FUNC_CODE)
            DGifExtensionToGCB(block[0], block + 1, control);
        while (block)
            if (DGifGetExtensionNext(gif, &block) != GIF_OK) return false;
    }
    return false;
}

/* The colours' numbers are read into the start of the row, and spread out from its end. */
static bool read_row(GifFileType *gif, const ColorMapObject *map, int transparent, uint8_t *row) {
    if (DGifGetLine(gif, row, gif->Image.Width) != GIF_OK) return false;
    for (ptrdiff_t x = gif->Image.Width - 1; x >= 0; x--) {
        const int number = row[x];
        const GifColorType colour =
            number < map->ColorCount ? map->Colors[number] : (GifColorType){0};
        const uint8_t pixel[CHANNELS] = {colour.Red, colour.Green, colour.Blue,
                                         number == transparent ? 0 : UINT8_MAX};
        memcpy(row + CHANNELS * x, pixel, CHANNELS);
    }
    return true;
}

static gfit_status read_frame(GifFileType *gif, gfit_raster *raster, gfit_error *error) {
    GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    if (!find_frame(gif, &control)) return fail(gif->Error, gif->UserData, error);
    const ColorMapObject *map = gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
    if (!map) return fail(D_GIF_ERR_NO_COLOR_MAP, gif->UserData, error);
    *raster = (gfit_raster){.width = gif->Image.Width,
                            .height = gif->Image.Height,
                            .colours = 3,
                            .has_alpha = control.TransparentColor != NO_TRANSPARENT_COLOR};
    GFIT_TRY(gfit_raster_allocate(raster, CHANNELS, INFINITY, error));
    for (const row_pass *pass = gif->Image.Interlace ? INTERLACED : PLAIN; pass->step; pass++)
        for (int y = pass->first; y < raster->height; y += pass->step)
            if (!read_row(gif, map, control.TransparentColor, gfit_raster_at(raster, 0, y)))
                return fail(gif->Error, gif->UserData, error);
    return GFIT_OK;
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    (void)page;
    gfit_head rest = {pages->bytes, pages->size};
    int code = 0;
    GifFileType *gif = DGifOpen(&rest, read_bytes, &code);
    if (!gif) return fail(code, &rest, error);
    const gfit_status status = read_frame(gif, raster, error);
    DGifCloseFile(gif, &code);
    return status;
}

static bool skip_frame(GifFileType *gif) {
    int code_size;
    GifByteType *block;
    bool read = find_frame(gif, &(GraphicsControlBlock){0}) &&
                DGifGetCode(gif, &code_size, &block) == GIF_OK;
    while (read && block) read = DGifGetCodeNext(gif, &block) == GIF_OK;
    return read;
}

/* A fault is left for decoding to find. */
static gfit_status open_pages(gfit_pages *pages, gfit_error *error) {
    (void)error;
    gfit_head rest = {pages->bytes, pages->size};
    GifFileType *gif = DGifOpen(&rest, read_bytes, NULL);
    if (!gif) return GFIT_OK;
    pages->animated = skip_frame(gif) && find_frame(gif, &(GraphicsControlBlock){0});
    DGifCloseFile(gif, NULL);
    return GFIT_OK;
}

const gfit_codec gfit_gif_codec = {
    .name = "GIF",
    .endings = (const char *const[]){".gif", NULL},
    .recognises = recognises,
    .open = open_pages,
    .decode = decode,
};
