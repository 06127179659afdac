/* What each format offers a source: numbered images of ink, made ready a run at a time. */
#ifndef GFIT_DATA_GLYPH_READER_H
#define GFIT_DATA_GLYPH_READER_H

#include "base/context.h"
#include "data/image/raster.h"

#include <glyphfit/data.h>

enum { GFIT_MAX_IMAGES = 100000000 };

/* The first member of each format's own struct. Images are numbered from 0 over the whole input. */
typedef struct gfit_reader gfit_reader;
struct gfit_reader {
    size_t count;     /* 0 if it is unknown until the end */
    size_t ready;     /* the images of the latest run are those before this one */
    bool of_pictures; /* each image is slow to decode, and may be unreadable by itself */

    /* Drops the latest run and raises `ready`, or leaves it at the end. Null if all are ready. */
    gfit_status (*advance)(gfit_reader *reader, const gfit_context *context, gfit_error *error);
    /* Does the slow, serial part of the next `advance`, while other threads call `ink`. May be
     * null. */
    void (*read_ahead)(gfit_reader *reader);
    /* Sets the glyph's input, index and label. */
    void (*describe)(const gfit_reader *reader, size_t image, gfit_glyph *glyph);
    /* Gives the image as it was input, and the ink in it unless that is null. For any number of
     * threads at once. input->storage and ink->pixels are the caller's to free, whatever happens.
     * After a success, a message in `error` is a note on the image. */
    gfit_status (*ink)(const gfit_reader *reader, size_t image, gfit_raster *input, gfit_image *ink,
                       gfit_error *error);
    void (*close)(gfit_reader *reader);
};

/* Frames ready images into the last `count` entries of a list, starting with image `first`. */
gfit_status gfit_reader_frame(gfit_reader *reader, size_t first, size_t count, bool transpose,
                              const gfit_context *context, gfit_glyphs *glyphs, gfit_error *error);

/* How many images to frame between reports of progress. */
size_t gfit_reader_stride(const gfit_reader *reader);

/* For a reader whose images lie in memory. */
gfit_status gfit_image_copy(const uint8_t *pixels, size_t width, size_t height, gfit_image *out,
                            gfit_error *error);

#endif
