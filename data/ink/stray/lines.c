/* A Hough transform over the heights of a line's two ends. The vote is for a ridge: ink with less
 * on both sides of it. */
#include "data/ink/stray/lines.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = GFIT_BITMAP_SIDE, SHORTEST = 12, LEAST_SECTIONS = 4 };
/* Over fewer pixels than this, a hand's stroke is as straight and even as print. */
enum { SHORTEST_PRINTED = 20 };

/* Shares of a line's length: how much of it shows as a ridge, and the longest gap in it. */
static const float LEAST_RIDGE = 0.2F, LONGEST_GAP = 0.1F;
/* The median deviation of a printed line's middle, in pixels, and of its width, as a share. */
static const float PRINTED_WOBBLE = 0.2F, PRINTED_UNEVENNESS = 0.1F;

/* How far a pixel grid can move a section's middle from the line's. */
static const float MOST_OFF = 0.55F;
/* The error allowed in a line's profile: in pixels across it, and in shares of the level. */
static const float SLACK = 0.1F;

/* The ink's box as columns across the lines that are sought, in shares of the level, with black
 * margins above and below. */
enum { PAD = 8 };
typedef struct {
    int length, height;
    int reach; /* from a line's middle to the paper beside it */
    float at[SIDE][PAD + SIDE + PAD];
} strip;

static float sample(const strip *s, int x, float y) {
    const int row = (int)(y + PAD);
    const float below = y + PAD - (float)row;
    return (1 - below) * s->at[x][row] + below * s->at[x][row + 1];
}

static float height_at(const strip *s, const gfit_stray_line *line, int x) {
    const float y = line->start + (line->end - line->start) * (float)x / (float)(s->length - 1);
    return gfit_clamp(y, -2, (float)s->height + 1);
}

static float beside(const strip *s, int x, float y) {
    return gfit_max(sample(s, x, y - (float)s->reach), sample(s, x, y + (float)s->reach));
}

static int longest_gap(int length) {
    return 1 + (int)(LONGEST_GAP * (float)length);
}

/* The mean ridge, or 0 if the line has too long a gap. */
static float vote(const strip *s, int start, int end) {
    const float slope = (float)(end - start) / (float)(s->length - 1);
    float ridge = 0;
    for (int x = 0, gap = 0; x < s->length; x++) {
        const float y = (float)start + slope * (float)x, ink = sample(s, x, y);
        gap = ink > GFIT_INKED ? 0 : gap + 1;
        if (gap > longest_gap(s->length)) return 0;
        ridge += gfit_max(ink - beside(s, x, y), 0);
    }
    return ridge / (float)s->length;
}

/* The heights at which a line could start or end, to have ink within a gap of that side. */
static uint64_t possible_ends(const strip *s, int side, int step) {
    uint64_t ends = 0;
    for (int k = 0; k <= longest_gap(s->length); k++)
        for (int y = 0; y < s->height; y++)
            ends |= (uint64_t)(s->at[side + k * step][PAD + y] > GFIT_INKED) << y;
    return ends | ends << 1 | ends >> 1;
}

static bool find_best(const strip *s, gfit_stray_line *best) {
    const uint64_t starts = possible_ends(s, 0, 1), ends = possible_ends(s, s->length - 1, -1);
    float most = LEAST_RIDGE;
    for (int start = 0; start < s->height; start++)
        for (int end = 0; end < s->height && starts >> start & 1; end++) {
            if (!(ends >> end & 1) || abs(end - start) > s->length) continue;
            const float ridge = vote(s, start, end);
            if (ridge <= most) continue;
            most = ridge;
            best->start = (float)start;
            best->end = (float)end;
        }
    return most > LEAST_RIDGE;
}

