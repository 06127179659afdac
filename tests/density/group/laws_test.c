/* The laws that every row of the table of groups obeys. */
#include "density/group/origin.h"
#include "density/numeric/dense.h"
#include "tests/support/densities.h"

#include <criterion/criterion.h>
#include <math.h>

static gfit_origin origin_at(const gfit_lie_group *group, const double *t) {
    gfit_origin origin;
    gfit_origin_set(&origin, group, 1.5, t);
    return origin;
}

static gfit_distance2 distance2(const gfit_lie_group *group, const double *t, const double *a) {
    const gfit_origin origin = origin_at(group, t);
    return gfit_origin_distance2(&origin, a);
}

Test(group_laws, the_distance_is_left_invariant_and_symmetric_in_its_linear_part) {
    EACH_GROUP(group) {
        const sample_set set = group_samples(group, 1, 50, 0.4);
        const sample_set moved = left_multiplied(group_samples(group, 2, 1, 0.7).values, set);
        for (size_t at = 0; at < set.count * set.width; at += 2 * set.width) {
            const double *a = set.values + at, *b = a + set.width;
            const gfit_distance2 d = distance2(group, a, b), none = distance2(group, a, a);
            const gfit_distance2 after =
                distance2(group, moved.values + at, moved.values + at + set.width);
            cr_assert_null(gfit_group_fault(group, false, moved.values + at, set.width));
            cr_assert(none.linear == 0 && none.shift == 0);
            cr_assert(fabs(distance2(group, b, a).linear / d.linear - 1) <= 1e-10);
            cr_assert(fabs(after.linear - d.linear) + fabs(after.shift - d.shift) <=
                      1e-9 * d.linear);
        }
    }
}

Test(group_laws, exp_gives_elements_and_log_undoes_it) {
    const double sizes[] = {0, 1e-12, 1e-5, 0.7, 2.5};
    EACH_GROUP(group) {
        const size_t d = group->dimension;
        const sample_set start = group_samples(group, 1, 1, 0.3);
        const gfit_origin origin = origin_at(group, start.values);
        for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
            double *x = normal_samples(i, 1, d).values, a[GFIT_MAX_ENTRIES], back[GFIT_MAX_ENTRIES];
            const double scale = sizes[i] / sqrt(gfit_dot(x, x, d));
            for (size_t k = 0; k < d; k++) x[k] *= scale;
            gfit_origin_exp(&origin, x, start.width, a);
            cr_assert_null(gfit_group_fault(group, false, a, start.width));
            const gfit_distance2 moved = gfit_origin_distance2(&origin, a);
            cr_assert(fabs(sqrt(moved.linear + moved.shift) - sizes[i]) <= 1e-10);
            cr_assert(gfit_origin_log(&origin, a, back, NULL) && largest_gap(x, back, d) <= 1e-10);
        }
    }
}

Test(group_laws, half_turns_in_any_planes_have_their_distance_and_a_logarithm) {
    EACH_GROUP(group) {
        if (!group->linear->rotations) continue;
        for (size_t planes = 1; planes <= group->n / 2; planes++) {
            const sample_set from = group_samples(group, planes, 1, 0.8),
                             flip = group_samples(group, 0, 1, 0);
            for (size_t k = 0; k < 2 * planes; k++)
                flip.values[k * (gfit_group_columns(group) + 1)] = -1;
            const double *to = left_multiplied(flip.values, from).values,
                         wanted = 2 * M_PI * M_PI * (double)planes;
            const gfit_origin origin = origin_at(group, from.values);
            cr_assert(fabs(gfit_origin_distance2(&origin, to).linear - wanted) <= 1e-9);
            double x[GFIT_MAX_ENTRIES], back[GFIT_MAX_ENTRIES];
            cr_assert(gfit_origin_log(&origin, to, x, NULL));
            gfit_origin_exp(&origin, x, from.width, back);
            cr_assert(largest_gap(back, to, from.width) <= 1e-9);

            gfit_density *density =
                fit_density(from, (gfit_density_options){.group = group->family,
                                                         .bandwidth = 0.5,
                                                         .length = group->shifts ? 1e9 : 0});
            const double fall =
                mean_score(density, from) - mean_score(density, (sample_set){back, 1, from.width});
            cr_assert(fabs(fall - wanted) <= 1e-7, "%.12g", fall);
            gfit_density_free(density);
        }
    }
}
