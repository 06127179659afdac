#include "read/teach/transcripts.h"

#include "base/grow.h"
#include "base/options.h"
#include "base/text.h"
#include "data/labels/file_table.h"
#include "data/labels/labels.h"
#include "read/document.h"

#include <stdlib.h>
#include <string.h>

gfit_transcripts *gfit_transcripts_new(bool tokens) {
    gfit_transcripts *transcripts = calloc(1, sizeof *transcripts);
    if (transcripts) transcripts->tokens = tokens;
    return transcripts;
}

static void free_entry(const gfit_transcript *entry) {
    free((void *)entry->picture.pixels);
    free((void *)entry->rows);
}

void gfit_transcripts_free(gfit_transcripts *transcripts) {
    if (!transcripts) return;
    for (size_t i = 0; i < transcripts->count; i++) free_entry(&transcripts->at[i]);
    gfit_string_set_clear(&transcripts->strings);
    free(transcripts->at);
    free(transcripts);
}

const char *gfit_transcripts_file(const gfit_transcripts *transcripts, size_t number) {
    if (number >= transcripts->count) return NULL;
    return transcripts->at[number].path ? transcripts->at[number].path : "";
}

static gfit_status keep(gfit_string_set *strings, const char *text, const char **kept,
                        gfit_error *error) {
    size_t number;
    if (!gfit_string_set_add(strings, text, &number)) return gfit_fail_memory(error);
    *kept = strings->strings[number];
    return GFIT_OK;
}

static gfit_status copy_rows(gfit_string_set *strings, const gfit_transcript *from,
                             gfit_transcript *to, gfit_error *error) {
    const char **rows = calloc(from->row_count, sizeof *rows);
    if (!rows) return gfit_fail_memory(error);
    to->rows = rows;
    to->row_count = from->row_count;
    for (size_t i = 0; i < from->row_count; i++) {
        const char *text = from->rows[i] ? from->rows[i] : "";
        gfit_label label;
        if (gfit_label_make(text, strlen(text), '.', &label, error) != GFIT_OK)
            return gfit_fail_at(error, GFIT_BAD_ARGUMENT, "row %zu of `rows`", i + 1);
        GFIT_TRY(keep(strings, label.text, &rows[i], error));
    }
    return GFIT_OK;
}

static gfit_status copy_entry(gfit_string_set *strings, const gfit_transcript *from,
                              gfit_transcript *to, gfit_error *error) {
    if (!from->text == !(from->rows && from->row_count) || (unsigned)from->ink > GFIT_INK_LIGHT)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "a transcript needs either a text or rows, and a valid `ink`");
    if (from->text && !gfit_is_utf8(from->text, strlen(from->text)))
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: its text is not UTF-8",
                         gfit_transcript_name(from));
    GFIT_TRY(from->text ? keep(strings, from->text, &to->text, error)
                        : copy_rows(strings, from, to, error));
    if (from->path) return keep(strings, from->path, &to->path, error);
    gfit_raster raster;
    GFIT_TRY(gfit_raster_of_picture(&from->picture, &raster, error));
    to->picture = from->picture;
    to->picture.pixels = gfit_raster_pack(&raster);
    return to->picture.pixels ? GFIT_OK : gfit_fail_memory(error);
}

gfit_status gfit_transcripts_add(gfit_transcripts *transcripts, const gfit_transcript *transcript,
                                 gfit_error *error) {
    gfit_transcript theirs;
    GFIT_TRY(gfit_options_read(&theirs, sizeof theirs, transcript, error));
    gfit_transcript *room =
        gfit_grow(transcripts->at, &transcripts->capacity, transcripts->count + 1, sizeof *room);
    if (!room) return gfit_fail_memory(error);
    transcripts->at = room;
    gfit_transcript ours = {.ink = theirs.ink};
    const gfit_status status = copy_entry(&transcripts->strings, &theirs, &ours, error);
    if (status == GFIT_OK)
        room[transcripts->count++] = ours;
    else
        free_entry(&ours);
    return status;
}

gfit_status gfit_transcripts_load(gfit_transcripts *transcripts, const char *path, gfit_ink ink,
                                  gfit_error *error) {
    gfit_stream *stream;
    GFIT_TRY(gfit_stream_open(path, &stream, error));
    gfit_file_table table = {0};
    gfit_status status = gfit_file_table_read(stream, "text", &table, error);
    for (size_t row = 0; row < table.count && status == GFIT_OK; row++) {
        const gfit_name file = gfit_file_table_path(&table, row);
        const gfit_transcript line = {
            .size = sizeof line, .path = file.text, .ink = ink, .text = table.rows[row].text};
        status = gfit_transcripts_add(transcripts, &line, error);
    }
    gfit_file_table_free(&table);
    gfit_stream_close(stream);
    return status;
}

typedef struct {
    const gfit_transcripts *transcripts;
    gfit_transcript_visitor *visit;
    void *shared;
} visiting;

static gfit_status decode(const gfit_transcript *entry, gfit_raster *raster, gfit_ink *ink,
                          gfit_error *error) {
    if (!entry->path) return gfit_raster_of_picture(&entry->picture, raster, error);
    gfit_pages pages;
    GFIT_TRY(gfit_pages_open(entry->path, &pages, error));
    const gfit_status status =
        pages.count == 1 ? gfit_pages_decode(&pages, 0, raster, ink, error)
                         : gfit_fail(error, GFIT_BAD_INPUT,
                                     "%s: has %zu pages; give each line or sheet a file of its own",
                                     entry->path, pages.count);
    gfit_pages_close(&pages);
    return status;
}

static gfit_status visit_one(void *shared, size_t item, const gfit_context *nested,
                             gfit_error *error) {
    (void)nested;
    const visiting *job = shared;
    gfit_raster raster = {0};
    gfit_ink ink = job->transcripts->at[item].ink;
    gfit_status status = decode(&job->transcripts->at[item], &raster, &ink, error);
    if (status == GFIT_OK) status = job->visit(job->shared, item, &raster, ink, error);
    free(raster.storage);
    return status;
}

gfit_status gfit_visit_transcripts(const gfit_transcripts *transcripts,
                                   gfit_transcript_visitor *visit, void *shared,
                                   const gfit_context *context, gfit_error *error) {
    if (transcripts->count == 0)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "there are no transcripts");
    visiting job = {transcripts, visit, shared};
    return gfit_parallel_try(context, "reading lines", transcripts->count, visit_one, &job, error);
}
