#include "congeal/template.h"

#include "congeal/affine.h"
#include "congeal/descent.h"

/* Most glyphs settle in three. */
enum { STEPS_PER_LEVEL = 4 };

void gfit_template_make(const uint8_t *glyph, gfit_template *template) {
    const gfit_congeal_kernels *kernels = gfit_best_congeal_kernels();
    const gfit_affine still = gfit_affine_identity();
    gfit_pyramid pyramid;
    kernels->build_pyramid(glyph, &pyramid);
    kernels->warp(&pyramid.coarse, &still, NULL, GFIT_HALF_SIDE,
                  GFIT_PLANE_START(template->coarse));
    kernels->warp(&pyramid.fine, &still, NULL, GFIT_HALF_SIDE, GFIT_PLANE_START(template->fine));
    kernels->warp(&pyramid.sharp, &still, NULL, GFIT_FULL_SIDE, GFIT_PLANE_START(template->sharp));
}

static gfit_affine fit_level(const gfit_texture *moving, const float *target, int side,
                             gfit_affine sampling, gfit_alignment_prior prior) {
    const gfit_descent descent = {
        moving,          target,          side,       gfit_affine_identity(),
        prior.stiffness, STEPS_PER_LEVEL, prior.group};
    return gfit_descend(&descent, sampling);
}

gfit_affine gfit_template_fit(const gfit_template *template, const gfit_pyramid *glyph,
                              gfit_affine sampling, gfit_alignment_prior prior) {
    sampling =
        fit_level(&glyph->coarse, GFIT_PIXELS(template->coarse), GFIT_HALF_SIDE, sampling, prior);
    return fit_level(&glyph->fine, GFIT_PIXELS(template->fine), GFIT_HALF_SIDE, sampling, prior);
}

gfit_affine gfit_template_polish(const gfit_template *template, const gfit_pyramid *glyph,
                                 gfit_affine sampling, gfit_alignment_prior prior) {
    return fit_level(&glyph->sharp, GFIT_PIXELS(template->sharp), GFIT_FULL_SIDE, sampling, prior);
}

gfit_affine gfit_template_transform(const gfit_template *template, const uint8_t *glyph) {
    gfit_pyramid pyramid;
    gfit_best_congeal_kernels()->build_pyramid(glyph, &pyramid);
    return gfit_affine_inverse(
        gfit_template_fit(template, &pyramid, gfit_affine_identity(), GFIT_SLACK));
}

static bool is_blank(const uint8_t *glyph) {
    static const uint8_t black[GFIT_GLYPH_PIXELS];
    return memcmp(glyph, black, sizeof black) == 0;
}

void gfit_align(const uint8_t *observed, const uint8_t *target, gfit_affine *transform) {
    *transform = gfit_affine_identity();
    if (is_blank(observed) || is_blank(target)) return;
    gfit_template template;
    gfit_pyramid pyramid;
    gfit_template_make(target, &template);
    gfit_best_congeal_kernels()->build_pyramid(observed, &pyramid);
    const gfit_affine rough = gfit_template_fit(&template, &pyramid, *transform, GFIT_SLACK);
    *transform = gfit_affine_inverse(gfit_template_polish(&template, &pyramid, rough, GFIT_SLACK));
}
