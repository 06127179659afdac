/* The public reader: its options, and reading a page's lines on all threads. */
#include "base/options.h"
#include "read/document.h"
#include "read/table_reader.h"

#include <stdlib.h>

static gfit_status check_options(const gfit_read_options *options, gfit_error *error) {
    if ((unsigned)options->layout > GFIT_LAYOUT_TABLE || (unsigned)options->ink > GFIT_INK_LIGHT)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "`layout` or `ink` is not one of its choices");
    if (!(options->unknown >= 0 && options->unknown <= 1))
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "`unknown` must be from 0 to 1");
    if (gfit_max(options->least_length, options->most_length) > GFIT_MAX_LINE_LENGTH ||
        (options->most_length && options->least_length > options->most_length))
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "a line's length must go from least to most, and be at most %d",
                         GFIT_MAX_LINE_LENGTH);
    return GFIT_OK;
}

gfit_status gfit_page_reader_new(const gfit_model *model, const gfit_read_options *options,
                                 const gfit_context *context, gfit_page_reader **out,
                                 gfit_error *error) {
    *out = NULL;
    gfit_read_options ours;
    GFIT_TRY(gfit_options_read(&ours, sizeof ours, options, error));
    gfit_context our_context;
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    GFIT_TRY(check_options(&ours, error));
    if (!model) return gfit_fail(error, GFIT_BAD_ARGUMENT, "reading needs a model");
    gfit_page_reader *reader = calloc(1, sizeof *reader);
    if (!reader) return gfit_fail_memory(error);
    reader->options = ours;
    reader->options.only = NULL;
    gfit_status status = gfit_alphabet_make(model, &our_context, &reader->alphabet, error);
    if (status == GFIT_OK && ours.only)
        status = gfit_alphabet_restrict(&reader->alphabet, ours.only, error);
    if (status == GFIT_OK)
        *out = reader;
    else
        gfit_page_reader_free(reader);
    return status;
}

void gfit_page_reader_free(gfit_page_reader *reader) {
    if (reader) gfit_alphabet_free(&reader->alphabet);
    free(reader);
}

typedef struct {
    const gfit_page_reader *reader;
    const gfit_prepared_page *page;
    const gfit_text_lines *found;
    gfit_line *lines; /* one for each that was found; those that continue another stay empty */
} reading;

static gfit_status read_one(void *shared, size_t item, const gfit_context *nested,
                            gfit_error *error) {
    (void)nested;
    const reading *job = shared;
    const gfit_text_line *first = &job->found->at[item];
    size_t parts = !first->continues;
    while (parts && item + parts < job->found->count && first[parts].continues) parts++;
    return gfit_read_line(job->reader, job->page, first, parts, &job->lines[item], error);
}

static gfit_status read_lines(reading job, const gfit_context *context, gfit_page *out,
                              gfit_error *error) {
    out->lines = job.lines = calloc(job.found->count + 1, sizeof *job.lines);
    if (!job.lines) return gfit_fail_memory(error);
    const gfit_status status =
        gfit_parallel_try(context, NULL, job.found->count, read_one, &job, error);
    for (size_t i = 0; i < job.found->count; i++) {
        if (job.lines[i].glyph_count > 0)
            job.lines[out->line_count++] = job.lines[i];
        else
            gfit_line_free(&job.lines[i]);
    }
    return status;
}

static gfit_status fill_page(const gfit_page_reader *reader, const gfit_raster *raster,
                             gfit_ink ink, const gfit_context *context, gfit_page *out,
                             gfit_error *error) {
    const gfit_layout layout = reader->options.layout;
    gfit_prepared_page page;
    gfit_text_lines found = {0};
    gfit_status status =
        gfit_prepare_page(raster, ink, layout, reader->alphabet.model, &page, error);
    if (status == GFIT_OK) status = gfit_read_tables(reader, &page, context, out, error);
    if (status == GFIT_OK) {
        gfit_line_search search = gfit_search_in_cell(&page, page.contents.cells);
        search.one_line = layout == GFIT_LAYOUT_LINE;
        status = gfit_find_lines(&page.ink, search, &found, error);
    }
    if (status == GFIT_OK)
        status = read_lines((reading){reader, &page, &found, NULL}, context, out, error);
    out->quarter_turns = page.turns;
    gfit_text_lines_free(&found);
    gfit_prepared_page_free(&page);
    return status;
}

static gfit_status read_raster(const gfit_page_reader *reader, const gfit_raster *raster,
                               gfit_ink ink, const gfit_context *context, gfit_page **out,
                               gfit_error *error) {
    gfit_context our_context;
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    gfit_page *page = calloc(1, sizeof *page);
    if (!page) return gfit_fail_memory(error);
    page->width = (size_t)raster->width;
    page->height = (size_t)raster->height;
    page->resolution = raster->resolution;
    gfit_status status = fill_page(reader, raster, ink, &our_context, page, error);
    if (status == GFIT_OK && reader->options.keep_picture) {
        page->picture = (gfit_picture){gfit_raster_pack(raster), page->width, page->height,
                                       (size_t)raster->colours};
        if (!page->picture.pixels) status = gfit_fail_memory(error);
    }
    if (status == GFIT_OK)
        *out = page;
    else
        gfit_page_free(page);
    return status;
}

gfit_status gfit_read_page(const gfit_page_reader *reader, const gfit_document *document,
                           size_t page, const gfit_context *context, gfit_page **out,
                           gfit_error *error) {
    *out = NULL;
    gfit_raster raster;
    gfit_ink ink = reader->options.ink;
    GFIT_TRY(gfit_document_decode(document, page, &raster, &ink, error));
    const gfit_status status = read_raster(reader, &raster, ink, context, out, error);
    free(raster.storage);
    return status;
}

gfit_status gfit_read_picture(const gfit_page_reader *reader, const gfit_picture *picture,
                              const gfit_context *context, gfit_page **out, gfit_error *error) {
    *out = NULL;
    gfit_raster raster;
    GFIT_TRY(gfit_raster_of_picture(picture, &raster, error));
    return read_raster(reader, &raster, reader->options.ink, context, out, error);
}

static void free_lines(const gfit_line *lines, size_t count) {
    for (size_t i = 0; i < count && lines; i++) gfit_line_free((gfit_line *)&lines[i]);
    free((void *)lines);
}

void gfit_page_free(gfit_page *page) {
    if (!page) return;
    free_lines(page->lines, page->line_count);
    for (size_t i = 0; i < page->table_count; i++)
        free_lines(page->tables[i].cells, page->tables[i].rows * page->tables[i].columns);
    free((void *)page->tables);
    free((void *)page->picture.pixels);
    free(page);
}
