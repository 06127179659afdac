#include "read/search/arcs.h"

#include "read/search/matches.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

/* A segment gets arcs for so many classes: by the classifier and by the codes in turn. */
enum { LIKELIEST = 5 };

typedef struct {
    const gfit_search_request *request;
    gfit_readings *readings;
    gfit_match_batch *batch; /* null in the first stage */
    bool *wanted;            /* one a symbol */
} maker;

static bool add_arc(const maker *m, size_t segment, int symbol, gfit_class_match match) {
    const gfit_segment *own = &m->request->line->segments[segment];
    const gfit_arc arc = {.from = own->from,
                          .to = own->to,
                          .segment = (int)segment,
                          .symbol = symbol,
                          .silent = m->request->alphabet->symbols[symbol].silent,
                          .whole_distance = match.whole_distance,
                          .distance = match.distance,
                          .score = match.score,
                          .log_probability = match.log_probability,
                          .familiarity = match.familiarity};
    return gfit_lattice_append(&m->readings->lattice, arc);
}

static bool is_spelt(const gfit_constraint *constraint, int symbol) {
    for (size_t i = 0; constraint->text && i < constraint->most; i++)
        if (constraint->text[i] == symbol) return true;
    return false;
}

static bool add_plain_arcs(const maker *m, size_t segment) {
    const gfit_segmented_line *line = m->request->line;
    const gfit_segment *own = &line->segments[segment];
    const gfit_class_match none = {.familiarity = 1};
    bool added =
        own->piece_count + own->stray_count > 1 || add_arc(m, segment, GFIT_SYMBOL_DIRT, none);
    for (int symbol = GFIT_SYMBOL_POINT; symbol < GFIT_FIRST_CLASS && added; symbol++) {
        const gfit_symbol *sign = &m->request->alphabet->symbols[symbol];
        if ((sign->possible || is_spelt(&m->readings->constraint, symbol)) &&
            gfit_may_be_sign(line, own, sign))
            added = add_arc(m, segment, symbol, none);
    }
    if (added && m->readings->evidence[segment].promising)
        added = add_arc(m, segment, GFIT_SYMBOL_UNKNOWN, none);
    return added;
}

/* The best of the wanted classes, or -1. The classifier's choice counts once there is one. */
static int best_class(const bool *wanted, const gfit_class_match *row, int classes, bool by_codes) {
    int best = -1;
    for (int c = 0; c < classes; c++)
        if (wanted[c] && (best < 0 || (by_codes || isnan(row[c].score)
                                           ? row[c].distance < row[best].distance
                                           : row[c].log_probability > row[best].log_probability)))
            best = c;
    return best;
}

static bool add_class_arcs(const maker *m, size_t segment, size_t slot) {
    const gfit_constraint *constraint = &m->request->constraint;
    const int classes = (int)m->batch->classes;
    const gfit_class_match *row = m->batch->rows + slot * m->batch->classes;
    gfit_evidence *evidence = &m->readings->evidence[segment];
    evidence->non_glyph_distance = m->batch->non_glyph_distances[slot];
    evidence->least_distance = evidence->second_distance = INFINITY;
    evidence->mean_distance = 0;
    float allowed = FLT_MIN; /* the probability of the classes that are searched for */
    for (int c = 0; c < classes; c++) {
        m->wanted[c] = m->request->alphabet->symbols[GFIT_FIRST_CLASS + c].possible;
        evidence->familiarity = gfit_max(evidence->familiarity, row[c].familiarity);
        evidence->mean_distance += row[c].distance / (float)classes;
        if (!m->wanted[c]) continue;
        evidence->second_distance = gfit_min(evidence->second_distance,
                                             gfit_max(evidence->least_distance, row[c].distance));
        if (!isnan(row[c].score)) allowed += expf(row[c].log_probability);
        evidence->least_distance = gfit_min(evidence->least_distance, row[c].distance);
    }
    const size_t spelt = constraint->text ? constraint->most : 0;
    for (size_t k = 0; k < LIKELIEST + spelt; k++) {
        const int c = k < LIKELIEST ? best_class(m->wanted, row, classes, k % 2)
                                    : constraint->text[k - LIKELIEST] - GFIT_FIRST_CLASS;
        if (c < 0 || !m->wanted[c]) continue;
        m->wanted[c] = false;
        gfit_class_match match = row[c];
        match.log_probability -= logf(allowed);
        if (!add_arc(m, segment, GFIT_FIRST_CLASS + c, match)) return false;
    }
    return true;
}

/* Matches the next batch of promising segments, from `first` on. */
static gfit_status match_batch(const maker *m, gfit_stage stage, size_t first, gfit_error *error) {
    const gfit_segmented_line *line = m->request->line;
    gfit_match_batch *batch = m->batch;
    batch->count = 0;
    for (size_t i = first; i < line->count && batch->count < GFIT_MATCH_BATCH; i++)
        if (m->readings->evidence[i].promising &&
            !gfit_frame_segment(line, &line->segments[i], batch->glyphs[batch->count++]))
            return gfit_fail_memory(error);
    gfit_match_by_codes(m->request->alphabet, batch);
    if (stage == GFIT_BY_CODES) return GFIT_OK;
    return gfit_match_by_alignment(batch, error);
}

static gfit_status add_arcs(const maker *m, gfit_stage stage, gfit_error *error) {
    m->readings->lattice.count = 0;
    for (size_t segment = 0, matched = 0; segment < m->request->line->count; segment++) {
        if (!add_plain_arcs(m, segment)) return gfit_fail_memory(error);
        if (!m->batch || !m->readings->evidence[segment].promising) continue;
        const size_t slot = matched++ % GFIT_MATCH_BATCH;
        if (slot == 0) GFIT_TRY(match_batch(m, stage, segment, error));
        if (!add_class_arcs(m, segment, slot)) return gfit_fail_memory(error);
    }
    return GFIT_OK;
}

gfit_status gfit_make_arcs(const gfit_search_request *request, gfit_stage stage,
                           gfit_readings *readings, gfit_error *error) {
    maker m = {request, readings, NULL, NULL};
    if (stage == GFIT_BY_SHAPE) return add_arcs(&m, stage, error);
    m.batch = gfit_match_batch_new(request->alphabet->model);
    m.wanted = malloc((size_t)request->alphabet->count * sizeof *m.wanted);
    const gfit_status status =
        m.batch && m.wanted ? add_arcs(&m, stage, error) : gfit_fail_memory(error);
    free(m.batch);
    free(m.wanted);
    return status;
}
