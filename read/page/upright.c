#include "read/page/upright.h"

#include "classify/score/probability.h"
#include "classify/score/score.h"
#include "data/glyph/frame.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLE = 48, LEAST_SAMPLE = 3, TURNS = 4, SIDE = GFIT_GLYPH_SIDE };

/* A component's evidence is log(familiarity + STRANGE): at worst, it is no glyph either way up. */
static const double STRANGE = 0.02;
/* A turn must gain this much evidence, and this much for each component. None is tried if the mean
 * evidence as it stands is above the last. */
static const double LEAST_GAIN = 3.5, LEAST_MEAN_GAIN = 0.3, AMPLE = -1.6;

typedef struct {
    const gfit_model *model;
    size_t count;
    uint8_t glyphs[SAMPLE][GFIT_GLYPH_PIXELS];
    double evidence[SAMPLE];
} sample;

static int size_of(const gfit_component *component) {
    const gfit_box box = component->box;
    const int extent = gfit_box_extent(box);
    const bool compact = 2 * gfit_min(gfit_box_width(box), gfit_box_height(box)) > extent;
    /* A long one may be a word, or a stroke that is a glyph whichever way it is turned. */
    return component->kept && (float)extent > 4 * gfit_stroke_width(component)
               ? (compact ? extent : extent / 2)
               : 0;
}

/* The largest, since print is smaller than the writing beside it. */
static size_t choose(const gfit_ink_workspace *work, int chosen[SAMPLE + 1]) {
    size_t count = 0;
    for (int i = 0; i < work->component_count; i++) {
        const int size = size_of(&work->components[i]);
        size_t slot = count;
        for (; slot > 0 && size_of(&work->components[chosen[slot - 1]]) < size; slot--)
            chosen[slot] = chosen[slot - 1];
        chosen[slot] = i;
        count += size > 0 && count < SAMPLE;
    }
    return count;
}

static bool frame_component(const gfit_ink_workspace *work, int index, uint8_t *glyph) {
    const gfit_component *component = &work->components[index];
    const gfit_box box = component->box;
    gfit_image ink = {(size_t)gfit_box_width(box), (size_t)gfit_box_height(box), NULL};
    uint8_t *next = ink.pixels = calloc(ink.width, ink.height);
    if (!next) return false;
    const float full = gfit_component_contrast(component);
    for (int y = box.top; y < box.bottom; y++)
        for (int at = y * work->mask.width + box.left, x = box.left; x < box.right; x++, at++) {
            const float share = gfit_clamp(2 * work->contrast.at[at] / full - 1, 0, 1);
            *next++ = work->labels[at] == index + 1 ? (uint8_t)(UINT8_MAX * share) : 0;
        }
    gfit_placement placement;
    gfit_frame(&ink, glyph, &placement, NULL);
    free(ink.pixels);
    return true;
}

static void turn_glyph(uint8_t *glyph) {
    uint8_t before[GFIT_GLYPH_PIXELS];
    memcpy(before, glyph, sizeof before);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++) glyph[y * SIDE + x] = before[(SIDE - 1 - x) * SIDE + y];
}

static void keep_evidence(void *shared, size_t item, gfit_match *matches) {
    sample *s = shared;
    const gfit_match *best = matches;
    for (size_t c = 1; c < gfit_model_classes(s->model); c++)
        if (matches[c].score > best->score) best = &matches[c];
    s->evidence[item] = log(gfit_familiarity(s->model, best) + STRANGE);
}

static gfit_status sum_evidence(sample *s, double *sum, gfit_error *error) {
    gfit_member members[SAMPLE];
    for (size_t i = 0; i < s->count; i++) members[i] = (gfit_member){s->glyphs[i], NULL, i};
    const gfit_scoring scoring = {.model = s->model,
                                  .glyphs = members,
                                  .count = s->count,
                                  .visit = keep_evidence,
                                  .shared = s,
                                  .by_examples = true};
    GFIT_TRY(gfit_score_glyphs(&scoring, &(gfit_context){.threads = 1}, error));
    *sum = 0;
    for (size_t i = 0; i < s->count; i++) *sum += s->evidence[i];
    return GFIT_OK;
}

gfit_status gfit_find_upright(const gfit_page_ink *page, const gfit_model *model, int *turns,
                              gfit_error *error) {
    int chosen[SAMPLE + 1];
    sample s = {.model = model, .count = choose(page->work, chosen)};
    *turns = 0;
    if (s.count < LEAST_SAMPLE) return GFIT_OK;
    for (size_t i = 0; i < s.count; i++)
        if (!frame_component(page->work, chosen[i], s.glyphs[i])) return gfit_fail_memory(error);
    double best;
    GFIT_TRY(sum_evidence(&s, &best, error));
    if (best > AMPLE * (double)s.count) return GFIT_OK;
    best += fmax(LEAST_GAIN, LEAST_MEAN_GAIN * (double)s.count);
    for (int turn = 1; turn < TURNS; turn++) {
        for (size_t i = 0; i < s.count; i++) turn_glyph(s.glyphs[i]);
        double evidence;
        GFIT_TRY(sum_evidence(&s, &evidence, error));
        if (evidence <= best) continue;
        best = evidence;
        *turns = turn;
    }
    return GFIT_OK;
}
