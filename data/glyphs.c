#include "data/glyphs.h"

#include "base/error.h"
#include "base/grow.h"
#include "base/string_set.h"
#include "data/frame.h"
#include "data/labels.h"

#include <stdlib.h>
#include <string.h>

/* Entries lie in blocks that never move, so a growing list never holds two copies of itself. */
enum { BLOCK_ENTRIES = 64 };

/* Ink that was shrunk by more is not kept: its thin strokes would fall between a warp's samples. */
#define MIN_KEPT_SCALE 0.5

typedef struct {
    gfit_glyph glyph;
    gfit_image ink;
} entry;

/* The pixels lie apart, so that the threads that frame them are the first to touch their pages. */
typedef struct {
    entry entries[BLOCK_ENTRIES];
    uint8_t pixels[BLOCK_ENTRIES][GFIT_GLYPH_PIXELS];
} block;

struct gfit_glyphs {
    block **blocks;
    size_t count, block_count, block_capacity;
    gfit_string_set strings;
    bool keeps_ink;
};

static entry *entry_at(const gfit_glyphs *glyphs, size_t position) {
    return &glyphs->blocks[position / BLOCK_ENTRIES]->entries[position % BLOCK_ENTRIES];
}

static uint8_t *pixels_at(const gfit_glyphs *glyphs, size_t position) {
    return glyphs->blocks[position / BLOCK_ENTRIES]->pixels[position % BLOCK_ENTRIES];
}

gfit_glyphs *gfit_glyphs_new(void) {
    return calloc(1, sizeof(gfit_glyphs));
}

void gfit_glyphs_free(gfit_glyphs *glyphs) {
    if (!glyphs) return;
    gfit_glyphs_clear(glyphs);
    for (size_t i = 0; i < glyphs->block_count; i++) free(glyphs->blocks[i]);
    free(glyphs->blocks);
    free(glyphs);
}

void gfit_glyphs_truncate(gfit_glyphs *glyphs, size_t count) {
    while (glyphs->count > count) free(entry_at(glyphs, --glyphs->count)->ink.pixels);
}

void gfit_glyphs_clear(gfit_glyphs *glyphs) {
    gfit_glyphs_truncate(glyphs, 0);
    gfit_string_set_clear(&glyphs->strings);
}

size_t gfit_glyphs_count(const gfit_glyphs *glyphs) {
    return glyphs->count;
}

const gfit_glyph *gfit_glyphs_at(const gfit_glyphs *glyphs, size_t position) {
    return position < glyphs->count ? &entry_at(glyphs, position)->glyph : NULL;
}

static bool make_room(gfit_glyphs *glyphs) {
    if (glyphs->count < glyphs->block_count * BLOCK_ENTRIES) return true;
    block **blocks = gfit_grow(glyphs->blocks, &glyphs->block_capacity, glyphs->block_count + 1,
                               sizeof(block *));
    if (!blocks) return false;
    glyphs->blocks = blocks;
    blocks[glyphs->block_count] = malloc(sizeof(block));
    if (!blocks[glyphs->block_count]) return false;
    glyphs->block_count++;
    return true;
}

/* Points *text, unless it is null, at the list's own copy. */
static bool share(gfit_glyphs *glyphs, const char **text) {
    if (!*text) return true;
    size_t number;
    if (!gfit_string_set_add(&glyphs->strings, *text, &number)) return false;
    *text = glyphs->strings.strings[number];
    return true;
}

gfit_status gfit_glyphs_reserve(gfit_glyphs *glyphs, const gfit_glyph *glyph, gfit_error *error) {
    /* Member by member, because the caller's struct may be an older, shorter one. */
    gfit_glyph copy = {NULL,         glyph->label,   glyph->input,    glyph->index,
                       glyph->state, glyph->problem, glyph->placement};
    gfit_label label;
    if (glyph->label) {
        GFIT_TRY(gfit_label_make(glyph->label, strlen(glyph->label), '.', &label, error));
        copy.label = label.text;
    }
    if (!copy.input) copy.input = "";
    if (!make_room(glyphs) || !share(glyphs, &copy.label) || !share(glyphs, &copy.input) ||
        !share(glyphs, &copy.problem))
        return gfit_fail_memory(error);

    copy.pixels = pixels_at(glyphs, glyphs->count);
    *entry_at(glyphs, glyphs->count++) = (entry){.glyph = copy};
    return GFIT_OK;
}

gfit_status gfit_glyphs_append(gfit_glyphs *glyphs, const gfit_glyph *glyph, gfit_error *error) {
    static const uint8_t black[GFIT_GLYPH_PIXELS];
    GFIT_TRY(gfit_glyphs_reserve(glyphs, glyph, error));
    memmove(pixels_at(glyphs, glyphs->count - 1), glyph->pixels ? glyph->pixels : black,
            GFIT_GLYPH_PIXELS);
    return GFIT_OK;
}

void gfit_glyphs_keep_ink(gfit_glyphs *glyphs) {
    glyphs->keeps_ink = true;
}

const gfit_image *gfit_glyphs_ink(const gfit_glyphs *glyphs, size_t position) {
    const gfit_image *ink = &entry_at(glyphs, position)->ink;
    return ink->pixels ? ink : NULL;
}

void gfit_glyphs_frame(gfit_glyphs *glyphs, size_t position, gfit_image ink) {
    entry *framed = entry_at(glyphs, position);
    const bool inked = gfit_frame(&ink, pixels_at(glyphs, position), &framed->glyph.placement);
    framed->glyph.state = inked ? GFIT_GLYPH_INKED : GFIT_GLYPH_BLANK;
    if (glyphs->keeps_ink && inked && framed->glyph.placement.scale >= MIN_KEPT_SCALE)
        framed->ink = ink;
    else
        free(ink.pixels);
}

gfit_status gfit_glyphs_mark_unreadable(gfit_glyphs *glyphs, size_t position, const char *problem,
                                        gfit_error *error) {
    if (!share(glyphs, &problem)) return gfit_fail_memory(error);
    gfit_glyph *glyph = &entry_at(glyphs, position)->glyph;
    memset(pixels_at(glyphs, position), 0, GFIT_GLYPH_PIXELS);
    glyph->state = GFIT_GLYPH_UNREADABLE;
    glyph->problem = problem;
    return GFIT_OK;
}
