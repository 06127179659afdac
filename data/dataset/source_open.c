/* Opening a source: knowing its format by its content, and finding its labels. */
#include "data/dataset/source.h"

#include "base/grow.h"
#include "base/io/foreign.h"
#include "base/options.h"
#include "data/array/array_file.h"
#include "data/array/pixel_csv.h"
#include "data/codec/codec.h"
#include "data/dataset/picture_reader.h"
#include "data/labels/file_table.h"
#include "data/labels/label_file.h"
#include "data/labels/names.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static gfit_status name_labels(gfit_source *source, const char *name, gfit_error *error) {
    source->labels_name = strdup(name);
    return source->labels_name ? GFIT_OK : gfit_fail_memory(error);
}

static gfit_status open_labels(gfit_source *source, const char *path, gfit_error *error) {
    GFIT_TRY(gfit_source_list_file(source, path, error));
    return gfit_stream_open(path, &source->labels_stream, error);
}

static gfit_status read_labels(gfit_source *source, const char *heading, gfit_error *error) {
    gfit_stream *stream = source->labels_stream;
    GFIT_TRY(name_labels(source, gfit_stream_name(stream), error));
    GFIT_TRY(gfit_labels_read_file(stream, heading, source->reader->count, &source->labels, error));
    gfit_stream_close(stream);
    source->labels_stream = NULL;
    return GFIT_OK;
}

static gfit_status open_labels_beside(gfit_source *source, gfit_error *error) {
    gfit_name beside;
    if (!gfit_find_labels_file(source->path, &beside)) return GFIT_OK;
    return open_labels(source, beside.text, error);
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
    if (!gfit_npz_find_labels(npz, images, &labels)) return open_labels_beside(source, error);
    gfit_name name;
    snprintf(name.text, sizeof name.text, "%s: %s", source->path, npz->arrays[labels].member);
    GFIT_TRY(name_labels(source, name.text, error));
    return gfit_npz_read_labels(npz, labels, source->reader->count, &source->labels, error);
}

static gfit_status fail_format(const char *path, gfit_format_name format, gfit_error *error) {
    if (strstr(format.text, "archive") || strstr(format.text, "compressed"))
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: is %s, which is not read; unpack it", path,
                         format.text);
    return gfit_fail(
        error, GFIT_BAD_INPUT,
        "%s: is %s, which is not read; convert it to CSV in UTF-8, IDX, .npy, .npz, %s", path,
        *format.text ? format.text : "in an unknown format", gfit_list_codecs().text);
}

/* Takes over the stream. Any text is tried as CSV, and only if it fails is it asked what else it
 * is. */
static gfit_status open_text(gfit_source *source, gfit_stream *stream,
                             const gfit_source_options *options, const gfit_context *context,
                             gfit_error *error) {
    uint8_t start[GFIT_NAMING_BYTES];
    gfit_head head = gfit_stream_head(stream);
    const size_t size = gfit_head_take(&head, start, sizeof start);
    const gfit_status status =
        gfit_pixel_csv_open(stream, source->path, options, context, &source->reader, error);
    if (status != GFIT_BAD_INPUT) return status;
    const gfit_format_name format = gfit_name_format((gfit_head){start, size});
    return *format.text ? fail_format(source->path, format, error) : status;
}

/* Takes over the stream. */
static gfit_status open_data_set(gfit_source *source, gfit_stream *stream,
                                 const gfit_source_options *options, const gfit_context *context,
                                 gfit_error *error) {
    const gfit_head head = gfit_stream_head(stream);
    if (gfit_is_array_file(head)) {
        GFIT_TRY(gfit_array_file_open(stream, source->path, options, &source->reader, error));
        return options->ignore_labels ? GFIT_OK : open_labels_beside(source, error);
    }
    if (!memchr(head.bytes, 0, head.size))
        return open_text(source, stream, options, context, error);
    const bool is_zip = gfit_is_zip(head);
    const gfit_status status =
        is_zip ? GFIT_OK : fail_format(source->path, gfit_name_format(head), error);
    gfit_stream_close(stream);
    GFIT_TRY(status);
    if (source->repeatable) return open_npz(source, options, error);
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: a .npz cannot be read from a pipe; save it to a file", source->path);
}

static gfit_status open_pictures(gfit_source *source, const gfit_source_options *options,
                                 const gfit_context *context, gfit_error *error) {
    GFIT_TRY(gfit_source_label_by_name(source, options, context, error));
    if (gfit_reads_sheets(options))
        return gfit_sheet_reader_open(&source->pictures, options, context, &source->reader, error);
    return gfit_picture_reader_open(&source->pictures, options->ink, context, &source->reader,
                                    error);
}

/* A name counts only where the content says nothing: then it is a picture that is unreadable. */
static bool is_picture(const char *path, gfit_head head) {
    return gfit_codec_of(head) ||
           (gfit_is_named_as_picture(path) && !gfit_is_array_file(head) && !gfit_is_zip(head));
}

static bool lists_pictures(gfit_head head, const char *heading) {
    const gfit_table_kind kind = gfit_table_kind_of(head, heading);
    return (kind.has_files || kind.has_ids) && !memchr(head.bytes, 0, head.size);
}

/* Takes over the stream. */
static gfit_status open_table(gfit_source *source, gfit_stream *stream,
                              const gfit_source_options *options, const gfit_context *context,
                              gfit_error *error) {
    const gfit_status status = gfit_source_list_table(source, stream, options, context, error);
    gfit_stream_close(stream);
    GFIT_TRY(status);
    return open_pictures(source, options, context, error);
}

