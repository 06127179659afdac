/* A beam search, in which each step takes some more ink out of a reading. */
#include "classify/score/readings.h"

#include "classify/index/search.h"
#include "classify/score/probability.h"
#include "classify/score/score.h"
#include "data/glyph/glyphs.h"
#include "data/ink/stray/first_reading.h"
#include "data/ink/stray/removals.h"

#include <math.h>
#include <stdlib.h>

/* These trade time for accuracy. Of the readings of each step, ALIGNED are scored in full, and the
 * best BEAM of those go on, unless they are more than LAG behind. */
enum { STEPS = 5, MOST_READINGS = 96, ALIGNED = 4, BEAM = 2 };
static const double LAG = 4;
/* Against the typical score: a match that is poor, and the best that another reading may hope for.
 */
static const double POOR = -2, HOPE = 3;

typedef struct {
    gfit_thumbnail ink;
    float mass;
    bool trimmed; /* some strokes have been taken out */
    double price;
    double score; /* of its best class, less the price */
    uint8_t glyph[GFIT_GLYPH_PIXELS];
    gfit_placement placement;
} reading;

typedef struct {
    const gfit_model *model;
    gfit_placement listed;
    gfit_match *row;
    gfit_thumbnail *chosen;
    float first_mass;
    bool cluttered;
    reading beam[BEAM], readings[MOST_READINGS];
    size_t beam_count, count;
    const reading *parent;          /* of the readings being added */
    reading *ranked[MOST_READINGS]; /* those being scored */
} search;

static const gfit_match *best_match(const search *s) {
    return gfit_best_match(s->row, s->model->index.class_count);
}

static double surplus_of(const gfit_model *model, const gfit_match *match) {
    return match->score - gfit_typical_score(model, match->class_index);
}

static void add_reading(search *s, const gfit_thumbnail *ink, double price, bool trimmed) {
    if (s->count == MOST_READINGS || HOPE - price < surplus_of(s->model, best_match(s))) return;
    for (size_t i = 0; i < s->count; i++)
        if (memcmp(&s->readings[i].ink, ink, gfit_thumbnail_size(ink)) == 0) return;
    reading *next = &s->readings[s->count];
    *next = (reading){
        .ink = *ink, .mass = gfit_thumbnail_mass(ink), .trimmed = trimmed, .price = price};
    s->count += gfit_thumbnail_frame(ink, next->glyph, &next->placement, NULL);
}

static void add_removal(void *shared, gfit_stray kind, const gfit_thumbnail *left) {
    const float least_change = 0.02F;
    search *s = shared;
    const gfit_weights *w = &s->model->index.weights;
    const reading *parent = s->parent;
    const float mass = gfit_thumbnail_mass(left);
    if (mass == 0 || fabsf(mass / parent->mass - 1) < least_change) return;
    double price = parent->price + w->removal_price;
    if (kind == GFIT_STRAY_STROKE) {
        if (!parent->trimmed) price += s->cluttered ? w->clutter_price : w->trimming_price;
        price += w->ink_price * (s->first_mass / mass - s->first_mass / parent->mass);
    }
    add_reading(s, left, price, parent->trimmed || kind == GFIT_STRAY_STROKE);
}

static void guess_score(void *shared, size_t item, const gfit_query *query, int thread) {
    (void)thread;
    const search *s = shared;
    reading *r = s->ranked[item];
    r->score = -gfit_neighbour_guess(&s->model->index, query->shortlist[0]) - r->price;
}

static void merge_matches(void *shared, size_t item, gfit_match *matches) {
    const search *s = shared;
    const size_t classes = s->model->index.class_count;
    reading *r = s->ranked[item];
    r->score = gfit_best_match(matches, classes)->score - r->price;
    if (s->chosen && r->score > best_match(s)->score) *s->chosen = r->ink;
    for (gfit_match *match = matches; match < matches + classes; match++) {
        match->score -= r->price;
        match->log_latent -= r->price;
        match->transform =
            gfit_affine_compose(match->transform, gfit_change_of_frame(s->listed, r->placement));
        if (match->score > s->row[match->class_index].score) s->row[match->class_index] = *match;
    }
}

