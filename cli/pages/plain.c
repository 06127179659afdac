/* Text, and the two kinds of CSV. */
#include "cli/pages/writer.h"
#include "cli/text.h"

#include <stdlib.h>
#include <string.h>

static gfit_status put_text(const cli_page *page, cli_printed *printed, gfit_error *error) {
    (void)error;
    if (printed->pages) putchar('\f');
    bool after_table = false;
    for (cli_page_walk walk = {.page = page->page}; cli_page_next(&walk);) {
        const gfit_page_table *table = walk.table;
        if (table && after_table) putchar('\n');
        after_table = table;
        const size_t columns = table ? table->columns : 1, rows = table ? table->rows : 1;
        for (size_t i = 0; i < rows * columns; i++) {
            cli_put_text(stdout, table ? table->cells[i].text : walk.line->text);
            putchar((i + 1) % columns ? '\t' : '\n');
        }
    }
    return GFIT_OK;
}

const cli_page_writer cli_text_writer = {"", "", put_text};

/* A blank row parts each table from whatever is next to it. */
static void start_block(cli_printed *printed, bool is_table, size_t rows) {
    if (printed->rows && (is_table || printed->after_table)) putchar('\n');
    printed->after_table = is_table;
    printed->rows += rows;
}

static void put_table(const gfit_page_table *table) {
    for (size_t i = 0; i < table->rows * table->columns; i++) {
        /* Many programs skip a row that has nothing on it. */
        if (table->columns == 1 && !table->cells[i].text[0]) fputs("\"\"", stdout);
        cli_put_csv(stdout, table->cells[i].text);
        putchar((i + 1) % table->columns ? ',' : '\n');
    }
}

/* How much of a line's text, from `at` on, stands for this glyph. */
static size_t length_in_text(const gfit_line_glyph *glyph, const char *at) {
    const size_t length = strlen(glyph->label);
    return strncmp(at, glyph->label, length) == 0 ? length : strnlen(at, strlen(GFIT_UNKNOWN_TEXT));
}

/* The text is not cut at its spaces, since a label may have one. */
static gfit_status put_words(const gfit_line *line, gfit_error *error) {
    const char *start = line->text;
    for (cli_word word = {0}; cli_next_word(line, &word);) {
        size_t length = 0;
        for (size_t i = 0; i < word.count; i++)
            length += length_in_text(&word.glyphs[i], start + length);
        char *field = strndup(start, length);
        if (!field) return gfit_fail_memory(error);
        if (word.glyphs != line->glyphs) putchar(',');
        cli_put_csv(stdout, field);
        free(field);
        start += length + (start[length] == ' ');
    }
    putchar('\n');
    return GFIT_OK;
}

/* What stands in the place of a page that could not be read. */
static gfit_error mark_unreadable(const cli_page *page) {
    gfit_error mark;
    gfit_error_set(&mark, GFIT_UNKNOWN_TEXT " unreadable: %s", page->problem);
    return mark;
}

static bool is_known(const gfit_line *line) {
    for (size_t i = 0; i < line->glyph_count; i++)
        if (!line->glyphs[i].unknown) return true;
    return false;
}

static gfit_status put_csv(const cli_page *entry, cli_printed *printed, gfit_error *error) {
    const gfit_page *page = entry->page;
    if (entry->problem) {
        start_block(printed, true, 1);
        cli_put_csv(stdout, mark_unreadable(entry).message);
        putchar('\n');
    }
    for (size_t i = 0; i < page->table_count; i++) {
        start_block(printed, true, page->tables[i].rows);
        put_table(&page->tables[i]);
    }
    for (size_t i = 0; i < page->line_count; i++) {
        if (page->table_count) {
            printed->left_out += is_known(&page->lines[i]);
            continue;
        }
        start_block(printed, false, 1);
        GFIT_TRY(put_words(&page->lines[i], error));
    }
    return GFIT_OK;
}

const cli_page_writer cli_csv_writer = {"", "", put_csv};

static void put_record(const cli_page *page, const char *place, const gfit_line *line) {
    cli_put_csv(stdout, page->input);
    printf(",%zu,%s,", page->number, place);
    cli_put_csv(stdout, line->text);
    printf(",%.9g,%d,%d,%d,%d\n", line->probability, line->box.x, line->box.y, line->box.width,
           line->box.height);
}

static gfit_status put_list(const cli_page *page, cli_printed *printed, gfit_error *error) {
    (void)printed, (void)error;
    if (page->problem) {
        const gfit_error mark = mark_unreadable(page);
        put_record(page, ",,", &(gfit_line){.text = mark.message});
    }
    char place[64];
    for (cli_page_walk walk = {.page = page->page}; cli_page_next(&walk);) {
        const gfit_page_table *table = walk.table;
        if (!table) {
            snprintf(place, sizeof place, ",%zu,", walk.lines);
            put_record(page, place, walk.line);
        }
        for (size_t i = 0; table && i < table->rows * table->columns; i++) {
            snprintf(place, sizeof place, "%zu,%zu,%zu", walk.tables, i / table->columns + 1,
                     i % table->columns + 1);
            put_record(page, place, &table->cells[i]);
        }
    }
    return GFIT_OK;
}

const cli_page_writer cli_list_writer = {
    "input,page,table,row,column,text,probability,x,y,width,height\n", "", put_list};
