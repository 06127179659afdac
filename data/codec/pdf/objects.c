#define _GNU_SOURCE /* for memmem */
#include "data/codec/pdf/objects.h"

#include "data/codec/codec.h"

#include <stdlib.h>
#include <string.h>

static gfit_status fail(qpdf_data pdf, const char *otherwise, gfit_error *error) {
    qpdf_error cause = qpdf_get_error(pdf);
    return gfit_fail_corrupt(error, "PDF",
                             cause ? qpdf_get_error_message_detail(pdf, cause) : otherwise);
}

gfit_status gfit_pdf_open(gfit_head file, qpdf_data *out, gfit_error *error) {
    qpdf_data pdf = *out = qpdf_init();
    qpdf_silence_errors(pdf);
    qpdf_set_suppress_warnings(pdf, QPDF_TRUE);
    if (qpdf_read_memory(pdf, "PDF", (const char *)file.bytes, file.size, NULL) & QPDF_ERRORS)
        return fail(pdf, "it does not open", error);
    return GFIT_OK;
}

void gfit_pdf_close(qpdf_data pdf) {
    qpdf_get_error(pdf); /* or it would be printed */
    qpdf_cleanup(&pdf);
}

/* A null object, if there is no such dictionary or key. */
static qpdf_oh value_of(qpdf_data pdf, qpdf_oh object, const char *key) {
    const qpdf_oh dictionary =
        qpdf_oh_is_stream(pdf, object) ? qpdf_oh_get_dict(pdf, object) : object;
    return qpdf_oh_get_key_if_dict(pdf, dictionary, key);
}

double gfit_pdf_user_unit(qpdf_data pdf, size_t page) {
    double unit = 1;
    qpdf_oh_get_value_as_number(pdf, value_of(pdf, qpdf_get_page_n(pdf, page), "/UserUnit"), &unit);
    return unit > 0 ? unit : 1;
}

static bool has_forms(qpdf_data pdf, qpdf_oh page) {
    qpdf_push_inherited_attributes_to_page(pdf);
    const qpdf_oh objects = value_of(pdf, value_of(pdf, page, "/Resources"), "/XObject");
    if (!qpdf_oh_is_dictionary(pdf, objects)) return false;
    for (qpdf_oh_begin_dict_key_iter(pdf, objects); qpdf_oh_dict_more_keys(pdf);) {
        const qpdf_oh object = value_of(pdf, objects, qpdf_oh_dict_next_key(pdf));
        if (qpdf_oh_is_name_and_equals(pdf, value_of(pdf, object, "/Subtype"), "/Form"))
            return true;
    }
    return false;
}

/* Whether a word of the content is an operator that paints a path or text. */
static bool paints(const unsigned char *content, size_t size) {
    static const char *const operators[] = {"S", "s",  "f",  "F",  "f*", "B", "B*",
                                            "b", "b*", "sh", "Tj", "TJ", "'", "\""};
    for (size_t start = 0, end = 0; start < size; start = ++end) {
        while (end < size && content[end] > ' ' && !strchr(")]>", content[end])) end++;
        for (size_t i = 0; i < sizeof operators / sizeof *operators; i++)
            if (end - start == strlen(operators[i]) &&
                memcmp(content + start, operators[i], end - start) == 0)
                return true;
    }
    return false;
}

bool gfit_pdf_has_marks(qpdf_data pdf, size_t number) {
    const qpdf_oh page = qpdf_get_page_n(pdf, number), notes = value_of(pdf, page, "/Annots");
    if ((qpdf_oh_is_array(pdf, notes) && qpdf_oh_get_array_n_items(pdf, notes) > 0) ||
        has_forms(pdf, page))
        return true;
    unsigned char *content = NULL;
    size_t size = 0;
    qpdf_oh_get_page_content_data(pdf, page, &content, &size);
    const bool marks = paints(content, size);
    free(content);
    return marks;
}

/* So that decoding the stream stops at the JPEG. A list may name other filters before it. */
static void drop_last_filter(qpdf_data pdf, qpdf_oh stream) {
    static const char *const keys[] = {"/Filter", "/DecodeParms"};
    const qpdf_oh dictionary = qpdf_oh_get_dict(pdf, stream),
                  filters = value_of(pdf, stream, "/Filter");
    const int last =
        qpdf_oh_is_array(pdf, filters) ? qpdf_oh_get_array_n_items(pdf, filters) - 1 : 0;
    for (size_t k = 0; k < sizeof keys / sizeof *keys; k++) {
        const qpdf_oh old = value_of(pdf, stream, keys[k]), earlier = qpdf_oh_new_array(pdf);
        for (int i = 0; i < last; i++)
            qpdf_oh_append_item(pdf, earlier,
                                qpdf_oh_is_array(pdf, old) ? qpdf_oh_get_array_item(pdf, old, i)
                                                           : qpdf_oh_new_null(pdf));
        qpdf_oh_replace_key(pdf, dictionary, keys[k], earlier);
    }
}

/* As in poppler, it starts at its first marker. */
static gfit_status check_jpeg(const uint8_t *bytes, size_t size, gfit_error *error) {
    const uint8_t *start = size ? memmem(bytes, size, "\xFF\xD8", 2) : NULL;
    if (!start) return gfit_fail_corrupt(error, "PDF", "a JPEG in it has no start");
    const gfit_pages jpeg = {.bytes = start, .size = size - (size_t)(start - bytes)};
    gfit_raster raster = {0};
    const gfit_status status = gfit_jpeg_codec.decode(&jpeg, 0, &raster, error);
    free(raster.storage);
    return status == GFIT_OK ? status : gfit_fail_at(error, status, "an image in the PDF");
}

gfit_status gfit_pdf_check_image(qpdf_data pdf, const gfit_pdf_image *image, gfit_error *error) {
    qpdf_oh stream = qpdf_get_object_by_id(pdf, image->object, image->generation);
    if (image->key) stream = value_of(pdf, stream, image->key);
    if (!qpdf_oh_is_stream(pdf, stream)) return fail(pdf, "an image is missing", error);
    if (image->jpeg) drop_last_filter(pdf, stream);
    unsigned char *bytes = NULL;
    size_t size = 0;
    QPDF_BOOL decoded = QPDF_FALSE;
    qpdf_oh_get_stream_data(pdf, stream, qpdf_dl_specialized, &decoded, &bytes, &size);
    gfit_status status = GFIT_OK;
    if (image->jpeg)
        status = check_jpeg(bytes, size, error);
    else if (decoded && (double)size < image->bytes)
        status = gfit_fail_truncated(error, "image in the PDF");
    free(bytes);
    return status;
}
