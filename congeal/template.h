/* Aligning a glyph to a template. */
#ifndef GFIT_CONGEAL_TEMPLATE_H
#define GFIT_CONGEAL_TEMPLATE_H

#include "congeal/kernels.h"

/* A glyph's pyramid as planes of unit norm, ready to be aligned to. */
typedef struct {
    gfit_half_plane coarse, fine;
    gfit_full_plane sharp;
} gfit_template;

void gfit_template_make(const uint8_t *glyph, gfit_template *template);

typedef struct {
    double stiffness; /* weighs |log T|^2 against the squared distance of images at unit norm */
    gfit_motion group;
} gfit_alignment_prior;

/* Aligns at the two blurred levels, starting from and returning a sampling map. */
gfit_affine gfit_template_fit(const gfit_template *template, const gfit_pyramid *glyph,
                              gfit_affine sampling, gfit_alignment_prior prior);

/* Carries on from there at full size, with no blur. */
gfit_affine gfit_template_polish(const gfit_template *template, const gfit_pyramid *glyph,
                                 gfit_affine sampling, gfit_alignment_prior prior);

/* The transform that densities are fitted to and asked about: from the identity, with the slack. */
gfit_affine gfit_template_transform(const gfit_template *template, const uint8_t *glyph);

/* So slight that the images decide, wherever they can. */
#define GFIT_SLACK ((gfit_alignment_prior){0.004, GFIT_MOTION_AFFINE})

#endif
