/* Segments: every set of a line's pieces that might be one glyph, with its measures. */
#ifndef GFIT_READ_LINE_SEGMENTS_H
#define GFIT_READ_LINE_SEGMENTS_H

#include "classify/model/metrics.h"
#include "read/line/pieces.h"

enum { GFIT_MOST_PIECES = 20 };

/* Lengths are in heights of a usual glyph. */
typedef struct {
    int from, to; /* the boundaries that it lies between */
    /* Its own pieces, and then the stray ones between those boundaries, which it leaves out. */
    int pieces[GFIT_MOST_PIECES];
    int piece_count, stray_count;
    gfit_ink_summary ink;
    /* Of that, what lies before `from`: a stroke that it has in common with the glyph before. */
    gfit_ink_summary shared;
    gfit_place place;
    int parts;          /* how many components it has pieces of */
    float second_part;  /* the height of the second highest of them */
    int cuts;           /* how many seams part it from other ink */
    float cut_ink;      /* what they cross, in stroke widths */
    float inner_gap;    /* the widest run of empty columns in it */
    float clearance[2]; /* to the ink before and after it; negative if they overlap */
} gfit_segment;

/* A line, ready to be read with any model. Its segments are in order of `from`. */
typedef struct {
    gfit_line_image image; /* without its workspace */
    gfit_pieces pieces;
    gfit_segment *segments;
    size_t count, capacity;
    int boundaries;
} gfit_segmented_line;

/* Free *out even after a failure, which is only for lack of memory. */
gfit_status gfit_segment_line(const gfit_page_ink *page, const gfit_text_line *line,
                              gfit_segmented_line *out, gfit_error *error);
void gfit_segmented_line_free(gfit_segmented_line *line);

/* Where some ink lies, by the line's own measures. */
gfit_place gfit_place_of(const gfit_line_image *image, const gfit_ink_summary *ink);

/* Returns false if memory runs out. */
bool gfit_frame_segment(const gfit_segmented_line *line, const gfit_segment *segment,
                        uint8_t glyph[GFIT_GLYPH_PIXELS]);

#endif
