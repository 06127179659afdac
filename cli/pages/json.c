/* JSON: one object, with a line of output for each page. */
#include "cli/pages/writer.h"
#include "cli/text.h"

static json_t *json_box(gfit_rectangle box) {
    return json_pack("[iiii]", box.x, box.y, box.width, box.height);
}

static json_t *json_glyph(const gfit_line_glyph *glyph) {
    json_t *object = json_object();
    cli_json_set(&object, "label", cli_json_text(glyph->label));
    cli_json_set(&object, "box", json_box(glyph->box));
    cli_json_set(&object, "probability", cli_json_number(glyph->probability));
    cli_json_set(&object, "familiarity", cli_json_number(glyph->familiarity));
    cli_json_set(&object, "status", json_string(glyph->unknown ? "unknown" : "ok"));
    return object;
}

static json_t *json_line(const gfit_line *line) {
    json_t *glyphs = json_array(), *object = json_object();
    for (size_t i = 0; i < line->glyph_count; i++)
        cli_json_append(&glyphs, json_glyph(&line->glyphs[i]));
    cli_json_set(&object, "text", cli_json_text(line->text));
    cli_json_set(&object, "box", json_box(line->box));
    cli_json_set(&object, "probability", cli_json_number(line->probability));
    cli_json_set(&object, "glyphs", glyphs);
    return object;
}

static json_t *json_lines(const gfit_line *lines, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) cli_json_append(&array, json_line(&lines[i]));
    return array;
}

static json_t *json_table(const gfit_page_table *table) {
    json_t *rows = json_array(), *object = json_object();
    for (size_t i = 0; i < table->rows; i++)
        cli_json_append(&rows, json_lines(table->cells + i * table->columns, table->columns));
    cli_json_set(&object, "box", json_box(table->box));
    cli_json_set(&object, "cells", rows);
    return object;
}

static gfit_status put_page(const cli_page *entry, cli_printed *printed, gfit_error *error) {
    const gfit_page *page = entry->page;
    json_t *tables = json_array(), *object = json_object();
    for (size_t i = 0; i < page->table_count; i++)
        cli_json_append(&tables, json_table(&page->tables[i]));
    cli_json_set(&object, "input", cli_json_text(entry->input));
    cli_json_set(&object, "page", cli_json_count(entry->number));
    cli_json_set(&object, "width", cli_json_count(page->width));
    cli_json_set(&object, "height", cli_json_count(page->height));
    cli_json_set(&object, "quarter_turns", json_integer(page->quarter_turns));
    cli_json_set(&object, "lines", json_lines(page->lines, page->line_count));
    cli_json_set(&object, "tables", tables);
    if (entry->problem) cli_json_set(&object, "error", cli_json_text(entry->problem));
    fputs(printed->pages ? ",\n" : "\n", stdout);
    return cli_put_json(stdout, object, error);
}

const cli_page_writer cli_json_writer = {"{\"pages\": [", "\n]}\n", put_page};
