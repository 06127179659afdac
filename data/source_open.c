/* Opening a source: knowing its format by its content, and finding its labels. */
#include "data/source.h"

#include "base/options.h"
#include "data/array_file.h"
#include "data/label_file.h"
#include "data/names.h"
#include "data/picture.h"
#include "data/picture_reader.h"
#include "data/pixel_csv.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static gfit_status name_labels(gfit_source *source, const char *name, gfit_error *error) {
    source->labels_name = strdup(name);
    return source->labels_name ? GFIT_OK : gfit_fail_memory(error);
}

static gfit_status read_labels(gfit_source *source, const char *path, gfit_error *error) {
    GFIT_TRY(name_labels(source, path, error));
    return gfit_labels_read_file(path, source->reader->count, &source->labels, error);
}

static gfit_status read_labels_beside(gfit_source *source, gfit_error *error) {
    gfit_name beside;
    if (!gfit_find_labels_file(source->path, &beside)) return GFIT_OK;
    return read_labels(source, beside.text, error);
}

static gfit_status open_npz(gfit_source *source, const gfit_source_options *options,
                            gfit_error *error) {
    gfit_npz *npz = &source->npz;
    size_t images, labels;
    gfit_stream *stream;
    GFIT_TRY(gfit_npz_open(source->path, npz, error));
    GFIT_TRY(gfit_npz_find_images(npz, options, &images, error));
    GFIT_TRY(gfit_npz_open_array(npz, images, &stream, error));
    GFIT_TRY(gfit_array_file_open(stream, source->path, options, &source->reader, error));
    if (options->ignore_labels) return GFIT_OK;
    if (!gfit_npz_find_labels(npz, images, &labels)) return read_labels_beside(source, error);
    gfit_name name;
    snprintf(name.text, sizeof name.text, "%s: %s", source->path, npz->arrays[labels].member);
    GFIT_TRY(name_labels(source, name.text, error));
    return gfit_npz_read_labels(npz, labels, source->reader->count, &source->labels, error);
}

/* Takes over the stream. */
static gfit_status open_data_set(gfit_source *source, gfit_stream *stream,
                                 const gfit_source_options *options, const gfit_context *context,
                                 gfit_error *error) {
    const gfit_head head = gfit_stream_head(stream);
    if (gfit_is_array_file(head)) {
        GFIT_TRY(gfit_array_file_open(stream, source->path, options, &source->reader, error));
        return options->ignore_labels ? GFIT_OK : read_labels_beside(source, error);
    }
    if (!memchr(head.bytes, 0, head.size))
        return gfit_pixel_csv_open(stream, source->path, options, context, &source->reader, error);
    const bool is_zip = gfit_is_zip(head);
    gfit_stream_close(stream);
    if (is_zip) return open_npz(source, options, error);
    return gfit_fail(
        error, GFIT_BAD_INPUT,
        "%s: not PNG, JPEG, IDX, .npy, .npz or CSV in UTF-8; convert it to one of them",
        source->path);
}

static gfit_status open_pictures(gfit_source *source, gfit_stream *stream,
                                 const gfit_source_options *options, gfit_error *error) {
    if (options->cell_width)
        return gfit_sheet_reader_open(&source->pictures, options, &source->reader, error);
    return gfit_picture_reader_open(&source->pictures, stream, options->ink, &source->reader,
                                    error);
}

/* A name counts only where the content says nothing: then it is a picture that is unreadable. */
static bool is_picture(const char *path, gfit_head head) {
    return gfit_is_picture(head.bytes, head.size) ||
           (gfit_is_named_as_picture(path) && !gfit_is_array_file(head) && !gfit_is_zip(head));
}

static gfit_status open_reader(gfit_source *source, const gfit_source_options *options,
                               const gfit_context *context, gfit_error *error) {
    struct stat info;
    if (stat(source->path, &info) != 0) return gfit_fail_system(error, source->path, "open", errno);
    if (S_ISDIR(info.st_mode)) {
        GFIT_TRY(gfit_folder_list(source->path, !options->ignore_labels, context, &source->pictures,
                                  error));
        return open_pictures(source, NULL, options, error);
    }
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(source->path, &stream, error));
    if (!is_picture(source->path, gfit_stream_head(stream)))
        return open_data_set(source, stream, options, context, error);
    gfit_status status = gfit_picture_list_add(&source->pictures, source->path, error);
    if (options->cell_width && !S_ISREG(info.st_mode))
        status =
            gfit_fail(error, GFIT_BAD_INPUT,
                      "%s: a sheet cannot be read from a pipe; save it to a file", source->path);
    if (status == GFIT_OK) status = open_pictures(source, stream, options, error);
    gfit_stream_close(stream);
    return status;
}

