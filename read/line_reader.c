#include "read/line_reader.h"

#include "read/search/transcription.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The log odds, before a line is seen, that it has the length that was asked for. */
static const double LENGTH_TRUSTED = 7;

typedef struct {
    gfit_line_glyph *glyphs;
    bool *plainly_unknown;
    size_t count;
    gfit_box box;
    double probability;
} draft;

static gfit_status transcribe(const gfit_search_request *request, gfit_transcription *out,
                              gfit_error *error) {
    gfit_readings readings;
    gfit_status status = gfit_search_line(request, &readings, error);
    if (status == GFIT_OK && !gfit_transcribe(request, &readings, out))
        status = gfit_fail_memory(error);
    if (status != GFIT_OK) gfit_transcription_free(out);
    gfit_readings_free(&readings);
    return status;
}

/* Dirt, and words that the model does not know, are not forced to have the length. */
static gfit_status keep_to_length(const gfit_read_options *options, gfit_search_request request,
                                  gfit_transcription *found, gfit_error *error) {
    size_t unknown = 0;
    for (size_t i = 0; i < found->count; i++) unknown += found->marks[i].plainly_unknown;
    if ((!options->least_length && !options->most_length) || unknown == found->count)
        return GFIT_OK;
    const size_t most = options->most_length ? options->most_length : GFIT_MAX_LINE_LENGTH;
    request.constraint = (gfit_constraint){
        .least = options->least_length, .most = gfit_min(most, (size_t)request.line->boundaries)};
    gfit_transcription forced = {0};
    if (request.constraint.least <= request.constraint.most)
        GFIT_TRY(transcribe(&request, &forced, error));
    if (forced.count == 0) {
        found->probability = 0;
        gfit_transcription_free(&forced);
        return GFIT_OK;
    }
    forced.probability /= 1 + exp(found->log_total - forced.log_total - LENGTH_TRUSTED);
    gfit_transcription_free(found);
    *found = forced;
    return GFIT_OK;
}

static bool append(const gfit_page_reader *reader, const gfit_prepared_page *page,
                   const gfit_transcription *part, draft *line) {
    const size_t room = line->count + part->count + 1;
    gfit_line_glyph *glyphs = realloc(line->glyphs, room * sizeof *glyphs);
    if (glyphs) line->glyphs = glyphs;
    bool *plain = realloc(line->plainly_unknown, room * sizeof *plain);
    if (plain) line->plainly_unknown = plain;
    if (!glyphs || !plain) return false;
    for (size_t i = 0; i < part->count; i++, line->count++) {
        const gfit_mark *mark = &part->marks[i];
        plain[line->count] = mark->plainly_unknown;
        glyphs[line->count] = (gfit_line_glyph){
            .label = reader->alphabet.symbols[mark->symbol].label,
            .box = gfit_box_in_input(page, mark->source),
            .probability = mark->probability,
            .familiarity = mark->familiarity,
            .unknown = mark->unknown || (mark->familiarity < reader->options.unknown),
            .after_space =
                line->count > 0 && (i == 0 || mark->after_space || reader->alphabet.spaced),
        };
        line->box = gfit_box_union(line->box, mark->source);
    }
    if (part->count > 0) line->probability *= part->probability;
    return true;
}

static void close_up(gfit_transcription *text, float least_gap) {
    for (size_t i = 1; i < text->count; i++) {
        gfit_mark *mark = &text->marks[i];
        if ((float)(mark->source.left - mark[-1].source.right) < least_gap && !mark->unknown &&
            !mark[-1].unknown)
            mark->after_space = false;
    }
}

static gfit_status read_part(const gfit_page_reader *reader, const gfit_prepared_page *page,
                             const gfit_text_line *part, draft *line, gfit_error *error) {
    gfit_segmented_line segmented;
    gfit_transcription found = {0};
    const gfit_search_request request = {.alphabet = &reader->alphabet,
                                         .weights = &gfit_default_search_weights,
                                         .line = &segmented,
                                         .last_stage = GFIT_BY_ALIGNMENT};
    gfit_status status = gfit_segment_line(&page->ink, part, &segmented, error);
    if (status == GFIT_OK) status = transcribe(&request, &found, error);
    if (status == GFIT_OK) status = keep_to_length(&reader->options, request, &found, error);
    if (status == GFIT_OK && part->least_space > 0)
        close_up(&found, part->least_space * part->height);
    if (status == GFIT_OK && !append(reader, page, &found, line)) status = gfit_fail_memory(error);
    gfit_transcription_free(&found);
    gfit_segmented_line_free(&segmented);
    return status;
}

static char *text_of(const draft *line) {
    size_t size = 1;
    for (size_t i = 0; i < line->count; i++)
        size += strlen(line->glyphs[i].label) + sizeof GFIT_UNKNOWN_TEXT;
    char *text = calloc(size, 1), *end = text;
    for (size_t i = 0; i < line->count && text; i++) {
        if (line->glyphs[i].after_space) *end++ = ' ';
        end = stpcpy(end, line->plainly_unknown[i] ? GFIT_UNKNOWN_TEXT : line->glyphs[i].label);
    }
    return text;
}

gfit_status gfit_read_line(const gfit_page_reader *reader, const gfit_prepared_page *page,
                           const gfit_text_line *parts, size_t count, gfit_line *out,
                           gfit_error *error) {
    draft line = {.box = GFIT_NO_BOX, .probability = 1};
    gfit_status status = GFIT_OK;
    for (size_t i = 0; i < count && status == GFIT_OK; i++)
        status = read_part(reader, page, &parts[i], &line, error);
    *out = (gfit_line){.text = text_of(&line),
                       .probability = line.probability,
                       .glyphs = line.glyphs,
                       .glyph_count = line.count};
    if (line.count > 0) out->box = gfit_box_in_input(page, line.box);
    free(line.plainly_unknown);
    return status == GFIT_OK && !out->text ? gfit_fail_memory(error) : status;
}

void gfit_line_free(gfit_line *line) {
    free((void *)line->text);
    free((void *)line->glyphs);
    *line = (gfit_line){0};
}
