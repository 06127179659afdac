/* Comparing what is read with the transcripts. */
#include "read/line_reader.h"
#include "read/teach/transcripts.h"
#include "read/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BINS = 10 };

typedef struct {
    size_t symbols, errors;
    double probability;
} outcome;

typedef struct {
    const gfit_page_reader *reader;
    const gfit_transcripts *transcripts;
    outcome *outcomes;
} evaluating;

static bool may_be_left_out(const char *label, const gfit_spelling *truth) {
    if (strcmp(label, GFIT_UNKNOWN_TEXT) == 0) return true;
    for (size_t i = 0; i < truth->count; i++)
        if (strcmp(label, truth->labels[i].text) == 0) return false;
    return gfit_sign_named(label) != GFIT_SYMBOL_UNKNOWN;
}

/* Levenshtein's distance, a row at a time. */
static gfit_status count_errors(const gfit_spelling *read, const gfit_spelling *truth,
                                size_t *errors, gfit_error *error) {
    size_t *row = malloc((truth->count + 1) * sizeof *row);
    if (!row) return gfit_fail_memory(error);
    for (size_t j = 0; j <= truth->count; j++) row[j] = j;
    for (size_t i = 0; i < read->count; i++) {
        const char *label = read->labels[i].text;
        const size_t extra = !may_be_left_out(label, truth);
        size_t diagonal = row[0];
        row[0] += extra;
        for (size_t j = 1; j <= truth->count; j++) {
            const size_t changed = diagonal + (strcmp(label, truth->labels[j - 1].text) != 0);
            diagonal = row[j];
            row[j] = gfit_min(changed, gfit_min(row[j] + extra, row[j - 1] + 1));
        }
    }
    *errors = row[truth->count];
    free(row);
    return GFIT_OK;
}

static gfit_status compare(const evaluating *job, size_t item, const gfit_line *line,
                           gfit_error *error) {
    const gfit_transcript *entry = &job->transcripts->at[item];
    const gfit_alphabet *alphabet = &job->reader->alphabet;
    const bool tokens = job->transcripts->tokens || alphabet->spaced;
    gfit_spelling read = {0}, truth;
    gfit_status status = gfit_spell(entry->text, tokens, &truth, error);
    if (status == GFIT_OK) status = gfit_spell(line->text, alphabet->spaced, &read, error);
    outcome *out = &job->outcomes[item];
    *out = (outcome){truth.count, 0, line->probability};
    if (status == GFIT_OK) status = count_errors(&read, &truth, &out->errors, error);
    free(read.labels);
    free(truth.labels);
    return status == GFIT_OK ? status
                             : gfit_fail_at(error, status, "%s", gfit_transcript_name(entry));
}

static gfit_status evaluate_one(void *shared, size_t item, const gfit_raster *raster, gfit_ink ink,
                                gfit_error *error) {
    const evaluating *job = shared;
    if (!job->transcripts->at[item].text)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "a sheet of rows has no text to compare with");
    gfit_prepared_page page;
    gfit_text_lines found = {0};
    gfit_line line = {0};
    gfit_status status = gfit_prepare_page(raster, ink, GFIT_LAYOUT_LINE, NULL, &page, error);
    if (status == GFIT_OK)
        status = gfit_find_lines(&page.ink, (gfit_line_search){.one_line = true}, &found, error);
    if (status == GFIT_OK)
        status = gfit_read_line(job->reader, &page, found.at, found.count, &line, error);
    if (status == GFIT_OK) status = compare(job, item, &line, error);
    gfit_line_free(&line);
    gfit_text_lines_free(&found);
    gfit_prepared_page_free(&page);
    return status;
}

static gfit_text_figures sum_up(const outcome *outcomes, size_t count, size_t size) {
    gfit_text_figures figures = {.size = size, .lines = count};
    double excess[BINS] = {0};
    for (const outcome *own = outcomes; own < outcomes + count; own++) {
        figures.lines_right += own->errors == 0;
        figures.symbols += own->symbols;
        figures.errors += own->errors;
        excess[gfit_min((int)(own->probability * BINS), BINS - 1)] +=
            own->probability - (own->errors == 0);
    }
    for (int bin = 0; bin < BINS; bin++)
        figures.calibration_error += fabs(excess[bin]) / (double)count;
    return figures;
}

gfit_status gfit_evaluate_transcripts(const gfit_page_reader *reader,
                                      const gfit_transcripts *transcripts,
                                      const gfit_context *context, gfit_text_figures *figures,
                                      gfit_error *error) {
    gfit_context our_context;
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    if (figures->size < sizeof figures->size)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the figures' `size` is not set");
    evaluating job = {reader, transcripts, calloc(transcripts->count + 1, sizeof(outcome))};
    if (!job.outcomes) return gfit_fail_memory(error);
    const gfit_status status =
        gfit_visit_transcripts(transcripts, evaluate_one, &job, &our_context, error);
    if (status == GFIT_OK) {
        const gfit_text_figures ours = sum_up(job.outcomes, transcripts->count, figures->size);
        memcpy(figures, &ours, gfit_min(figures->size, sizeof ours));
    }
    free(job.outcomes);
    return status;
}
