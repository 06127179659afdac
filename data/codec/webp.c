/* WebP, through libwebp. The picture is the first frame. */
#include "data/codec/codec.h"

#include <math.h>
#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>

enum { KIND_AT = 8, CHANNELS = 4, LOSSY_FORMAT = 1 };

static bool recognises(gfit_head head) {
    return head.size >= KIND_AT + 4 && gfit_head_starts_with(head, "RIFF", 4) &&
           memcmp(head.bytes + KIND_AT, "WEBP", 4) == 0;
}

/* The state is the index of the file's chunks. */
static gfit_status open_pages(gfit_pages *pages, gfit_error *error) {
    WebPDemuxState state;
    pages->state = WebPDemuxPartial(&(WebPData){pages->bytes, pages->size}, &state);
    if (state == WEBP_DEMUX_PARSE_ERROR) return gfit_fail_corrupt(error, "WebP", "a bad chunk");
    if (!pages->state || state != WEBP_DEMUX_DONE) return gfit_fail_truncated(error, "WebP");
    pages->animated = WebPDemuxGetI(pages->state, WEBP_FF_FRAME_COUNT) > 1;
    return GFIT_OK;
}

static gfit_status read_frame(WebPData frame, gfit_raster *raster, gfit_error *error) {
    WebPBitstreamFeatures features;
    if (WebPGetFeatures(frame.bytes, frame.size, &features) != VP8_STATUS_OK)
        return gfit_fail_corrupt(error, "WebP", "a bad header");
    *raster = (gfit_raster){.width = features.width,
                            .height = features.height,
                            .colours = 3,
                            .has_alpha = true,
                            .lossy = features.format == LOSSY_FORMAT};
    GFIT_TRY(gfit_raster_allocate(raster, CHANNELS, INFINITY, error));
    if (!WebPDecodeRGBAInto(frame.bytes, frame.size, raster->storage,
                            (size_t)(raster->down * raster->height), (int)raster->down))
        return gfit_fail_corrupt(error, "WebP", "its pixels do not decode");
    return GFIT_OK;
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    (void)page;
    WebPIterator frame;
    if (!WebPDemuxGetFrame(pages->state, 1, &frame))
        return gfit_fail_corrupt(error, "WebP", "it holds no image");
    gfit_status status = read_frame(frame.fragment, raster, error);
    WebPDemuxReleaseIterator(&frame);
    WebPChunkIterator exif;
    if (status != GFIT_OK || !WebPDemuxGetChunk(pages->state, "EXIF", 1, &exif)) return status;
    status = gfit_raster_orient(raster, exif.chunk.bytes, exif.chunk.size, error);
    WebPDemuxReleaseChunkIterator(&exif);
    return status;
}

static void close_pages(void *state) {
    WebPDemuxDelete(state);
}

const gfit_codec gfit_webp_codec = {
    .name = "WebP",
    .endings = (const char *const[]){".webp", NULL},
    .recognises = recognises,
    .open = open_pages,
    .decode = decode,
    .close = close_pages,
};
