/* Lines are found and erased as rows, within a slope; for columns the plane is transposed. */
#include "data/ink/choose/ruling.h"

#include "data/image/histogram.h"
#include "data/ink/flatten.h"
#include "data/ink/noise.h"

#include <math.h>
#include <string.h>

enum {
    /* A line is this long, and this many times longer than wide. Stouter ones may be strokes, and
     * are left for data/ink/stray/ to judge. */
    SHORTEST = 128,
    SLENDERNESS = 48,
    CELL_SLENDERNESS = 16, /* the same in a ruled cell, whose lines get 2 pixels more */
    THINNESS = 32,         /* a sharp edge is within 1 / THINNESS of the picture */
    STRAIGHTNESS = 400,    /* a line may stray by 1 pixel and 1 / STRAIGHTNESS of the picture */
    END_SAMPLES = 8,       /* tried first, in each outer eighth of a line */
    END_MISSES = 2,
};

static const float STEEPEST = 0.27F; /* 15 degrees */
static const float FAINTEST = 3;     /* grey levels above the noise's median */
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
    found.first = half - (int)gfit_min(slope > 0 ? up : down, (float)half);
    found.last = half + 1 + (int)gfit_min(slope > 0 ? down : up, (float)(plane->width - 1 - half));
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
        counts[gfit_min((int)value, GFIT_LEVELS - 1)] += value >= least;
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
        const line on_page = {along.middle, along.slope, gfit_max(along.first, page.left),
                              gfit_min(along.last, page.right)};
        const float contrast = line_contrast(shown, on_page, least);
        if (contrast == 0) continue;
        found = true;
        for (int x = along.first; x < along.last; x++)
            *on_line(drawn, along, x) = gfit_max(*on_line(drawn, along, x), contrast);
    }
    return found;
}

/* Whether row y holds a line, or the edge of a stroke: a step within `reach` pixels. */
static bool row_has_ink(const gfit_ink_workspace *work, int y, int reach, float least) {
    const float *row = gfit_plane_row(&work->grey, y), *shown = gfit_plane_row(&work->spare, y);
    for (int x = reach; x < work->grey.width; x++)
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
    const int inside = gfit_min(gfit_max(edge + reach, 0), width - 1);
    const int outside = gfit_min(gfit_max(edge - reach, 0), width - 1);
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

/* Leaves the thin rows' contrast in work->contrast, and the lines drawn in work->mask. */
static survey find_rows(gfit_ink_workspace *work, bool boxed) {
    if (!boxed && work->grey.width < SHORTEST) return (survey){0};
    const int height = work->grey.height;
    const int widest = boxed ? 2 + gfit_plane_extent(&work->grey) / CELL_SLENDERNESS
                             : work->grey.width / SLENDERNESS;
    gfit_flatten(&work->grey, (gfit_window){1, widest + 1, 0}, &work->paper, &work->contrast);
    const gfit_noise noise = gfit_measure_noise(&work->contrast);
    const float least = gfit_max(gfit_noise_ceiling(noise), noise.median + FAINTEST);
    gfit_plane *shown = &work->spare, *drawn = &work->mask;
    gfit_plane_copy(&work->contrast, shown);
    gfit_plane_dilate(shown, 0, wobble(shown));
    *drawn = (gfit_plane){shown->width, height, drawn->at};
    memset(drawn->at, 0, (size_t)gfit_plane_area(drawn) * sizeof *drawn->at);

    survey found = {0};
    if (is_texture(shown, least)) return found;
    float darkest = 0;
    for (int y = 0, previous = -height - widest; y < height; y++) {
        const gfit_box page = page_in_row(&work->paper, y);
        const gfit_box row = {0, y, shown->width, y + 1};
        if (!trace_lines(shown, row, least, drawn)) {
            if (gfit_box_width(page) == shown->width || !trace_lines(shown, page, least, drawn))
                continue;
            found.doubtful = true;
        }
        const bool outer = (float)gfit_min(y, height - 1 - y) < SIDE_MARGIN * (float)height;
        if (y - previous > widest) ++*(outer ? &found.outer : &found.inner);
        previous = y;
        darkest = gfit_max(darkest, gfit_plane_row(drawn, y)[drawn->width / 2]);
    }
    found.doubtful |= row_has_ink(work, 0, widest, darkest / 2) &&
                      row_has_ink(work, height - 1, widest, darkest / 2);
    return found;
}

/* Erases what find_rows drew, then puts back those pixels that bridge a gap in a stroke. */
static void erase_rows(gfit_ink_workspace *work) {
    gfit_plane *grey = &work->grey, *drawn = &work->mask, *erased = &work->spare;
    const int area = gfit_plane_area(grey);
    gfit_plane_dilate(drawn, 0, wobble(drawn));
    gfit_plane_copy(grey, erased);
    for (int i = 0; i < area; i++)
        if (work->contrast.at[i] < DARKER * drawn->at[i]) erased->at[i] = work->paper.at[i];

    const int gap = 4 * wobble(grey) + 3 + gfit_plane_extent(grey) / (4 * THINNESS);
    gfit_plane_negate(erased);
    gfit_plane_close(erased, (gfit_window){1, gap, 0});
    for (int i = 0; i < area; i++) grey->at[i] = gfit_max(grey->at[i], -erased->at[i]);
}

static void transpose(gfit_ink_workspace *work) {
    gfit_plane_copy(&work->grey, &work->spare);
    gfit_plane_transpose(&work->spare, &work->grey);
}

bool gfit_erase_ruling(gfit_ink_workspace *work, bool boxed) {
    const survey rows = find_rows(work, boxed);
    const int row_count = rows.inner + rows.outer;
    const bool by_rows = row_count > 0 && (boxed || rows.inner >= 2 || !rows.doubtful);
    if (by_rows) erase_rows(work);

    /* Glyphs are mostly tall, so one or two columns may be strokes even where there are margins. */
    transpose(work);
    const survey columns = find_rows(work, boxed);
    const int column_count = columns.inner + columns.outer;
    const bool squared = rows.inner > 0 && columns.inner > 0 && row_count + column_count > 2;
    const bool by_columns = column_count > 0 && (boxed || by_rows || squared || columns.inner >= 3);
    if (by_columns) erase_rows(work);
    transpose(work);

    if (by_columns && row_count > 0 && !by_rows) { /* it was the columns that seemed cropped */
        find_rows(work, boxed);
        erase_rows(work);
    }
    return by_rows || by_columns;
}

bool gfit_has_ruled_side(gfit_ink_workspace *work) {
    return find_rows(work, true).outer > 0;
}
