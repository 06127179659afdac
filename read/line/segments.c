#include "read/line/segments.h"

#include "base/error.h"
#include "base/grow.h"
#include "data/glyph/frame.h"
#include "read/line/boundaries.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* In glyph heights: the widest glyph, the widest gap in one, and the largest speck. */
static const float WIDEST = 3.2F, WIDEST_GAP = 0.7F, SPECK = 0.3F;
/* The most that two glyphs have in common, in pieces and in glyph heights. */
enum { MOST_SHARED = 2 };
static const float WIDEST_SHARED = 0.6F;
/* Ink that is wholly further than this from the middle of the line may be another line's. */
static const float OUTLYING = 0.45F;

gfit_place gfit_place_of(const gfit_line_image *image, const gfit_ink_summary *ink) {
    const gfit_box box = ink->box;
    const float middle = image->middle[(box.left + box.right) / 2] + 0.5F;
    return (gfit_place){logf((float)gfit_box_height(box) / image->unit),
                        ((float)(box.top + box.bottom) / 2 - middle) / image->unit};
}

static bool may_be_stray(const gfit_line_image *image, const gfit_piece *piece) {
    const gfit_place place = gfit_place_of(image, &piece->ink);
    const bool whole = piece->cut_left < 0 && piece->cut_right < 0;
    return (whole && (float)gfit_box_extent(piece->ink.box) <= SPECK * image->unit) ||
           fabsf(place.drop) - expf(place.size) / 2 > OUTLYING;
}

static int rising(const void *left, const void *right) {
    return *(const int *)left - *(const int *)right;
}

/* Its pieces are in order, so each component's are together. */
static void measure_parts(const gfit_segmented_line *line, gfit_segment *segment) {
    const int *own = segment->pieces, count = segment->piece_count;
    int highest = 0, second = 0;
    for (int first = 0, last; first < count; first = last + 1, segment->parts++) {
        const gfit_piece *start = &line->pieces.at[own[first]];
        gfit_box box = start->ink.box;
        for (last = first;
             last + 1 < count && line->pieces.at[own[last + 1]].component == start->component;)
            box = gfit_box_union(box, line->pieces.at[own[++last]].ink.box);
        second = gfit_max(second, gfit_min(highest, gfit_box_height(box)));
        highest = gfit_max(highest, gfit_box_height(box));
        const float left = start->cut_left, right = line->pieces.at[own[last]].cut_right;
        segment->cuts += (left >= 0) + (right >= 0);
        segment->cut_ink += (gfit_max(left, 0) + gfit_max(right, 0)) / line->image.pen;
    }
    segment->second_part = (float)second / line->image.unit;
}

static int inner_gap(const gfit_pieces *pieces, const gfit_segment *segment) {
    int widest = 0;
    for (int i = 0; i < segment->piece_count; i++) {
        const int start = pieces->at[segment->pieces[i]].ink.upright.left;
        int end = INT_MIN;
        for (int j = 0; j < segment->piece_count; j++) {
            const gfit_box other = pieces->at[segment->pieces[j]].ink.upright;
            if (other.left < start) end = gfit_max(end, other.right);
        }
        if (end != INT_MIN) widest = gfit_max(widest, start - end);
    }
    return widest;
}

static bool keep(gfit_segmented_line *line, gfit_segment segment) {
    measure_parts(line, &segment);
    segment.place = gfit_place_of(&line->image, &segment.ink);
    gfit_segment *room = gfit_grow(line->segments, &line->capacity, line->count + 1, sizeof *room);
    if (!room) return false;
    line->segments = room;
    room[line->count++] = segment;
    return true;
}

/* Where glyphs touch along a stroke, no seam leaves both whole. So a segment that was cut from the
 * left is also tried with the last few pieces of the glyph before, which that glyph keeps too. */
static bool keep_sharing(gfit_segmented_line *line, gfit_segment segment) {
    const gfit_piece *pieces = line->pieces.at;
    int slot = 0;
    while (slot < segment.piece_count && pieces[segment.pieces[slot]].cut_left < 0) slot++;
    if (slot == segment.piece_count || segment.stray_count > 0 ||
        (slot > 0 && segment.pieces[slot - 1] + 1 == segment.pieces[slot]))
        return true;
    for (int k = 0; k < MOST_SHARED && segment.piece_count < GFIT_MOST_PIECES; k++) {
        const int before = segment.pieces[slot] - 1;
        if (pieces[before].cut_left < 0) break;
        int *at = segment.pieces + slot;
        memmove(at + 1, at, (size_t)(segment.piece_count++ - slot) * sizeof *at);
        *at = before;
        gfit_ink_summary_add(&segment.ink, &pieces[before].ink);
        gfit_ink_summary_add(&segment.shared, &pieces[before].ink);
        if ((float)gfit_box_width(segment.shared.upright) > WIDEST_SHARED * line->image.unit) break;
        if (!keep(line, segment)) return false;
    }
    return true;
}

