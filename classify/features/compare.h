/* The likelihood of a glyph's latent image, given one example. */
#ifndef GFIT_CLASSIFY_FEATURES_COMPARE_H
#define GFIT_CLASSIFY_FEATURES_COMPARE_H

#include "classify/features/bends.h"
#include "classify/features/kernels.h"
#include "classify/weights.h"
#include "congeal/pose.h"

/* A glyph as it looks in one pose. */
typedef struct {
    gfit_descriptor descriptor;
    gfit_affine pose;
} gfit_view;

/* A glyph to be explained, and an example that may explain it. */
typedef struct {
    gfit_pyramid pyramid;
    gfit_mat2 spread;
} gfit_subject;

typedef struct {
    gfit_subject subject;
    gfit_view view;
    gfit_half_plane coarse, fine; /* in the view's pose */
} gfit_exemplar;

void gfit_subject_make(const uint8_t *glyph, gfit_subject *subject);
void gfit_view_at(const gfit_subject *subject, gfit_affine pose, gfit_view *view);
void gfit_view_make(const gfit_subject *subject, double tilt, gfit_view *view);
void gfit_exemplar_make(const uint8_t *glyph, gfit_exemplar *exemplar);
/* For a glyph that is only to be described, and not aligned. */
void gfit_upright_view(const uint8_t *glyph, gfit_view *view);

/* The sampling map, near `pose`, that lays a glyph over the posed exemplar. */
gfit_affine gfit_exemplar_align(const gfit_pyramid *pyramid, gfit_affine pose,
                                const gfit_exemplar *exemplar, double stiffness);

/* Aligns the subject to the exemplar, starting from `view`, and returns -log p(latent | exemplar)
 * up to a constant. `transform` receives the affine part, from the subject to the exemplar.
 * `evidence`, which may be null, receives all but the isolation. */
double gfit_compare(const gfit_weights *weights, const gfit_subject *subject, const gfit_view *view,
                    const gfit_exemplar *exemplar, gfit_affine *transform,
                    gfit_match_evidence *evidence);

#endif
