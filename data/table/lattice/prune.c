/* Main rules are drawn over much of the table, and reach the rules that they meet. Lines are struck
 * off in rounds of rising strictness, since each false one cuts up the edges of the true ones. A
 * line that fails is a rule after all, beside merged cells, if it flawlessly divides a cell. */
#include "data/table/lattice/prune.h"

#include "data/table/lattice/evidence.h"
#include "data/table/median.h"

#include <math.h>

enum { ROUNDS = 4 };
static const float MAIN_SUPPORT = 0.45F, FLAWLESS = 0.9F;

/* A rule only one cell long could be a 1. It strays from its chord by no more than this many
 * pixels, plus shares of its width and length, */
static const float WOBBLE = 0.2F, WOBBLE_WIDTHS = 0.1F, WOBBLE_SHARE = 0.003F;
/* its slope is this near to its neighbours', give or take a pixel, */
static const float TILT = 0.03F;
/* and it has no more than this many times the ink of the heavier rule at its ends. */
static const float HEAVIER = 1.6F;
/* Among longer rules, it also has the ink and the width of one of them, to within this factor. */
static const float ALIKE = 1.2F;

/* A crease or a smudge has under these shares of the usual strength and of the longest length. */
static const float FAINT = 0.35F, SHORT = 0.6F;
/* Rules of this strength are not faint beside any ink. */
static const float PLAIN_STRENGTH = 16;

/* Cells are at least this many widths of their rules across; the counters of glyphs are fewer. */
static const float LEAST_SPACING = 5;
/* An empty box, or cells with unsteady rules, which little else tells from print, are this many. */
static const float BOX_SPACING = 11;

static bool has_cells(const gfit_ruling *lattice) {
    return lattice->lines[GFIT_HORIZONTAL].count > 1 && lattice->lines[GFIT_VERTICAL].count > 1;
}

static float quality(gfit_edge edge) {
    return gfit_min(edge.drawn, edge.joined);
}

/* The mean quality of a rule's edges, by length. */
static float support(const gfit_ruling *lattice, int axis, const gfit_rule *rule) {
    float sum = 0, length = 0;
    for (int from = 0; from + 1 < lattice->lines[!axis].count; from++) {
        const gfit_edge edge = gfit_measure_edge(lattice, axis, rule, from);
        sum += edge.length * quality(edge);
        length += edge.length;
    }
    return sum / gfit_max(length, 1.0F);
}

static int place_of(const gfit_lines *lines, const gfit_rule *rule) {
    const int middle = gfit_rule_middle(rule);
    int place = 0;
    while (place < lines->count && lines->at[place]->across[middle] < rule->across[middle]) place++;
    return place;
}

static bool is_parallel(const gfit_lines *lines, const gfit_rule *rule) {
    enum { REACH = 2 };
    const int place = place_of(lines, rule);
    float rises[2 * REACH + 1] = {0};
    int count = 0;
    for (int i = gfit_max(place - REACH, 0); i <= place + REACH && i < lines->count; i++)
        rises[count++] = lines->at[i]->across[rule->last] - lines->at[i]->across[rule->first];
    const float rise = rule->across[rule->last] - rule->across[rule->first];
    return fabsf(rise - gfit_sort_for_median(rises, count)) <= 1 + TILT * gfit_rule_length(rule);
}

static float weight(const gfit_rule *rule) {
    return rule->strength * rule->width;
}

static bool is_straight(const gfit_rule *rule) {
    return rule->wobble <=
           WOBBLE + WOBBLE_WIDTHS * rule->width + WOBBLE_SHARE * gfit_rule_length(rule);
}

/* Whether a rule's edge from the line `from` is unlike a stroke of the pen. */
static bool looks_ruled(const gfit_ruling *lattice, int axis, const gfit_rule *rule, int from) {
    gfit_rule *const *ends = lattice->lines[!axis].at + from;
    return is_straight(rule) &&
           weight(rule) <= HEAVIER * gfit_max(weight(ends[0]), weight(ends[1])) &&
           is_parallel(&lattice->lines[axis], rule);
}

