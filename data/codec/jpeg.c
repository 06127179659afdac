/* JPEG, through libjpeg. */
#include "data/codec/codec.h"

#include <stdio.h> /* jpeglib.h needs it first */

#include <jpeglib.h>

#include <jerror.h>
#include <limits.h>
#include <math.h>
#include <setjmp.h>
#include <string.h>

enum {
    EXIF_MARKER = JPEG_APP0 + 1,
    MAX_SCANS = 100, /* encoders write about ten, and each costs a pass over the picture */
    CMYK_BYTES = 4,
};

typedef struct {
    struct jpeg_decompress_struct jpeg; /* first, so that callbacks can find the rest */
    struct jpeg_error_mgr handlers;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    gfit_status status;
    gfit_error *error;
} decoder;

static bool recognises(gfit_head head) {
    return gfit_head_starts_with(head, "\xFF\xD8\xFF", 3);
}

static void on_error(j_common_ptr common) {
    decoder *self = (decoder *)common;
    char cause[JMSG_LENGTH_MAX];
    common->err->format_message(common, cause);
    if (common->err->msg_code == JERR_OUT_OF_MEMORY)
        self->status = gfit_fail_memory(self->error);
    else if (common->err->msg_code == JWRN_JPEG_EOF)
        self->status = gfit_fail_truncated(self->error, "JPEG");
    else
        self->status = gfit_fail_corrupt(self->error, "JPEG", cause);
    longjmp(self->escape, 1);
}

/* Bytes left over after a scan mean that damage has put the decoder out of step, unless they are
 * the zeros that some cameras pad with. When libjpeg warns, it has read up to the next marker. */
static bool is_padding(const struct jpeg_decompress_struct *jpeg) {
    if (jpeg->input_scan_number == 0) return true;
    const JOCTET *end = jpeg->src->next_input_byte;
    for (int back = jpeg->err->msg_parm.i[0]; back > 0; back--)
        if (end[-back]) return false;
    return true;
}

/* libjpeg only warns of lost pixels, and fills them with grey. The warnings let through are
 * quirks of cameras that lose nothing. */
static void on_message(j_common_ptr common, int level) {
    const int code = common->err->msg_code;
    const bool harmless = (code == JWRN_EXTRANEOUS_DATA && is_padding((j_decompress_ptr)common)) ||
                          code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                          code == JWRN_NOT_SEQUENTIAL;
    if (level < 0 && !harmless) on_error(common);
}

static void on_progress(j_common_ptr common) {
    decoder *self = (decoder *)common;
    if (self->jpeg.input_scan_number <= MAX_SCANS) return;
    gfit_error_set(self->error, "past the limit of %d scans in a JPEG; save it again", MAX_SCANS);
    longjmp(self->escape, 1);
}

/* Huffman coding spends at least one bit on each block; arithmetic coding has no such floor. */
static double most_pixels(const struct jpeg_decompress_struct *jpeg, size_t size) {
    return jpeg->arith_code ? INFINITY : (double)size * CHAR_BIT * DCTSIZE2;
}

/* Leaves red, green and blue in each pixel's first three bytes. Files with Adobe's marker hold
 * the light that each ink lets through; the others hold the amount of ink. */
static void cmyk_to_rgb(uint8_t *row, int width, bool adobe) {
    const unsigned invert = adobe ? 0 : UINT8_MAX;
    for (int x = 0; x < width; x++, row += CMYK_BYTES)
        for (int c = 0; c < 3; c++)
            row[c] = (uint8_t)((row[c] ^ invert) * (row[3] ^ invert) / UINT8_MAX);
}

static gfit_status orient(const struct jpeg_decompress_struct *jpeg, gfit_raster *raster,
                          gfit_error *error) {
    static const char name[] = "Exif\0"; /* XMP shares the marker, under another name */
    for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
        if (marker->data_length > sizeof name && memcmp(marker->data, name, sizeof name) == 0)
            return gfit_raster_orient(raster, marker->data, marker->data_length, error);
    return GFIT_OK;
}

static gfit_status read_picture(decoder *self, const gfit_pages *pages, gfit_raster *raster) {
    struct jpeg_decompress_struct *jpeg = &self->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &self->progress;
    jpeg_mem_src(jpeg, pages->bytes, pages->size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_UNKNOWN) ERREXIT(jpeg, JERR_BAD_J_COLORSPACE);

    raster->width = (int)jpeg->image_width;
    raster->height = (int)jpeg->image_height;
    raster->colours = jpeg->out_color_space == JCS_GRAYSCALE ? 1 : 3;
    raster->lossy = true;
    const bool cmyk = jpeg->out_color_space == JCS_CMYK;
    GFIT_TRY(gfit_raster_allocate(raster, cmyk ? CMYK_BYTES : raster->colours,
                                  most_pixels(jpeg, pages->size), self->error));

    jpeg_start_decompress(jpeg);
    for (int y = 0; y < raster->height; y++) {
        JSAMPROW row = gfit_raster_at(raster, 0, y);
        jpeg_read_scanlines(jpeg, &row, 1);
        if (cmyk) cmyk_to_rgb(row, raster->width, jpeg->saw_Adobe_marker);
    }
    /* JFIF numbers the units as TIFF does, but from 0. */
    gfit_raster_set_density(raster, jpeg->X_density, jpeg->Y_density,
                            gfit_inches_of_unit(jpeg->density_unit + 1));
    GFIT_TRY(orient(jpeg, raster, self->error)); /* finishing frees the markers */
    jpeg_finish_decompress(jpeg);
    return GFIT_OK;
}

/* The callbacks report a failure by jumping back here. */
static gfit_status read_guarded(decoder *self, const gfit_pages *pages, gfit_raster *raster) {
    if (setjmp(self->escape)) return self->status;
    return read_picture(self, pages, raster);
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    (void)page;
    decoder self = {
        .progress.progress_monitor = on_progress, .status = GFIT_BAD_INPUT, .error = error};
    self.jpeg.err = jpeg_std_error(&self.handlers);
    self.handlers.error_exit = on_error;
    self.handlers.emit_message = on_message;
    const gfit_status status = read_guarded(&self, pages, raster);
    jpeg_destroy_decompress(&self.jpeg);
    return status;
}

const gfit_codec gfit_jpeg_codec = {
    .name = "JPEG",
    .endings = (const char *const[]){".jpg", ".jpeg", NULL},
    .recognises = recognises,
    .decode = decode,
};
