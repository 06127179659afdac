/* The images of a congealed stack, and the files that they are written to. */
#ifndef GFIT_CLI_ALIGNED_H
#define GFIT_CLI_ALIGNED_H

#include "cli/results/results.h"

#include <glyphfit/congeal.h>

typedef struct {
    gfit_glyphs *glyphs;     /* with their ink kept, or if raw their inputs */
    gfit_affine *transforms; /* one a glyph */
    gfit_rotation rotation;
    bool raw;
} cli_stack;

/* In the order of the flag's words. */
typedef enum {
    CLI_ALIGNED_AUTO,
    CLI_ALIGNED_IDX,
    CLI_ALIGNED_NPY,
    CLI_ALIGNED_PNG
} cli_aligned_format;

/* Settles CLI_ALIGNED_AUTO, and refuses an array for pictures of different sizes. */
gfit_status cli_aligned_choose(const cli_stack *stack, cli_aligned_format *format,
                               gfit_error *error);

/* Of the array, or of the folder that has a PNG for each image, named by its index. */
const char *cli_aligned_name(cli_aligned_format format);

gfit_status cli_aligned_write(const cli_stack *stack, cli_aligned_format format,
                              cli_results *results, gfit_error *error);

#endif
