#include "classify/features/compare.h"

#include "congeal/affine.h"
#include "congeal/descent.h"
#include "congeal/flow.h"

#include <math.h>

/* The poses have done most of the work, so few steps are needed. */
enum { COARSE_STEPS = 2, FINE_STEPS = 1 };

void gfit_subject_make(const uint8_t *glyph, gfit_subject *subject) {
    gfit_best_congeal_kernels()->build_pyramid(glyph, &subject->pyramid);
    subject->spread = gfit_spread(glyph);
}

void gfit_view_at(const gfit_subject *subject, gfit_affine pose, gfit_view *view) {
    const gfit_classify_kernels *kernels = gfit_best_classify_kernels();
    gfit_full_plane posed;
    gfit_edges edges;
    view->pose = pose;
    gfit_best_congeal_kernels()->warp(&subject->pyramid.sharp, &view->pose, NULL, GFIT_FULL_SIDE,
                                      GFIT_PLANE_START(posed));
    kernels->find_edges(GFIT_PIXELS(posed), &edges);
    kernels->describe(&edges, &view->descriptor);
}

void gfit_view_make(const gfit_subject *subject, double tilt, gfit_view *view) {
    gfit_view_at(subject, gfit_pose(subject->spread, tilt), view);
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

gfit_affine gfit_exemplar_align(const gfit_pyramid *pyramid, gfit_affine pose,
                                const gfit_exemplar *exemplar, double stiffness) {
    const gfit_descent coarse = {&pyramid->coarse,  GFIT_PIXELS(exemplar->coarse),
                                 GFIT_HALF_SIDE,    pose,
                                 stiffness,         COARSE_STEPS,
                                 GFIT_MOTION_AFFINE};
    const gfit_descent fine = {
        &pyramid->fine, GFIT_PIXELS(exemplar->fine), GFIT_HALF_SIDE, pose, stiffness,
        FINE_STEPS,     GFIT_MOTION_AFFINE};
    return gfit_descend(&fine, gfit_descend(&coarse, pose));
}

double gfit_compare(const gfit_weights *weights, const gfit_subject *subject, const gfit_view *view,
                    const gfit_exemplar *exemplar, gfit_affine *transform,
                    gfit_match_evidence *evidence) {
    const gfit_classify_kernels *kernels = gfit_best_classify_kernels();
    const gfit_placed placed[2] = {
        {&subject->pyramid,
         gfit_exemplar_align(&subject->pyramid, view->pose, exemplar, weights->stiffness)},
        {&exemplar->subject.pyramid, exemplar->view.pose},
    };
    *transform = gfit_affine_compose(placed[1].sampling, gfit_affine_inverse(placed[0].sampling));

    gfit_full_plane met[2];
    gfit_edges edges[2];
    gfit_descriptor descriptors[2];
    const double strain = gfit_meet(placed, met, evidence ? &evidence->bend : NULL);
    for (int k = 0; k < 2; k++) {
        kernels->find_edges(GFIT_PIXELS(met[k]), &edges[k]);
        kernels->describe(&edges[k], &descriptors[k]);
    }
    const double posed = kernels->cell_distance(&view->descriptor, &exemplar->view.descriptor);
    const double cells = kernels->cell_distance(&descriptors[0], &descriptors[1]);
    const double patches = kernels->patch_distance(&edges[0], &edges[1]);
    const double logs[] = {log(posed + weights->cell_floor), log(cells + weights->cell_floor),
                           log(patches + weights->patch_floor)};
    if (evidence) {
        for (int k = 0; k < 3; k++) evidence->log_distances[k] = (float)logs[k];
        evidence->transform = *transform;
    }
    return weights->posed * logs[0] + weights->met * logs[1] + weights->patch * logs[2] +
           weights->strain * strain;
}
