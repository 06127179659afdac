#include "classify/compare.h"

#include "congeal/affine.h"
#include "congeal/descent.h"
#include "congeal/flow.h"

#include <math.h>

/* The poses have done most of the work, so few steps are needed, and a firm prior keeps unlike
 * glyphs from being squeezed into each other. */
enum { COARSE_STEPS = 2, FINE_STEPS = 1 };
#define STIFFNESS 0.1

/* -log p = sum of weight log(distance + floor), plus a weight times the strain. A power law is what
 * a Gaussian residual becomes when its variance is unknown. The weights maximise the likelihood of
 * the right class in one-example tasks drawn from training splits of digits, letters and Omniglot.
 * The floors, a few per cent of a good match, keep an exact copy's likelihood finite. */
#define POSED_WEIGHT  2.6
#define MET_WEIGHT    1.45
#define PATCH_WEIGHT  2.2
#define STRAIN_WEIGHT 3.1
#define CELL_FLOOR    1e-4
#define PATCH_FLOOR   1e-3

void gfit_subject_make(const uint8_t *glyph, gfit_subject *subject) {
    gfit_best_congeal_kernels()->build_pyramid(glyph, &subject->pyramid);
    subject->spread = gfit_spread(glyph);
}

void gfit_view_make(const gfit_subject *subject, double tilt, gfit_view *view) {
    const gfit_classify_kernels *kernels = gfit_best_classify_kernels();
    gfit_plane posed;
    gfit_edges edges;
    view->pose = gfit_pose(subject->spread, tilt);
    gfit_best_congeal_kernels()->warp(&subject->pyramid.sharp, &view->pose, NULL, GFIT_FULL_SIDE,
                                      GFIT_PLANE_START(posed));
    kernels->find_edges(GFIT_PIXELS(posed), &edges);
    kernels->describe(&edges, &view->descriptor);
}

void gfit_upright_view(const uint8_t *glyph, gfit_view *view) {
    gfit_subject subject;
    gfit_subject_make(glyph, &subject);
    gfit_view_make(&subject, 0, view);
}

void gfit_exemplar_make(const uint8_t *glyph, gfit_exemplar *exemplar) {
    const gfit_congeal_kernels *kernels = gfit_best_congeal_kernels();
    const gfit_pyramid *pyramid = &exemplar->subject.pyramid;
    const gfit_affine *pose = &exemplar->view.pose;
    gfit_subject_make(glyph, &exemplar->subject);
    gfit_view_make(&exemplar->subject, 0, &exemplar->view);
    kernels->warp(&pyramid->coarse, pose, NULL, GFIT_HALF_SIDE, GFIT_PLANE_START(exemplar->coarse));
    kernels->warp(&pyramid->fine, pose, NULL, GFIT_HALF_SIDE, GFIT_PLANE_START(exemplar->fine));
}

static gfit_affine align(const gfit_pyramid *pyramid, gfit_affine pose,
                         const gfit_exemplar *exemplar) {
    const gfit_descent coarse = {&pyramid->coarse, GFIT_PIXELS(exemplar->coarse),
                                 GFIT_HALF_SIDE,   pose,
                                 STIFFNESS,        COARSE_STEPS};
    const gfit_descent fine = {
        &pyramid->fine, GFIT_PIXELS(exemplar->fine), GFIT_HALF_SIDE, pose, STIFFNESS, FINE_STEPS};
    return gfit_descend(&fine, gfit_descend(&coarse, pose));
}

double gfit_compare(const gfit_subject *subject, const gfit_view *view,
                    const gfit_exemplar *exemplar, gfit_affine *transform) {
    const gfit_classify_kernels *kernels = gfit_best_classify_kernels();
    const gfit_placed placed[2] = {
        {&subject->pyramid, align(&subject->pyramid, view->pose, exemplar)},
        {&exemplar->subject.pyramid, exemplar->view.pose},
    };
    *transform = gfit_affine_compose(placed[1].sampling, gfit_affine_inverse(placed[0].sampling));

    gfit_plane met[2];
    gfit_edges edges[2];
    gfit_descriptor descriptors[2];
    const double strain = gfit_meet(placed, met);
    for (int k = 0; k < 2; k++) {
        kernels->find_edges(GFIT_PIXELS(met[k]), &edges[k]);
        kernels->describe(&edges[k], &descriptors[k]);
    }
    const double posed = kernels->cell_distance(&view->descriptor, &exemplar->view.descriptor);
    const double cells = kernels->cell_distance(&descriptors[0], &descriptors[1]);
    const double patches = kernels->patch_distance(&edges[0], &edges[1]);
    return POSED_WEIGHT * log(posed + CELL_FLOOR) + MET_WEIGHT * log(cells + CELL_FLOOR) +
           PATCH_WEIGHT * log(patches + PATCH_FLOOR) + STRAIN_WEIGHT * strain;
}
