#include "data/codec/pdf/objects.h"

#include "data/codec/codec.h"

#include <stdlib.h>
#include <string.h>

gfit_status gfit_pdf_open(gfit_head file, qpdf_data *out, gfit_error *error) {
    *out = NULL;
    GFIT_TRY(gfit_qpdf_load(error));
    qpdf_data pdf = *out = gfit_qpdf.init();
    gfit_qpdf.silence_errors(pdf);
    gfit_qpdf.set_suppress_warnings(pdf, QPDF_TRUE);
    if (gfit_qpdf.read_memory(pdf, "PDF", (const char *)file.bytes, file.size, NULL) & QPDF_ERRORS)
        return gfit_fail_corrupt(error, "PDF",
                                 gfit_qpdf.get_error_message_detail(pdf, gfit_qpdf.get_error(pdf)));
    return GFIT_OK;
}

void gfit_pdf_close(qpdf_data pdf) {
    if (!pdf) return;
    gfit_qpdf.get_error(pdf); /* or it would be printed */
    gfit_qpdf.cleanup(&pdf);
}

qpdf_oh gfit_pdf_value(qpdf_data pdf, qpdf_oh object, const char *key) {
    const qpdf_oh dictionary =
        gfit_qpdf.oh_is_stream(pdf, object) ? gfit_qpdf.oh_get_dict(pdf, object) : object;
    return gfit_qpdf.oh_get_key_if_dict(pdf, dictionary, key);
}

qpdf_oh gfit_pdf_page_at(qpdf_data pdf, size_t number) {
    gfit_qpdf.push_inherited_attributes_to_page(pdf);
    const int count = gfit_qpdf.get_num_pages(pdf);
    return count > 0 && number < (size_t)count ? gfit_qpdf.get_page_n(pdf, number)
                                               : gfit_qpdf.oh_new_null(pdf);
}

qpdf_oh gfit_pdf_resources(qpdf_data pdf, qpdf_oh owner, const char *kind) {
    const qpdf_oh named = gfit_pdf_value(pdf, gfit_pdf_value(pdf, owner, "/Resources"), kind);
    const qpdf_oh list = gfit_qpdf.oh_new_array(pdf);
    if (!gfit_qpdf.oh_is_dictionary(pdf, named)) return list;
    for (gfit_qpdf.oh_begin_dict_key_iter(pdf, named); gfit_qpdf.oh_dict_more_keys(pdf);)
        gfit_qpdf.oh_append_item(pdf, list,
                                 gfit_pdf_value(pdf, named, gfit_qpdf.oh_dict_next_key(pdf)));
    return list;
}

gfit_pdf_data gfit_pdf_data_of(qpdf_data pdf, qpdf_oh object) {
    gfit_pdf_data data = {0};
    QPDF_BOOL decoded = QPDF_TRUE;
    if (gfit_qpdf.oh_is_stream(pdf, object))
        gfit_qpdf.oh_get_stream_data(pdf, object, qpdf_dl_specialized, &decoded, &data.bytes,
                                     &data.size);
    else
        gfit_qpdf.oh_get_page_content_data(pdf, object, &data.bytes, &data.size);
    if (decoded) return data;
    free(data.bytes);
    return (gfit_pdf_data){0};
}

double gfit_pdf_user_unit(qpdf_data pdf, qpdf_oh page) {
    double unit = 1;
    gfit_qpdf.oh_get_value_as_number(pdf, gfit_pdf_value(pdf, page, "/UserUnit"), &unit);
    return unit > 0 ? unit : 1;
}

static bool is_one_of(gfit_head word, const char *const *words) {
    for (; *words; words++)
        if (word.size == strlen(*words) && memcmp(word.bytes, *words, word.size) == 0) return true;
    return false;
}

/* Whether a word of its content is an operator that paints. After "3 Tr", text is not painted:
 * that is how a scan is made searchable. */
static bool paints(qpdf_data pdf, qpdf_oh object) {
    static const char *const paths[] = {"S", "s", "f", "F", "f*", "B", "B*", "b", "b*", "sh", NULL};
    static const char *const texts[] = {"Tj", "TJ", "'", "\"", NULL}, *const mode[] = {"Tr", NULL};
    const gfit_pdf_data content = gfit_pdf_data_of(pdf, object);
    bool painted = false, visible = true, after_3 = false;
    for (size_t start = 0, end = 0; !painted && start < content.size; start = ++end) {
        while (end < content.size && content.bytes[end] > ' ' && !strchr(")]>", content.bytes[end]))
            end++;
        const gfit_head word = {content.bytes + start, end - start};
        painted = is_one_of(word, paths) || (visible && is_one_of(word, texts));
        if (is_one_of(word, mode)) visible = !after_3;
        if (word.size > 0) after_3 = word.size == 1 && *word.bytes == '3';
    }
    free(content.bytes);
    return painted;
}

bool gfit_pdf_has_marks(qpdf_data pdf, qpdf_oh page) {
    const qpdf_oh notes = gfit_pdf_value(pdf, page, "/Annots");
    if (gfit_qpdf.oh_is_array(pdf, notes) && gfit_qpdf.oh_get_array_n_items(pdf, notes) > 0)
        return true;
    const qpdf_oh objects = gfit_pdf_resources(pdf, page, "/XObject");
    for (int i = 0; i < gfit_qpdf.oh_get_array_n_items(pdf, objects); i++) {
        const qpdf_oh form = gfit_qpdf.oh_get_array_item(pdf, objects, i);
        if (!gfit_qpdf.oh_is_name_and_equals(pdf, gfit_pdf_value(pdf, form, "/Subtype"), "/Form"))
            continue;
        /* One that has objects of its own is not looked into. */
        if (paints(pdf, form) ||
            gfit_qpdf.oh_get_array_n_items(pdf, gfit_pdf_resources(pdf, form, "/XObject")) > 0)
            return true;
    }
    return paints(pdf, page);
}
