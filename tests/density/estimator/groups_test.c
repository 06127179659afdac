/* Densities on the groups other than the linear one, by both estimators. */
#include "density/numeric/dense.h"
#include "tests/support/densities.h"
#include "tests/support/outcomes.h"

#include <math.h>

#define EACH_DENSITY(row, options)                                                                 \
    EACH_GROUP(row)                                                                                \
    for (gfit_density_options options = {.group = (row)->family, .kernel = GFIT_KERNEL_INVARIANT}; \
         (options).group != GFIT_GROUP_LINEAR && (options).kernel <= GFIT_KERNEL_ONLINE;           \
         (options).kernel += 2)

#define WHICH "group %d, n = %zu, kernel %d: %g"

/* By Gram and Schmidt's process. Its determinant has either sign. */
static void draw_orthogonal(size_t n, gfit_rng *rng, double *q) {
    for (size_t i = 0; i < n; i++) {
        for (size_t k = 0; k < n; k++) q[i * n + k] = gfit_rng_normal(rng);
        for (size_t j = 0; j <= i; j++) {
            const double along = gfit_dot(q + i * n, q + j * n, n);
            for (size_t k = 0; k < n; k++)
                q[i * n + k] =
                    j < i ? q[i * n + k] - along * q[j * n + k] : q[i * n + k] / sqrt(along);
        }
    }
}

/* Adds to *log_volume the log of one over the density of the draw. */
static double draw_normal(gfit_rng *rng, double deviation, double *log_volume) {
    const double z = gfit_rng_normal(rng);
    *log_volume += z * z / 2 + log(sqrt(2 * M_PI) * deviation);
    return deviation * z;
}

/* Draws a point without the group's own coordinates, and returns its volume in the stated measure:
 * dR ds/s dt / s^n, or dL dt / (det L)^(n + 1). */
static double draw_point(const gfit_lie_group *group, double deviation, gfit_rng *rng, size_t width,
                         double *point) {
    const size_t n = group->n;
    gfit_group_element element;
    double log_volume = 0;
    if (group->linear->rotations) {
        do draw_orthogonal(n, rng, element.linear);
        while (isinf(gfit_gln_log_det(element.linear, n)));
        const double log_scale = group->family == GFIT_GROUP_SIMILARITY
                                     ? draw_normal(rng, deviation / sqrt((double)n), &log_volume)
                                     : 0;
        for (size_t k = 0; k < n * n; k++) element.linear[k] *= exp(log_scale);
    } else {
        for (size_t k = 0; k < n * n; k++)
            element.linear[k] = (k % (n + 1) == 0) + draw_normal(rng, deviation, &log_volume);
        log_volume -= (double)n * gfit_gln_log_det(element.linear, n);
    }
    for (size_t k = 0; k < group->shifts; k++)
        element.shift[k] = draw_normal(rng, deviation, &log_volume);
    if (group->shifts) log_volume -= gfit_gln_log_det(element.linear, n);
    gfit_element_write(group, &element, width, point);
    return exp(log_volume);
}

/* The mass is 1, and the draws have the mean trace that the density has, to four standard errors.
 */
