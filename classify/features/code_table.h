/* Codes laid out for finding the nearest of them to many others.
 *
 * |a - b|^2 = |a|^2 + 2 (|b|^2 / 2 - a.b), so a search needs half norms and products. */
#ifndef GFIT_CLASSIFY_FEATURES_CODE_TABLE_H
#define GFIT_CLASSIFY_FEATURES_CODE_TABLE_H

#include "classify/features/kernels.h"

/* Starts as {0}, and owns its arrays. */
typedef struct {
    size_t count;
    gfit_code_block *blocks;
    float *half_norms;
} gfit_code_table;

/* Replaces the table with one of `count` codes. Free it even after a failure. */
gfit_status gfit_code_table_fill(gfit_code_table *table, const float *codes, size_t count,
                                 gfit_error *error);
void gfit_code_table_free(gfit_code_table *table);

/* Multiplies `count` codes by the table's chunk that starts at `first`, and returns its size. */
size_t gfit_code_table_multiply(const gfit_code_table *table, size_t first, const float *queries,
                                size_t count, float (*products)[GFIT_CODE_CHUNK]);

#endif
