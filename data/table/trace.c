/* The tracker is an alpha-beta filter of position and slope. Its gains are those of a straight
 * line fitted by least squares to the last n ridges: 2 (2n - 1) / n (n + 1) and 6 / n (n + 1). */
#include "data/table/trace.h"

#include "base/grow.h"
#include "data/table/median.h"

#include <math.h>
#include <stdlib.h>

/* In strips. */
enum {
    SEED = 4,            /* the unbroken run that starts a trace */
    MEMORY = 12,         /* the most that the tracker fits to, so that it follows a curved page */
    LONGEST_GAP = 1,     /* of bare paper; a longer one may lie between two tables */
    LONGEST_HIDDEN = 12, /* under other ink */
    END_SPAN = 24,       /* whose chord continues a rule past its end */
};
/* Of one direction. A page has more only if it is all texture, and the shortest are dropped. */
enum { MOST_RULES = 3000 };

static const float STEEPEST = 0.6F; /* slope, which is 31 degrees */
/* A ridge continues a trace within this many pixels, plus a share of its width, of the forecast. */
static const float GATE = 0.8F, GATE_WIDTHS = 0.15F;
/* A ridge under this share of a trace's strength is not its continuation. */
static const float FADED = 0.3F;
/* Noise and texture can be traced too, but are not this many times as strong as their clutter. */
static const float PROMINENCE = 2;
/* In a steady trace, the first share of the strips vary from the median by at most the second. */
static const float STEADY = 0.6F, VARIATION = 0.25F;

typedef struct {
    gfit_ridges ridges;
    int strips;
    gfit_ridge **path; /* the trace's ridge in each strip, or null */
    float *spare;      /* three values for each strip */
} tracer;

typedef struct {
    float across, slope; /* the slope is in pixels a strip, in the direction of travel */
    float strength, width;
    int count;
} track;

static void update(track *self, const gfit_ridge *ridge) {
    const float n = (float)gfit_min(++self->count, MEMORY), miss = ridge->across - self->across;
    self->across += miss * 2 * (2 * n - 1) / (n * (n + 1));
    self->slope += miss * 6 / (n * (n + 1));
    self->strength += (ridge->strength - self->strength) / n;
    self->width += (ridge->width - self->width) / n;
}

static bool is_bare(const gfit_ridges *ridges, int strip, const track *at) {
    const gfit_axis_view profiles = gfit_view_of(&ridges->profiles, GFIT_VERTICAL);
    return gfit_view_sample(&profiles, strip, at->across) < FADED * at->strength;
}

/* Fills the path from a strip on, in the direction `step`. Returns the strip where it ends, and
 * leaves the track as it was there. After a gap, it takes two ridges in a row to go on. */
static int follow(tracer *self, track *state, int end, int step) {
    track now = *state;
    int bare = 0;
    for (int strip = end + step; strip >= 0 && strip < self->strips; strip += step) {
        now.across += now.slope;
        const float gate = now.count == 1 ? STEEPEST * GFIT_STRIP : GATE + GATE_WIDTHS * now.width;
        gfit_ridge *ridge = gfit_ridge_near(&self->ridges, strip, now.across, gate);
        if (ridge && ridge->strength < FADED * now.strength) ridge = NULL;
        self->path[strip] = ridge;
        if (ridge) update(&now, ridge);
        if (fabsf(now.slope) > STEEPEST * GFIT_STRIP) break;
        if (ridge && self->path[strip - step]) {
            *state = now;
            end = strip;
            bare = 0;
        } else if (!ridge) {
            bare += is_bare(&self->ridges, strip, &now);
            const int longest = gfit_min(now.count, LONGEST_HIDDEN);
            if (now.count < SEED || bare > LONGEST_GAP || abs(strip - end) > longest) break;
        }
    }
    return end;
}

/* Joins the ridges by straight lines, smooths them, and continues both ends. */
static void lay_course(const tracer *self, gfit_rule *rule) {
    const int first = rule->first, last = rule->last;
    float *joined = self->spare, *across = rule->across;
    for (int from = first, to = first + 1; to <= last; to++) {
        if (!self->path[to]) continue;
        const float start = self->path[from]->across, rise = self->path[to]->across - start;
        for (int i = from; i <= to; i++)
            joined[i] = start + rise * (float)(i - from) / (float)(to - from);
        from = to;
    }
    for (int i = first; i <= last; i++) {
        const int reach = gfit_min(2, gfit_min(i - first, last - i));
        float sum = 0;
        for (int j = i - reach; j <= i + reach; j++) sum += joined[j];
        across[i] = sum / (float)(2 * reach + 1);
    }
    const int span = gfit_min(last - first, END_SPAN);
    const float before = (across[first + span] - across[first]) / (float)span;
    const float after = (across[last] - across[last - span]) / (float)span;
    for (int i = first - 1; i >= 0; i--) across[i] = across[i + 1] - before;
    for (int i = last + 1; i < rule->strips; i++) across[i] = across[i - 1] + after;
}

