#define _GNU_SOURCE /* for memmem */
#include "data/codec/pdf/images.h"

#include "data/codec/codec.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const uint8_t JPEG_START[] = {0xFF, 0xD8}, JPEG_END[] = {0xFF, 0xD9};

static gfit_status decode_jpeg(const uint8_t *bytes, size_t size, gfit_error *error) {
    gfit_raster raster = {0};
    const gfit_status status =
        gfit_jpeg_codec.decode(&(gfit_pages){.bytes = bytes, .size = size}, 0, &raster, error);
    free(raster.storage);
    return status == GFIT_OK ? status : gfit_fail_at(error, status, "an image in the PDF");
}

/* Each segment is a marker and its length. That of a frame then has a depth and the height.
 * Returns false if the JPEG is progressive: only its last marker shows that no scan is missing. */
static bool set_height(uint8_t *jpeg, size_t size, int height) {
    enum { BASELINE = 0xC0, EXTENDED = 0xC1, HEIGHT_AT = 5 };
    for (size_t at = sizeof JPEG_START; at + HEIGHT_AT + 1 < size;
         at += 2 + (size_t)(jpeg[at + 2] << CHAR_BIT | jpeg[at + 3])) {
        if (jpeg[at + 1] != BASELINE && jpeg[at + 1] != EXTENDED) continue;
        jpeg[at + HEIGHT_AT] = (uint8_t)(height >> CHAR_BIT);
        jpeg[at + HEIGHT_AT + 1] = (uint8_t)height;
        return true;
    }
    return false;
}

/* poppler starts at the first marker, and needs neither the last nor a true height in the header,
 * which some scanners write before they know it. `height` is the PDF's, or 0. */
static gfit_status check_jpeg(gfit_pdf_data data, int height, gfit_error *error) {
    const uint8_t *start =
        data.size ? memmem(data.bytes, data.size, JPEG_START, sizeof JPEG_START) : NULL;
    if (!start) return gfit_fail_corrupt(error, "PDF", "a JPEG in it has no start");
    const size_t size = data.size - (size_t)(start - data.bytes);
    const gfit_status status = decode_jpeg(start, size, error);
    uint8_t *mended =
        status == GFIT_BAD_INPUT && height > 0 ? malloc(size + sizeof JPEG_END) : NULL;
    if (!mended) return status;
    memcpy(mended, start, size);
    memcpy(mended + size, JPEG_END, sizeof JPEG_END);
    const bool whole = set_height(mended, size, height) &&
                       decode_jpeg(mended, size + sizeof JPEG_END, NULL) == GFIT_OK;
    free(mended);
    return whole ? GFIT_OK : status;
}

/* A stream's filters, and their parameters, are each one item or a list of them. */
static qpdf_oh list_of(qpdf_data pdf, qpdf_oh stream, const char *key) {
    return gfit_qpdf.oh_wrap_in_array(pdf, gfit_pdf_value(pdf, stream, key));
}

/* Does nothing to a stream that is no JPEG, or has been checked. It loses its last filter, so that
 * decoding it stops at the JPEG. */
static gfit_status check_jpeg_stream(qpdf_data pdf, qpdf_oh stream, gfit_error *error) {
    const qpdf_oh filters = list_of(pdf, stream, "/Filter"),
                  parameters = list_of(pdf, stream, "/DecodeParms");
    const int last = gfit_qpdf.oh_get_array_n_items(pdf, filters) - 1;
    if (last < 0 || !gfit_qpdf.oh_is_name_and_equals(
                        pdf, gfit_qpdf.oh_get_array_item(pdf, filters, last), "/DCTDecode"))
        return GFIT_OK;
    const qpdf_oh dictionary = gfit_qpdf.oh_get_dict(pdf, stream);
    const qpdf_oh earlier = gfit_qpdf.oh_new_array(pdf), theirs = gfit_qpdf.oh_new_array(pdf);
    for (int i = 0; i < last; i++) {
        gfit_qpdf.oh_append_item(pdf, earlier, gfit_qpdf.oh_get_array_item(pdf, filters, i));
        gfit_qpdf.oh_append_item(pdf, theirs, gfit_qpdf.oh_get_array_item(pdf, parameters, i));
    }
    gfit_qpdf.oh_replace_key(pdf, dictionary, "/Filter", earlier);
    gfit_qpdf.oh_replace_key(pdf, dictionary, "/DecodeParms", theirs);
    int height = 0;
    gfit_qpdf.oh_get_value_as_int(pdf, gfit_pdf_value(pdf, stream, "/Height"), &height);
    const gfit_pdf_data data = gfit_pdf_data_of(pdf, stream);
    const gfit_status status = check_jpeg(data, height, error);
    free(data.bytes);
    return status;
}

