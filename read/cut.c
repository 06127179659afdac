/* Cutting a page into glyphs with no model: its lines are searched as in reading, by shape alone.
 */
#include "data/glyph/glyphs.h"
#include "read/document.h"
#include "read/table_reader.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    gfit_prepared_page page;
    gfit_alphabet alphabet;
    gfit_glyph next; /* what all the page's glyphs share, and the next one's index */
    gfit_glyphs *glyphs;
} cutting;

static gfit_status append_segment(cutting *job, const gfit_segmented_line *line,
                                  const gfit_segment *segment, gfit_error *error) {
    uint8_t pixels[GFIT_GLYPH_PIXELS];
    if (!gfit_frame_segment(line, segment, pixels)) return gfit_fail_memory(error);
    gfit_glyph glyph = job->next;
    glyph.pixels = pixels;
    glyph.box = gfit_box_in_input(&job->page, segment->ink.source);
    job->next.index++;
    return gfit_glyphs_append_whole(job->glyphs, &glyph, error);
}

static gfit_status cut_line(cutting *job, const gfit_text_line *line, gfit_error *error) {
    gfit_segmented_line segmented;
    gfit_readings readings = {0};
    const gfit_search_request request = {.alphabet = &job->alphabet,
                                         .weights = &gfit_default_search_weights,
                                         .line = &segmented,
                                         .last_stage = GFIT_BY_SHAPE};
    gfit_status status = gfit_segment_line(&job->page.ink, line, &segmented, error);
    if (status == GFIT_OK) status = gfit_search_line(&request, &readings, error);
    for (size_t i = 0; status == GFIT_OK && i < readings.path.count; i++) {
        const gfit_arc *arc = &readings.lattice.arcs[readings.path.arcs[i]];
        if (arc->symbol != GFIT_SYMBOL_DIRT)
            status = append_segment(job, &segmented, &segmented.segments[arc->segment], error);
    }
    gfit_readings_free(&readings);
    gfit_segmented_line_free(&segmented);
    return status;
}

static gfit_status cut_cell(cutting *job, int cell, const gfit_context *context,
                            gfit_error *error) {
    gfit_text_lines lines = {0};
    gfit_status status =
        gfit_find_lines(&job->page.ink, gfit_search_in_cell(&job->page, cell), &lines, error);
    for (size_t i = 0; status == GFIT_OK && i < lines.count; i++) {
        status = cut_line(job, &lines.at[i], error);
        if (status == GFIT_OK)
            status = gfit_progress(context, "cutting", job->next.index, 0, error);
    }
    gfit_text_lines_free(&lines);
    return status;
}

static gfit_status cut_raster(const gfit_raster *raster, const char *name, gfit_ink ink,
                              const gfit_context *context, gfit_glyphs *glyphs, gfit_error *error) {
    gfit_context our_context;
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    if ((unsigned)ink > GFIT_INK_LIGHT)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "`ink` is not one of its choices");
    const size_t before = gfit_glyphs_count(glyphs);
    const gfit_glyph *last = before ? gfit_glyphs_at(glyphs, before - 1) : NULL;
    cutting job = {.next = {.input = name,
                            .index = last && strcmp(last->input, name) == 0 ? last->index + 1 : 0,
                            .image_width = (size_t)raster->width,
                            .image_height = (size_t)raster->height},
                   .glyphs = glyphs};
    gfit_status status = gfit_prepare_page(raster, ink, GFIT_LAYOUT_AUTO, NULL, &job.page, error);
    if (status == GFIT_OK) status = gfit_alphabet_make(NULL, NULL, &job.alphabet, error);
    /* After the last cell comes all that lies outside the tables. */
    for (int cell = 0; status == GFIT_OK && cell <= job.page.contents.cells; cell++)
        status = cut_cell(&job, cell, &our_context, error);
    if (status != GFIT_OK) gfit_glyphs_truncate(glyphs, before);
    gfit_alphabet_free(&job.alphabet);
    gfit_prepared_page_free(&job.page);
    return status;
}

gfit_status gfit_cut_page(const gfit_document *document, size_t page, gfit_ink ink,
                          const gfit_context *context, gfit_glyphs *glyphs, gfit_error *error) {
    gfit_raster raster;
    GFIT_TRY(gfit_document_decode(document, page, &raster, &ink, error));
    const gfit_status status = cut_raster(&raster, document->name, ink, context, glyphs, error);
    free(raster.storage);
    return status;
}

gfit_status gfit_cut_picture(const gfit_picture *picture, gfit_ink ink, const gfit_context *context,
                             gfit_glyphs *glyphs, gfit_error *error) {
    gfit_raster raster;
    GFIT_TRY(gfit_raster_of_picture(picture, &raster, error));
    return cut_raster(&raster, "", ink, context, glyphs, error);
}
