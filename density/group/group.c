#include "density/group/group.h"

#include "density/group/general_linear.h"
#include "density/group/orthogonal.h"
#include "density/numeric/limits.h"

#include <string.h>

/* Past its largest bandwidth a kernel is as good as uniform (rotations), or its draws break the
 * limits on a sample (scales), or are so far from orthogonal that doubles lose their determinants
 * (GL+(2)), or its normaliser leaves out too much (larger n). */
const gfit_lie_group gfit_lie_groups[] = {
    {GFIT_GROUP_ROTATION, GFIT_METRIC_QUATERNION, &gfit_rotation_group, 2, 0, 1, 1000},
    {GFIT_GROUP_ROTATION, GFIT_METRIC_QUATERNION, &gfit_rotation_group, 3, 0, 3, 1000},
    {GFIT_GROUP_ROTATION, GFIT_METRIC_SCALAR, &gfit_rotation_group, 4, 0, 6, 1000},
    {GFIT_GROUP_ROTATION, GFIT_METRIC_SCALAR, &gfit_rotation_group, 5, 0, 10, 1000},
    {GFIT_GROUP_ROTATION, GFIT_METRIC_SCALAR, &gfit_rotation_group, 6, 0, 15, 1000},
    {GFIT_GROUP_RIGID, GFIT_METRIC_QUATERNION, &gfit_rotation_group, 2, 2, 3, 1000},
    {GFIT_GROUP_RIGID, GFIT_METRIC_QUATERNION, &gfit_rotation_group, 3, 3, 6, 1000},
    {GFIT_GROUP_SIMILARITY, GFIT_METRIC_QUATERNION, &gfit_scaled_rotation_group, 2, 2, 4, 100},
    {GFIT_GROUP_SIMILARITY, GFIT_METRIC_QUATERNION, &gfit_scaled_rotation_group, 3, 3, 7, 100},
    {GFIT_GROUP_AFFINE, GFIT_METRIC_GL2, &gfit_gl2_group, 2, 2, 6, 10},
    {GFIT_GROUP_AFFINE, GFIT_METRIC_SCALAR, &gfit_gln_group, 3, 3, 12, 1},
    {GFIT_GROUP_LINEAR, GFIT_METRIC_SCALAR, &gfit_gln_group, 1, 0, 1, 1000},
    {GFIT_GROUP_LINEAR, GFIT_METRIC_GL2, &gfit_gl2_group, 2, 0, 4, 10},
    {GFIT_GROUP_LINEAR, GFIT_METRIC_SCALAR, &gfit_gln_group, 3, 0, 9, 1},
    {GFIT_GROUP_LINEAR, GFIT_METRIC_SCALAR, &gfit_gln_group, 4, 0, 16, 1},
    {GFIT_GROUP_LINEAR, GFIT_METRIC_SCALAR, &gfit_gln_group, 5, 0, 25, 1},
    {GFIT_GROUP_LINEAR, GFIT_METRIC_SCALAR, &gfit_gln_group, 6, 0, 36, 1},
    {0},
};

const char *const gfit_group_words[] = {"linear", "affine",   "similarity",
                                        "rigid",  "rotation", NULL};

static bool takes_width(const gfit_lie_group *group, size_t width) {
    return width == group->n * gfit_group_columns(group) ||
           width == gfit_group_columns(group) * gfit_group_columns(group);
}

const gfit_lie_group *gfit_group_find(gfit_group family, size_t width) {
    for (const gfit_lie_group *group = gfit_lie_groups; group->n; group++)
        if (group->family == family && takes_width(group, width)) return group;
    return NULL;
}

void gfit_element_read(const gfit_lie_group *group, const double *sample,
                       gfit_group_element *element) {
    const size_t n = group->n;
    for (size_t i = 0; i < n; i++, sample += gfit_group_columns(group)) {
        memcpy(element->linear + i * n, sample, n * sizeof *sample);
        if (group->shifts) element->shift[i] = sample[n];
    }
}

