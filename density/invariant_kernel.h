/* The invariant kernel at the identity, exp(-|log T|^2 / 2h) / C(h) on the Haar measure of GL+(n):
 * its normaliser C(h), and draws from it. docs/density.md derives the formulas. */
#ifndef GFIT_DENSITY_INVARIANT_KERNEL_H
#define GFIT_DENSITY_INVARIANT_KERNEL_H

#include "base/random.h"
#include "density/gl2.h"

/* n = 2, exactly. Past this h, draws are so far from orthogonal that doubles lose their
 * determinants. */
#define GFIT_GL2_MAX_BANDWIDTH 10.0

typedef struct {
    double h;
    /* C(h) / (2 pi h)^2, split by the eigenvalues of T. */
    double positive_mass, negative_mass, complex_mass;
} gfit_gl2_kernel;

gfit_gl2_kernel gfit_gl2_kernel_of(double h);
double gfit_gl2_kernel_log_normaliser(const gfit_gl2_kernel *kernel);
gfit_mat2 gfit_gl2_kernel_draw(const gfit_gl2_kernel *kernel, gfit_rng *rng);

/* Any n, by importance sampling from fixed streams. Matrices with negative eigenvalues are left
 * out: up to this h they hold under 0.03% of the mass. For n = 1 it is exact at any h. */
#define GFIT_GLN_MAX_BANDWIDTH 1.0

typedef struct {
    size_t n;
    double h;
    double stretch, spin;  /* the proposal's variances, in units of h */
    double log_normaliser; /* rough, but smooth in h: good for choosing h */
    double weight_bound;
} gfit_gln_kernel;

gfit_gln_kernel gfit_gln_kernel_of(size_t n, double h);
/* With a standard error of at most 0.2%. */
double gfit_gln_kernel_log_normaliser(const gfit_gln_kernel *kernel);
void gfit_gln_kernel_draw(const gfit_gln_kernel *kernel, gfit_rng *rng, double *matrix);

#endif
