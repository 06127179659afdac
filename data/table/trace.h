/* Tracing: following ridges from strip to strip, to find whatever could be part of a rule. */
#ifndef GFIT_DATA_TABLE_TRACE_H
#define GFIT_DATA_TABLE_TRACE_H

#include "data/table/rule.h"

/* Gives the longest first. Many are only straight strokes of writing, and a broken rule comes in
 * pieces. Returns false if memory runs out. Free *out either way. */
bool gfit_trace_rules(const gfit_axis_view *view, gfit_rules *out);
void gfit_rules_free(gfit_rules *rules);

#endif