static gfit_status open_reader(gfit_source *source, const gfit_source_options *options,
                               const gfit_context *context, gfit_error *error) {
    struct stat info = {0};
    if (strcmp(source->path, GFIT_STANDARD_INPUT) != 0 && stat(source->path, &info) != 0)
        return gfit_fail_system(error, source->path, "open", errno);
    source->repeatable = S_ISDIR(info.st_mode) || S_ISREG(info.st_mode);
    if (S_ISDIR(info.st_mode)) {
        GFIT_TRY(gfit_source_list_folder(source, options, context, error));
        return open_pictures(source, options, context, error);
    }
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(source->path, &stream, error));
    if (!is_picture(source->path, gfit_stream_head(stream))) {
        GFIT_TRY(lists_pictures(gfit_stream_head(stream), options->label_column)
                     ? open_table(source, stream, options, context, error)
                     : open_data_set(source, stream, options, context, error));
        return gfit_source_list_file(source, source->path, error);
    }
    gfit_picture_list *list = &source->pictures;
    const gfit_status status = gfit_read_picture_bytes(stream, &list->bytes, &list->size, error);
    gfit_stream_close(stream);
    GFIT_TRY(status);
    GFIT_TRY(gfit_picture_list_add(list, source->path, error));
    return open_pictures(source, options, context, error);
}

static gfit_status open_in_memory(gfit_source *source, gfit_head file,
                                  const gfit_source_options *options, const gfit_context *context,
                                  gfit_error *error) {
    gfit_picture_list *list = &source->pictures;
    list->size = file.size;
    list->bytes = gfit_copy_of(file.bytes, file.size);
    if (!list->bytes) return gfit_fail_memory(error);
    GFIT_TRY(gfit_picture_list_add(list, source->path, error));
    return open_pictures(source, options, context, error);
}

static gfit_status settle_labels(gfit_source *source, const gfit_source_options *options,
                                 const gfit_context *context, gfit_error *error) {
    if (source->labels_stream) GFIT_TRY(read_labels(source, options->label_column, error));
    if (!source->labels_name) return GFIT_OK;
    GFIT_TRY(gfit_labels_check_present(&source->labels, source->labels_name, 0, error));
    if (source->labels.gaps)
        gfit_note(context, "%s: %zu lines are empty, so their images are left out",
                  source->labels_name, source->labels.gaps);
    if (gfit_reads_sheets(options) && source->pictures.count == 1 && source->reader->count)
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
                  "set `transpose` to no to keep them as they are",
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
        fault = "`cell_width x cell_height` needs both a width and a height";
    if (options->cell_width && options->find_cells)
        fault = "give `cell_width x cell_height` or `find_cells`, but not both";
    if (!!options->labels + !!options->label + options->ignore_labels > 1)
        fault = "give only one of `labels`, `label` and `ignore_labels`";
    if ((unsigned)options->ink > GFIT_INK_LIGHT) fault = "`ink` is auto, dark or light";
    if ((unsigned)options->transpose > GFIT_NO) fault = "`transpose` is auto, yes or no";
    return fault ? gfit_fail(error, GFIT_BAD_ARGUMENT, "%s", fault) : GFIT_OK;
}

static gfit_status start(gfit_source *source, const char *path, gfit_head in_memory,
                         const gfit_source_options *options, const gfit_context *context,
                         gfit_error *error) {
    GFIT_TRY(check_options(options, error));
    if (options->label && gfit_label_make(options->label, strlen(options->label), '.',
                                          &source->only_label, error) != GFIT_OK)
        return gfit_fail_at(error, GFIT_BAD_ARGUMENT, "`label`");
    source->path = strdup(path);
    if (!source->path) return gfit_fail_memory(error);
    source->transpose = options->transpose == GFIT_YES;

    if (options->labels) GFIT_TRY(open_labels(source, options->labels, error));
    gfit_source_options for_reader = *options;
    for_reader.ignore_labels |= options->labels || options->label;
    GFIT_TRY(in_memory.size ? open_in_memory(source, in_memory, &for_reader, context, error)
                            : open_reader(source, &for_reader, context, error));
    GFIT_TRY(settle_labels(source, options, context, error));
    return apply_emnist_customs(source, options, context, error);
}

/* `in_memory` is a whole picture file, or is empty if `path` is to be opened. */
static gfit_status open_source(const char *path, gfit_head in_memory,
                               const gfit_source_options *options, const gfit_context *context,
                               gfit_source **out, gfit_error *error) {
    *out = NULL;
    gfit_source_options our_options;
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&our_options, sizeof our_options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    gfit_source *source = calloc(1, sizeof *source);
    if (!source) return gfit_fail_memory(error);
    const gfit_status status = start(source, path, in_memory, &our_options, &our_context, error);
    if (status == GFIT_OK)
        *out = source;
    else
        gfit_source_close(source);
    return status;
}

gfit_status gfit_source_open(const char *path, const gfit_source_options *options,
                             const gfit_context *context, gfit_source **out, gfit_error *error) {
    return open_source(path, (gfit_head){0}, options, context, out, error);
}

gfit_status gfit_source_open_picture(const void *bytes, size_t size, const char *name,
                                     const gfit_source_options *options,
                                     const gfit_context *context, gfit_source **out,
                                     gfit_error *error) {
    *out = NULL;
    if (!name) name = "the picture";
    if (!bytes || !size) return gfit_fail(error, GFIT_BAD_INPUT, "%s: the file is empty", name);
    return open_source(name, (gfit_head){bytes, size}, options, context, out, error);
}
