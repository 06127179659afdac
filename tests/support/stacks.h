/* Small data sets for the tests of sources, and reading them back. */
#ifndef GFIT_TESTS_SUPPORT_STACKS_H
#define GFIT_TESTS_SUPPORT_STACKS_H

#include <glyphfit/data.h>

enum { STACK_COUNT = 6, STACK_SIDE = 12, STACK_PIXELS = STACK_SIDE * STACK_SIDE };

/* A pixel, in reading order, of an F that is bright on black. No F is symmetric, and those of
 * different images differ. */
uint8_t stack_pixel(size_t image, size_t pixel);
/* The first `count` images, to be freed. */
uint8_t *stack_pixels(size_t count);

/* Writes the first `count` images as IDX to temp_path(name), and returns that. */
const char *stack_idx(const char *name, size_t count);

#define SOURCE_OPTIONS(...)                                                                        \
    (&(gfit_source_options){.size = sizeof(gfit_source_options), __VA_ARGS__})

/* Reads a whole source. The list lasts until the next call, and so do the notes, one a line. */
gfit_status read_source(const char *path, const gfit_source_options *options, gfit_error *error);
const gfit_glyphs *glyphs_read(void);
const char *notes_read(void);
/* The labels, each followed by a space, with "-" for none. */
const char *labels_read(void);

/* Whether a glyph is exactly what gfit_frame makes of an image of the stack. */
bool is_stack_image(const gfit_glyph *glyph, size_t image);
/* Reads a source, and expects the stack's first STACK_COUNT images with these labels. */
void expect_stack(const char *path, const gfit_source_options *options, const char *labels);

#endif
