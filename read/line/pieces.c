#include "read/line/pieces.h"

#include "base/grow.h"
#include "read/line/seams.h"

#include <math.h>
#include <stdlib.h>

/* In glyph heights: the narrowest component that is cut, the least distance between seams, and the
 * least length of stroke in a piece that is cut off. */
static const float NARROWEST = 0.55F, SPACING = 0.07F, SHORTEST = 0.15F;
/* A seam crosses at most this many stroke widths of ink. */
static const float MOST_CROSSED = 3;
/* A component with less ink than this share of a dot of the pen is noise. */
static const float LEAST_DOT = 0.1F;

gfit_ink_summary gfit_no_ink(void) {
    return (gfit_ink_summary){.box = GFIT_NO_BOX, .upright = GFIT_NO_BOX, .source = GFIT_NO_BOX};
}

void gfit_ink_summary_add(gfit_ink_summary *sum, const gfit_ink_summary *more) {
    const gfit_moments a = sum->moments, b = more->moments;
    sum->box = gfit_box_union(sum->box, more->box);
    sum->upright = gfit_box_union(sum->upright, more->upright);
    sum->source = gfit_box_union(sum->source, more->source);
    sum->moments = (gfit_moments){a.mass + b.mass, a.x + b.x,   a.y + b.y,
                                  a.xx + b.xx,     a.xy + b.xy, a.yy + b.yy};
    sum->contrast += more->contrast;
}

/* How far row y moves to the right when the slant is taken out. */
static int shift_of(const gfit_line_image *image, int y) {
    return (int)lroundf(image->slant * (float)y);
}

/* One component with its slant taken out. `box` is where the plane lies. */
typedef struct {
    gfit_plane ink;
    gfit_box box;
    int index;
    float mass;
} upright_component;

static bool stand_upright(const gfit_line_image *image, int index, upright_component *out) {
    const gfit_ink_workspace *work = image->work;
    const gfit_box box = work->components[index].box;
    const int width = work->mask.width;
    *out = (upright_component){.box = GFIT_NO_BOX, .index = index};
    for (int y = box.top; y < box.bottom; y++)
        for (int x = box.left, shift = shift_of(image, y); x < box.right; x++)
            if (work->labels[y * width + x] == index + 1)
                out->box = gfit_box_union(out->box, (gfit_box){x + shift, y, x + shift + 1, y + 1});
    out->ink = (gfit_plane){gfit_box_width(out->box), gfit_box_height(out->box), NULL};
    out->ink.at = calloc((size_t)gfit_plane_area(&out->ink), sizeof *out->ink.at);
    for (int y = box.top; y < box.bottom && out->ink.at; y++)
        for (int x = box.left, shift = shift_of(image, y) - out->box.left; x < box.right; x++)
            if (work->labels[y * width + x] == index + 1)
                out->mass += gfit_plane_row(&out->ink, y - box.top)[x + shift] =
                    work->mask.at[y * width + x];
    return out->ink.at;
}

static void add_pixel(const gfit_line_image *image, int upright_x, int y, float ink,
                      gfit_pieces *pieces) {
    const int x = upright_x - shift_of(image, y);
    const double u = upright_x, v = y;
    const gfit_ink_summary pixel = {
        .box = {x, y, x + 1, y + 1},
        .upright = {upright_x, y, upright_x + 1, y + 1},
        .source = gfit_line_image_source(image, x, y),
        .moments = {ink, ink * u, ink * v, ink * u * u, ink * u * v, ink * v * v},
        .contrast = ink * gfit_plane_row(&image->work->contrast, y)[x],
    };
    gfit_ink_summary_add(&pieces->at[pieces->count].ink, &pixel);
    pieces->at[pieces->count].count++;
    pieces->pixels[pieces->pixel_count++] =
        (gfit_inked_pixel){x, y, (uint8_t)ceilf(UINT8_MAX * ink)};
}

/* Takes the ink that is still left of `right` out of the plane. Either seam may be null. */
static void take_piece(const gfit_line_image *image, const upright_component *component,
                       const gfit_seam *left, const gfit_seam *right, gfit_pieces *pieces) {
    pieces->at[pieces->count] = (gfit_piece){.ink = gfit_no_ink(),
                                             .first = pieces->pixel_count,
                                             .component = component->index,
                                             .cut_left = left ? left->crossed : -1,
                                             .cut_right = right ? right->crossed : -1};
    for (int y = 0; y < component->ink.height; y++) {
        float *row = gfit_plane_row(&component->ink, y);
        const int end = right ? right->columns[y] : component->ink.width;
        for (int x = left ? left->columns[y] : 0; x < end; x++) {
            if (row[x] > 0)
                add_pixel(image, component->box.left + x, component->box.top + y, row[x], pieces);
            row[x] = 0;
        }
    }
    pieces->count += pieces->at[pieces->count].count > 0;
}

static bool cut(const gfit_line_image *image, const upright_component *component,
                gfit_pieces *pieces) {
    if (component->mass < LEAST_DOT * image->pen * image->pen) return true;
    const gfit_seam_limits limits = {MOST_CROSSED * image->pen, SHORTEST * image->unit * image->pen,
                                     1 + (int)(SPACING * image->unit)};
    gfit_seams seams = {0};
    gfit_piece *room = NULL;
    if ((float)component->ink.width < NARROWEST * image->unit ||
        gfit_find_seams(&component->ink, limits, &seams))
        room =
            gfit_grow(pieces->at, &pieces->capacity, pieces->count + seams.count + 1, sizeof *room);
    if (room) pieces->at = room;
    for (size_t i = 0; room && i <= seams.count; i++)
        take_piece(image, component, i > 0 ? &seams.at[i - 1] : NULL,
                   i < seams.count ? &seams.at[i] : NULL, pieces);
    gfit_seams_free(&seams);
    return room;
}

bool gfit_cut_pieces(const gfit_line_image *image, gfit_pieces *pieces) {
    size_t area = 1;
    for (int i = 0; i < image->work->component_count; i++)
        area += (size_t)image->work->components[i].area;
    *pieces = (gfit_pieces){.pixels = malloc(area * sizeof *pieces->pixels)};
    bool done = pieces->pixels;
    for (int i = 0; i < image->work->component_count && done; i++) {
        upright_component component;
        done = stand_upright(image, i, &component) && cut(image, &component, pieces);
        free(component.ink.at);
    }
    return done;
}

void gfit_pieces_free(gfit_pieces *pieces) {
    free(pieces->at);
    free(pieces->pixels);
    *pieces = (gfit_pieces){0};
}
