/* The slope of a page's lines, which perspective makes differ from its top to its bottom. */
#ifndef GFIT_READ_PAGE_SKEW_H
#define GFIT_READ_PAGE_SKEW_H

#include "read/page/groups.h"

/* Sets the blobs' levels by the one slope along which the bodies line up best, and returns it.
 * `height` is a usual body's. Returns NaN if memory runs out. */
float gfit_level_blobs(gfit_grouping *grouping, float height);

/* Corrects the levels by the slopes that the groups still have, as a linear function of level. */
void gfit_level_groups(gfit_grouping *grouping, float height);

/* The slope of a group's bodies on the page. A short group's is near `expected`. */
float gfit_group_slope(const gfit_grouping *grouping, int group, float height, float expected);

#endif
