/* PBM, PGM and PPM. An image is "P" and a digit, then its width, its height and, but for PBM, the
 * value of white, in decimal, and then its samples: in decimal too after P1 to P3, and as
 * big-endian bits, bytes or pairs of bytes after P4 to P6. Those images may follow one another.
 *
 * Leptonica would print its complaints, and refuses a white such as 1023. */
#include "base/grow.h"
#include "base/text.h"
#include "data/codec/codec.h"
#include "data/codec/depth.h"

#include <limits.h>
#include <stdlib.h>

typedef struct {
    const uint8_t *at, *end;
} cursor;

typedef struct {
    bool decimal, bilevel;
    int width, height, colours, white;
    size_t row_bytes; /* if it is not decimal */
    cursor samples;
} image;

static bool is_space(uint8_t byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

/* Comments count as space. Returns whether anything is left. */
static bool skip_space(cursor *text) {
    for (bool comment = false; text->at < text->end; text->at++) {
        comment = *text->at == '#' || (comment && *text->at != '\n' && *text->at != '\r');
        if (!comment && !is_space(*text->at)) return true;
    }
    return false;
}

/* Of at most `digits` digits; -1 if there is none. */
static int take_number(cursor *text, int digits) {
    if (!skip_space(text) || !gfit_is_digit((char)*text->at)) return -1;
    int number = 0;
    while (digits-- > 0 && text->at < text->end && gfit_is_digit((char)*text->at))
        number = 10 * number + (*text->at++ - '0');
    return number;
}

enum { INT_DIGITS = 9 };

/* A number must follow, since a row of headings may start with "P1" too. */
static bool recognises(gfit_head head) {
    if (head.size < 3 || head.bytes[0] != 'P' || head.bytes[1] < '1' || head.bytes[1] > '6')
        return false;
    cursor text = {head.bytes + 2, head.bytes + head.size};
    return is_space(*text.at) && (!skip_space(&text) || gfit_is_digit((char)*text.at));
}

static gfit_status read_header(cursor text, image *out, gfit_error *error) {
    if (!recognises((gfit_head){text.at, (size_t)(text.end - text.at)}))
        return gfit_fail_corrupt(error, "PNM", "it holds more than its header says");
    const int form = text.at[1] - '1';
    text.at += 2;
    *out = (image){.decimal = form < 3, .bilevel = form % 3 == 0, .colours = form % 3 == 2 ? 3 : 1};
    out->width = take_number(&text, INT_DIGITS);
    out->height = take_number(&text, INT_DIGITS);
    out->white = out->bilevel ? 1 : take_number(&text, INT_DIGITS);
    if (text.at == text.end) return gfit_fail_truncated(error, "PNM");
    if (out->width < 1 || out->height < 1 || out->white < 1 || out->white > UINT16_MAX ||
        !is_space(*text.at))
        return gfit_fail_corrupt(error, "PNM", "a bad header");
    const size_t samples = (size_t)out->width * (size_t)out->colours;
    out->row_bytes = out->bilevel             ? (samples + CHAR_BIT - 1) / CHAR_BIT
                     : out->white > UINT8_MAX ? 2 * samples
                                              : samples;
    out->samples = (cursor){text.at + 1, text.end};
    return gfit_raster_check_sides(out->width, out->height, error);
}

/* The state is the list of images. */
static gfit_status open_pages(gfit_pages *pages, gfit_error *error) {
    cursor rest = {pages->bytes, pages->bytes + pages->size};
    size_t capacity = 0;
    for (pages->count = 0; skip_space(&rest); pages->count++) {
        image *images = gfit_grow(pages->state, &capacity, pages->count + 1, sizeof *images);
        if (!images) return gfit_fail_memory(error);
        pages->state = images;
        image *next = &images[pages->count];
        GFIT_TRY(read_header(rest, next, error));
        rest = next->samples;
        const size_t left = (size_t)(rest.end - rest.at);
        const size_t size = next->decimal ? left : next->row_bytes * (size_t)next->height;
        if (size > left) return gfit_fail_truncated(error, "PNM");
        rest.at += size;
    }
    return GFIT_OK;
}

/* Samples must be taken in order. Gives -1 if there is none. In PBM, 1 is black. */
static int take_sample(image *from, int y, size_t at) {
    if (from->decimal) {
        const int number = take_number(&from->samples, from->bilevel ? 1 : INT_DIGITS);
        return from->bilevel && number >= 0 ? 1 - number : number;
    }
    const uint8_t *row = from->samples.at + (size_t)y * from->row_bytes;
    if (from->bilevel) return !gfit_packed_sample(row, at, 1);
    return from->white > UINT8_MAX ? row[2 * at] << CHAR_BIT | row[2 * at + 1] : row[at];
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    image from = ((const image *)pages->state)[page];
    const bool deep = from.white > UINT8_MAX && from.colours == 1;
    *raster = (gfit_raster){.width = from.width, .height = from.height, .colours = from.colours};
    GFIT_TRY(gfit_raster_allocate(raster, deep ? (int)sizeof(float) : from.colours,
                                  (double)pages->size * CHAR_BIT, error));
    for (int y = 0; y < from.height; y++)
        for (size_t at = 0; at < (size_t)from.width * (size_t)from.colours; at++) {
            const int sample = take_sample(&from, y, at);
            if (sample < 0 && from.samples.at == from.samples.end)
                return gfit_fail_truncated(error, "PNM");
            if (sample < 0 || sample > from.white)
                return gfit_fail_corrupt(error, "PNM", "a sample is not from 0 to white");
            if (deep)
                gfit_deep_row(raster, y)[at] = (float)sample;
            else
                gfit_raster_at(raster, 0, y)[at] = gfit_scale_sample(sample, from.white);
        }
    if (from.decimal && skip_space(&from.samples))
        return gfit_fail_corrupt(error, "PNM", "it holds more than its header says");
    if (deep) gfit_narrow_samples(raster, from.white);
    return GFIT_OK;
}

const gfit_codec gfit_pnm_codec = {
    .name = "PNM",
    .endings = (const char *const[]){".pbm", ".pgm", ".ppm", ".pnm", NULL},
    .recognises = recognises,
    .open = open_pages,
    .decode = decode,
    .close = free,
};
