/* Glyphs: handwritten characters in the one frame that every later stage works in.
 *
 * A glyph is GFIT_GLYPH_SIDE rows of GFIT_GLYPH_SIDE bytes, ink bright on black, centred by mass
 * and brought to a standard size by one isotropic scale. Its slant and aspect are the writer's.
 */
#ifndef GLYPHFIT_DATA_H
#define GLYPHFIT_DATA_H

#include <glyphfit/base.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { GFIT_GLYPH_SIDE = 32, GFIT_GLYPH_PIXELS = GFIT_GLYPH_SIDE * GFIT_GLYPH_SIDE };

/* A list of glyphs. Any number of threads may read one. */
typedef struct gfit_glyphs gfit_glyphs;
/* A file or folder being read, a few images at a time. */
typedef struct gfit_source gfit_source;

typedef enum { GFIT_INK_AUTO = 0, GFIT_INK_DARK = 1, GFIT_INK_LIGHT = 2 } gfit_ink;
typedef enum { GFIT_AUTO = 0, GFIT_YES = 1, GFIT_NO = 2 } gfit_choice;

/* Input pixel x (centres at integers, x right, y down) lies at scale (x - c) from the centre of
 * the glyph. */
typedef struct {
    double scale, cx, cy;
} gfit_placement;

/* Whole pixels of the upright input, from its top left corner. */
typedef struct {
    int x, y, width, height;
} gfit_rectangle;

typedef enum {
    GFIT_GLYPH_INKED = 0,
    GFIT_GLYPH_BLANK = 1,      /* the image holds no ink */
    GFIT_GLYPH_UNREADABLE = 2, /* one picture among many could not be read */
} gfit_glyph_state;

/* One entry of a list, which owns it. Members may be added at the end. */
typedef struct {
    const uint8_t *pixels; /* GFIT_GLYPH_PIXELS of them; zero unless inked */
    const char *label;     /* UTF-8; null if it has none */
    const char *input;     /* the file that it came from; "" if from memory */
    size_t index;          /* its page, cell or position in that file or array, from 0 */
    gfit_glyph_state state;
    const char *problem; /* why it is unreadable, with the file's name; otherwise null */
    gfit_placement placement;
    gfit_rectangle box;               /* round its ink, in its image or cell; zero unless inked */
    size_t image_width, image_height; /* of that image or cell; zero if it is unknown */
} gfit_glyph;

/* Returns null if memory runs out. */
GFIT_API gfit_glyphs *gfit_glyphs_new(void);
GFIT_API void gfit_glyphs_free(gfit_glyphs *glyphs);
/* Empties the list and keeps its memory for the next batch. */
GFIT_API void gfit_glyphs_clear(gfit_glyphs *glyphs);
GFIT_API size_t gfit_glyphs_count(const gfit_glyphs *glyphs);
/* Valid until the list next changes; null past the end. */
GFIT_API const gfit_glyph *gfit_glyphs_at(const gfit_glyphs *glyphs, size_t position);

/* Frames and appends `count` grey images of `height` rows of `width` bytes. `labels` holds one
 * string an image, or is null. Unless `ink` gives it, the polarity is found from all of
 * them. A label is 1 to 255 bytes of UTF-8, and "7.0" becomes "7". A failure appends nothing. */
GFIT_API gfit_status gfit_glyphs_add(gfit_glyphs *glyphs, const uint8_t *images, size_t count,
                                     size_t height, size_t width, const char *const *labels,
                                     gfit_ink ink, const gfit_context *context, gfit_error *error);

typedef enum { GFIT_PIXEL_BYTE = 0, GFIT_PIXEL_FLOAT = 1, GFIT_PIXEL_DOUBLE = 2 } gfit_pixel_type;

/* Grey images in memory. Bytes are grey levels. Real numbers are finite, and share one scale: 0 to
 * 1, 0 to 255, or else the range that most of the images keep near. Values beyond it are clipped.
 */
typedef struct {
    size_t size;
    const void *pixels; /* the first image's top left one */
    gfit_pixel_type type;
    gfit_ink ink;
    size_t count, height, width;
    /* Bytes to the next image, row and pixel, as NumPy's strides; they may be negative. Zero means
     * that the next one follows with no gap. */
    ptrdiff_t image_stride, row_stride, pixel_stride;
    const char *const *labels; /* one an image, or null */
} gfit_images;

/* As gfit_glyphs_add, for images of any type and layout. */
GFIT_API gfit_status gfit_glyphs_add_images(gfit_glyphs *glyphs, const gfit_images *images,
                                            const gfit_context *context, gfit_error *error);

