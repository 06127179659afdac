#include "data/glyph/glyphs.h"

#include "base/error.h"
#include "base/grow.h"
#include "base/string_set.h"
#include "data/glyph/frame.h"
#include "data/ink/stray/first_reading.h"
#include "data/labels/labels.h"

#include <stdlib.h>
#include <string.h>

/* Entries lie in blocks that never move, so a growing list never holds two copies of itself. */
enum { BLOCK_ENTRIES = 64 };

typedef struct {
    gfit_glyph glyph;
    gfit_picture ink, all_ink, input; /* their pixels are owned, or null */
    void *thumbnail; /* the bytes in use of one of all its ink; null if it has only one reading */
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
    gfit_keep keep;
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
    while (glyphs->count > count) {
        const entry *last = entry_at(glyphs, --glyphs->count);
        free((void *)last->ink.pixels);
        free((void *)last->input.pixels);
        free((void *)last->all_ink.pixels);
        free(last->thumbnail);
    }
}

void gfit_glyphs_filter(gfit_glyphs *glyphs, const bool *kept) {
    size_t count = 0;
    for (size_t i = 0; i < glyphs->count; i++) {
        if (!kept[i]) continue;
        const entry moved = *entry_at(glyphs, i);
        *entry_at(glyphs, i) = *entry_at(glyphs, count);
        *entry_at(glyphs, count) = moved;
        entry_at(glyphs, count)->glyph.pixels =
            memmove(pixels_at(glyphs, count), pixels_at(glyphs, i), GFIT_GLYPH_PIXELS);
        count++;
    }
    gfit_glyphs_truncate(glyphs, count);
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
    gfit_glyph copy = {.label = glyph->label,
                       .input = glyph->input,
                       .index = glyph->index,
                       .state = glyph->state,
                       .problem = glyph->problem,
                       .placement = glyph->placement};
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

gfit_status gfit_glyphs_append_whole(gfit_glyphs *glyphs, const gfit_glyph *glyph,
                                     gfit_error *error) {
    GFIT_TRY(gfit_glyphs_append(glyphs, glyph, error));
    gfit_glyph *copy = &entry_at(glyphs, glyphs->count - 1)->glyph;
    copy->box = glyph->box;
    copy->image_width = glyph->image_width;
    copy->image_height = glyph->image_height;
    return GFIT_OK;
}

void gfit_glyphs_keep(gfit_glyphs *glyphs, gfit_keep keep) {
    glyphs->keep = keep;
}

static const gfit_picture *if_kept(const gfit_picture *picture) {
    return picture->pixels ? picture : NULL;
}

const gfit_picture *gfit_glyphs_ink(const gfit_glyphs *glyphs, size_t position) {
    return position < glyphs->count ? if_kept(&entry_at(glyphs, position)->ink) : NULL;
}

const gfit_picture *gfit_glyphs_all_ink(const gfit_glyphs *glyphs, size_t position) {
    return position < glyphs->count ? if_kept(&entry_at(glyphs, position)->all_ink) : NULL;
}

const gfit_picture *gfit_glyphs_input(const gfit_glyphs *glyphs, size_t position) {
    return position < glyphs->count ? if_kept(&entry_at(glyphs, position)->input) : NULL;
}

bool gfit_glyphs_offer_input(gfit_glyphs *glyphs, size_t position, const gfit_raster *input) {
    if (glyphs->keep < GFIT_KEEP_ALL) return true;
    entry *offered = entry_at(glyphs, position);
    gfit_picture *kept = &offered->input;
    *kept = (gfit_picture){gfit_raster_pack(input), (size_t)input->width, (size_t)input->height,
                           (size_t)input->colours};
    offered->glyph.image_width = kept->width;
    offered->glyph.image_height = kept->height;
    offered->glyph.placement =
        (gfit_placement){1, (input->width - 1) / 2.0, (input->height - 1) / 2.0};
    return kept->pixels != NULL;
}

bool gfit_glyphs_want_ink(const gfit_glyphs *glyphs) {
    return glyphs->keep != GFIT_KEEP_INPUT;
}

bool gfit_glyphs_thumbnail(const gfit_glyphs *glyphs, size_t position, gfit_thumbnail *out) {
    const void *stored = entry_at(glyphs, position)->thumbnail;
    if (!stored) return false;
    memcpy(out, stored, offsetof(gfit_thumbnail, pixels));
    memcpy(out, stored, gfit_thumbnail_size(out));
    return true;
}

/* Changes the ink to its first reading. Fails if memory runs out. */
static bool take_out_strays(entry *framed, const gfit_image *ink) {
    gfit_thumbnail whole, first;
    gfit_thumbnail_make(ink, &whole);
    if (whole.block == 1 && gfit_is_plain(&whole)) return true;
    memcpy(&first, &whole, gfit_thumbnail_size(&whole));
    gfit_first_reading(&first);
    if (memcmp(&first, &whole, gfit_thumbnail_size(&whole)) != 0)
        gfit_thumbnail_apply(&whole, &first, ink);
    return (framed->thumbnail = gfit_copy_of(&whole, gfit_thumbnail_size(&whole)));
}

bool gfit_glyphs_frame(gfit_glyphs *glyphs, size_t position, gfit_image ink) {
    entry *framed = entry_at(glyphs, position);
    if (!gfit_glyphs_want_ink(glyphs)) {
        memset(pixels_at(glyphs, position), 0, GFIT_GLYPH_PIXELS);
        framed->glyph.state = GFIT_GLYPH_BLANK;
        free(ink.pixels);
        return true;
    }
    const bool all = glyphs->keep == GFIT_KEEP_ALL;
    if (all)
        framed->all_ink = (gfit_picture){gfit_copy_of(ink.pixels, ink.width * ink.height),
                                         ink.width, ink.height, 1};
    const bool had_memory = take_out_strays(framed, &ink) && (!all || framed->all_ink.pixels);
    const bool inked =
        gfit_frame(&ink, pixels_at(glyphs, position), &framed->glyph.placement, &framed->glyph.box);
    framed->glyph.image_width = ink.width;
    framed->glyph.image_height = ink.height;
    framed->glyph.state = inked ? GFIT_GLYPH_INKED : GFIT_GLYPH_BLANK;
    const bool small = inked && framed->glyph.placement.scale >= GFIT_MIN_WARPED_SCALE;
    if (all || (glyphs->keep == GFIT_KEEP_SMALL_INK && small))
        framed->ink = (gfit_picture){ink.pixels, ink.width, ink.height, 1};
    else
        free(ink.pixels);
    return had_memory;
}

void gfit_glyphs_reframe(gfit_glyphs *glyphs, size_t position, const gfit_thumbnail *reading) {
    entry *framed = entry_at(glyphs, position);
    gfit_thumbnail_frame(reading, pixels_at(glyphs, position), &framed->glyph.placement,
                         &framed->glyph.box);
    gfit_thumbnail whole;
    if (framed->all_ink.pixels && gfit_glyphs_thumbnail(glyphs, position, &whole)) {
        const gfit_image ink = {framed->ink.width, framed->ink.height,
                                (uint8_t *)framed->ink.pixels};
        memcpy(ink.pixels, framed->all_ink.pixels, ink.width * ink.height);
        gfit_thumbnail_apply(&whole, reading, &ink);
    }
    free(framed->thumbnail);
    framed->thumbnail = NULL;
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
