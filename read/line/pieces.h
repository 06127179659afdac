/* Pieces: a line's components, cut wherever two glyphs might touch. A glyph is one or more. */
#ifndef GFIT_READ_LINE_PIECES_H
#define GFIT_READ_LINE_PIECES_H

#include "read/line/line_image.h"

/* Sums of ink, and of ink times the coordinates and their products. */
typedef struct {
    double mass, x, y, xx, xy, yy;
} gfit_moments;

/* What is known of some ink. `upright` and `moments` are with the line's slant taken out. */
typedef struct {
    gfit_box box, upright;
    gfit_box source; /* in the page's workspace */
    gfit_moments moments;
    float contrast; /* its sum, each pixel's times its ink */
} gfit_ink_summary;

typedef struct {
    int x, y;
    uint8_t ink;
} gfit_inked_pixel;

typedef struct {
    gfit_ink_summary ink;
    size_t first, count;       /* of the pixels */
    int component;             /* a component's pieces are in a row, from left to right */
    float cut_left, cut_right; /* the ink that its seams cross; negative where it has none */
} gfit_piece;

typedef struct {
    gfit_piece *at;
    size_t count, capacity;
    gfit_inked_pixel *pixels;
    size_t pixel_count;
} gfit_pieces;

/* Returns false if memory runs out. Free *pieces in any case. */
bool gfit_cut_pieces(const gfit_line_image *image, gfit_pieces *pieces);
void gfit_pieces_free(gfit_pieces *pieces);

gfit_ink_summary gfit_no_ink(void);
void gfit_ink_summary_add(gfit_ink_summary *sum, const gfit_ink_summary *more);

#endif
