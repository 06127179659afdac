#include "read/teach/lessons.h"

#include "read/page/prepared_page.h"
#include "read/quantile.h"

#include <stdlib.h>

/* If a sheet has too many lines, those with less than this share of a usual one's ink are smudges.
 */
static const float SMUDGE = 0.15F;

typedef struct {
    const gfit_transcripts *transcripts;
    bool tokens;
    gfit_lesson **firsts; /* each transcript's first lesson */
} making;

static float mass_of(const gfit_page_ink *page, const gfit_text_line *line) {
    float mass = 0;
    for (size_t i = 0; i < line->count; i++)
        mass += page->work->components[line->components[i]].mass;
    return mass;
}

/* Joins the parts of each line, drops smudges if need be, and returns a usual glyph's height.
 * `spare` has room for a value a line. */
static float settle_rows(const gfit_page_ink *page, gfit_text_lines *rows, size_t wanted,
                         gfit_weighted *spare) {
    size_t count = 0;
    for (const gfit_text_line *part = rows->at; part < rows->at + rows->count; part++)
        if (part->continues)
            rows->at[count - 1].count += part->count;
        else
            rows->at[count++] = *part;
    for (size_t i = 0; i < count; i++)
        spare[i].value = spare[i].weight = mass_of(page, &rows->at[i]);
    const float least = count > wanted ? SMUDGE * gfit_weighted_quantile(spare, count, 0.5F) : 0;
    rows->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (mass_of(page, &rows->at[i]) < least) continue;
        spare[rows->count] = (gfit_weighted){rows->at[i].height, 1};
        rows->at[rows->count++] = rows->at[i];
    }
    return gfit_weighted_quantile(spare, rows->count, 0.5F);
}

static gfit_status make_rows(const gfit_transcript *sheet, const gfit_page_ink *page,
                             gfit_text_lines *rows, gfit_lesson *lessons, gfit_error *error) {
    gfit_weighted *spare = malloc((rows->count + 1) * sizeof *spare);
    if (!spare) return gfit_fail_memory(error);
    const float height = settle_rows(page, rows, sheet->row_count, spare);
    free(spare);
    if (rows->count != sheet->row_count)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "it has %zu row%s of writing, and `rows` names %zu; give a label for each "
                         "row, and crop away any heading",
                         rows->count, rows->count == 1 ? "" : "s", sheet->row_count);
    for (size_t i = 0; i < rows->count; i++) {
        gfit_lesson *lesson = &lessons[i];
        *lesson = (gfit_lesson){.name = gfit_transcript_name(sheet),
                                .row = i + 1,
                                .text = {malloc(sizeof(gfit_label)), 1}};
        if (!lesson->text.labels) return gfit_fail_memory(error);
        *lesson->text.labels = gfit_label_spelling(sheet->rows[i]);
        GFIT_TRY(gfit_segment_line(page, &rows->at[i], &lesson->line, error));
        lesson->sheet_unit = height / gfit_line_image_scale(&lesson->line.image);
    }
    return GFIT_OK;
}

static gfit_status make_lessons(void *shared, size_t item, const gfit_raster *raster, gfit_ink ink,
                                gfit_error *error) {
    const making *job = shared;
    const gfit_transcript *entry = &job->transcripts->at[item];
    gfit_lesson *lesson = job->firsts[item];
    lesson->name = gfit_transcript_name(entry);
    gfit_prepared_page page;
    gfit_text_lines found = {0};
    gfit_status status = gfit_prepare_page(raster, ink, GFIT_LAYOUT_LINES, NULL, &page, error);
    const gfit_line_search search = {.one_line = entry->text};
    if (status == GFIT_OK) status = gfit_find_lines(&page.ink, search, &found, error);
    if (status == GFIT_OK)
        status = entry->text ? gfit_spell(entry->text, job->tokens, &lesson->text, error)
                             : make_rows(entry, &page.ink, &found, lesson, error);
    if (status == GFIT_OK && entry->text && found.count)
        status = gfit_segment_line(&page.ink, found.at, &lesson->line, error);
    gfit_text_lines_free(&found);
    gfit_prepared_page_free(&page);
    return status == GFIT_OK ? status : gfit_fail_at(error, status, "%s", lesson->name);
}

static size_t lessons_in(const gfit_transcript *entry) {
    return entry->text ? 1 : entry->row_count;
}

gfit_status gfit_lessons_make(const gfit_transcripts *transcripts, bool tokens,
                              const gfit_context *context, gfit_lessons *lessons,
                              gfit_error *error) {
    size_t count = 0;
    for (size_t i = 0; i < transcripts->count; i++) count += lessons_in(&transcripts->at[i]);
    *lessons = (gfit_lessons){calloc(count + 1, sizeof *lessons->at), 0};
    making job = {transcripts, tokens, calloc(transcripts->count + 1, sizeof(gfit_lesson *))};
    gfit_status status = lessons->at && job.firsts ? GFIT_OK : gfit_fail_memory(error);
    for (size_t i = 0; i < transcripts->count && status == GFIT_OK; i++) {
        job.firsts[i] = lessons->at + lessons->count;
        lessons->count += lessons_in(&transcripts->at[i]);
    }
    if (status == GFIT_OK)
        status = gfit_visit_transcripts(transcripts, make_lessons, &job, context, error);
    free((void *)job.firsts);
    return status;
}

void gfit_lessons_free(gfit_lessons *lessons) {
    for (size_t i = 0; i < lessons->count; i++) {
        free(lessons->at[i].text.labels);
        gfit_segmented_line_free(&lessons->at[i].line);
    }
    free(lessons->at);
    *lessons = (gfit_lessons){0};
}

gfit_constraint gfit_lesson_constraint(const gfit_lesson *lesson, const gfit_alphabet *alphabet,
                                       int *symbols) {
    const size_t count = lesson->text.count;
    for (size_t i = 0; i < count; i++) {
        const char *label = lesson->text.labels[i].text;
        symbols[i] = gfit_alphabet_find(alphabet, label);
        if (symbols[i] == GFIT_SYMBOL_UNKNOWN) symbols[i] = gfit_sign_named(label);
    }
    return (gfit_constraint){count, count, symbols, .more_signs = true, .more_unknowns = true};
}