/* Measures the segment and keeps it, unless it could be no glyph. A lone piece is always kept. */
static bool offer(gfit_segmented_line *line, const gfit_boundaries *boundaries,
                  gfit_segment segment) {
    const float unit = line->image.unit;
    qsort(segment.pieces, (size_t)segment.piece_count, sizeof *segment.pieces, rising);
    segment.ink = segment.shared = gfit_no_ink();
    for (int i = 0; i < segment.piece_count; i++)
        gfit_ink_summary_add(&segment.ink, &line->pieces.at[segment.pieces[i]].ink);
    const gfit_box box = segment.ink.upright;
    if (segment.piece_count > 1 && (float)gfit_box_width(box) > WIDEST * unit) return true;
    segment.inner_gap = (float)inner_gap(&line->pieces, &segment) / unit;
    if (segment.inner_gap > WIDEST_GAP) return true;
    segment.clearance[0] = (float)(box.left - boundaries->at[segment.from].ends) / unit;
    segment.clearance[1] = (float)(boundaries->at[segment.to].starts - box.right) / unit;
    return keep(line, segment) && keep_sharing(line, segment);
}

/* Moves the pieces that may be stray to the end. Returns false if there are none, or if one is at
 * either end, where it can be left unread by itself. */
static bool leave_out_strays(const gfit_segmented_line *line, gfit_segment *segment) {
    int *own = segment->pieces;
    for (int i = segment->piece_count - 1, last = i; i >= 0; i--) {
        const int piece = own[i];
        if (!may_be_stray(&line->image, &line->pieces.at[piece])) continue;
        if (i == 0 || i == last) return false;
        own[i] = own[--segment->piece_count];
        own[segment->piece_count] = piece;
        segment->stray_count++;
    }
    return segment->stray_count > 0;
}

static bool list_segments(gfit_segmented_line *line, const gfit_boundaries *boundaries) {
    line->boundaries = boundaries->count;
    for (int from = 0; from < boundaries->count; from++)
        for (int to = from + 1; to < boundaries->count; to++) {
            if (boundaries->at[to].count - boundaries->at[from].count > GFIT_MOST_PIECES) break;
            gfit_segment segment = {.from = from, .to = to};
            segment.piece_count = gfit_pieces_between(boundaries, from, to, segment.pieces);
            if (segment.piece_count == 0) continue;
            if (!offer(line, boundaries, segment)) return false;
            if (leave_out_strays(line, &segment) && !offer(line, boundaries, segment)) return false;
        }
    return true;
}

gfit_status gfit_segment_line(const gfit_page_ink *page, const gfit_text_line *line,
                              gfit_segmented_line *out, gfit_error *error) {
    *out = (gfit_segmented_line){0};
    GFIT_TRY(gfit_line_image_make(page, line, &out->image, error));
    gfit_boundaries boundaries = {0};
    const bool done =
        gfit_cut_pieces(&out->image, &out->pieces) &&
        gfit_find_boundaries(&out->pieces, (int)(SPECK * out->image.unit), &boundaries) &&
        list_segments(out, &boundaries);
    gfit_boundaries_free(&boundaries);
    gfit_ink_workspace_free(out->image.work);
    out->image.work = NULL;
    return done ? GFIT_OK : gfit_fail_memory(error);
}

void gfit_segmented_line_free(gfit_segmented_line *line) {
    gfit_line_image_free(&line->image);
    gfit_pieces_free(&line->pieces);
    free(line->segments);
    *line = (gfit_segmented_line){0};
}

bool gfit_frame_segment(const gfit_segmented_line *line, const gfit_segment *segment,
                        uint8_t glyph[GFIT_GLYPH_PIXELS]) {
    const gfit_box box = segment->ink.box;
    gfit_image ink = {(size_t)gfit_box_width(box), (size_t)gfit_box_height(box), NULL};
    ink.pixels = calloc(ink.width, ink.height);
    if (!ink.pixels) return false;
    for (int i = 0; i < segment->piece_count; i++) {
        const gfit_piece *piece = &line->pieces.at[segment->pieces[i]];
        const gfit_inked_pixel *pixel = line->pieces.pixels + piece->first;
        for (size_t k = 0; k < piece->count; k++, pixel++)
            ink.pixels[(pixel->y - box.top) * ink.width + (pixel->x - box.left)] = pixel->ink;
    }
    gfit_placement placement;
    gfit_frame(&ink, glyph, &placement, NULL);
    free(ink.pixels);
    return true;
}
