/* Lines are found and erased as rows, within a slope; for columns the plane is transposed. */
#include "data/ruling.h"

#include "data/grain.h"
#include "data/histogram.h"

#include <math.h>
#include <string.h>

enum {
    LEAST_SIDE = 48,    /* in a smaller picture a line is as wide as a stroke */
    THINNESS = 32,      /* a line is at most 2 pixels and 1 / THINNESS of the picture wide */
    STRAIGHTNESS = 400, /* a line may stray by 1 pixel and 1 / STRAIGHTNESS of the picture */
    END_SAMPLES = 8,    /* tried first, in each outer eighth of a line */
    END_MISSES = 2,
};

static const float STEEPEST = 0.27F; /* 15 degrees */
static const float FAINTEST = 3;     /* grey levels above the grain's median */
/* The share of a line that shows; strokes hide the rest. */
static const float LEAST_SHOWN = 0.65F;
/* What is this many times darker than a line is ink that runs along it. */
static const float DARKER = 1.6F;
/* A desk is darker than the page by this share at least. */
static const float DESK_DARKNESS = 0.25F;
/* A line this near a side, as a share of the picture, may be the outline of a tight crop. */
static const float SIDE_MARGIN = 0.12F;

/* y = middle + slope (x - width / 2), for x from `first` up to `last`, where it is in the plane. */
typedef struct {
    float middle, slope;
    int first, last;
} line;

typedef struct {
    int inner, outer; /* lines away from the sides, and near them */
    bool doubtful; /* a lone line may be a stroke: it stops short, or the picture is a tight crop */
} survey;

static int wobble(const gfit_plane *plane) {
    return 1 + gfit_plane_extent(plane) / STRAIGHTNESS;
}

static line line_across(const gfit_plane *plane, int middle, float slope) {
    const int half = plane->width / 2;
    line found = {(float)middle + 0.5F, slope, 0, plane->width};
    if (slope == 0) return found;
    const float up = (float)middle / fabsf(slope);
    const float down = (float)(plane->height - 1 - middle) / fabsf(slope);
    found.first = half - (int)gfit_lower(slope > 0 ? up : down, (float)half);
    found.last =
        half + 1 + (int)gfit_lower(slope > 0 ? down : up, (float)(plane->width - 1 - half));
    return found;
}

static float *on_line(const gfit_plane *plane, line along, int x) {
    const int from_middle = x - plane->width / 2;
    return gfit_plane_row(plane, (int)(along.middle + along.slope * (float)from_middle)) + x;
}

static bool shows_at_both_ends(const gfit_plane *shown, line along, float least) {
    const int length = along.last - along.first;
    int misses = 0;
    for (int i = 0; i < END_SAMPLES && misses <= END_MISSES; i++) {
        const int inset = i * length / (8 * END_SAMPLES);
        misses += *on_line(shown, along, along.first + inset) < least;
        misses += *on_line(shown, along, along.last - 1 - inset) < least;
    }
    return misses <= END_MISSES;
}

/* The contrast of the printed line that lies along this one, or 0 if there is none. */
static float line_contrast(const gfit_plane *shown, line along, float least) {
    const int length = along.last - along.first;
    if (3 * length < shown->width || !shows_at_both_ends(shown, along, least)) return 0;
    size_t counts[GFIT_LEVELS] = {0};
    int showing = 0;
    for (int x = along.first; x < along.last; x++) {
        const float value = *on_line(shown, along, x);
        showing += value >= least;
        counts[gfit_lesser((int)value, GFIT_LEVELS - 1)] += value >= least;
    }
    if ((float)showing < LEAST_SHOWN * (float)length) return 0;
    return (float)gfit_histogram_quantile(counts, GFIT_LEVELS, 0.5) + 1;
}

/* Draws every line through the middle of this row into `drawn`, at its contrast. */
static bool trace_lines(const gfit_plane *shown, gfit_box page, float least, gfit_plane *drawn) {
    const int tilts = (int)(STEEPEST * (float)shown->width / 2);
    bool found = false;
    for (int tilt = -tilts; tilt <= tilts; tilt++) {
        const line along = line_across(shown, page.top, 2 * (float)tilt / (float)shown->width);
        const line on_page = {along.middle, along.slope, gfit_greater(along.first, page.left),
                              gfit_lesser(along.last, page.right)};
        const float contrast = line_contrast(shown, on_page, least);
        if (contrast == 0) continue;
        found = true;
        for (int x = along.first; x < along.last; x++)
            *on_line(drawn, along, x) = gfit_higher(*on_line(drawn, along, x), contrast);
    }
    return found;
}

/* Whether row y holds a line, or the edge of a stroke: a step within `reach` pixels. */
static bool row_has_ink(const gfit_easel *easel, int y, int reach, float least) {
    const float *row = gfit_plane_row(&easel->grey, y), *shown = gfit_plane_row(&easel->spare, y);
    for (int x = reach; x < easel->grey.width; x++)
        if (shown[x] >= least || fabsf(row[x] - row[x - reach]) >= least) return true;
    return false;
}

/* Walks in from x, in steps of `step`, to the first column that is clear of a dark desk. A slope
 * of light has no sharp edge, and is no desk. */
