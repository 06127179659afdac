/* Pictures for tests: ink is drawn, laid on paper, spoiled, and saved. Nothing here needs freeing:
 * it all lasts until the test ends. */
#ifndef GFIT_TESTS_SUPPORT_SCENES_H
#define GFIT_TESTS_SUPPORT_SCENES_H

#include "data/dataset/sheet.h"

#include <glyphfit/data.h>

typedef struct {
    uint8_t at[4]; /* red, green, blue and alpha */
} colour;

#define RGBA(r, g, b, a) ((colour){{r, g, b, a}})
#define RGB(r, g, b)     RGBA(r, g, b, 255)
#define GREY(level)      RGB(level, level, level)

typedef struct {
    int width, height;
    colour *pixels;
} scene;

/* An image of ink with nothing on it. */
gfit_image no_ink(int width, int height);
/* A straight stroke with round ends and soft edges. */
void draw_stroke(const gfit_image *ink, double x0, double y0, double x1, double y1, double pen);
/* A four, which has a loop and no symmetry, in the square of side `size` at (left, top). */
void draw_four(const gfit_image *ink, double left, double top, double size, double pen);

scene plain_scene(int width, int height, colour paper);
void lay_ink(const scene *page, const gfit_image *ink, colour pen);
scene scene_of(const gfit_image *ink, colour pen, colour paper);
void fill_box(const scene *page, gfit_box box, colour fill);
/* Adds normal noise of this deviation, the same in every run. */
void add_noise(const scene *page, double deviation);
/* Dims the light to `depth` of it left of a slanting edge, which is `softness` pixels wide. */
void add_shadow(const scene *page, double depth, double softness);

/* These write temp_path(name) and return it. */
const char *save_png(const char *name, const scene *page);
const char *save_grey_png(const char *name, const gfit_image *image);

typedef enum { JPEG_COLOUR, JPEG_GREY, JPEG_CMYK, JPEG_YCCK } jpeg_colours;
typedef struct {
    jpeg_colours colours;
    bool progressive;
    int orientation; /* as EXIF numbers it; 0 for no EXIF data */
} jpeg_form;
const char *save_jpeg(const char *name, const scene *page, jpeg_form form);

/* As gfit_sheet_cut, for a file's first page. */
gfit_status cut_sheet(const char *path, size_t cell_width, size_t cell_height, gfit_ink ink,
                      gfit_sheet *out, gfit_error *error);
gfit_image read_ink(const char *path, gfit_ink ink);
bool same_ink(const gfit_image *a, const gfit_image *b);
bool has_ink(const gfit_image *ink);
/* Expects the strokes that were drawn to be found where they are, with next to nothing else. */
void expect_ink(const gfit_image *found, const gfit_image *drawn, const char *what);

#endif
