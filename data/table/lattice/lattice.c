#include "data/table/lattice/lattice.h"

#include "data/table/median.h"

#include <math.h>

/* A trace is a piece of a line if it lies within this many pixels of it, plus a share of the
 * distance over which the line had to be continued. */
static const float SAME_LINE = 2.5F, DRIFT = 0.02F;
/* The length in pixels at which a trace's own slope counts as much as its neighbours'. */
static const float TRUSTED_LENGTH = 80;

void gfit_lines_insert(gfit_lines *lines, int place, gfit_rule *rule) {
    for (int i = lines->count++; i > place; i--) lines->at[i] = lines->at[i - 1];
    lines->at[place] = rule;
}

void gfit_lines_remove(gfit_lines *lines, int place) {
    lines->count--;
    for (int i = place; i < lines->count; i++) lines->at[i] = lines->at[i + 1];
}

static float offset(const gfit_rule *trace, const gfit_rule *line, int strip) {
    return trace->across[strip] - line->across[strip];
}

static bool is_piece_of(const gfit_rule *trace, const gfit_rule *line) {
    const int nearest = gfit_min(gfit_max(gfit_rule_middle(line), trace->first), trace->last);
    const int gap = gfit_max(0, gfit_max(trace->first - line->last, line->first - trace->last));
    const float reach = gfit_max(SAME_LINE, line->width / 2) + DRIFT * (float)(gap * GFIT_STRIP);
    return fabsf(offset(trace, line, nearest)) <= reach;
}

/* Bends the line, beyond its end in the direction `step`, to run through the piece. */
static void splice(gfit_rule *line, const gfit_rule *piece, int step) {
    int *end = step > 0 ? &line->last : &line->first;
    const int near = step > 0 ? piece->first : piece->last;
    const int far = step > 0 ? piece->last : piece->first;
    if ((far - *end) * step <= 0) return;
    const float at_near = offset(piece, line, near), at_far = offset(piece, line, far);
    if (fabsf(at_far - at_near) > SAME_LINE + DRIFT * gfit_rule_length(piece)) return;
    for (int i = *end + step; i >= 0 && i < line->strips; i += step) {
        if ((near - i) * step > 0)
            line->across[i] += at_near * (float)(i - *end) / (float)(near - *end);
        else if ((far - i) * step >= 0)
            line->across[i] = piece->across[i];
        else
            line->across[i] += at_far;
    }
    *end = far;
}

/* The course that lies `share` of the way from one line to another. */
typedef struct {
    const gfit_rule *from, *to;
    float share;
} guide;

static float guide_at(const guide *self, int strip) {
    return self->from->across[strip] + self->share * offset(self->to, self->from, strip);
}

static void continue_along(gfit_rule *trace, const guide *course) {
    const float before = trace->across[trace->first] - guide_at(course, trace->first);
    const float after = trace->across[trace->last] - guide_at(course, trace->last);
    const float ratio = TRUSTED_LENGTH / gfit_rule_length(trace);
    const float slope =
        (after - before) / (float)(trace->last - trace->first) / (1 + ratio * ratio);
    for (int i = 0; i < trace->first; i++)
        trace->across[i] = guide_at(course, i) + before + slope * (float)(i - trace->first);
    for (int i = trace->last + 1; i < trace->strips; i++)
        trace->across[i] = guide_at(course, i) + after + slope * (float)(i - trace->last);
}

void gfit_lines_add(gfit_lines *lines, gfit_rule *trace) {
    const int middle = gfit_rule_middle(trace);
    int place = 0;
    while (place < lines->count && offset(trace, lines->at[place], middle) > 0) place++;
    if (lines->count) {
        gfit_rule *before = lines->at[gfit_max(place - 1, 0)];
        gfit_rule *after = lines->at[gfit_min(place, lines->count - 1)];
        const float behind = offset(trace, before, middle), ahead = offset(after, trace, middle);
        gfit_rule *nearer = behind < ahead ? before : after;
        if (is_piece_of(trace, nearer)) {
            splice(nearer, trace, 1);
            splice(nearer, trace, -1);
            return;
        }
        const guide course = {before, after, before == after ? 0 : behind / (behind + ahead)};
        continue_along(trace, &course);
    }
    if (lines->count < GFIT_MOST_LINES) gfit_lines_insert(lines, place, trace);
}

float gfit_lines_usual_width(const gfit_lines *lines) {
    float widths[GFIT_MOST_LINES + 2] = {0};
    int count = 0;
    for (int i = 0; i < lines->count; i++)
        if (lines->at[i]->width > 0) widths[count++] = lines->at[i]->width;
    return gfit_sort_for_median(widths, count);
}

float gfit_ruling_spacing(const gfit_ruling *lattice, int axis, int line) {
    const gfit_lines *others = &lattice->lines[!axis];
    const gfit_rule *middle = others->at[others->count / 2];
    gfit_rule *const *pair = lattice->lines[axis].at + line;
    return gfit_rule_meets(middle, pair[1]) - gfit_rule_meets(middle, pair[0]);
}

float gfit_ruling_usual_spacing(const gfit_ruling *lattice, int axis) {
    const int count = lattice->lines[axis].count - 1;
    float spacings[GFIT_MOST_LINES + 1] = {0}, rest = 0;
    for (int i = 0; i < count; i++) rest += spacings[i] = gfit_ruling_spacing(lattice, axis, i);
    gfit_sort_for_median(spacings, count);
    int i = 0;
    for (rest /= 2; i < count - 1 && rest > spacings[i]; i++) rest -= spacings[i];
    return spacings[i];
}