gfit_status gfit_pdf_check_image(qpdf_data pdf, const gfit_pdf_image *image, gfit_error *error) {
    qpdf_oh stream = gfit_qpdf.get_object_by_id(pdf, image->object, image->generation);
    if (image->key) stream = gfit_pdf_value(pdf, stream, image->key);
    if (!gfit_qpdf.oh_is_stream(pdf, stream))
        return gfit_fail_corrupt(error, "PDF", "an image is missing");
    if (image->jpeg) return check_jpeg_stream(pdf, stream, error);
    const gfit_pdf_data data = gfit_pdf_data_of(pdf, stream);
    const bool is_short = data.bytes && (double)data.size < image->bytes;
    free(data.bytes);
    return is_short ? gfit_fail_truncated(error, "image in the PDF") : GFIT_OK;
}

gfit_status gfit_pdf_check_patterns(qpdf_data pdf, qpdf_oh page, gfit_error *error) {
    const qpdf_oh patterns = gfit_pdf_resources(pdf, page, "/Pattern");
    for (int i = 0; i < gfit_qpdf.oh_get_array_n_items(pdf, patterns); i++) {
        const qpdf_oh objects =
            gfit_pdf_resources(pdf, gfit_qpdf.oh_get_array_item(pdf, patterns, i), "/XObject");
        for (int k = 0; k < gfit_qpdf.oh_get_array_n_items(pdf, objects); k++)
            GFIT_TRY(check_jpeg_stream(pdf, gfit_qpdf.oh_get_array_item(pdf, objects, k), error));
    }
    return GFIT_OK;
}

static const uint8_t *find(const uint8_t *from, const uint8_t *end, const char *word) {
    return from ? memmem(from, (size_t)(end - from), word, strlen(word)) : NULL;
}

/* An inline image is a dictionary, "ID", a space and the data, which may be in base 85. Nothing
 * gives its length, so a JPEG that ends too soon runs on into the rest of the content. */
static gfit_status check_inline(qpdf_data pdf, const uint8_t *data, const uint8_t *end,
                                gfit_error *error) {
    if (gfit_head_starts_with((gfit_head){data, (size_t)(end - data)}, JPEG_START,
                              sizeof JPEG_START))
        return decode_jpeg(data, (size_t)(end - data), error);
    const uint8_t *last = find(data, end, "~>");
    if (!last || memcmp(data, "s4I", 3) != 0) return GFIT_OK; /* a JPEG's start, in base 85 */
    const qpdf_oh stream = gfit_qpdf.oh_new_stream(pdf);
    gfit_qpdf.oh_replace_stream_data(pdf, stream, data, (size_t)(last + 2 - data),
                                     gfit_qpdf.oh_parse(pdf, "[/ASCII85Decode /DCTDecode]"),
                                     gfit_qpdf.oh_new_null(pdf));
    return check_jpeg_stream(pdf, stream, error);
}

gfit_status gfit_pdf_check_inline(qpdf_data pdf, qpdf_oh page, gfit_error *error) {
    const gfit_pdf_data content = gfit_pdf_data_of(pdf, page);
    if (!content.bytes) return GFIT_OK;
    const uint8_t *at = content.bytes, *end = at + content.size;
    gfit_status status = GFIT_OK;
    while (status == GFIT_OK && (at = find(find(at, end, "/DCT"), end, "ID")) && end - at > 6)
        status = check_inline(pdf, at + 3, end, error);
    free(content.bytes);
    return status;
}