static void expect_a_distribution(const gfit_lie_group *group, gfit_density_options options) {
    enum { POINTS = 12000, DRAWS = 3000 };
    const bool rotations = group->linear->rotations;
    const size_t order = gfit_group_columns(group), width = order * order;
    options.bandwidth = !rotations ? 0.004 : group->n > 3 ? 1.5 : group->shifts ? 0.6 : 2;
    options.length = group->shifts ? 0.9 : 0;
    gfit_density *density =
        fit_density(group_samples(group, 1, 2, rotations ? 0.2 : 0.01), options);
    const sample_set points = new_samples(POINTS, width), draws = draws_of(density, DRAWS);
    double *volumes = new_samples(POINTS, 1).values;
    gfit_rng rng = gfit_rng_stream(7, 0);
    for (size_t i = 0; i < POINTS; i++)
        volumes[i] = draw_point(group, 1.2 * sqrt(options.bandwidth), &rng, width,
                                points.values + i * width);
    const double *scores = scores_of(density, points, GFIT_MEASURE_DEFAULT),
                 *identity = group_samples(group, 0, 1, 0).values;
    double drawn = 0, drawn2 = 0, mass = 0, mass2 = 0, bias = 0, bias2 = 0;
    for (size_t i = 0; i < DRAWS; i++) {
        const double trace = gfit_dot(draws.values + i * width, identity, width);
        drawn += trace / DRAWS;
        drawn2 += trace * trace / DRAWS;
    }
    for (size_t i = 0; i < POINTS; i++) {
        const double term = volumes[i] * exp(scores[i]) / POINTS;
        const double moment = term * (gfit_dot(points.values + i * width, identity, width) - drawn);
        mass += term, mass2 += term * term, bias += moment, bias2 += moment * moment;
    }
    cr_expect(sqrt(mass2) <= 0.05 && fabs(mass - 1) <= 4 * sqrt(mass2), WHICH, options.group,
              group->n, options.kernel, mass);
    cr_expect(fabs(bias) <= 4 * sqrt(bias2 + (drawn2 - drawn * drawn) / DRAWS), WHICH,
              options.group, group->n, options.kernel, bias);
    gfit_density_free(density);
}

Test(groups, densities_have_a_mass_of_one_and_draws_that_follow_them) {
    EACH_DENSITY(group, options) expect_a_distribution(group, options);
}

/* Near the identity the group is flat, and SO(n) has a known volume in the metric |log R|. */
Test(groups, a_narrow_kernel_on_rotations_is_a_gaussian) {
    const double h = 1e-6,
                 volumes[] = {2 * M_PI * M_SQRT2, 16 * M_PI * M_PI * M_SQRT2, 128 * pow(M_PI, 4)};
    for (size_t n = 2; n <= 4; n++) {
        const sample_set identity = matrix_samples(0, 1, n, 0);
        gfit_density *density = fit_density(
            identity, (gfit_density_options){.group = GFIT_GROUP_ROTATION, .bandwidth = h});
        const double peak = log(volumes[n - 2]) - (double)(n * (n - 1)) / 4 * log(2 * M_PI * h);
        cr_expect(fabs(mean_score(density, identity) - peak) <= 1e-5);
        gfit_density_free(density);
    }
}

Test(groups, draws_lie_in_the_group_though_the_samples_were_rounded) {
    EACH_DENSITY(group, options) {
        const sample_set samples = group_samples(group, 1, 20, 0.3);
        for (size_t k = 0; k < samples.count * samples.width; k++)
            samples.values[k] = round(1e4 * samples.values[k]) / 1e4;
        gfit_density *density = fit_density(samples, options);
        const sample_set draws = draws_of(density, 20);
        for (double *draw = draws.values; draw < draws.values + 20 * draws.width;
             draw += draws.width) {
            double projected[GFIT_MAX_ENTRIES];
            memcpy(projected, draw, draws.width * sizeof *draw);
            gfit_group_project(group, projected, draws.width);
            cr_assert(largest_gap(draw, projected, draws.width) <= 1e-12);
        }
        gfit_density_free(density);
    }
}

/* Every third. */
static sample_set partly_mirrored(const gfit_lie_group *group, sample_set samples) {
    for (size_t i = 0; i < samples.count; i += 3)
        gfit_group_mirror(group, samples.values + i * samples.width);
    return samples;
}

