/* Congealing: aligning a stack of glyphs to each other, to lower the entropy of its pixels. */
#ifndef GFIT_CONGEAL_STACK_H
#define GFIT_CONGEAL_STACK_H

#include "base/context.h"

#include <glyphfit/congeal.h>

enum { GFIT_DEFAULT_SWEEPS = 20 };
/* A mean of this many glyphs is as good a template as any. */
enum { GFIT_AMPLE_STACK = 256 };

typedef struct {
    const uint8_t *const *glyphs;
    size_t count;            /* at least 1 */
    const char *label;       /* for `on_sweep` */
    gfit_affine *transforms; /* receives one for each glyph */
    uint8_t *mean;           /* receives the mean latent image */
} gfit_stack;

gfit_status gfit_stack_congeal(const gfit_stack *stack, const gfit_congeal_options *options,
                               const gfit_context *context, gfit_error *error);

#endif
