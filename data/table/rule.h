/* Rules: lines that are roughly horizontal or vertical, and may bend a little. */
#ifndef GFIT_DATA_TABLE_RULE_H
#define GFIT_DATA_TABLE_RULE_H

#include "data/table/ridges.h"

typedef struct {
    int strips;
    float *across;         /* its course, at the middle of every strip of the page */
    int first, last;       /* the strips between which it was seen; the rest is continuation */
    float strength, width; /* the medians of its ridges' */
    float wobble;          /* the root mean square distance of its ridges from their chord */
    bool steady; /* most of it is near those medians, unlike the top or the foot of printed words */
} gfit_rule;

typedef struct {
    int count;
    gfit_rule *at;
} gfit_rules;

/* Where the rule starts and ends, and its length, in pixels along it. */
static inline float gfit_rule_start(const gfit_rule *rule) {
    return (float)(rule->first * GFIT_STRIP);
}

static inline float gfit_rule_end(const gfit_rule *rule) {
    return (float)((rule->last + 1) * GFIT_STRIP);
}

static inline float gfit_rule_length(const gfit_rule *rule) {
    return gfit_rule_end(rule) - gfit_rule_start(rule);
}

static inline int gfit_rule_middle(const gfit_rule *rule) {
    return (rule->first + rule->last) / 2;
}

/* Its position across, anywhere along. */
static inline float gfit_rule_at(const gfit_rule *rule, float along) {
    const float place = along / GFIT_STRIP - 0.5F;
    const int strip = (int)gfit_clamp(place, 0, (float)(rule->strips - 2));
    const float *pair = rule->across + strip;
    return pair[0] + (place - (float)strip) * (pair[1] - pair[0]);
}

/* How far along a rule it meets one of the other direction. Each step of the iteration shrinks the
 * error by the product of their slopes. */
static inline float gfit_rule_meets(const gfit_rule *rule, const gfit_rule *other) {
    enum { STEPS = 4 };
    float along = other->across[gfit_rule_middle(other)];
    for (int i = 0; i < STEPS; i++) along = gfit_rule_at(other, gfit_rule_at(rule, along));
    return along;
}

#endif
