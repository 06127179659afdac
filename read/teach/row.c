/* Shape alone gives the best path for each number of glyphs. Of those, the one is taken whose
 * weight is highest once its glyphs are also expected to be alike, and evenly spaced. */
#include "read/teach/row.h"

#include <math.h>
#include <stdlib.h>

/* The deviation of the log of a measure that is expected of a row, and in how many glyphs. */
static const double USUAL_DEVIATION = 0.15, DEVIATION_WORTH = 1;
/* That among the glyphs of an ordinary line, which the path's weight already allows for. */
static const double LINE_DEVIATION = 0.3;
/* The log likelihoods of the measures count this many times. */
static const double LIKENESS = 2;
/* The weights by shape favour cuts, since on a line the classes judge them later. A row has no
 * classes yet, and the halves of its glyphs may well be alike. */
static const double CUT_PRICE = 2;

/* How much likelier the values are under their own normal distribution than under a line's. */
static double likeness(gfit_sums seen) {
    if (seen.count < 2) return 0;
    const double scatter = seen.squares - seen.sum * seen.sum / seen.count;
    const double variance = (scatter + DEVIATION_WORTH * USUAL_DEVIATION * USUAL_DEVIATION) /
                            (seen.count - 1 + DEVIATION_WORTH);
    return (seen.count - 1) * log(LINE_DEVIATION / fmax(sqrt(variance), USUAL_DEVIATION));
}

static double merit_of(const gfit_segmented_line *line, const gfit_readings *readings) {
    const gfit_path *path = &readings->path;
    gfit_sums masses = {0}, widths = {0}, pitches = {0};
    double weight = path->count ? 0 : -INFINITY, before = NAN;
    for (size_t k = 0; k < path->count; k++) {
        const gfit_arc *arc = &readings->lattice.arcs[path->arcs[k]];
        weight += arc->weight;
        if (!path->spelling[k]) continue;
        const gfit_segment *glyph = &line->segments[arc->segment];
        const gfit_ink_summary *ink = &glyph->ink;
        weight -= CUT_PRICE * glyph->cuts;
        const double x = ink->moments.x / ink->moments.mass;
        gfit_sums_add(&masses, log(ink->moments.mass));
        gfit_sums_add(&widths, log(gfit_box_width(ink->upright) + line->image.unit / 4.0));
        if (!isnan(before)) gfit_sums_add(&pitches, log(fmax(x - before, 1)));
        before = x;
    }
    return weight + LIKENESS * (likeness(masses) + likeness(widths) + likeness(pitches));
}

static bool find_path(gfit_readings *readings, size_t count) {
    gfit_path_free(&readings->path);
    return gfit_best_path(&readings->lattice, &(gfit_constraint){count, .most = count},
                          &readings->path);
}

/* A glyph may be in three parts, or two may touch. */
static bool choose_path(const gfit_segmented_line *line, gfit_readings *readings) {
    size_t unaided = 0, best = 1;
    for (size_t k = 0; k < readings->path.count; k++)
        unaided += !readings->lattice.arcs[readings->path.arcs[k]].silent;
    double most = -INFINITY;
    for (size_t count = gfit_max(unaided / 3, 1); count <= unaided + unaided / 2 + 1; count++) {
        if (!find_path(readings, count)) return false;
        const double merit = merit_of(line, readings);
        if (merit <= most) continue;
        most = merit;
        best = count;
    }
    return find_path(readings, best);
}

gfit_status gfit_harvest_row(const gfit_lesson *lesson, gfit_harvest *harvest, gfit_error *error) {
    const gfit_segmented_line *line = &lesson->line;
    gfit_alphabet alphabet;
    gfit_readings readings = {0};
    const gfit_search_request request = {&alphabet, &gfit_default_search_weights, .line = line};
    gfit_status status = gfit_alphabet_make(NULL, NULL, &alphabet, error);
    if (status == GFIT_OK) status = gfit_search_line(&request, &readings, error);
    if (status == GFIT_OK &&
        !(choose_path(line, &readings) && gfit_take_glyphs(lesson, &readings, harvest)))
        status = gfit_fail_memory(error);
    for (gfit_found_glyph *own = harvest->glyphs; own < harvest->glyphs + harvest->count; own++) {
        own->certainty = 1;
        own->place =
            (gfit_place){own->place.size + logf(line->image.unit / lesson->sheet_unit), NAN};
    }
    gfit_readings_free(&readings);
    gfit_alphabet_free(&alphabet);
    return status;
}
