/* A class's belief f settles at f = (1 - a) y + a W f. W averages over each glyph's links, and y is
 * the teacher's probability, plus a strong source at each labelled example. Beliefs flow easily
 * along a class's own variations, and hardly across the gaps between classes. */
#include "classify/train/propagation.h"

#include "classify/cluster/graph.h"
#include "classify/score/score.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_SOURCES_PER_CLASS = 20, /* with more, the teacher's opinions carry what they know */
    MAX_BELIEFS = 250000000,    /* glyphs times classes: a gigabyte */
};

/* The a above: a belief travels about 1 / (1 - a) links. */
#define FLOW 0.99F
/* What is left to settle by then, a^STEPS, changes few verdicts. */
enum { STEPS = 160 };
/* A glyph is labelled if its best class is believed this many times more than the next. */
#define MIN_ODDS 1.5F

/* A class is taken to be absent if the teacher agrees with less than this share of its verdicts. */
#define MIN_AGREEMENT 0.2

/* The nodes are the unlabelled glyphs, and after them some labelled examples. */
typedef struct {
    size_t unlabelled, count, classes;
    gfit_member *nodes;
    gfit_graph graph;
    size_t *opinions; /* the teacher's best class for each unlabelled glyph */
    float *beliefs;   /* a row of `count` for each class */
    float *scratch;   /* two such rows for each thread */
} propagation;

static size_t sources_of(const gfit_model *teacher, size_t c) {
    return gfit_min(MAX_SOURCES_PER_CLASS, gfit_model_examples(teacher, c));
}

/* A class's examples together weigh as much as its fair share of the unlabelled glyphs. */
static void add_sources(const propagation *s, const gfit_model *teacher) {
    size_t node = s->unlabelled;
    for (size_t c = 0; c < s->classes; c++) {
        const size_t sources = sources_of(teacher, c);
        for (size_t k = 0; k < sources; k++, node++) {
            const size_t example = gfit_evenly(k, sources, gfit_model_examples(teacher, c));
            s->nodes[node].pixels = gfit_model_example(teacher, c, example);
            s->beliefs[c * s->count + node] =
                1 + (float)s->unlabelled / (float)(s->classes * sources);
        }
    }
}

static void take_opinion(void *shared, size_t item, gfit_match *matches) {
    const propagation *s = shared;
    for (size_t c = 0; c < s->classes; c++) {
        s->beliefs[c * s->count + item] = (float)matches[c].probability;
        if (matches[c].score > matches[s->opinions[item]].score) s->opinions[item] = c;
    }
}

static void sum_over_links(const propagation *s, const float *in, float *out) {
    const gfit_graph *graph = &s->graph;
    for (size_t i = 0; i < s->count; i++) {
        float sum = 0;
        for (size_t k = graph->start[i]; k < graph->start[i + 1]; k++)
            sum += graph->links[k].weight * in[graph->links[k].to];
        out[i] = sum / graph->degree[i];
    }
}

static void propagate_class(void *shared, size_t c, int thread) {
    const propagation *s = shared;
    float *belief = s->beliefs + c * s->count;
    float *source = s->scratch + 2 * (size_t)thread * s->count, *sums = source + s->count;
    for (size_t i = 0; i < s->count; i++) source[i] = (1 - FLOW) * belief[i];
    for (int step = 0; step < STEPS; step++) {
        sum_over_links(s, belief, sums);
        for (size_t i = 0; i < s->count; i++) belief[i] = source[i] + FLOW * sums[i];
    }
    /* Every class gets the same total. Otherwise one with a poor example loses all its glyphs to a
     * neighbour.  */
    double total = 0;
    for (size_t i = 0; i < s->count; i++) total += belief[i];
    for (size_t i = 0; i < s->count; i++) belief[i] /= (float)total;
}

static size_t verdict(const propagation *s, size_t node, float min_odds) {
    size_t best = 0;
    float runner_up = 0;
    for (size_t c = 1; c < s->classes; c++) {
        const float belief = s->beliefs[c * s->count + node];
        const float leader = s->beliefs[best * s->count + node];
        if (belief > leader) best = c;
        runner_up = fmaxf(runner_up, fminf(belief, leader));
    }
    return s->beliefs[best * s->count + node] > min_odds * runner_up ? best : GFIT_NONE;
}

/* A class that is not among the glyphs at all must still put its belief somewhere, and so claims
 * some that are plainly another's. */
static gfit_status dismiss_absent(const propagation *s, gfit_error *error) {
    struct {
        size_t claimed, agreed;
    } *counts = calloc(s->classes, sizeof *counts);
    if (!counts) return gfit_fail_memory(error);
    for (size_t i = 0; i < s->unlabelled; i++) {
        const size_t c = verdict(s, i, 1);
        if (c == GFIT_NONE) continue;
        counts[c].claimed++;
        counts[c].agreed += c == s->opinions[i];
    }
    for (size_t c = 0; c < s->classes; c++)
        if ((double)counts[c].agreed <= MIN_AGREEMENT * (double)counts[c].claimed)
            memset(s->beliefs + c * s->count, 0, s->count * sizeof *s->beliefs);
    free(counts);
    return GFIT_OK;
}

static gfit_status propagate(propagation *s, const gfit_model *teacher, gfit_member *glyphs,
                             const gfit_context *context, gfit_error *error) {
    for (size_t i = 0; i < s->unlabelled; i++) s->nodes[i].pixels = glyphs[i].pixels;
    add_sources(s, teacher);
    const gfit_scoring opinions = {.model = teacher,
                                   .glyphs = s->nodes,
                                   .count = s->unlabelled,
                                   .visit = take_opinion,
                                   .shared = s};
    GFIT_TRY(gfit_score_glyphs(&opinions, context, error));
    GFIT_TRY(gfit_graph_build(s->nodes, s->count, context, &s->graph, error));
    GFIT_TRY(
        gfit_parallel_for(context, "propagating labels", s->classes, propagate_class, s, error));
    GFIT_TRY(dismiss_absent(s, error));
    for (size_t i = 0; i < s->unlabelled; i++)
        glyphs[i].label = gfit_model_label(teacher, verdict(s, i, MIN_ODDS));
    return GFIT_OK;
}

gfit_status gfit_propagate_labels(const gfit_model *teacher, gfit_member *glyphs, size_t count,
                                  const gfit_context *context, gfit_error *error) {
    propagation s = {.unlabelled = count, .count = count, .classes = teacher->index.class_count};
    if (count == 0 || s.classes == 0) return GFIT_OK;
    if (count * s.classes > MAX_BELIEFS)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "%zu unlabelled images are too many for %zu classes; the limit is %zu",
                         count, s.classes, MAX_BELIEFS / s.classes);
    for (size_t c = 0; c < s.classes; c++) s.count += sources_of(teacher, c);
    s.nodes = calloc(s.count, sizeof *s.nodes);
    s.opinions = calloc(s.count, sizeof *s.opinions);
    s.beliefs = calloc(s.count, s.classes * sizeof *s.beliefs);
    s.scratch = calloc(s.count, 2 * (size_t)context->threads * sizeof *s.scratch);
    const gfit_status status = s.nodes && s.opinions && s.beliefs && s.scratch
                                   ? propagate(&s, teacher, glyphs, context, error)
                                   : gfit_fail_memory(error);
    free(s.nodes);
    gfit_graph_free(&s.graph);
    free(s.opinions);
    free(s.beliefs);
    free(s.scratch);
    return status;
}
