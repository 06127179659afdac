#include "data/marks.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Shares of the picture's side: its margin, and the length of a frame or of a line along it. */
static const float MARGIN = 0.1F, LONG = 0.7F, SHORT = 0.25F;

/* Ink has this much more contrast than paper, on average: grey levels, and deviations of grain. */
static const float LEAST_CONTRAST = 5;
static const float LEAST_DEVIATIONS = 4;
/* Enough in any case, since in a small picture shadows and soft edges pass for heavy grain. */
static const float AMPLE_CONTRAST = 48;
/* Grain makes small marks by chance, so they need this many more, over the root of their area. */
static const float CHANCE_DEVIATIONS = 10;
/* A page fills this share of its box, though it is turned a little and has a glyph taken out. */
static const float SLAB_FILL = 0.65F, SLAB_WEIGHT = 0.15F;
/* Shading is broad, or leans on the border, so such a mark needs up to this much more contrast:
 * all of it if its strokes are BROAD, as a share of the picture. A picture of low
 * contrast is asked for a quarter of its range at most. */
static const float SHADING_CONTRAST = 20, BROAD = 0.12F;
/* A stroke has a true edge on both sides; the corner of a page or of a shadow has one. */
static const float LEAST_TRUE_EDGE = 0.7F;

/* A mark this many times as long as its strokes are wide is clearly no blob. */
static const float STROKE_SLENDERNESS = 8;
/* The score halves when this share of a mark's edge is on the border. */
static const float LEANING_SHARE = 0.08F;
/* Low enough to lose to any glyph, though a tightly cropped L or O can still be found. */
static const float UNLIKELY_WEIGHT = 0.03F;

static bool in_margin(int at, int side) {
    return (float)gfit_lesser(at, side - 1 - at) < MARGIN * (float)side;
}

static void add_pixel(const gfit_easel *easel, int x, int y, gfit_mark *mark) {
    static const int sides[4][2] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};
    const int width = easel->mask.width, height = easel->mask.height, at = y * width + x;
    const float *contrast = easel->contrast.at;
    if (!mark->area++ || contrast[at] > contrast[mark->darkest]) mark->darkest = at;
    mark->mass += contrast[at];
    mark->box = gfit_box_union(mark->box, (gfit_box){x, y, x + 1, y + 1});
    mark->in_margin += in_margin(x, width) || in_margin(y, height);
    for (int side = 0; side < 4; side++) {
        const int u = x + sides[side][0], v = y + sides[side][1];
        if (u < 0 || v < 0 || u >= width || v >= height) {
            mark->border++;
        } else if (easel->mask.at[v * width + u] <= 0) {
            mark->outline++;
            mark->falls += contrast[at] - contrast[v * width + u];
            mark->steps += easel->grey.at[v * width + u] - easel->grey.at[at];
        }
    }
}

static gfit_mark flood(gfit_easel *easel, const gfit_plane *joins, int start, int label) {
    gfit_mark mark = {.box = GFIT_NO_BOX};
    int queued = 0;
    easel->labels[easel->queue[queued++] = start] = label;
    while (queued) {
        const int at = easel->queue[--queued], x = at % joins->width, y = at / joins->width;
        if (easel->mask.at[at] > 0) add_pixel(easel, x, y, &mark);
        const gfit_box around =
            gfit_box_grow((gfit_box){x, y, x + 1, y + 1}, 1, joins->width, joins->height);
        for (int v = around.top; v < around.bottom; v++)
            for (int u = around.left; u < around.right; u++) {
                const int next = v * joins->width + u;
                if (joins->at[next] > 0 && !easel->labels[next])
                    easel->labels[easel->queue[queued++] = next] = label;
            }
    }
    return mark;
}

void gfit_label_marks(gfit_easel *easel, const gfit_plane *joins) {
    const int area = gfit_plane_area(joins);
    memset(easel->labels, 0, (size_t)area * sizeof *easel->labels);
    int count = 0;
    for (int at = 0; at < area; at++)
        if (easel->mask.at[at] > 0 && !easel->labels[at]) {
            easel->marks[count] = flood(easel, joins, at, count + 1);
            count++;
        }
    easel->mark_count = count;
}

void gfit_find_marks(gfit_easel *easel, gfit_grain grain, int reach) {
    gfit_plane *mask = &easel->mask;
    gfit_plane_copy(&easel->contrast, mask);
    gfit_plane_dilate(mask, reach, reach);
    const float least = gfit_higher(gfit_grain_ceiling(grain), grain.median + LEAST_CONTRAST / 2);
    const int area = gfit_plane_area(mask);
    for (int i = 0; i < area; i++)
        mask->at[i] = easel->contrast.at[i] - gfit_higher(least, (mask->at[i] + grain.median) / 2);
    gfit_label_marks(easel, mask);
}

/* Steps along the axes overstate a curve's length by 4 / pi on average. */
float gfit_stroke_width(const gfit_mark *mark) {
    return (float)(8 / M_PI) * (float)mark->area / (float)(mark->outline + mark->border);
}

