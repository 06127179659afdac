#include "cli/pages/writer.h"

#include "base/arithmetic.h"

#include <math.h>

gfit_rectangle cli_page_upright(const gfit_page *page, gfit_rectangle box) {
    for (int turn = 0; turn < page->quarter_turns; turn++) {
        const int height = (int)(turn % 2 ? page->width : page->height);
        box = (gfit_rectangle){height - box.y - box.height, box.x, box.height, box.width};
    }
    return box;
}

bool cli_page_next(cli_page_walk *walk) {
    const gfit_page *page = walk->page;
    walk->line = walk->lines < page->line_count ? &page->lines[walk->lines] : NULL;
    walk->table = walk->tables < page->table_count ? &page->tables[walk->tables] : NULL;
    if (walk->line && walk->table) {
        const gfit_rectangle table = cli_page_upright(page, walk->table->box);
        const gfit_rectangle line = cli_page_upright(page, walk->line->box);
        if (line.y < table.y + table.height / 2)
            walk->table = NULL;
        else
            walk->line = NULL;
    }
    walk->lines += walk->line != NULL;
    walk->tables += walk->table != NULL;
    return walk->line || walk->table;
}

static gfit_rectangle round_both(gfit_rectangle a, gfit_rectangle b) {
    const int x = gfit_min(a.x, b.x), y = gfit_min(a.y, b.y);
    return (gfit_rectangle){x, y, gfit_max(a.x + a.width, b.x + b.width) - x,
                            gfit_max(a.y + a.height, b.y + b.height) - y};
}

bool cli_next_word(const gfit_line *line, cli_word *word) {
    size_t next = word->glyphs ? (size_t)(word->glyphs - line->glyphs) + word->count : 0;
    if (next == line->glyph_count) return false;
    const gfit_line_glyph *first = &line->glyphs[next];
    *word = (cli_word){first, 1, first->box, first->probability};
    for (next++; next < line->glyph_count && !line->glyphs[next].after_space; next++) {
        word->count++;
        word->box = round_both(word->box, line->glyphs[next].box);
        word->probability = fmin(word->probability, line->glyphs[next].probability);
    }
    return true;
}

const char *cli_glyph_text(const gfit_line_glyph *glyph) {
    return glyph->unknown ? GFIT_UNKNOWN_TEXT : glyph->label;
}
