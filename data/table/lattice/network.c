#include "data/table/lattice/network.h"

#include <math.h>
#include <stdlib.h>

/* A trace loses its ridge where it meets a rule, so it may stop this many pixels short of one. */
static const float SHORTFALL = 1.5F * GFIT_STRIP;
/* The facing sides of two boxes in a row are at most this share of their length apart, and their
 * lengths and ends agree to within the other. */
static const float BOX_GAP = 0.6F, BOX_MISMATCH = 0.2F;

/* The pieces of a broken rule are at most this many pixels apart, and at least as long. */
static const float LONGEST_BREAK = 48;

static int root_of(int *parents, int member) {
    while (parents[member] != member) member = parents[member] = parents[parents[member]];
    return member;
}

static void unite(int *parents, int one, int other) {
    const int a = root_of(parents, one), b = root_of(parents, other);
    parents[gfit_max(a, b)] = gfit_min(a, b);
}

static bool reaches(const gfit_rule *rule, float along, float slack) {
    return along >= gfit_rule_start(rule) - slack && along <= gfit_rule_end(rule) + slack;
}

/* A quick test: neither rule strays sideways by more than its length. */
static bool may_reach(const gfit_rule *rule, const gfit_rule *other) {
    return reaches(rule, other->across[gfit_rule_middle(other)], gfit_rule_length(other));
}

static bool touch(const gfit_rule *row, const gfit_rule *column) {
    if (!may_reach(row, column) || !may_reach(column, row)) return false;
    const float x = gfit_rule_meets(row, column);
    return reaches(row, x, SHORTFALL + column->width / 2) &&
           reaches(column, gfit_rule_at(row, x), SHORTFALL + row->width / 2);
}

static bool face_each_other(const gfit_rule *a, const gfit_rule *b) {
    const float length = gfit_rule_length(a), slack = BOX_MISMATCH * length + GFIT_STRIP;
    const int middle = gfit_rule_middle(a);
    return fabsf(gfit_rule_start(a) - gfit_rule_start(b)) <= slack &&
           fabsf(gfit_rule_end(a) - gfit_rule_end(b)) <= slack &&
           fabsf(a->across[middle] - b->across[middle]) <= BOX_GAP * length;
}

/* What a vertical trace touches: the horizontal traces at its ends, and how many others. */
typedef struct {
    const gfit_rule *top, *bottom;
    int between;
} contacts;

static void add_contact(contacts *self, const gfit_rule *row, const gfit_rule *column) {
    const float y = gfit_rule_meets(column, row), slack = SHORTFALL + row->width;
    if (y < gfit_rule_start(column) + slack)
        self->top = row;
    else if (y > gfit_rule_end(column) - slack)
        self->bottom = row;
    else
        self->between++;
}

/* Of a box that is about as wide as it is high, or narrower. */
static bool is_box_side(const contacts *self, const gfit_rule *column) {
    return self->top && self->bottom && self->between < 2 &&
           gfit_rule_length(self->top) < 2 * gfit_rule_length(column);
}

static bool ends_at_rule(const gfit_rule *rule, float end, const gfit_rules *others) {
    for (int i = 0; i < others->count && gfit_rule_length(&others->at[i]) > LONGEST_BREAK / 2; i++)
        if (touch(rule, &others->at[i]) &&
            fabsf(gfit_rule_meets(rule, &others->at[i]) - end) <= SHORTFALL)
            return true;
    return false;
}

/* The rules of two tables may be in line too, but then both end at borders. */
static bool is_broken_from(const gfit_rule *before, const gfit_rule *after,
                           const gfit_rules *others) {
    const float from = gfit_rule_end(before), to = gfit_rule_start(after), gap = to - from;
    if (gap < 0 || gap > LONGEST_BREAK || !before->steady || !after->steady) return false;
    const float middle = (from + to) / 2;
    return fabsf(gfit_rule_at(before, middle) - gfit_rule_at(after, middle)) <=
               before->width / 2 + 1 &&
           !(ends_at_rule(before, from, others) && ends_at_rule(after, to, others));
}

static void mend_breaks(const gfit_rules *rules, const gfit_rules *others, int first,
                        int *parents) {
    int count = 0;
    while (count < rules->count && gfit_rule_length(&rules->at[count]) >= LONGEST_BREAK) count++;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++)
            if (is_broken_from(&rules->at[i], &rules->at[j], others))
                unite(parents, first + i, first + j);
}

int *gfit_find_networks(const gfit_rules traces[GFIT_AXES]) {
    const gfit_rules *rows = &traces[GFIT_HORIZONTAL], *columns = &traces[GFIT_VERTICAL];
    const int count = rows->count + columns->count;
    int *parents = calloc((size_t)count + 1, sizeof *parents);
    int *sides = calloc((size_t)columns->count + 1, sizeof *sides), side_count = 0;
    if (!parents || !sides) {
        free(parents);
        free(sides);
        return NULL;
    }
    for (int i = 0; i < count; i++) parents[i] = i;
    for (int j = 0; j < columns->count; j++) {
        const gfit_rule *column = &columns->at[j];
        contacts met = {0};
        for (int i = 0; i < rows->count; i++) {
            if (!touch(&rows->at[i], column)) continue;
            unite(parents, i, rows->count + j);
            add_contact(&met, &rows->at[i], column);
        }
        if (!is_box_side(&met, column)) continue;
        for (int k = 0; k < side_count; k++)
            if (face_each_other(&columns->at[sides[k]], column))
                unite(parents, rows->count + sides[k], rows->count + j);
        sides[side_count++] = j;
    }
    mend_breaks(rows, columns, 0, parents);
    mend_breaks(columns, rows, rows->count, parents);
    for (int i = 0; i < count; i++) parents[i] = root_of(parents, i);
    free(sides);
    return parents;
}
