/* hOCR, as XHTML. Confidences are percentages, and the pages of all the files are numbered on from
 * 0. */
#include "cli/pages/writer.h"
#include "cli/text.h"

/* Leaves the title open for more properties. */
static void open_element(const char *tag, const char *class, gfit_rectangle box) {
    printf("<%s class=\"%s\" title=\"bbox %d %d %d %d", tag, class, box.x, box.y, box.x + box.width,
           box.y + box.height);
}

static void put_word(const cli_word *word) {
    open_element("span", "ocrx_word", word->box);
    printf("; x_wconf %.0f\">", 100 * word->probability);
    for (size_t i = 0; i < word->count; i++) {
        const gfit_line_glyph *glyph = &word->glyphs[i];
        const gfit_rectangle box = glyph->box;
        printf("<span class=\"ocrx_cinfo\" title=\"x_bboxes %d %d %d %d; x_confs %.2f\">", box.x,
               box.y, box.x + box.width, box.y + box.height, 100 * glyph->probability);
        cli_put_xml(stdout, cli_glyph_text(glyph));
        fputs("</span>", stdout);
    }
    fputs("</span>", stdout);
}

/* Each is a paragraph too, since other programs look for lines only in those. */
static void put_line(const gfit_page *page, const gfit_line *line) {
    open_element("p", "ocr_par", line->box);
    fputs("\">", stdout);
    open_element("span", "ocr_line", line->box);
    if (page->quarter_turns) printf("; textangle %d", 90 * page->quarter_turns);
    printf("; x_wconf %.0f\">", 100 * line->probability);
    for (cli_word word = {0}; cli_next_word(line, &word);) {
        if (word.glyphs != line->glyphs) putchar(' ');
        put_word(&word);
    }
    fputs("</span></p>", stdout);
}

static void put_table(const gfit_page *page, const gfit_page_table *table) {
    open_element("table", "ocr_table", table->box);
    puts("\">");
    for (size_t row = 0; row < table->rows; row++) {
        puts("<tr>");
        for (size_t column = 0; column < table->columns; column++) {
            const gfit_line *cell = &table->cells[row * table->columns + column];
            fputs("<td>", stdout);
            if (cell->glyph_count) put_line(page, cell);
            puts("</td>");
        }
        puts("</tr>");
    }
    puts("</table>");
}

static gfit_status put_page(const cli_page *entry, cli_printed *printed, gfit_error *error) {
    (void)error;
    const gfit_page *page = entry->page;
    open_element("div", "ocr_page", (gfit_rectangle){0, 0, (int)page->width, (int)page->height});
    printf("; ppageno %zu", printed->pages);
    if (page->resolution > 0) printf("; scan_res %.0f %.0f", page->resolution, page->resolution);
    fputs("; image &quot;", stdout);
    cli_put_xml(stdout, entry->input);
    puts("&quot;\">");
    for (cli_page_walk walk = {.page = page}; cli_page_next(&walk);) {
        if (walk.table) {
            put_table(page, walk.table);
            continue;
        }
        put_line(page, walk.line);
        putchar('\n');
    }
    puts("</div>");
    return GFIT_OK;
}

const cli_page_writer cli_hocr_writer = {
    "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
    "<!DOCTYPE html>\n"
    "<html xmlns=\"http://www.w3.org/1999/xhtml\">\n"
    "<head>\n"
    "<title></title>\n"
    "<meta http-equiv=\"Content-Type\" content=\"text/html; charset=utf-8\"/>\n"
    "<meta name=\"ocr-system\" content=\"glyphfit " GFIT_VERSION "\"/>\n"
    "<meta name=\"ocr-capabilities\" content=\"ocr_page ocr_table ocr_par ocr_line ocrx_word "
    "ocrx_cinfo "
    "ocrp_wconf\"/>\n"
    "</head>\n"
    "<body>\n",
    "</body>\n</html>\n",
    put_page,
};
