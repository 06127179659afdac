#include "data/ink/choose/page.h"

#include "data/image/histogram.h"
#include "data/ink/components.h"

#include <math.h>

enum {
    COPY_SIDE = 128, /* at most */
    PROBES = 16,     /* along each side */
    MOST_MISSES = 2, /* of them, where a stroke or a finger crosses the side */
};

/* A page covers this share of the picture, and this share of its own inner box is bare. */
static const double LEAST_SHARE = 0.1, LEAST_BARE = 0.75;
/* At most: its longer side over its shorter, and its edge on the border over the rest. */
static const double MOST_OBLONG = 3, MOST_BORDER = 0.1;
/* How far a side may be from straight, in pixels of the copy. */
static const float SLACK = 2;

typedef struct {
    int x, y;
} point;

/* Sets the mask where the plane differs from its border by half as much as the page would. */
static void mask_off_desk(gfit_ink_workspace *work) {
    const gfit_plane *grey = &work->grey;
    const float desk = gfit_plane_mean_round(grey, gfit_plane_box(grey));
    gfit_plane_copy(grey, &work->contrast);
    size_t counts[GFIT_LEVELS] = {0};
    for (int i = 0; i < gfit_plane_area(grey); i++) {
        work->contrast.at[i] = fabsf(grey->at[i] - desk);
        counts[(int)work->contrast.at[i]]++;
    }
    const float page = (float)gfit_histogram_quantile(counts, GFIT_LEVELS, 1 - LEAST_SHARE);
    gfit_plane_copy(&work->contrast, &work->mask);
    for (int i = 0; i < gfit_plane_area(grey); i++) work->mask.at[i] -= (page + 1) / 2;
}

static bool is_on(const gfit_ink_workspace *work, int label, float x, float y) {
    const long column = lroundf(x), row = lroundf(y), width = work->mask.width;
    return column >= 0 && row >= 0 && column < width && row < work->mask.height &&
           work->labels[row * width + column] == label;
}

/* The component's furthest pixels along the diagonals, clockwise from the top left. */
static void find_corners(const gfit_ink_workspace *work, int label, point corners[GFIT_SIDES]) {
    static const point diagonals[GFIT_SIDES] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    const gfit_box box = work->components[label - 1].box;
    for (int i = 0; i < GFIT_SIDES; i++) {
        int furthest = INT_MIN;
        for (int y = box.top; y < box.bottom; y++)
            for (int x = box.left; x < box.right; x++) {
                const int reach = x * diagonals[i].x + y * diagonals[i].y;
                if (reach <= furthest || work->labels[y * work->mask.width + x] != label) continue;
                furthest = reach;
                corners[i] = (point){x, y};
            }
    }
}

/* Whether the component lies just to the right of the way from a to b, and not just to its left. */
static bool is_side(const gfit_ink_workspace *work, int label, point a, point b) {
    const float dx = (float)(b.x - a.x), dy = (float)(b.y - a.y), length = hypotf(dx, dy);
    if (length < PROBES) return false;
    const float right_x = -SLACK * dy / length, right_y = SLACK * dx / length;
    int misses = 0;
    for (int i = 1; i <= PROBES; i++) {
        const float along = (float)i / (PROBES + 1);
        const float x = (float)a.x + along * dx, y = (float)a.y + along * dy;
        misses += !is_on(work, label, x + right_x, y + right_y) ||
                  is_on(work, label, x - right_x, y - right_y);
    }
    return misses <= MOST_MISSES;
}

static int largest_label(const gfit_ink_workspace *work) {
    int largest = 0;
    for (int i = 1; i < work->component_count; i++)
        if (work->components[i].area > work->components[largest].area) largest = i;
    return largest + 1;
}

bool gfit_find_page(gfit_ink_workspace *work, gfit_box *inside) {
    int block = work->block;
    for (; gfit_plane_extent(&work->grey) > COPY_SIDE; block *= 2) gfit_plane_halve(&work->grey);
    mask_off_desk(work);
    gfit_find_components(work, &work->mask);
    if (!work->component_count) return false;
    const int label = largest_label(work);
    const gfit_component *page = &work->components[label - 1];
    /* A shadow can have four straight sides too, but some of them are the picture's own. */
    if (page->border > MOST_BORDER * page->outline) return false;

    point at[GFIT_SIDES] = {{0}};
    find_corners(work, label, at);
    for (int i = 0; i < GFIT_SIDES; i++)
        if (!is_side(work, label, at[i], at[(i + 1) % GFIT_SIDES])) return false;
    const gfit_box box = {gfit_max(at[0].x, at[3].x) + 1, gfit_max(at[0].y, at[1].y) + 1,
                          gfit_min(at[1].x, at[2].x), gfit_min(at[2].y, at[3].y)};
    const int width = gfit_box_width(box), height = gfit_box_height(box);
    *inside = gfit_box_scale(box, block);
    return MOST_OBLONG * gfit_min(width, height) > gfit_max(width, height) &&
           width * height >= LEAST_SHARE * gfit_plane_area(&work->mask) &&
           page->area >= LEAST_BARE * width * height;
}
