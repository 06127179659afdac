/* Labelled images before framing, for experiments that change their pixels or compare them. */
#ifndef GFIT_EXPERIMENTS_IMAGE_SET_H
#define GFIT_EXPERIMENTS_IMAGE_SET_H

#include "base/error.h"
#include "base/random.h"

#include <glyphfit/data.h>

/* The images are of one size, grey and bright on dark, and follow one another with no gap. The set
 * owns both arrays, but not the labels' text. Free it after a failure too. */
typedef struct {
    size_t count, width, height;
    uint8_t *pixels;
    const char **labels;
} gfit_image_set;

static inline uint8_t *gfit_image_set_at(const gfit_image_set *set, size_t i) {
    return set->pixels + i * set->width * set->height;
}

/* No images yet, and room for `room` black ones whose labels are null. */
gfit_status gfit_image_set_new(size_t room, size_t width, size_t height, gfit_image_set *set,
                               gfit_error *error);
void gfit_image_set_free(gfit_image_set *set);

/* Copies image `i` of another set of that size. */
void gfit_image_set_append(gfit_image_set *set, const gfit_image_set *from, size_t i);

/* The inputs of the labelled glyphs of a list that was read with GFIT_KEEP_ALL. */
gfit_status gfit_image_set_of(const gfit_glyphs *glyphs, gfit_image_set *set, gfit_error *error);

/* Copies images in random order, up to `most` in all and `per_class` of each label. 0 is no limit.
 */
gfit_status gfit_image_set_sample(const gfit_image_set *all, size_t most, size_t per_class,
                                  gfit_rng rng, gfit_image_set *sample, gfit_error *error);

/* Frames them as it would an array file's. Free *out with gfit_glyphs_free, after a failure too. */
gfit_status gfit_image_set_frame(const gfit_image_set *set, const gfit_context *context,
                                 gfit_glyphs **out, gfit_error *error);

#endif
