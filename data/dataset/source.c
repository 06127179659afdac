/* Reading a source: its reader's images, labelled and framed. */
#include "data/dataset/source.h"

#include "base/arithmetic.h"
#include "data/labels/label_file.h"

#include <stdlib.h>

size_t gfit_source_count(const gfit_source *source) {
    return source->reader->count - source->labels.gaps;
}

const char *gfit_source_file(const gfit_source *source, size_t number) {
    if (number < source->files.count) return source->files.strings[number];
    number -= source->files.count;
    return number < source->pictures.count ? source->pictures.paths[number] : NULL;
}

gfit_status gfit_source_list_file(gfit_source *source, const char *path, gfit_error *error) {
    size_t number;
    return gfit_string_set_add(&source->files, path, &number) ? GFIT_OK : gfit_fail_memory(error);
}

/* Reads on to the end, so that the message can say how many images there are. */
static gfit_status fail_label_count(gfit_source *source, const gfit_context *context,
                                    gfit_error *error) {
    gfit_reader *reader = source->reader;
    for (size_t before = 0; reader->advance && reader->ready != before;) {
        before = reader->ready;
        GFIT_TRY(reader->advance(reader, context, error));
    }
    return gfit_labels_fail_count(source->labels_name, source->labels.count, source->path,
                                  reader->ready, error);
}

/* Afterwards the position is below reader->ready, unless the images have run out. */
static gfit_status make_ready(gfit_source *source, const gfit_context *context, gfit_error *error) {
    gfit_reader *reader = source->reader;
    if (source->position == reader->ready && reader->advance)
        GFIT_TRY(reader->advance(reader, context, error));
    const bool ended = source->position == reader->ready;
    if (source->labels_name &&
        (ended ? reader->ready != source->labels.count : reader->ready > source->labels.count))
        return fail_label_count(source, context, error);
    return GFIT_OK;
}

static gfit_status append_entry(const gfit_source *source, size_t image, gfit_glyphs *glyphs,
                                gfit_error *error) {
    gfit_glyph glyph = {.state = GFIT_GLYPH_BLANK, .placement = {.scale = 1}};
    source->reader->describe(source->reader, image, &glyph);
    if (source->labels_name) glyph.label = gfit_labels_at(&source->labels, image);
    if (*source->only_label.text) glyph.label = source->only_label.text;
    if (glyph.label) {
        const char *character = gfit_emnist_character(&source->mapping, glyph.label);
        if (!character)
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: image %zu has the label %s, which the mapping file lacks",
                             source->path, image, glyph.label);
        glyph.label = character;
    }
    return gfit_glyphs_reserve(glyphs, &glyph, error);
}

static bool is_left_out(const gfit_source *source, size_t image) {
    return source->labels.gaps && !gfit_labels_at(&source->labels, image);
}

/* How many ready images from the position on can be framed together. */
static size_t count_together(const gfit_source *source, size_t limit) {
    const size_t most = gfit_min(gfit_min(limit, source->reader->ready - source->position),
                                 gfit_reader_stride(source->reader));
    size_t count = 0;
    while (count < most && !is_left_out(source, source->position + count)) count++;
    return count;
}

static gfit_status read_images(gfit_source *source, size_t limit, const gfit_context *context,
                               gfit_glyphs *glyphs, gfit_error *error) {
    gfit_reader *reader = source->reader;
    while (limit) {
        GFIT_TRY(make_ready(source, context, error));
        if (source->position == reader->ready) break;
        const size_t first = source->position, count = count_together(source, limit);
        if (!count) {
            source->position++;
            continue;
        }
        for (size_t i = 0; i < count; i++) GFIT_TRY(append_entry(source, first + i, glyphs, error));
        GFIT_TRY(
            gfit_reader_frame(reader, first, count, source->transpose, context, glyphs, error));
        source->position += count;
        limit -= count;
        source->delivered += count;
        GFIT_TRY(
            gfit_progress(context, "reading", source->delivered, gfit_source_count(source), error));
    }
    return GFIT_OK;
}

gfit_status gfit_source_read(gfit_source *source, size_t limit, const gfit_context *context,
                             gfit_glyphs *glyphs, gfit_error *error) {
    gfit_context ours;
    GFIT_TRY(gfit_context_read(&ours, context, error));
    if (source->failure != GFIT_OK)
        return gfit_fail(error, source->failure, "%s: an earlier read failed; open it again",
                         source->path);
    const size_t count = gfit_glyphs_count(glyphs);
    source->failure = read_images(source, limit, &ours, glyphs, error);
    if (source->failure != GFIT_OK) gfit_glyphs_truncate(glyphs, count);
    return source->failure;
}

void gfit_source_close(gfit_source *source) {
    if (!source) return;
    if (source->reader) source->reader->close(source->reader);
    gfit_stream_close(source->labels_stream);
    gfit_npz_close(&source->npz);
    gfit_picture_list_free(&source->pictures);
    gfit_labels_free(&source->labels);
    gfit_emnist_mapping_free(&source->mapping);
    gfit_string_set_clear(&source->files);
    free(source->labels_name);
    free(source->path);
    free(source);
}