static bool is_alike(float a, float b) {
    return gfit_max(a, b) <= ALIKE * gfit_min(a, b);
}

static bool has_twin(const gfit_lines *lines, const gfit_rule *rule) {
    for (int i = 0; i < lines->count; i++)
        if (is_alike(weight(lines->at[i]), weight(rule)) &&
            is_alike(lines->at[i]->width, rule->width))
            return true;
    return lines->count == 2;
}

/* Elsewhere its course is only continued, and may lie over a true rule. */
static bool was_seen(const gfit_ruling *lattice, int axis, const gfit_rule *rule, int from) {
    gfit_rule *const *ends = lattice->lines[!axis].at + from;
    const float middle = (gfit_rule_meets(rule, ends[0]) + gfit_rule_meets(rule, ends[1])) / 2;
    return middle > gfit_rule_start(rule) && middle < gfit_rule_end(rule);
}

static bool divides_a_cell(const gfit_ruling *lattice, int axis, const gfit_rule *rule) {
    const gfit_lines *lines = &lattice->lines[axis];
    const int place = place_of(lines, rule);
    if (place == 0 || place == lines->count) return false;
    int run = 0;
    for (int from = 0; from + 1 < lattice->lines[!axis].count; from++) {
        const gfit_edge edge = gfit_measure_edge(lattice, axis, rule, from);
        if (edge.length < 2 * GFIT_STRIP) continue;
        run = was_seen(lattice, axis, rule, from) && quality(edge) >= FLAWLESS ? run + 1 : 0;
        if (run > 2 || (run && looks_ruled(lattice, axis, rule, from) && has_twin(lines, rule)))
            return true;
    }
    return false;
}

/* Moves the lines with too little support to `doubtful`. Both directions are judged at once. */
static void strike_off(gfit_ruling *lattice, float least, gfit_lines doubtful[GFIT_AXES]) {
    const gfit_ruling before = *lattice;
    for (int axis = 0; axis < GFIT_AXES; axis++)
        for (int i = before.lines[axis].count - 1; i >= 0; i--) {
            gfit_rule *rule = before.lines[axis].at[i];
            if (support(&before, axis, rule) >= least) continue;
            gfit_lines_insert(&doubtful[axis], doubtful[axis].count, rule);
            gfit_lines_remove(&lattice->lines[axis], i);
        }
}

static void strike_off_smudges(gfit_lines *lines) {
    float longest = 0, strengths[GFIT_MOST_LINES] = {0};
    int count = 0;
    for (int i = 0; i < lines->count; i++)
        longest = gfit_max(longest, gfit_rule_length(lines->at[i]));
    for (int i = 0; i < lines->count; i++)
        if (gfit_rule_length(lines->at[i]) >= SHORT * longest)
            strengths[count++] = lines->at[i]->strength;
    const float usual = gfit_sort_for_median(strengths, count);
    for (int i = lines->count - 1; i >= 0; i--)
        if (lines->at[i]->strength < FAINT * usual &&
            gfit_rule_length(lines->at[i]) < SHORT * longest)
            gfit_lines_remove(lines, i);
}

/* In a single row of cells, a 1 from top to bottom has all the support of a rule. */
static void strike_off_strokes(gfit_ruling *lattice, int axis) {
    if (lattice->lines[!axis].count != 2) return;
    gfit_lines *lines = &lattice->lines[axis];
    for (int i = lines->count - 2; i > 0; i--)
        if (!looks_ruled(lattice, axis, lines->at[i], 0)) gfit_lines_remove(lines, i);
}

