/* libqpdf is loaded when the first PDF is opened, and not linked: with its cryptography it would
 * add a quarter to the time that every command takes to start. */
#ifndef GFIT_DATA_CODEC_PDF_LIBRARY_H
#define GFIT_DATA_CODEC_PDF_LIBRARY_H

#include "base/error.h"

#include <qpdf/qpdf-c.h>

#define GFIT_EACH_QPDF_FUNCTION(X)                                                                 \
    X(cleanup)                                                                                     \
    X(get_error)                                                                                   \
    X(get_error_message_detail)                                                                    \
    X(get_num_pages)                                                                               \
    X(get_object_by_id)                                                                            \
    X(get_page_n)                                                                                  \
    X(init)                                                                                        \
    X(oh_append_item)                                                                              \
    X(oh_begin_dict_key_iter)                                                                      \
    X(oh_dict_more_keys)                                                                           \
    X(oh_dict_next_key)                                                                            \
    X(oh_get_array_item)                                                                           \
    X(oh_get_array_n_items)                                                                        \
    X(oh_get_dict)                                                                                 \
    X(oh_get_key_if_dict)                                                                          \
    X(oh_get_page_content_data)                                                                    \
    X(oh_get_stream_data)                                                                          \
    X(oh_get_value_as_int)                                                                         \
    X(oh_get_value_as_number)                                                                      \
    X(oh_is_array)                                                                                 \
    X(oh_is_dictionary)                                                                            \
    X(oh_is_name_and_equals)                                                                       \
    X(oh_is_stream)                                                                                \
    X(oh_new_array)                                                                                \
    X(oh_new_null)                                                                                 \
    X(oh_new_stream)                                                                               \
    X(oh_parse)                                                                                    \
    X(oh_replace_key)                                                                              \
    X(oh_replace_stream_data)                                                                      \
    X(oh_wrap_in_array)                                                                            \
    X(push_inherited_attributes_to_page)                                                           \
    X(read_memory)                                                                                 \
    X(set_suppress_warnings)                                                                       \
    X(silence_errors)

/* gfit_qpdf.NAME points at qpdf_NAME, once gfit_qpdf_load has succeeded. */
#define GFIT_DECLARE_QPDF(name) __typeof__(qpdf_##name) *(name);
typedef struct {
    GFIT_EACH_QPDF_FUNCTION(GFIT_DECLARE_QPDF)
} gfit_qpdf_functions;
extern gfit_qpdf_functions gfit_qpdf;

gfit_status gfit_qpdf_load(gfit_error *error);

#endif