/* Writes the count x height x width grey levels that gfit_glyphs_add_images would read, for the
 * calls that take only bytes. */
GFIT_API gfit_status gfit_images_to_bytes(const gfit_images *images, uint8_t *bytes,
                                          gfit_error *error);

/* Appends a copy of an entry of any list, or of one that you have made or changed. It reads the
 * members up to `placement`, and never any that are added later. */
GFIT_API gfit_status gfit_glyphs_append(gfit_glyphs *glyphs, const gfit_glyph *glyph,
                                        gfit_error *error);

/* What a list keeps of each image, beside its glyph. */
typedef enum {
    GFIT_KEEP_NOTHING = 0,
    GFIT_KEEP_SMALL_INK = 1, /* the ink that gfit_warp_original can use, and so not a photo's */
    GFIT_KEEP_ALL = 2,       /* the ink and the input, at their full size */
    GFIT_KEEP_INPUT = 3,     /* only the input: no ink is looked for, so every glyph is blank */
} gfit_keep;

/* `height` rows of `width` pixels, with no padding. The list owns it; members may be added. */
typedef struct {
    const uint8_t *pixels;
    size_t width, height;
    size_t colours; /* bytes a pixel: 1 for grey, or 3 for red, green and blue */
} gfit_picture;

/* Applies to the images that are framed from now on. */
GFIT_API void gfit_glyphs_keep(gfit_glyphs *glyphs, gfit_keep keep);
/* The upright picture, the sheet's cell or the array's image that an entry is from, and the ink
 * found in it, which has the same size and is grey, bright on a background of exactly 0. Null if it
 * was not kept. Valid until the list next changes. */
GFIT_API const gfit_picture *gfit_glyphs_input(const gfit_glyphs *glyphs, size_t position);
GFIT_API const gfit_picture *gfit_glyphs_ink(const gfit_glyphs *glyphs, size_t position);
/* The same ink before lines, specks and scraps were left out of it. It takes GFIT_KEEP_ALL. */
GFIT_API const gfit_picture *gfit_glyphs_all_ink(const gfit_glyphs *glyphs, size_t position);

typedef struct {
    size_t size;
    const char *labels; /* a text, CSV, IDX or .npy file of labels, instead of those found */
    const char *label;  /* one label for every image, instead of the labels found */
    size_t cell_width;  /* with `cell_height`: of a sheet's cells, or of a flat image */
    size_t cell_height;
    gfit_ink ink;
    gfit_choice transpose;    /* automatic for files named emnist-* */
    bool ignore_labels;       /* do not even look for labels */
    const char *array;        /* which array of a .npz holds the images, if several could */
    const char *label_column; /* of a CSV: its name in the header, "first" or "last" */
    /* A picture is a sheet whose cells are found from its ruling: table by table, row by row. */
    bool find_cells;
} gfit_source_options;

/* Opens an IDX, .npy, .npz or pixel CSV file, a picture, a CSV that names pictures, or a
 * folder of pictures with one subfolder a class or such a CSV beside them; "-" is standard input. A
 * PDF is drawn by poppler's programs, which are run as child processes. Give at most one of
 * `labels`, `label` and `ignore_labels`. Close *out with gfit_source_close; it is null after a
 * failure. */
GFIT_API gfit_status gfit_source_open(const char *path, const gfit_source_options *options,
                                      const gfit_context *context, gfit_source **out,
                                      gfit_error *error);
/* The same for a picture file held in memory, which it copies. `name` stands for the file in
 * messages and in each glyph's `input`, and may be null. */
GFIT_API gfit_status gfit_source_open_picture(const void *bytes, size_t size, const char *name,
                                              const gfit_source_options *options,
                                              const gfit_context *context, gfit_source **out,
                                              gfit_error *error);
/* The files of images and labels that it reads, numbered from 0; null past the last. */
GFIT_API const char *gfit_source_file(const gfit_source *source, size_t number);
/* How many images it says that it holds, or 0 if that is unknown until the end. */
GFIT_API size_t gfit_source_count(const gfit_source *source);
/* Frames and appends the next `limit` images, or all that are left if they are fewer. A picture
 * that cannot be read is an entry, not a failure. A failure appends nothing and ends the source. */
GFIT_API gfit_status gfit_source_read(gfit_source *source, size_t limit,
                                      const gfit_context *context, gfit_glyphs *glyphs,
                                      gfit_error *error);
GFIT_API void gfit_source_close(gfit_source *source);

#ifdef __cplusplus
}
#endif
#endif