static float leaning(const gfit_mark *mark) {
    return (float)mark->border / (LEANING_SHARE * (float)(mark->outline + mark->border));
}

bool gfit_runs_along_side(const gfit_easel *easel, const gfit_mark *mark, float length,
                          float margin) {
    const gfit_box box = mark->box;
    const float width = (float)easel->mask.width, height = (float)easel->mask.height;
    return ((float)gfit_box_width(box) >= length * width &&
            gfit_lower((float)box.bottom, height - (float)box.top) <= margin * height) ||
           ((float)gfit_box_height(box) >= length * height &&
            gfit_lower((float)box.right, width - (float)box.left) <= margin * width);
}

/* A long line may slant, and so reach further in. */
bool gfit_is_edge_line(const gfit_easel *easel, const gfit_mark *mark) {
    return gfit_runs_along_side(easel, mark, LONG, 2 * MARGIN) ||
           gfit_runs_along_side(easel, mark, SHORT, MARGIN);
}

bool gfit_is_frame(const gfit_easel *easel, const gfit_mark *mark) {
    const float nearly_all = 0.95F;
    return (float)mark->in_margin >= nearly_all * (float)mark->area &&
           (float)gfit_box_width(mark->box) >= LONG * (float)easel->mask.width &&
           (float)gfit_box_height(mark->box) >= LONG * (float)easel->mask.height;
}

bool gfit_is_tight(const gfit_easel *easel, const gfit_mark *mark) {
    return gfit_box_width(mark->box) == easel->mask.width ||
           gfit_box_height(mark->box) == easel->mask.height;
}

bool gfit_is_slab(const gfit_easel *easel, const gfit_mark *mark) {
    const int width = gfit_box_width(mark->box), height = gfit_box_height(mark->box);
    const bool large = 3 * width > easel->mask.width && 3 * height > easel->mask.height;
    const bool stout = 2 * gfit_lesser(width, height) > gfit_greater(width, height);
    return large && stout && !mark->border &&
           (float)mark->area > SLAB_FILL * (float)(width * height);
}

static bool is_centred(int from, int to, int side) {
    return (float)abs(from - (side - to)) <= 2 * MARGIN * (float)side;
}

/* Whether the picture is a tight crop of the mark. */
static bool fills(const gfit_easel *easel, const gfit_mark *mark) {
    const gfit_box box = mark->box;
    return gfit_is_tight(easel, mark) && is_centred(box.left, box.right, easel->mask.width) &&
           is_centred(box.top, box.bottom, easel->mask.height);
}

bool gfit_has_true_edge(const gfit_mark *mark) {
    return mark->steps > gfit_higher(LEAST_TRUE_EDGE * mark->falls, 0);
}

bool gfit_intrudes(const gfit_easel *easel, const gfit_mark *mark) {
    const int width = easel->mask.width, height = easel->mask.height;
    const bool slim = 2 * gfit_lesser(width, height) < gfit_greater(width, height);
    if (fills(easel, mark)) return !slim && mark->border > mark->outline;
    return 2 * mark->border > mark->outline;
}

float gfit_mark_likelihood(const gfit_easel *easel, const gfit_mark *mark) {
    /* A ribbon k times as long as it is wide has edge^2 / (4 area) = k + 2 + 1 / k. */
    const float edge = (float)(mark->outline + mark->border);
    const float slenderness = edge * edge / (4 * (float)mark->area) - 3;
    float likelihood = gfit_lower(slenderness / STROKE_SLENDERNESS, 1);
    likelihood /= 1 + leaning(mark) * (fills(easel, mark) ? 1 : leaning(mark));
    if (gfit_is_edge_line(easel, mark) || gfit_is_frame(easel, mark)) likelihood *= UNLIKELY_WEIGHT;
    return gfit_is_slab(easel, mark) ? SLAB_WEIGHT * likelihood : likelihood;
}

static float least_contrast(const gfit_easel *easel, const gfit_mark *mark, gfit_grain grain,
                            float range) {
    const float side = (float)gfit_plane_extent(&easel->mask);
    const float shady = gfit_higher(gfit_stroke_width(mark) / (BROAD * side), leaning(mark));
    const float deviations = LEAST_DEVIATIONS + CHANCE_DEVIATIONS / sqrtf((float)mark->area);
    return gfit_higher(LEAST_CONTRAST +
                           gfit_lower(SHADING_CONTRAST, range / 4) * gfit_lower(shady, 1),
                       gfit_lower(deviations * gfit_higher(grain.deviation, 1), AMPLE_CONTRAST));
}

float gfit_mark_score(const gfit_easel *easel, const gfit_mark *mark, gfit_grain grain,
                      float range) {
    const float contrast = gfit_mark_contrast(mark) - grain.median;
    if (contrast < least_contrast(easel, mark, grain, range)) return 0;
    if (!gfit_has_true_edge(mark) || gfit_intrudes(easel, mark)) return 0;
    return gfit_mark_likelihood(easel, mark) * mark->steps * sqrtf(contrast);
}