static int ascending(const void *left, const void *right) {
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

static float median(float *values, int count) {
    qsort(values, (size_t)count, sizeof *values, ascending);
    return values[count / 2];
}

/* The line's cross-sections where it lies on bare paper. */
typedef struct {
    int count;
    float x[SIDE], y[SIDE], mass[SIDE]; /* y is of the centre of mass */
} sections;

static void cut_sections(const strip *s, const gfit_stray_line *line, sections *out) {
    out->count = 0;
    for (int x = 0; x < s->length; x++) {
        const float y = height_at(s, line, x);
        if (sample(s, x, y) <= GFIT_INKED || beside(s, x, y) > GFIT_INKED) continue;
        float mass = 0, moment = 0;
        for (int row = (int)ceilf(y) - s->reach; (float)row <= y + (float)s->reach; row++) {
            mass += s->at[x][PAD + row];
            moment += s->at[x][PAD + row] * (float)row;
        }
        out->x[out->count] = (float)x;
        out->y[out->count] = moment / mass;
        out->mass[out->count++] = mass;
    }
}

/* The Theil-Sen line through the sections' middles, from pairs half the list apart. */
static void refit(const strip *s, const sections *cut, gfit_stray_line *line) {
    float values[SIDE];
    const int half = cut->count / 2;
    for (int i = 0; i < half; i++)
        values[i] = (cut->y[i + half] - cut->y[i]) / (cut->x[i + half] - cut->x[i]);
    const float slope = median(values, half);
    for (int i = 0; i < cut->count; i++) values[i] = cut->y[i] - slope * cut->x[i];
    line->start = median(values, cut->count);
    line->end = line->start + slope * (float)(s->length - 1);
}

/* The brightest that the line is at each distance from its middle, or further. */
enum { PROFILE_STEPS = 4, PROFILE = PROFILE_STEPS * PAD };
typedef struct {
    float at[PROFILE];
} profile;

static int step_at(float distance) {
    return gfit_min((int)(gfit_max(distance, 0) * PROFILE_STEPS), PROFILE - 1);
}

/* Sections that are much too wide take in some of the glyph, and are left out. */
static profile profile_of(const strip *s, const sections *cut, const gfit_stray_line *line,
                          float thickness) {
    profile found = {0};
    for (int i = 0; i < cut->count; i++) {
        const int x = (int)cut->x[i];
        const float y = height_at(s, line, x);
        if (cut->mass[i] > thickness + 1 || fabsf(cut->y[i] - y) > MOST_OFF) continue;
        for (int row = (int)ceilf(y) - s->reach; (float)row <= y + (float)s->reach; row++) {
            float *brightest = &found.at[step_at(fabsf((float)row - y))];
            *brightest = gfit_max(*brightest, s->at[x][PAD + row]);
        }
    }
    for (int k = PROFILE - 2; k >= 0; k--) found.at[k] = gfit_max(found.at[k], found.at[k + 1]);
    return found;
}

/* Hides each pixel that is no brighter than the line could make it, and takes it out of the strip.
 */
static void hide(strip *s, gfit_box box, const profile *brightest, gfit_stray_line *line) {
    line->hidden = (gfit_bitmap){0};
    for (int x = 0; x < s->length; x++) {
        const float y = height_at(s, line, x);
        for (int row = -1; row <= s->height; row++) {
            const float most = brightest->at[step_at(fabsf((float)row - y) - SLACK)];
            float *ink = &s->at[x][PAD + row];
            if (*ink == 0 || most == 0 || *ink > most + SLACK) continue;
            if (line->upright)
                gfit_bitmap_put(&line->hidden, box.left + row, box.top + x);
            else
                gfit_bitmap_put(&line->hidden, box.left + x, box.top + row);
            *ink = 0;
        }
    }
}

/* Completes a line that the vote has found, unless too little of it lies bare. */
static bool trace(strip *s, gfit_box box, gfit_stray_line *line) {
    sections cut;
    for (int pass = 0; pass < 2; pass++) {
        cut_sections(s, line, &cut);
        if (cut.count < LEAST_SECTIONS) return false;
        refit(s, &cut, line);
    }
    float wobble[SIDE], unevenness[SIDE];
    memcpy(unevenness, cut.mass, sizeof cut.mass);
    const float thickness = median(unevenness, cut.count);
    for (int i = 0; i < cut.count; i++) {
        wobble[i] = fabsf(cut.y[i] - height_at(s, line, (int)cut.x[i]));
        unevenness[i] = fabsf(cut.mass[i] / thickness - 1);
    }
    line->width = thickness / hypotf(1, (line->end - line->start) / (float)s->length);
    line->printed = s->length >= SHORTEST_PRINTED && median(wobble, cut.count) < PRINTED_WOBBLE &&
                    median(unevenness, cut.count) < PRINTED_UNEVENNESS;
    const profile brightest = profile_of(s, &cut, line, thickness);
    hide(s, box, &brightest, line);
    return true;
}

static void load_strip(const gfit_thumbnail *t, gfit_box box, bool upright, strip *s) {
    s->length = upright ? gfit_box_height(box) : gfit_box_width(box);
    s->height = upright ? gfit_box_width(box) : gfit_box_height(box);
    s->reach = 2 + gfit_box_extent(box) / 30;
    memset(s->at, 0, (size_t)s->length * sizeof *s->at);
    for (int x = 0; x < s->length; x++)
        for (int y = -1; y <= s->height; y++)
            s->at[x][PAD + y] = (float)gfit_thumbnail_at(t, box.left + (upright ? y : x),
                                                         box.top + (upright ? x : y)) /
                                (float)t->level;
}

/* A dotted line may stop a gap short. */
static bool runs_off(const gfit_thumbnail *t, const gfit_stray_line *line) {
    const gfit_box box = gfit_bitmap_box(&line->hidden);
    const int side = line->upright ? t->height : t->width;
    return side - (line->upright ? gfit_box_height(box) : gfit_box_width(box)) <= longest_gap(side);
}

int gfit_find_stray_lines(const gfit_thumbnail *t, gfit_stray_line lines[GFIT_MAX_STRAY_LINES]) {
    const gfit_bitmap any = gfit_thumbnail_above(t, GFIT_INKED);
    if (!gfit_bitmap_area(&any)) return 0;
    const gfit_box box = gfit_bitmap_box(&any);
    int count = 0;
    for (int upright = 0; upright < 2; upright++) {
        strip s;
        load_strip(t, box, upright, &s);
        for (int k = 0; k < GFIT_MAX_STRAY_LINES / 2 && s.length >= SHORTEST; k++) {
            gfit_stray_line *line = &lines[count];
            *line = (gfit_stray_line){.upright = upright};
            if (!find_best(&s, line) || !trace(&s, box, line)) break;
            line->start += (float)(upright ? box.left : box.top);
            line->end += (float)(upright ? box.left : box.top);
            line->runs_off = runs_off(t, line);
            count++;
        }
    }
    return count;
}
