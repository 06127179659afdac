/* The table of groups, and which samples are their elements.
 *
 * An element is a map p -> L p + t, with L in a linear group. As a sample it is L in row order or,
 * if the group has shifts, [L t], which the last row of a homogeneous matrix may follow. */
#ifndef GFIT_DENSITY_GROUP_GROUP_H
#define GFIT_DENSITY_GROUP_GROUP_H

#include "density/group/gln.h"
#include "density/group/linear_group.h"

#include <glyphfit/density.h>

enum { GFIT_MAX_SHIFTS = 3 };

/* Which code of the kernel sum measures the distance. */
typedef enum {
    GFIT_METRIC_SCALAR,
    GFIT_METRIC_EUCLIDEAN,
    GFIT_METRIC_GL2,
    GFIT_METRIC_QUATERNION
} gfit_metric;

typedef struct {
    gfit_group family;
    gfit_metric metric;
    const gfit_linear_group *linear;
    size_t n;
    size_t shifts;        /* n or 0 */
    size_t dimension;     /* with the shifts */
    double max_bandwidth; /* of the invariant kernel */
} gfit_lie_group;

/* Of [L t], or of L. */
static inline size_t gfit_group_columns(const gfit_lie_group *group) {
    return group->n + (group->shifts > 0);
}

/* Ends with a row of zeros. */
extern const gfit_lie_group gfit_lie_groups[];

/* Indexed by gfit_group, and ending with a null pointer. */
extern const char *const gfit_group_words[];

/* The one of that family whose samples are `width` numbers; null if there is none. */
const gfit_lie_group *gfit_group_find(gfit_group family, size_t width);

typedef struct {
    double linear[GFIT_MAX_ENTRIES], shift[GFIT_MAX_SHIFTS];
} gfit_group_element;

void gfit_element_read(const gfit_lie_group *group, const double *sample,
                       gfit_group_element *element);
void gfit_element_write(const gfit_lie_group *group, const gfit_group_element *element,
                        size_t width, double *sample);

/* Whether det L is negative. */
bool gfit_group_is_mirrored(const gfit_lie_group *group, const double *sample);
/* Multiplies on the left by the reflection of the first axis. */
void gfit_group_mirror(const gfit_lie_group *group, double *sample);

/* Why a sample is no element, nor with `reflections` the mirror image of one, as a phrase; null if
 * it is one, to rounding. */
const char *gfit_group_fault(const gfit_lie_group *group, bool reflections, const double *sample,
                             size_t width);
/* Undoes that rounding. */
void gfit_group_project(const gfit_lie_group *group, double *sample, size_t width);

/* The group of the least dimension that has all of some samples of `group`: as they are, or
 * without their shifts if those are zero. */
const gfit_lie_group *gfit_group_smallest(const gfit_lie_group *group, const double *samples,
                                          size_t count, size_t width);

/* log |det L| */
double gfit_group_log_det(const gfit_lie_group *group, const double *sample);

#endif
