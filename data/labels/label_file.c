#include "data/labels/label_file.h"

#include "base/error.h"
#include "base/io/zip_reader.h"
#include "data/array/array_file.h"
#include "data/array/npz.h"

static gfit_status read_only_member(const char *path, size_t images, gfit_labels *labels,
                                    gfit_error *error) {
    gfit_npz npz;
    gfit_status status = gfit_npz_open(path, &npz, error);
    if (status == GFIT_OK && npz.count > 1)
        status = gfit_fail(error, GFIT_BAD_INPUT,
                           "%s: holds %zu arrays; save the labels alone, with numpy.save", path,
                           npz.count);
    if (status == GFIT_OK) status = gfit_npz_read_labels(&npz, 0, images, labels, error);
    gfit_npz_close(&npz);
    return status;
}

static gfit_status read_array_file(gfit_stream *stream, size_t images, gfit_labels *labels,
                                   gfit_error *error) {
    gfit_array_reader file = {.stream = stream};
    gfit_status status = gfit_array_file_read_header(&file, error);
    if (status == GFIT_OK) status = gfit_labels_read_array(&file, images, labels, error);
    file.stream = NULL; /* which is the caller's */
    gfit_array_close(&file);
    return status;
}

static gfit_status read_any(gfit_stream *stream, const char *heading, size_t images,
                            gfit_labels *labels, gfit_error *error) {
    const gfit_head head = gfit_stream_head(stream);
    if (gfit_is_zip(head)) return read_only_member(gfit_stream_name(stream), images, labels, error);
    if (gfit_is_array_file(head)) return read_array_file(stream, images, labels, error);
    const gfit_text_layout layout = gfit_text_layout_find(head, heading);
    if (layout.columns < 2 || !layout.has_rows)
        return gfit_labels_read_list(stream, images, labels, error);
    return gfit_labels_read_table(stream, &layout, heading, labels, error);
}

gfit_status gfit_labels_read_file(gfit_stream *stream, const char *heading, size_t images,
                                  gfit_labels *labels, gfit_error *error) {
    GFIT_TRY(read_any(stream, heading, images, labels, error));
    if (labels->count) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no labels", gfit_stream_name(stream));
}

gfit_status gfit_labels_fail_count(const char *labels_name, size_t labels, const char *images_name,
                                   size_t images, gfit_error *error) {
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: %zu labels for the %zu images of %s; give one an image with `labels`",
                     labels_name, labels, images, images_name);
}