Test(groups, densities_are_left_invariant_even_under_reflections) {
    EACH_DENSITY(group, options) {
        const sample_set all = partly_mirrored(group, group_samples(group, 1, 36, 0.3));
        const sample_set moved =
            left_multiplied(partly_mirrored(group, group_samples(group, 2, 1, 1)).values, all);
        options.reflections = true;
        for (int given = 1; given >= 0; given--) {
            options.bandwidth = 0.05 * given;
            gfit_density *a = fit_density(slice_of(all, 6, 30), options),
                         *b = fit_density(slice_of(moved, 6, 30), options);
            const double gap =
                largest_gap(scores_of(a, slice_of(all, 0, 6), GFIT_MEASURE_HAAR),
                            scores_of(b, slice_of(moved, 0, 6), GFIT_MEASURE_HAAR), 6);
            cr_expect(gap <= (given ? 1e-9 : 1e-6), WHICH, options.group, group->n, options.kernel,
                      gap);
            gfit_density_free(a);
            gfit_density_free(b);
        }
    }
}

Test(groups, the_unit_of_the_shifts_changes_only_the_measure) {
    EACH_DENSITY(group, options) {
        if (!group->shifts) continue;
        const sample_set metres = group_samples(group, 1, 40, 0.2),
                         millimetres = group_samples(group, 1, 40, 0.2);
        for (size_t i = 0; i < 40; i++)
            for (size_t k = 0; k < group->n; k++)
                millimetres.values[i * metres.width + k * (group->n + 1) + group->n] *= 1000;
        gfit_group_mirror(group, metres.values + 9 * metres.width); /* alone on its side */
        gfit_group_mirror(group, millimetres.values + 9 * metres.width);
        options.reflections = true;
        gfit_density *a = fit_density(slice_of(metres, 5, 35), options),
                     *b = fit_density(slice_of(millimetres, 5, 35), options);
        const double gap =
            mean_score(a, metres) - mean_score(b, millimetres) - (double)group->n * log(1000);
        cr_expect(fabs(gap) <= 1e-6, WHICH, options.group, group->n, options.kernel, gap);
        cr_expect(fabs(gfit_density_length(b) / gfit_density_length(a) - 1000) <= 1e-6);
        gfit_density_free(a);
        gfit_density_free(b);
    }
}

Test(groups, each_sign_of_the_determinant_has_its_share_of_the_mass_and_the_draws) {
    const gfit_lie_group *group = gfit_group_find(GFIT_GROUP_ROTATION, 9);
    const sample_set points = new_samples(20000, 9);
    gfit_rng rng = gfit_rng_stream(1, 0);
    for (size_t i = 0; i < points.count; i++) draw_orthogonal(3, &rng, points.values + 9 * i);
    gfit_density *density =
        fit_density(partly_mirrored(group, group_samples(group, 1, 30, 1.5)),
                    (gfit_density_options){.group = GFIT_GROUP_ROTATION, .reflections = true});
    const double *scores = scores_of(density, points, GFIT_MEASURE_HAAR),
                 *draws = draws_of(density, points.count).values;
    double mass[2] = {0}, drawn = 0;
    for (size_t i = 0; i < points.count; i++) {
        mass[gfit_group_is_mirrored(group, points.values + 9 * i)] +=
            exp(scores[i]) / (double)points.count;
        drawn += gfit_group_is_mirrored(group, draws + 9 * i) / (double)points.count;
    }
    cr_expect(largest_gap((double[]){mass[0], mass[1], drawn},
                          (double[]){2 / 3.0, 1 / 3.0, 1 / 3.0}, 3) <= 0.02);
    gfit_density_free(density);
}

Test(groups, samples_in_a_subgroup_get_a_note_that_names_it) {
    EACH_GROUP(group) {
        const char *notes;
        const sample_set samples = group_samples(group, 1, 4, 0.3);
        gfit_density_free(fit_noting(
            samples, NULL, (gfit_density_options){.bandwidth = 0.1, .kernel = GFIT_KERNEL_GAUSSIAN},
            &notes));
        cr_expect(group->family == GFIT_GROUP_LINEAR
                      ? !*notes
                      : strstr(notes, gfit_group_words[group->family]) != NULL,
                  "%s", notes);
    }
}
