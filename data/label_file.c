#include "data/label_file.h"

#include "base/error.h"
#include "base/zip_reader.h"
#include "data/array_file.h"
#include "data/npz.h"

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

static gfit_status read_any(gfit_array_reader *file, const char *path, size_t images,
                            gfit_labels *labels, gfit_error *error) {
    const gfit_head head = gfit_stream_head(file->stream);
    if (gfit_is_zip(head)) return read_only_member(path, images, labels, error);
    if (!gfit_is_array_file(head))
        return gfit_labels_read_text(file->stream, images, labels, error);
    GFIT_TRY(gfit_array_file_read_header(file, error));
    return gfit_labels_read_array(file, images, labels, error);
}

gfit_status gfit_labels_read_file(const char *path, size_t images, gfit_labels *labels,
                                  gfit_error *error) {
    gfit_array_reader file = {0};
    GFIT_TRY(gfit_stream_open(path, &file.stream, error));
    const gfit_status status = read_any(&file, path, images, labels, error);
    gfit_array_close(&file);
    if (status != GFIT_OK || labels->count) return status;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no labels", path);
}

gfit_status gfit_labels_fail_count(const char *labels_name, size_t labels, const char *images_name,
                                   size_t images, gfit_error *error) {
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: %zu labels for the %zu images of %s; give one an image with --labels",
                     labels_name, labels, images, images_name);
}
