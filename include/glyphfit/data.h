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
    size_t index;          /* its position in that file or array, from 0 */
    gfit_glyph_state state;
    const char *problem; /* why it is unreadable, with the file's name; otherwise null */
    gfit_placement placement;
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
 * string an image, or is null. The ink's polarity is found once for all of them. A label is 1 to
 * 255 bytes of UTF-8, and "7.0" becomes "7". A failure appends nothing. */
GFIT_API gfit_status gfit_glyphs_add(gfit_glyphs *glyphs, const uint8_t *images, size_t count,
                                     size_t height, size_t width, const char *const *labels,
                                     gfit_ink ink, const gfit_context *context, gfit_error *error);

/* Appends a copy of an entry of any list, or of one that you have made or changed. It reads the
 * members up to `placement`, and never any that are added later. */
GFIT_API gfit_status gfit_glyphs_append(gfit_glyphs *glyphs, const gfit_glyph *glyph,
                                        gfit_error *error);

typedef struct {
    size_t size;
    const char *labels; /* a text, IDX or .npy file of labels, instead of those found */
    const char *label;  /* one label for every image, instead of the labels found */
    size_t cell_width;  /* with `cell_height`: of a sheet's cells, or of a flat image */
    size_t cell_height;
    gfit_ink ink;
    gfit_choice transpose;    /* automatic for files named emnist-* */
    bool ignore_labels;       /* do not even look for labels */
    const char *array;        /* which array of a .npz holds the images, if several could */
    const char *label_column; /* of a pixel CSV: its name in the header, "first" or "last" */
} gfit_source_options;

/* Opens an IDX, .npy, .npz or pixel CSV file, a picture, or a folder of pictures with one
 * subfolder a class. Give at most one of `labels`, `label` and `ignore_labels`. Close *out with
 * gfit_source_close; it is null after a failure. */
GFIT_API gfit_status gfit_source_open(const char *path, const gfit_source_options *options,
                                      const gfit_context *context, gfit_source **out,
                                      gfit_error *error);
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
