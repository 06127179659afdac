#include "read/search/search.h"

#include "read/search/arcs.h"

#include <math.h>
#include <stdlib.h>

/* A segment goes on to the next stage if it is a glyph with this probability. */
static const float LEAST_PROMISE[] = {[GFIT_BY_SHAPE] = 5e-3F, [GFIT_BY_CODES] = 0.02F};
/* Or with this share of it, if the text is known, since teaching has time. */
static const float TEXT_CAUTION = 0.2F;
/* A glyph's place is judged by its neighbours within about this many glyph heights, and by the
 * line's own measures, which are worth this many neighbours. */
static const float NEIGHBOURHOOD = 2.5F, LINE_WORTH = 0.5F;

static void weigh_arcs(const gfit_search_request *request, gfit_stage stage,
                       gfit_readings *readings) {
    for (size_t i = 0; i < readings->lattice.count; i++) {
        gfit_arc *arc = &readings->lattice.arcs[i];
        float features[GFIT_FEATURES];
        gfit_arc_features(request->alphabet, request->line, readings->evidence, arc, features);
        arc->weight = gfit_weigh(request->weights, stage, features);
    }
}

static bool is_glyph(int symbol) {
    return symbol == GFIT_SYMBOL_UNKNOWN || symbol >= GFIT_FIRST_CLASS;
}

static void mark_promising(gfit_readings *readings, float least) {
    const gfit_lattice *lattice = &readings->lattice;
    float promise = 0;
    for (size_t i = 0; i < lattice->count; i++) {
        const gfit_arc *arc = &lattice->arcs[i];
        if (i > 0 && arc[-1].segment != arc->segment) promise = 0;
        if (is_glyph(arc->symbol)) promise += arc->posterior;
        readings->evidence[arc->segment].promising |= promise >= least;
    }
}

/* Keeps what is promising with the constraint or without it, so that the two can be compared. */
static bool prune(const gfit_segmented_line *line, gfit_stage stage, gfit_readings *readings) {
    const float least = LEAST_PROMISE[stage] * (readings->constraint.text ? TEXT_CAUTION : 1);
    /* Shape alone does not know that a class may be a dot or a dash. */
    for (size_t i = 0; i < line->count; i++) {
        const gfit_segment *own = &line->segments[i];
        readings->evidence[i].promising =
            stage == GFIT_BY_SHAPE && own->parts == 1 && own->cuts == 0 && own->stray_count == 0;
    }
    mark_promising(readings, least);
    if (readings->constraint.most == 0) return true;
    double log_total;
    if (!gfit_sum_paths(&readings->lattice, &(gfit_constraint){0}, &log_total)) return false;
    mark_promising(readings, least);
    return true;
}

/* How much larger and lower than their classes expect the best path's glyphs are, near a box. */
static gfit_place excess_near(const gfit_search_request *request, const gfit_readings *readings,
                              gfit_box box) {
    const gfit_segmented_line *line = request->line;
    gfit_place sum = {0};
    float total = LINE_WORTH;
    for (size_t k = 0; k < readings->path.count; k++) {
        const gfit_arc *arc = &readings->lattice.arcs[readings->path.arcs[k]];
        const gfit_segment *glyph = &line->segments[arc->segment];
        const int middle = (glyph->ink.upright.left + glyph->ink.upright.right) / 2;
        if (arc->symbol < GFIT_FIRST_CLASS || (middle >= box.left && middle < box.right)) continue;
        const gfit_symbol *symbol = &request->alphabet->symbols[arc->symbol];
        const float away =
            (float)(2 * middle - box.left - box.right) / (2 * NEIGHBOURHOOD * line->image.unit);
        const float weight = 1 / (1 + away * away);
        sum.size += weight * (glyph->place.size - symbol->size.mean);
        sum.drop += weight * (glyph->place.drop - symbol->drop.mean);
        total += weight;
    }
    return (gfit_place){sum.size / total, sum.drop / total};
}

static void place_among_glyphs(const gfit_search_request *request, gfit_readings *readings) {
    for (size_t i = 0; i < request->line->count; i++) {
        const gfit_segment *segment = &request->line->segments[i];
        if (segment->parts > 1 && !readings->evidence[i].promising) continue;
        const gfit_place excess = excess_near(request, readings, segment->ink.upright);
        readings->evidence[i].place =
            (gfit_place){segment->place.size - excess.size,
                         (segment->place.drop - excess.drop) / expf(excess.size)};
    }
}

/* The first stage knows no classes, so unknown glyphs that the text leaves out would make its
 * length meaningless there. */
static void set_constraint(const gfit_search_request *request, gfit_stage stage,
                           gfit_readings *readings) {
    gfit_constraint *constraint = &readings->constraint;
    *constraint = request->constraint;
    if (stage != GFIT_BY_SHAPE || !constraint->text) return;
    for (size_t i = 0; i < constraint->most; i++)
        readings->unknown_text[i] =
            gfit_sign_named(request->alphabet->symbols[constraint->text[i]].label);
    constraint->text = readings->unknown_text;
    constraint->more_unknowns = false;
}

gfit_status gfit_search_line(const gfit_search_request *request, gfit_readings *readings,
                             gfit_error *error) {
    const gfit_segmented_line *line = request->line;
    *readings = (gfit_readings){
        .lattice.nodes = line->boundaries,
        .evidence = malloc((line->count + 1) * sizeof *readings->evidence),
        .unknown_text = malloc((request->constraint.most + 1) * sizeof *readings->unknown_text),
    };
    if (!readings->evidence || !readings->unknown_text) return gfit_fail_memory(error);
    for (size_t i = 0; i < line->count; i++)
        readings->evidence[i] =
            (gfit_evidence){.place = line->segments[i].place, .promising = true};

    for (gfit_stage stage = 0;; stage++) {
        set_constraint(request, stage, readings);
        GFIT_TRY(gfit_make_arcs(request, stage, readings, error));
        weigh_arcs(request, stage, readings);
        if (!gfit_sum_paths(&readings->lattice, &readings->constraint, &readings->log_total))
            return gfit_fail_memory(error);
        const bool last =
            stage == GFIT_BY_ALIGNMENT || stage == request->last_stage || !request->alphabet->model;
        gfit_path_free(&readings->path);
        if ((last || stage == GFIT_BY_CODES) &&
            !gfit_best_path(&readings->lattice, &readings->constraint, &readings->path))
            return gfit_fail_memory(error);
        if (last) return GFIT_OK;
        if (!prune(line, stage, readings)) return gfit_fail_memory(error);
        if (stage == GFIT_BY_CODES) place_among_glyphs(request, readings);
    }
}

void gfit_readings_free(gfit_readings *readings) {
    free(readings->lattice.arcs);
    free(readings->evidence);
    free(readings->unknown_text);
    gfit_path_free(&readings->path);
    *readings = (gfit_readings){0};
}