static int past_desk(const float *row, int width, int x, int step, float brightest) {
    const float darkness = DESK_DARKNESS * fabsf(brightest);
    int edge = x;
    while (row[edge] < brightest - darkness) edge += step;
    if (edge == x) return x;
    const int reach = step * (1 + width / THINNESS);
    const int inside = gfit_lesser(gfit_greater(edge + reach, 0), width - 1);
    const int outside = gfit_lesser(gfit_greater(edge - reach, 0), width - 1);
    return row[inside] - row[outside] >= darkness / 2 ? inside : x;
}

/* The part of row y that is on the page. */
static gfit_box page_in_row(const gfit_plane *paper, int y) {
    const float *row = gfit_plane_row(paper, y);
    const int width = paper->width;
    const float brightest = gfit_plane_range(paper, (gfit_box){0, y, width, y + 1}).highest;
    return (gfit_box){past_desk(row, width, 0, 1, brightest), y,
                      past_desk(row, width, width - 1, -1, brightest) + 1, y + 1};
}

/* A line could be drawn anywhere through a halftone. */
static bool is_texture(const gfit_plane *shown, float least) {
    const int area = gfit_plane_area(shown);
    int showing = 0;
    for (int i = 0; i < area; i++) showing += shown->at[i] >= least;
    return (float)showing > LEAST_SHOWN * (float)area;
}

/* Leaves the thin rows' contrast in easel->contrast, and the lines drawn in easel->mask. */
static survey find_rows(gfit_easel *easel) {
    const int height = easel->grey.height;
    const int widest = 2 + gfit_plane_extent(&easel->grey) / THINNESS;
    gfit_easel_lift_ink(easel, (gfit_window){1, widest + 1, 0});
    const gfit_grain grain = gfit_measure_grain(&easel->contrast);
    const float least = gfit_higher(gfit_grain_ceiling(grain), grain.median + FAINTEST);
    gfit_plane *shown = &easel->spare, *drawn = &easel->mask;
    gfit_plane_copy(&easel->contrast, shown);
    gfit_plane_dilate(shown, 0, wobble(shown));
    *drawn = (gfit_plane){shown->width, height, drawn->at};
    memset(drawn->at, 0, (size_t)gfit_plane_area(drawn) * sizeof *drawn->at);

    survey found = {0};
    if (is_texture(shown, least)) return found;
    float darkest = 0;
    for (int y = 0, previous = -height - widest; y < height; y++) {
        const gfit_box page = page_in_row(&easel->paper, y);
        const gfit_box row = {0, y, shown->width, y + 1};
        if (!trace_lines(shown, row, least, drawn)) {
            if (gfit_box_width(page) == shown->width || !trace_lines(shown, page, least, drawn))
                continue;
            found.doubtful = true;
        }
        const bool outer = (float)gfit_lesser(y, height - 1 - y) < SIDE_MARGIN * (float)height;
        if (y - previous > widest) ++*(outer ? &found.outer : &found.inner);
        previous = y;
        darkest = gfit_higher(darkest, gfit_plane_row(drawn, y)[drawn->width / 2]);
    }
    found.doubtful |= row_has_ink(easel, 0, widest, darkest / 2) &&
                      row_has_ink(easel, height - 1, widest, darkest / 2);
    return found;
}

/* Erases what find_rows drew, then puts back those pixels that bridge a gap in a stroke. */
static void erase_rows(gfit_easel *easel) {
    gfit_plane *grey = &easel->grey, *drawn = &easel->mask, *erased = &easel->spare;
    const int area = gfit_plane_area(grey);
    gfit_plane_dilate(drawn, 0, wobble(drawn));
    gfit_plane_copy(grey, erased);
    for (int i = 0; i < area; i++)
        if (easel->contrast.at[i] < DARKER * drawn->at[i]) erased->at[i] = easel->paper.at[i];

    const int gap = 4 * wobble(grey) + 3 + gfit_plane_extent(grey) / (4 * THINNESS);
    gfit_plane_negate(erased);
    gfit_plane_close(erased, (gfit_window){1, gap, 0});
    for (int i = 0; i < area; i++) grey->at[i] = gfit_higher(grey->at[i], -erased->at[i]);
}

static void transpose(gfit_easel *easel) {
    gfit_plane_copy(&easel->grey, &easel->spare);
    gfit_plane_transpose(&easel->spare, &easel->grey);
}

bool gfit_erase_ruling(gfit_easel *easel, bool boxed) {
    if (!boxed && gfit_lesser(easel->grey.width, easel->grey.height) < LEAST_SIDE) return false;
    const survey rows = find_rows(easel);
    const int row_count = rows.inner + rows.outer;
    const bool by_rows = row_count > 0 && (boxed || rows.inner >= 2 || !rows.doubtful);
    if (by_rows) erase_rows(easel);

    /* Glyphs are mostly tall, so one or two columns may be strokes even where there are margins. */
    transpose(easel);
    const survey columns = find_rows(easel);
    const int column_count = columns.inner + columns.outer;
    const bool squared = rows.inner > 0 && columns.inner > 0 && row_count + column_count > 2;
    const bool by_columns = column_count > 0 && (boxed || by_rows || squared || columns.inner >= 3);
    if (by_columns) erase_rows(easel);
    transpose(easel);

    if (by_columns && row_count > 0 && !by_rows) { /* it was the columns that seemed cropped */
        find_rows(easel);
        erase_rows(easel);
    }
    return by_rows || by_columns;
}

bool gfit_has_ruled_side(gfit_easel *easel) {
    return find_rows(easel).outer > 0;
}