static bool is_thin(const gfit_ruling *lattice, int axis) {
    const gfit_lines *lines = &lattice->lines[axis];
    int steady = 0;
    for (int i = 0; i < lines->count; i++) steady += lines->at[i]->steady;
    const float least = 2 * steady > lines->count ? LEAST_SPACING : BOX_SPACING;
    return gfit_ruling_usual_spacing(lattice, axis) >=
           gfit_max(least * gfit_lines_usual_width(lines), 3.0F * GFIT_STRIP);
}

/* Noise, and print that shows through the page, make faint lattices too, but ragged or empty ones.
 */
static bool is_ghost(const gfit_ruling *lattice) {
    float strengths[2 * GFIT_MOST_LINES] = {0};
    int count = 0;
    for (int axis = 0; axis < GFIT_AXES; axis++)
        for (int i = 0; i < lattice->lines[axis].count; i++)
            strengths[count++] = lattice->lines[axis].at[i]->strength;
    if (gfit_sort_for_median(strengths, count) >=
        gfit_min(FAINT * lattice->ink_level, PLAIN_STRENGTH))
        return false;
    const int rows = lattice->lines[GFIT_HORIZONTAL].count - 1;
    const int columns = lattice->lines[GFIT_VERTICAL].count - 1;
    int inked = 0;
    for (int i = 0; i < rows * columns && inked < 2; i++)
        inked += gfit_cell_has_ink(lattice, GFIT_HORIZONTAL, i / columns, i % columns);
    if (inked < 2) return true;
    float supports = 0;
    for (int axis = 0; axis < GFIT_AXES; axis++)
        for (int i = 0; i < lattice->lines[axis].count; i++)
            supports += support(lattice, axis, lattice->lines[axis].at[i]);
    return supports < FLAWLESS * (float)count;
}

static bool is_printed(const gfit_ruling *lattice, int axis) {
    const gfit_lines *lines = &lattice->lines[axis];
    const float side = gfit_ruling_usual_spacing(lattice, axis);
    for (int i = 0; i < lines->count; i++)
        if (!is_straight(lines->at[i]) || side < BOX_SPACING * lines->at[i]->width) return false;
    return true;
}

/* A square 0 or 8 has one or two cells, with nothing in them. */
static bool is_glyph(const gfit_ruling *lattice) {
    const int rows = lattice->lines[GFIT_HORIZONTAL].count - 1;
    const int columns = lattice->lines[GFIT_VERTICAL].count - 1;
    if (rows * columns > 2) return false;
    if (is_printed(lattice, GFIT_HORIZONTAL) && is_printed(lattice, GFIT_VERTICAL)) return false;
    return !gfit_cell_has_ink(lattice, GFIT_HORIZONTAL, 0, 0) &&
           !gfit_cell_has_ink(lattice, GFIT_HORIZONTAL, rows - 1, columns - 1);
}

bool gfit_prune_lattice(gfit_ruling *lattice) {
    gfit_lines doubtful[GFIT_AXES] = {0};
    if (!has_cells(lattice)) return false;
    for (int axis = 0; axis < GFIT_AXES; axis++) strike_off_smudges(&lattice->lines[axis]);
    for (int round = 1; round <= ROUNDS + 1 && has_cells(lattice); round++)
        strike_off(lattice, MAIN_SUPPORT * (float)gfit_min(round, ROUNDS) / ROUNDS, doubtful);
    if (!has_cells(lattice)) return false;
    for (int axis = 0; axis < GFIT_AXES; axis++) strike_off_strokes(lattice, axis);
    if (!is_thin(lattice, GFIT_HORIZONTAL) || !is_thin(lattice, GFIT_VERTICAL) || is_ghost(lattice))
        return false;

    const gfit_ruling frame = *lattice;
    for (int axis = 0; axis < GFIT_AXES; axis++)
        for (int i = 0; i < doubtful[axis].count; i++) {
            gfit_rule *rule = doubtful[axis].at[i];
            gfit_lines *lines = &lattice->lines[axis];
            if (divides_a_cell(&frame, axis, rule))
                gfit_lines_insert(lines, place_of(lines, rule), rule);
        }
    return !is_glyph(lattice);
}
