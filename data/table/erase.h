/* Erasing a rule from a page's contrast, and leaving the writing on it. */
#ifndef GFIT_DATA_TABLE_ERASE_H
#define GFIT_DATA_TABLE_ERASE_H

#include "data/table/rule.h"

/* Erases from `start` to `end` along the rule. These and the rule are in pixels of a copy that was
 * reduced by `block`. Returns false if memory runs out. */
bool gfit_erase_rule(const gfit_axis_view *view, int block, const gfit_rule *rule, float start,
                     float end);

#endif
