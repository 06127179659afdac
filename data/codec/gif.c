/* GIF, through giflib. The picture is the first frame, without the screen round it: a program that
 * crops a GIF often leaves the screen at its old size. */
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

typedef struct {
    uint8_t at[UINT8_MAX + 1][CHANNELS];
} palette;

/* A file need have no colours. The standard then asks only for black and white as the first two. */
static palette palette_of(const ColorMapObject *map, int transparent) {
    palette colours;
    for (int i = 0; i <= UINT8_MAX; i++) {
        const GifByteType grey = map ? 0 : i == 1 ? UINT8_MAX : (GifByteType)i;
        const GifColorType colour =
            map && i < map->ColorCount ? map->Colors[i] : (GifColorType){grey, grey, grey};
        memcpy(colours.at[i],
               (uint8_t[]){colour.Red, colour.Green, colour.Blue, i == transparent ? 0 : UINT8_MAX},
               CHANNELS);
    }
    return colours;
}

/* The colours' numbers are read into the start of the row, and spread out from its end. */
static bool read_row(GifFileType *gif, const palette *colours, uint8_t *row) {
    if (DGifGetLine(gif, row, gif->Image.Width) != GIF_OK) return false;
    for (ptrdiff_t x = gif->Image.Width - 1; x >= 0; x--)
        memcpy(row + CHANNELS * x, colours->at[row[x]], CHANNELS);
    return true;
}

static gfit_status read_frame(GifFileType *gif, gfit_raster *raster, gfit_error *error) {
    GraphicsControlBlock control = {.TransparentColor = NO_TRANSPARENT_COLOR};
    if (!find_frame(gif, &control)) return fail(gif->Error, gif->UserData, error);
    const GifImageDesc *frame = &gif->Image;
    *raster = (gfit_raster){.width = frame->Width,
                            .height = frame->Height,
                            .colours = 3,
                            .has_alpha = control.TransparentColor != NO_TRANSPARENT_COLOR};
    GFIT_TRY(gfit_raster_allocate(raster, CHANNELS, INFINITY, error));
    /* A pixel's width over its height is (that byte + 15) / 64. */
    if (gif->AspectByte) gfit_raster_set_density(raster, 64, gif->AspectByte + 15, 0);
    const palette colours =
        palette_of(frame->ColorMap ? frame->ColorMap : gif->SColorMap, control.TransparentColor);
    for (const row_pass *pass = frame->Interlace ? INTERLACED : PLAIN; pass->step; pass++)
        for (int y = pass->first; y < frame->Height; y += pass->step)
            if (!read_row(gif, &colours, gfit_raster_at(raster, 0, y)))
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
