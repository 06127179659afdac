#include "data/table/lattice/stationery.h"

#include <math.h>

/* In pixels: the shortest trace that counts, and how far the paper's lines run past the table. */
static const float LONG = 100, OVERRUN = 40;
/* The paper's lines have under this share of the strength of the heaviest rule. */
static const float FAINT = 0.55F;
/* The heavy rules of one direction are spread over this share of the length of the other's. */
static const float SPREAD = 0.7F;
enum { LEAST_LINES = 3 };

typedef struct {
    float least;              /* strength */
    gfit_range along, across; /* that they cover */
} heavy_rules;

static void widen(gfit_range *range, float from, float to) {
    *range = (gfit_range){gfit_min(range->lowest, from), gfit_max(range->highest, to)};
}

static heavy_rules find_heavy(const gfit_lines *lines) {
    heavy_rules heavy = {0, {INFINITY, -INFINITY}, {INFINITY, -INFINITY}};
    for (int i = 0; i < lines->count; i++)
        if (lines->at[i]->steady && gfit_rule_length(lines->at[i]) >= LONG)
            heavy.least = gfit_max(heavy.least, FAINT * lines->at[i]->strength);
    for (int i = 0; i < lines->count; i++) {
        const gfit_rule *rule = lines->at[i];
        if (!rule->steady || gfit_rule_length(rule) < LONG || rule->strength < heavy.least)
            continue;
        const float across = rule->across[gfit_rule_middle(rule)];
        widen(&heavy.along, gfit_rule_start(rule), gfit_rule_end(rule));
        widen(&heavy.across, across, across);
    }
    return heavy;
}

static bool is_stationery(const gfit_rule *rule, const heavy_rules *heavy) {
    return rule->strength < heavy->least && gfit_rule_length(rule) >= LONG &&
           (gfit_rule_start(rule) < heavy->along.lowest - OVERRUN ||
            gfit_rule_end(rule) > heavy->along.highest + OVERRUN);
}

void gfit_set_stationery_aside(gfit_ruling *lattice, int axis, gfit_lines *out) {
    gfit_lines *lines = &lattice->lines[axis];
    const heavy_rules heavy = find_heavy(lines), others = find_heavy(&lattice->lines[!axis]);
    int count = out->count = 0;
    if (others.least < FAINT * heavy.least) return;
    for (int i = 0; i < lines->count; i++) count += is_stationery(lines->at[i], &heavy);
    if (count < LEAST_LINES || heavy.across.highest - heavy.across.lowest <
                                   SPREAD * (others.along.highest - others.along.lowest))
        return;
    for (int i = lines->count - 1; i >= 0; i--) {
        if (!is_stationery(lines->at[i], &heavy)) continue;
        gfit_lines_insert(out, out->count, lines->at[i]);
        gfit_lines_remove(lines, i);
    }
}
