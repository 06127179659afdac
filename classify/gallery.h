/* A gallery: example glyphs, sorted by class and indexed for search. */
#ifndef GFIT_CLASSIFY_GALLERY_H
#define GFIT_CLASSIFY_GALLERY_H

#include "base/context.h"
#include "base/sizes.h"
#include "classify/codebook.h"
#include "classify/compare.h"
#include "congeal/classes.h"

/* Starts as {0}, and owns all that it points to. */
typedef struct {
    size_t count, class_count;
    size_t *class_start; /* class c is the examples from class_start[c] to class_start[c + 1] */
    uint8_t *glyphs;

    gfit_codebook codebook;
    float *codes; /* GFIT_CODE_SIZE whole numbers an example */
    /* Some examples are near everything. An example's isolation is the log of the distance within
     * which a tenth of all foreign glyphs lie, less the gallery's mean of that. */
    float *isolation;

    /* Made by gfit_gallery_prepare. */
    float *half_norms;        /* |code|^2 / 2 */
    gfit_exemplar *exemplars; /* null in a large gallery, which makes each when it is needed */
} gfit_gallery;

/* A percentile of distances needs no more foreign glyphs than this. */
enum { GFIT_MAX_FOREIGNERS = 116 };

/* Glyphs from outside the gallery's classes, one after another. There may be none. */
typedef struct {
    const uint8_t *glyphs;
    size_t count;
} gfit_foreigners;

/* Copies and indexes at least one member. They are sorted by class. */
gfit_status gfit_gallery_build(const gfit_member *members, size_t count, gfit_foreigners foreigners,
                               const gfit_context *context, gfit_gallery *gallery,
                               gfit_error *error);

/* Derives what a model file does not store. */
gfit_status gfit_gallery_prepare(gfit_gallery *gallery, gfit_error *error);

void gfit_gallery_free(gfit_gallery *gallery);

static inline const uint8_t *gfit_gallery_glyph(const gfit_gallery *gallery, size_t example) {
    return gallery->glyphs + example * GFIT_GLYPH_PIXELS;
}

static inline const float *gfit_gallery_code(const gfit_gallery *gallery, size_t example) {
    return gallery->codes + example * GFIT_CODE_SIZE;
}

static inline size_t gfit_gallery_class_size(const gfit_gallery *gallery, size_t class_index) {
    return gallery->class_start[class_index + 1] - gallery->class_start[class_index];
}

/* The example's exemplar, which is made in `spare` if the gallery does not keep it. */
const gfit_exemplar *gfit_gallery_exemplar(const gfit_gallery *gallery, size_t example,
                                           gfit_exemplar *spare);

#endif