void gfit_element_write(const gfit_lie_group *group, const gfit_group_element *element,
                        size_t width, double *sample) {
    const size_t n = group->n;
    for (size_t i = 0; i < n; i++) {
        memcpy(sample + i * gfit_group_columns(group), element->linear + i * n, n * sizeof *sample);
        if (group->shifts) sample[i * gfit_group_columns(group) + n] = element->shift[i];
    }
    for (size_t k = n * gfit_group_columns(group); k < width; k++) sample[k] = k + 1 == width;
}

static void negate(double *values, size_t count) {
    for (size_t k = 0; k < count; k++) values[k] = -values[k];
}

/* Reads the element, or its mirror image if that has a positive determinant. Says which. */
static bool read_unmirrored(const gfit_lie_group *group, const double *sample,
                            gfit_group_element *element) {
    gfit_element_read(group, sample, element);
    negate(element->linear, group->n);
    if (isfinite(gfit_gln_log_det(element->linear, group->n))) return true;
    negate(element->linear, group->n);
    return false;
}

bool gfit_group_is_mirrored(const gfit_lie_group *group, const double *sample) {
    gfit_group_element element;
    return read_unmirrored(group, sample, &element);
}

void gfit_group_mirror(const gfit_lie_group *group, double *sample) {
    negate(sample, gfit_group_columns(group));
}

double gfit_group_log_det(const gfit_lie_group *group, const double *sample) {
    gfit_group_element element;
    read_unmirrored(group, sample, &element);
    return gfit_gln_log_det(element.linear, group->n);
}

const char *gfit_group_fault(const gfit_lie_group *group, bool reflections, const double *sample,
                             size_t width) {
    const char *fault = gfit_values_fault(sample, width);
    if (fault) return fault;
    for (size_t k = group->n * gfit_group_columns(group); k < width; k++)
        if (fabs(sample[k] - (k + 1 == width)) > GFIT_ROUNDING_TOLERANCE)
            return "the last row of a homogeneous matrix must be 0, ..., 0, 1, with the shift in "
                   "the last column";
    gfit_group_element element;
    gfit_element_read(group, sample, &element);
    if (!group->linear->fault(element.linear, group->n)) return NULL;
    const bool mirrored = read_unmirrored(group, sample, &element);
    fault = group->linear->fault(element.linear, group->n);
    if (fault || !mirrored || reflections) return fault;
    return "the determinant is not positive; mirror images need a fit with `reflections`";
}

void gfit_group_project(const gfit_lie_group *group, double *sample, size_t width) {
    gfit_group_element element;
    gfit_element_read(group, sample, &element);
    if (group->linear->project) group->linear->project(element.linear, group->n);
    gfit_element_write(group, &element, width, sample);
}

static bool has_sample(const gfit_lie_group *smaller, const gfit_lie_group *group,
                       const double *sample, size_t width) {
    if (smaller->shifts || !group->shifts)
        return takes_width(smaller, width) && !gfit_group_fault(smaller, true, sample, width);
    gfit_group_element element = {0};
    gfit_element_read(group, sample, &element);
    for (size_t k = 0; k < group->shifts; k++)
        if (element.shift[k] != 0) return false;
    return smaller->n == group->n &&
           !gfit_group_fault(smaller, true, element.linear, group->n * group->n);
}

const gfit_lie_group *gfit_group_smallest(const gfit_lie_group *group, const double *samples,
                                          size_t count, size_t width) {
    const gfit_lie_group *best = group;
    for (const gfit_lie_group *other = gfit_lie_groups; other->n; other++) {
        if (other->dimension >= best->dimension) continue;
        size_t taken = 0;
        while (taken < count && has_sample(other, group, samples + taken * width, width)) taken++;
        if (taken == count) best = other;
    }
    return best;
}
