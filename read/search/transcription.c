#include "read/search/transcription.h"

#include "read/quantile.h"

#include <math.h>
#include <stdlib.h>

/* In glyph heights. A gap is a space if it is wider than the first and than the line's usual gap by
 * the factor, and any gap wider than the last is. A narrow glyph is taken to fill the pitch. */
static const float LEAST_SPACE = 0.4F, SPACE_FACTOR = 2.2F, SURE_SPACE = 1.6F, PITCH = 0.5F;
/* The share of a line's gaps that are within its words, at least. */
static const float INNER_GAPS = 0.4F;
/* A glyph is plainly unknown if it is this strange, and so unfamiliar to every class. */
static const float PLAIN = 0.9F;
static const float PLAINLY_UNFAMILIAR = 0.02F;
/* Of a word in another script, some glyphs look known. So a word is unknown if its glyphs are this
 * strange on average, counting one more that is not. */
static const float FOREIGN = 0.4F;

static int middle_of(gfit_box box) {
    return (box.left + box.right) / 2;
}

/* The probability that a symbol stands where the segment does, however exactly it is cut. */
static float posterior_at(const gfit_segmented_line *line, const gfit_lattice *lattice, size_t arc,
                          int symbol) {
    enum { REACH = 2 * GFIT_MOST_PIECES };
    const gfit_arc *own = &lattice->arcs[arc];
    const gfit_box box = line->segments[own->segment].ink.upright;
    while (arc > 0 && lattice->arcs[arc - 1].from > own->from - REACH) arc--;
    float sum = 0;
    for (; arc < lattice->count && lattice->arcs[arc].from < own->to; arc++) {
        const gfit_box other = line->segments[lattice->arcs[arc].segment].ink.upright;
        if (lattice->arcs[arc].symbol == symbol &&
            3 * abs(middle_of(other) - middle_of(box)) <= gfit_box_width(box))
            sum += lattice->arcs[arc].posterior;
    }
    return gfit_min(sum, 1);
}

/* The arc of the likeliest class of an unknown glyph, or its own if no class is searched for. */
static const gfit_arc *likeliest_class(const gfit_lattice *lattice, const gfit_arc *unknown) {
    const gfit_arc *best = unknown, *end = lattice->arcs + lattice->count;
    for (const gfit_arc *arc = unknown + 1; arc < end && arc->segment == unknown->segment; arc++)
        if (best == unknown || arc->weight > best->weight) best = arc;
    return best;
}

static gfit_mark mark_of(const gfit_segmented_line *line, const gfit_readings *readings,
                         size_t index) {
    const gfit_lattice *lattice = &readings->lattice;
    const gfit_arc *arc = &lattice->arcs[index];
    const bool unknown = arc->symbol == GFIT_SYMBOL_UNKNOWN;
    if (unknown) arc = likeliest_class(lattice, arc);
    const gfit_ink_summary *ink = &line->segments[arc->segment].ink;
    const float strangeness = posterior_at(line, lattice, index, GFIT_SYMBOL_UNKNOWN);
    const bool familiar = readings->evidence[arc->segment].familiarity > PLAINLY_UNFAMILIAR;
    return (gfit_mark){.symbol = arc->symbol,
                       .source = ink->source,
                       .upright = ink->upright,
                       .probability = posterior_at(line, lattice, index, arc->symbol),
                       .familiarity = arc->familiarity,
                       .strangeness = familiar ? 0 : strangeness,
                       .unknown = unknown,
                       .plainly_unknown = unknown && !familiar && strangeness > PLAIN};
}

static float gap_before(const gfit_mark *mark, float unit) {
    float gap = (float)(mark->upright.left - mark[-1].upright.right) / unit;
    for (const gfit_mark *side = mark - 1; side <= mark; side++)
        gap -= gfit_max(PITCH - (float)gfit_box_width(side->upright) / unit, 0) / 2;
    return gap;
}

static bool find_spaces(gfit_transcription *text, float unit) {
    gfit_weighted *gaps = malloc((text->count + 1) * sizeof *gaps);
    if (!gaps) return false;
    size_t count = 0;
    for (size_t i = 1; i < text->count; i++)
        if (!gfit_is_sign(text->marks[i].symbol) && !gfit_is_sign(text->marks[i - 1].symbol))
            gaps[count++] = (gfit_weighted){gap_before(&text->marks[i], unit), 1};
    const float usual = gfit_weighted_quantile(gaps, count, INNER_GAPS);
    const float space = gfit_min(gfit_max(SPACE_FACTOR * usual, LEAST_SPACE + usual), SURE_SPACE);
    for (size_t i = 1; i < text->count; i++)
        text->marks[i].after_space = gap_before(&text->marks[i], unit) > space;
    free(gaps);
    return true;
}

static void mark_foreign_words(gfit_transcription *text) {
    gfit_mark *const last = text->marks + text->count;
    for (gfit_mark *first = text->marks, *end; first < last; first = end) {
        float strangeness = 0, glyphs = 1;
        for (end = first; end < last && (end == first || !end->after_space); end++) {
            strangeness += end->strangeness;
            glyphs += gfit_is_sign(end->symbol) ? 0 : 1;
        }
        for (gfit_mark *mark = first; mark < end && strangeness > FOREIGN * glyphs; mark++) {
            mark->unknown = mark->plainly_unknown = true;
            mark->probability *= 1 - strangeness / glyphs;
        }
    }
}

static int symbol_shown(const gfit_mark *mark) {
    return mark->plainly_unknown ? GFIT_SYMBOL_UNKNOWN : mark->symbol;
}

/* A text that shows no class at all is surely not what is written. */
static bool find_probability(gfit_readings *readings, gfit_transcription *text) {
    size_t length = text->count;
    while (length > 0 && symbol_shown(&text->marks[length - 1]) < GFIT_FIRST_CLASS) length--;
    int *symbols = malloc((length + 1) * sizeof *symbols);
    if (!symbols) return false;
    for (size_t i = 0; i < length; i++) symbols[i] = symbol_shown(&text->marks[i]);
    const bool any_length = readings->constraint.most == 0;
    const gfit_constraint spelt = {length, length, symbols,
                                   .open_end = any_length || length < text->count};
    double log_spelt = -INFINITY;
    const bool done = length == 0 || gfit_sum_paths(&readings->lattice, &spelt, &log_spelt);
    text->probability = fmin(exp(log_spelt - readings->log_total), 1);
    free(symbols);
    return done;
}

bool gfit_transcribe(const gfit_search_request *request, gfit_readings *readings,
                     gfit_transcription *out) {
    const gfit_path *path = &readings->path;
    *out = (gfit_transcription){.marks = malloc((path->count + 1) * sizeof *out->marks),
                                .log_total = readings->log_total};
    if (!out->marks) return false;
    for (size_t k = 0; k < path->count; k++)
        if (!readings->lattice.arcs[path->arcs[k]].silent)
            out->marks[out->count++] = mark_of(request->line, readings, path->arcs[k]);
    if (!find_spaces(out, request->line->image.unit)) return false;
    mark_foreign_words(out);
    return find_probability(readings, out);
}

void gfit_transcription_free(gfit_transcription *transcription) {
    free(transcription->marks);
    *transcription = (gfit_transcription){0};
}
