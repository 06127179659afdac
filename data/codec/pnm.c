/* PBM, PGM, PPM and PAM. An image is "P" and a digit, then its width, its height and, but for PBM,
 * the value of white, in decimal, and then its samples: in decimal too after P1 to P3, and as
 * big-endian bits, bytes or pairs of bytes after P4 to P6. PAM, P7, names each number of its
 * header, and may have alpha. Images may follow one another. */
#include "base/grow.h"
#include "base/text.h"
#include "data/codec/codec.h"
#include "data/codec/depth.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *at, *end;
} cursor;

typedef struct {
    bool decimal, bilevel, inks;
    int width, height, channels, white;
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
    if (gfit_head_starts_with(head, "P7\n", 3)) return true;
    if (head.size < 3 || head.bytes[0] != 'P' || head.bytes[1] < '1' || head.bytes[1] > '6')
        return false;
    cursor text = {head.bytes + 2, head.bytes + head.size};
    return (is_space(*text.at) || *text.at == '#') &&
           (!skip_space(&text) || gfit_is_digit((char)*text.at));
}

static gfit_head rest_of(cursor text) {
    return (gfit_head){text.at, (size_t)(text.end - text.at)};
}

static bool take_word(cursor *text, const char *word) {
    if (!gfit_head_starts_with(rest_of(*text), word, strlen(word))) return false;
    text->at += strlen(word);
    return true;
}

static void skip_to_line_end(cursor *text) {
    while (text->at < text->end && *text->at != '\n' && *text->at != '\r') text->at++;
}

static void read_named_numbers(cursor *text, image *out) {
    while (skip_space(text) && !take_word(text, "ENDHDR")) {
        int *number = take_word(text, "WIDTH")    ? &out->width
                      : take_word(text, "HEIGHT") ? &out->height
                      : take_word(text, "DEPTH")  ? &out->channels
                      : take_word(text, "MAXVAL") ? &out->white
                                                  : NULL;
        if (number) *number = take_number(text, INT_DIGITS);
        out->inks |= take_word(text, "TUPLTYPE CMYK");
        skip_to_line_end(text);
    }
}

static gfit_status read_header(cursor text, image *out, gfit_error *error) {
    enum { PAM = 6, MOST_CHANNELS = 4 };
    const int form = text.at[1] - '1';
    text.at += 2;
    *out = (image){
        .decimal = form < 3, .bilevel = form == 0 || form == 3, .channels = form % 3 == 2 ? 3 : 1};
    if (form == PAM) {
        read_named_numbers(&text, out);
    } else {
        out->width = take_number(&text, INT_DIGITS);
        out->height = take_number(&text, INT_DIGITS);
        out->white = out->bilevel ? 1 : take_number(&text, INT_DIGITS);
        if (take_word(&text, "#")) skip_to_line_end(&text);
    }
    if (text.at == text.end) return gfit_fail_truncated(error, "PNM");
    if (out->inks) return gfit_fail_corrupt(error, "PNM", "a PAM in CMYK is not read");
    if (out->width < 1 || out->height < 1 || out->white < 1 || out->white > UINT16_MAX ||
        out->channels < 1 || out->channels > MOST_CHANNELS || !is_space(*text.at))
        return gfit_fail_corrupt(error, "PNM", "a bad header");
    const size_t samples = (size_t)out->width * (size_t)out->channels;
    out->row_bytes = out->bilevel             ? (samples + CHAR_BIT - 1) / CHAR_BIT
                     : out->white > UINT8_MAX ? 2 * samples
                                              : samples;
    out->samples = (cursor){text.at + 1, text.end};
    return gfit_raster_check_sides(out->width, out->height, error);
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

static gfit_status skip_samples(image from, cursor *rest, gfit_error *error) {
    const size_t size = from.decimal ? 0 : from.row_bytes * (size_t)from.height;
    if (size > rest_of(from.samples).size) return gfit_fail_truncated(error, "PNM");
    const size_t count = (size_t)from.width * (size_t)from.height * (size_t)from.channels;
    for (size_t i = 0; from.decimal && i < count; i++)
        if (take_sample(&from, 0, 0) < 0)
            return from.samples.at == from.samples.end
                       ? gfit_fail_truncated(error, "PNM")
                       : gfit_fail_corrupt(error, "PNM", "a sample is not from 0 to white");
    *rest = (cursor){from.samples.at + size, from.samples.end};
    return GFIT_OK;
}

/* Any text may follow decimal samples. Digits alone are more samples, and mean a wrong header. */
static bool is_text(cursor rest) {
    while (skip_space(&rest) && gfit_is_digit((char)*rest.at)) rest.at++;
    return rest.at < rest.end;
}

/* The state is the list of images. */
static gfit_status open_pages(gfit_pages *pages, gfit_error *error) {
    cursor rest = {pages->bytes, pages->bytes + pages->size};
    size_t capacity = 0;
    if (!recognises(rest_of(rest))) return gfit_fail_corrupt(error, "PNM", "a bad header");
    for (pages->count = 1;; pages->count++) {
        image *images = gfit_grow(pages->state, &capacity, pages->count, sizeof *images);
        if (!images) return gfit_fail_memory(error);
        pages->state = images;
        image *last = &images[pages->count - 1];
        GFIT_TRY(read_header(rest, last, error));
        GFIT_TRY(skip_samples(*last, &rest, error));
        if (!skip_space(&rest)) return GFIT_OK;
        if (recognises(rest_of(rest))) continue;
        if (last->decimal && is_text(rest)) return GFIT_OK;
        return gfit_fail_corrupt(error, "PNM", "it holds more than its header says");
    }
}

static gfit_status decode(const gfit_pages *pages, size_t page, gfit_raster *raster,
                          gfit_error *error) {
    image from = ((const image *)pages->state)[page];
    const bool deep = from.white > UINT8_MAX && from.channels == 1;
    *raster = (gfit_raster){.width = from.width,
                            .height = from.height,
                            .colours = from.channels < 3 ? 1 : 3,
                            .has_alpha = from.channels % 2 == 0};
    GFIT_TRY(
        gfit_raster_allocate(raster, deep ? (int)sizeof(float) : from.channels, INFINITY, error));
    for (int y = 0; y < from.height; y++)
        for (size_t at = 0; at < (size_t)from.width * (size_t)from.channels; at++) {
            const int sample = take_sample(&from, y, at);
            if (sample > from.white)
                return gfit_fail_corrupt(error, "PNM", "a sample is not from 0 to white");
            if (deep)
                gfit_deep_row(raster, y)[at] = (float)sample;
            else
                gfit_raster_at(raster, 0, y)[at] = gfit_scale_sample(sample, from.white);
        }
    if (deep) gfit_narrow_samples(raster, from.white);
    return GFIT_OK;
}

const gfit_codec gfit_pnm_codec = {
    .name = "PNM",
    .endings = (const char *const[]){".pbm", ".pgm", ".ppm", ".pnm", ".pam", NULL},
    .recognises = recognises,
    .open = open_pages,
    .decode = decode,
    .close = free,
};
