#include "read/table_reader.h"

#include "base/context.h"

#include <math.h>
#include <stdlib.h>

/* The height of writing, as a share of its cell's, where no glyph shows it. */
static const float USUAL_HEIGHT = 0.55F;
/* A cell seldom holds two numbers, so a space there is at least this many heights wide. */
static const float LEAST_SPACE = 1;

typedef struct {
    const gfit_page_reader *reader;
    const gfit_prepared_page *page;
    const gfit_table *table;
    int first; /* the number of its first cell */
    gfit_line *cells;
} reading;

gfit_line_search gfit_search_in_cell(const gfit_prepared_page *page, int cell) {
    const int *start = page->contents.starts + cell;
    return (gfit_line_search){.components = page->contents.components + start[0],
                              .count = (size_t)(start[1] - start[0])};
}

/* A cell's few glyphs tell less of their direction than its rules do. One with no glyph of full
 * height may still hold a dash. */
static gfit_status read_writing(const reading *job, int cell, gfit_box box, gfit_error *error) {
    const gfit_line_search search = gfit_search_in_cell(job->page, job->first + cell);
    const gfit_corner *top = job->table->corners + cell + cell / job->table->columns;
    const float angle = atan2f(top[1].y - top[0].y, top[1].x - top[0].x);
    const gfit_text_line whole = {.components = search.components,
                                  .count = search.count,
                                  .angle = angle,
                                  .height = USUAL_HEIGHT * (float)gfit_box_height(box)};
    gfit_text_lines found;
    gfit_status status = gfit_find_lines(&job->page->ink, search, &found, error);
    for (size_t i = 0; i < found.count; i++) {
        found.at[i].angle = angle;
        found.at[i].least_space = LEAST_SPACE;
    }
    if (status == GFIT_OK)
        status =
            gfit_read_line(job->reader, job->page, found.count ? found.at : &whole,
                           found.count ? found.count : search.count > 0, &job->cells[cell], error);
    gfit_text_lines_free(&found);
    return status;
}

static gfit_status read_cell(void *shared, size_t item, const gfit_context *nested,
                             gfit_error *error) {
    (void)nested;
    const reading *job = shared;
    const gfit_box box = gfit_table_cell_box(job->table, (int)item);
    GFIT_TRY(read_writing(job, (int)item, box, error));
    job->cells[item].box = gfit_box_in_input(job->page, box);
    return GFIT_OK;
}

gfit_status gfit_read_tables(const gfit_page_reader *reader, const gfit_prepared_page *page,
                             const gfit_context *context, gfit_page *out, gfit_error *error) {
    gfit_page_table *tables = calloc((size_t)page->tables.count + 1, sizeof *tables);
    out->tables = tables;
    if (!tables) return gfit_fail_memory(error);
    reading job = {.reader = reader, .page = page};
    for (int i = 0; i < page->tables.count; i++) {
        job.table = &page->tables.at[i];
        const size_t count = (size_t)gfit_table_cells(job.table);
        job.cells = calloc(count, sizeof *job.cells);
        if (!job.cells) return gfit_fail_memory(error);
        tables[out->table_count++] =
            (gfit_page_table){gfit_box_in_input(page, gfit_table_box(job.table)),
                              (size_t)job.table->rows, (size_t)job.table->columns, job.cells};
        GFIT_TRY(gfit_parallel_try(context, NULL, count, read_cell, &job, error));
        job.first += (int)count;
    }
    return GFIT_OK;
}