static gfit_status settle_labels(gfit_source *source, const gfit_source_options *options,
                                 const gfit_context *context, gfit_error *error) {
    if (options->labels) GFIT_TRY(read_labels(source, options->labels, error));
    if (!source->labels_name) return GFIT_OK;
    GFIT_TRY(gfit_labels_check_present(&source->labels, source->labels_name, 0, error));
    if (source->labels.gaps)
        gfit_note(context, "%s: %zu lines are empty, so their images are left out",
                  source->labels_name, source->labels.gaps);
    if (options->cell_width && source->pictures.count == 1)
        return gfit_sheet_reader_spread(source->reader, source->labels_name, context,
                                        &source->labels, error);
    const size_t images = source->reader->count;
    if (!images || images == source->labels.count) return GFIT_OK;
    return gfit_labels_fail_count(source->labels_name, source->labels.count, source->path, images,
                                  error);
}

static gfit_status apply_emnist_customs(gfit_source *source, const gfit_source_options *options,
                                        const gfit_context *context, gfit_error *error) {
    if (source->pictures.count || !gfit_is_named_as_emnist(source->path)) return GFIT_OK;
    if (options->transpose == GFIT_AUTO) {
        source->transpose = true;
        gfit_note(context,
                  "%s: EMNIST stores its images transposed, so they are turned upright; "
                  "--transpose no keeps them as they are",
                  source->path);
    }
    const bool has_own_labels = options->labels ? gfit_is_named_as_emnist(options->labels)
                                                : !options->label && !options->ignore_labels;
    if (!has_own_labels) return GFIT_OK;
    return gfit_emnist_mapping_read(source->path, context, &source->mapping, error);
}

static gfit_status check_options(const gfit_source_options *options, gfit_error *error) {
    const char *fault = NULL;
    if (!options->cell_width != !options->cell_height)
        fault = "--grid needs both a width and a height";
    if (!!options->labels + !!options->label + options->ignore_labels > 1)
        fault = "give only one of --labels, --label and --ignore-labels";
    if ((unsigned)options->ink > GFIT_INK_LIGHT) fault = "--ink is auto, dark or light";
    if ((unsigned)options->transpose > GFIT_NO) fault = "--transpose is auto, yes or no";
    return fault ? gfit_fail(error, GFIT_BAD_ARGUMENT, "%s", fault) : GFIT_OK;
}

static gfit_status start(gfit_source *source, const char *path, const gfit_source_options *options,
                         const gfit_context *context, gfit_error *error) {
    GFIT_TRY(check_options(options, error));
    if (options->label && gfit_label_make(options->label, strlen(options->label), '.',
                                          &source->only_label, error) != GFIT_OK)
        return gfit_fail_at(error, GFIT_BAD_ARGUMENT, "--label");
    source->path = strdup(path);
    if (!source->path) return gfit_fail_memory(error);
    source->transpose = options->transpose == GFIT_YES;

    gfit_source_options for_reader = *options;
    for_reader.ignore_labels |= options->labels || options->label;
    GFIT_TRY(open_reader(source, &for_reader, context, error));
    GFIT_TRY(settle_labels(source, options, context, error));
    return apply_emnist_customs(source, options, context, error);
}

gfit_status gfit_source_open(const char *path, const gfit_source_options *options,
                             const gfit_context *context, gfit_source **out, gfit_error *error) {
    *out = NULL;
    gfit_source_options our_options;
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&our_options, sizeof our_options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    gfit_source *source = calloc(1, sizeof *source);
    if (!source) return gfit_fail_memory(error);
    const gfit_status status = start(source, path, &our_options, &our_context, error);
    if (status == GFIT_OK)
        *out = source;
    else
        gfit_source_close(source);
    return status;
}