static int better_first(const void *left, const void *right) {
    const reading *a = *(reading *const *)left, *b = *(reading *const *)right;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score) : (a > b) - (a < b);
}

/* The codes alone say which readings are worth aligning. The best of those become the beam. */
static gfit_status score_readings(search *s, gfit_error *error) {
    const gfit_context context = {.size = sizeof context, .threads = 1};
    gfit_member members[MOST_READINGS];
    for (size_t i = 0; i < s->count; i++) {
        s->ranked[i] = &s->readings[i];
        members[i] = (gfit_member){.pixels = s->readings[i].glyph};
    }
    if (s->count > ALIGNED) {
        const gfit_search by_codes = {&s->model->index, members, s->count, NULL,
                                      guess_score,      s,       true};
        GFIT_TRY(gfit_search_run(&by_codes, &context, error));
        qsort(s->ranked, s->count, sizeof(reading *), better_first);
        s->count = ALIGNED;
    }
    for (size_t i = 0; i < s->count; i++) members[i].pixels = s->ranked[i]->glyph;
    const gfit_scoring scoring = {.model = s->model,
                                  .glyphs = members,
                                  .count = s->count,
                                  .visit = merge_matches,
                                  .shared = s,
                                  .by_examples = true};
    if (s->count) GFIT_TRY(gfit_score_glyphs(&scoring, &context, error));
    qsort(s->ranked, s->count, sizeof(reading *), better_first);
    s->beam_count = 0;
    for (size_t i = 0; i < gfit_min(s->count, (size_t)BEAM); i++)
        if (s->ranked[i]->score >= best_match(s)->score - LAG)
            s->beam[s->beam_count++] = *s->ranked[i];
    s->count = 0;
    return GFIT_OK;
}

/* It starts from the first reading and, if that left something out, from all the ink. */
static gfit_status run(search *s, const gfit_thumbnail *whole, gfit_error *error) {
    reading *first = &s->beam[0];
    *first = (reading){.ink = *whole};
    gfit_first_reading(&first->ink);
    s->first_mass = first->mass = gfit_thumbnail_mass(&first->ink);
    s->cluttered = gfit_is_cluttered(whole) && !gfit_is_plain(&first->ink);
    s->count = 0;
    if (first->mass != gfit_thumbnail_mass(whole))
        add_reading(s, whole, s->model->index.weights.restoring_price, false);
    if (s->count) s->beam[1] = s->readings[0];
    s->beam_count = 1 + s->count;

    for (int step = 0; step < STEPS && s->beam_count; step++) {
        const bool pieces = s->cluttered && surplus_of(s->model, best_match(s)) < POOR;
        for (s->parent = s->beam; s->parent < s->beam + s->beam_count; s->parent++)
            gfit_list_removals(&s->parent->ink, pieces, add_removal, s);
        GFIT_TRY(score_readings(s, error));
    }
    gfit_set_probabilities(s->model, s->row);
    return GFIT_OK;
}

gfit_status gfit_try_readings(const gfit_model *model, const gfit_glyphs *glyphs, size_t position,
                              gfit_match *row, gfit_thumbnail *chosen, gfit_error *error) {
    gfit_thumbnail whole;
    if (surplus_of(model, gfit_best_match(row, model->index.class_count)) >= POOR ||
        !gfit_glyphs_thumbnail(glyphs, position, &whole))
        return GFIT_OK;
    search *s = malloc(sizeof *s);
    if (!s) return gfit_fail_memory(error);
    s->model = model;
    s->listed = gfit_glyphs_at(glyphs, position)->placement;
    s->row = row;
    s->chosen = chosen;
    const gfit_status status = run(s, &whole, error);
    free(s);
    return status;
}
