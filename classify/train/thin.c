/* Sampling each class while its glyphs are still arriving.
 *
 * Every glyph has a rank that no other glyph affects, and a class keeps its lowest ranks, so what
 * is kept in the end does not depend on how often the list was thinned. A random rank is a hash of
 * the pixels: a copy then gives its glyph no second chance. */
#include "base/context.h"
#include "base/options.h"
#include "base/random.h"
#include "data/glyph/glyphs.h"

#include <glyphfit/classify.h>

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

typedef struct {
    const gfit_glyph *glyph;
    uint64_t rank;
    size_t position;
} entrant;

static int compare_numbers(uint64_t a, uint64_t b) {
    return (a > b) - (a < b);
}

/* A list holds each label once, so its address stands for its class. */
static int by_rank(const void *left, const void *right) {
    const entrant *a = left, *b = right;
    int order = compare_numbers((uintptr_t)a->glyph->label, (uintptr_t)b->glyph->label);
    if (!order) order = compare_numbers(a->rank, b->rank);
    return order ? order : compare_numbers(a->position, b->position);
}

static uint64_t random_rank(const gfit_glyph *glyph, uint64_t seed) {
    if (glyph->state != GFIT_GLYPH_INKED) return UINT64_MAX;
    gfit_rng rng = gfit_rng_stream(seed, crc32(0, glyph->pixels, GFIT_GLYPH_PIXELS));
    return gfit_rng_bits(&rng) >> 1;
}

/* Sorts the entrants, of which a copy comes right after its original, and puts copies last. */
static void demote_copies(entrant *entrants, size_t count) {
    qsort(entrants, count, sizeof *entrants, by_rank);
    for (size_t i = 1; i < count; i++) {
        const gfit_glyph *glyph = entrants[i].glyph, *before = entrants[i - 1].glyph;
        if (glyph->label == before->label &&
            memcmp(glyph->pixels, before->pixels, GFIT_GLYPH_PIXELS) == 0)
            entrants[i].rank = UINT64_MAX;
    }
}

/* A class with no ink keeps one glyph, so that training can name it. */
static void mark_kept(entrant *entrants, size_t count, const gfit_train_options *options,
                      bool *kept) {
    demote_copies(entrants, count);
    for (size_t i = 0; options->pick == GFIT_PICK_FIRST && i < count; i++)
        if (entrants[i].rank != UINT64_MAX) entrants[i].rank = 0;
    qsort(entrants, count, sizeof *entrants, by_rank);
    for (size_t i = 0, first = 0; i < count; i++) {
        if (entrants[i].glyph->label != entrants[first].glyph->label) first = i;
        kept[entrants[i].position] =
            i == first || (i - first < options->per_class && entrants[i].rank != UINT64_MAX);
    }
}

gfit_status gfit_thin_examples(gfit_glyphs *glyphs, const gfit_train_options *options,
                               const gfit_context *context, gfit_error *error) {
    gfit_train_options our_options;
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&our_options, sizeof our_options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    const size_t count = gfit_glyphs_count(glyphs);
    if (!count || !our_options.per_class || our_options.pick == GFIT_PICK_REPRESENTATIVE)
        return GFIT_OK;

    entrant *entrants = calloc(count, sizeof *entrants);
    bool *kept = calloc(count, sizeof *kept);
    const gfit_status status = entrants && kept ? GFIT_OK : gfit_fail_memory(error);
    if (status == GFIT_OK) {
        for (size_t i = 0; i < count; i++) {
            const gfit_glyph *glyph = gfit_glyphs_at(glyphs, i);
            entrants[i] = (entrant){glyph, random_rank(glyph, our_context.seed), i};
        }
        mark_kept(entrants, count, &our_options, kept);
        gfit_glyphs_filter(glyphs, kept);
    }
    free(entrants);
    free(kept);
    return status;
}
