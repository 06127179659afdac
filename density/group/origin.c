#include "density/group/origin.h"

#include "density/numeric/dense.h"

#include <math.h>

void gfit_origin_set(gfit_origin *origin, const gfit_lie_group *group, double length,
                     const double *t) {
    origin->group = group;
    origin->length = length;
    gfit_element_read(group, t, &origin->element);
    gfit_gln_inverse(origin->element.linear, group->n, origin->inverse);
}

/* t / length */
static void shift_to(const gfit_origin *origin, const gfit_group_element *a, double *shift) {
    const size_t shifts = origin->group->shifts;
    double offset[GFIT_MAX_SHIFTS];
    for (size_t k = 0; k < shifts; k++)
        offset[k] = (a->shift[k] - origin->element.shift[k]) / origin->length;
    gfit_dense_apply(origin->inverse, shifts, offset, shifts, shift);
}

gfit_distance2 gfit_origin_distance2(const gfit_origin *origin, const double *a) {
    const gfit_lie_group *group = origin->group;
    gfit_group_element to;
    double shift[GFIT_MAX_SHIFTS];
    gfit_element_read(group, a, &to);
    shift_to(origin, &to, shift);
    const double *from = origin->element.linear;
    const bool same = gfit_dense_equal(from, to.linear, group->n * group->n);
    return (gfit_distance2){
        .linear = same ? 0 : group->linear->distance2(from, origin->inverse, to.linear, group->n),
        .shift = gfit_dot(shift, shift, group->shifts)};
}

/* The left Haar measure is the linear group's times dt / det L. */
bool gfit_origin_log(const gfit_origin *origin, const double *a, double *x, double *log_jacobian) {
    const gfit_lie_group *group = origin->group;
    gfit_group_element to;
    double linear[GFIT_MAX_ENTRIES];
    gfit_element_read(group, a, &to);
    gfit_dense_multiply(origin->inverse, to.linear, group->n, linear);
    if (!group->linear->log(linear, group->n, x)) return false;
    shift_to(origin, &to, x + group->dimension - group->shifts);
    if (!log_jacobian) return true;
    *log_jacobian = group->linear->log_jacobian(x, group->n);
    if (group->shifts)
        *log_jacobian +=
            (double)group->shifts * log(origin->length) - gfit_gln_log_det(linear, group->n);
    return isfinite(*log_jacobian);
}

/* Writes the element with the linear part of `a`, and with T's shift plus `frame` times `shift`. */
static void write_shifted(const gfit_origin *origin, gfit_group_element *a, const double *frame,
                          const double *shift, size_t width, double *sample) {
    const size_t shifts = origin->group->shifts;
    for (size_t k = 0; k < shifts; k++)
        a->shift[k] =
            origin->element.shift[k] + origin->length * gfit_dot(frame + k * shifts, shift, shifts);
    gfit_element_write(origin->group, a, width, sample);
}

void gfit_origin_exp(const gfit_origin *origin, const double *x, size_t width, double *a) {
    const gfit_lie_group *group = origin->group;
    gfit_group_element moved;
    double step[GFIT_MAX_ENTRIES];
    group->linear->exp(x, group->n, step);
    gfit_dense_multiply(origin->element.linear, step, group->n, moved.linear);
    write_shifted(origin, &moved, origin->element.linear, x + group->dimension - group->shifts,
                  width, a);
}

/* In the frame of A, the shift is normal and independent of the linear part. */
void gfit_origin_draw(const gfit_origin *origin, const gfit_group_kernel *kernel, gfit_rng *rng,
                      size_t width, double *a) {
    const gfit_lie_group *group = origin->group;
    gfit_group_element moved;
    double step[GFIT_MAX_ENTRIES], shift[GFIT_MAX_SHIFTS];
    group->linear->draw(kernel, rng, step);
    gfit_dense_multiply(origin->element.linear, step, group->n, moved.linear);
    for (size_t k = 0; k < group->shifts; k++) shift[k] = sqrt(kernel->h) * gfit_rng_normal(rng);
    write_shifted(origin, &moved, moved.linear, shift, width, a);
}

double gfit_group_log_normaliser(const gfit_lie_group *group, const gfit_group_kernel *kernel,
                                 double length, bool refined) {
    const gfit_linear_group *linear = group->linear;
    const double of_linear = refined && linear->refined_log_normaliser
                                 ? linear->refined_log_normaliser(kernel)
                                 : kernel->log_normaliser;
    return of_linear + (double)group->shifts * (log(2 * M_PI * kernel->h) / 2 + log(length));
}