static bool is_steady(const tracer *self, const gfit_rule *rule) {
    int usual = 0;
    for (int i = rule->first; i <= rule->last; i++) {
        const gfit_ridge *ridge = self->path[i];
        usual += ridge && fabsf(ridge->strength - rule->strength) <= VARIATION * rule->strength &&
                 fabsf(ridge->width - rule->width) <= VARIATION * rule->width;
    }
    return (float)usual >= STEADY * (float)(rule->last - rule->first + 1);
}

/* Takes the ridges. Returns whether they stand out from those beside them. */
static bool measure(const tracer *self, gfit_rule *rule) {
    const float start = rule->across[rule->first];
    const float slope = (rule->across[rule->last] - start) / (float)(rule->last - rule->first);
    float *strengths = self->spare, *widths = self->spare + self->strips,
          *clutter = widths + self->strips;
    float squares = 0;
    int count = 0;
    for (int i = rule->first; i <= rule->last; i++) {
        gfit_ridge *ridge = self->path[i];
        if (!ridge) continue;
        ridge->taken = true;
        const float off = ridge->across - start - slope * (float)(i - rule->first);
        squares += off * off;
        strengths[count] = ridge->strength;
        clutter[count] = ridge->clutter;
        widths[count++] = ridge->width;
    }
    rule->strength = gfit_sort_for_median(strengths, count);
    rule->width = gfit_sort_for_median(widths, count);
    rule->steady = is_steady(self, rule);
    rule->wobble = sqrtf(squares / (float)count);
    return rule->strength >= PROMINENCE * gfit_sort_for_median(clutter, count);
}

/* Goes forward from a ridge, then all the way back with the slope that this has settled. */
static bool trace_from(tracer *self, int strip, gfit_ridge *seed, gfit_rule *rule) {
    track state = {seed->across, 0, seed->strength, seed->width, 1};
    self->path[strip] = seed;
    const int last = follow(self, &state, strip, 1);
    if (state.count < SEED) return false;
    state.slope = -state.slope;
    *rule = (gfit_rule){self->strips, .first = follow(self, &state, last, -1), .last = last};
    return last - rule->first + 1 >= SEED;
}

static bool trace_all(tracer *self, gfit_rules *out) {
    size_t capacity = 0;
    for (int strip = 0; strip < self->strips; strip++)
        for (int i = self->ridges.starts[strip]; i < self->ridges.starts[strip + 1]; i++) {
            gfit_ridge *seed = &self->ridges.at[i];
            gfit_rule rule;
            if (seed->taken || !trace_from(self, strip, seed, &rule)) continue;
            gfit_rule *grown = gfit_grow(out->at, &capacity, (size_t)out->count + 1, sizeof rule);
            if (!grown) return false;
            out->at = grown;
            rule.across = malloc((size_t)self->strips * sizeof *rule.across);
            if (!rule.across) return false;
            lay_course(self, &rule);
            if (measure(self, &rule))
                out->at[out->count++] = rule;
            else
                free(rule.across);
        }
    return true;
}

static int longest_first(const void *one, const void *other) {
    const gfit_rule *a = one, *b = other;
    const int longer = (b->last - b->first) - (a->last - a->first);
    if (longer || a->first != b->first) return longer ? longer : a->first - b->first;
    return a->across[a->first] < b->across[b->first] ? -1 : 1;
}

bool gfit_trace_rules(const gfit_axis_view *view, gfit_rules *out) {
    *out = (gfit_rules){0};
    tracer self = {.strips = gfit_blocks(view->length, GFIT_STRIP)};
    self.path = calloc((size_t)self.strips, sizeof(gfit_ridge *));
    self.spare = calloc(3 * (size_t)self.strips, sizeof *self.spare);
    const bool done =
        gfit_find_ridges(view, &self.ridges) && self.path && self.spare && trace_all(&self, out);
    gfit_ridges_free(&self.ridges);
    free((void *)self.path);
    free(self.spare);
    if (out->count) qsort(out->at, (size_t)out->count, sizeof *out->at, longest_first);
    while (out->count > MOST_RULES) free(out->at[--out->count].across);
    return done;
}

void gfit_rules_free(gfit_rules *rules) {
    for (int i = 0; i < rules->count; i++) free(rules->at[i].across);
    free(rules->at);
}
