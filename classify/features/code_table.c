#include "classify/features/code_table.h"

#include "base/arithmetic.h"
#include "base/error.h"
#include "classify/features/codebook.h"

#include <stdlib.h>

gfit_status gfit_code_table_fill(gfit_code_table *table, const float *codes, size_t count,
                                 gfit_error *error) {
    gfit_code_table_free(table);
    table->count = count;
    table->blocks = calloc(count / GFIT_CODE_BLOCK + 1, sizeof *table->blocks);
    table->half_norms = calloc(count + 1, sizeof *table->half_norms);
    if (!table->blocks || !table->half_norms) return gfit_fail_memory(error);
    for (size_t i = 0; i < count; i++, codes += GFIT_CODE_SIZE) {
        gfit_code_block *block = &table->blocks[i / GFIT_CODE_BLOCK];
        for (int k = 0; k < GFIT_CODE_SIZE; k++)
            block->at[k][i % GFIT_CODE_BLOCK] = (int8_t)codes[k];
        table->half_norms[i] = gfit_code_product(codes, codes) / 2;
    }
    return GFIT_OK;
}

void gfit_code_table_free(gfit_code_table *table) {
    free(table->blocks);
    free(table->half_norms);
    *table = (gfit_code_table){0};
}

size_t gfit_code_table_multiply(const gfit_code_table *table, size_t first, const float *queries,
                                size_t count, float (*products)[GFIT_CODE_CHUNK]) {
    const size_t width = gfit_min((size_t)GFIT_CODE_CHUNK, table->count - first);
    gfit_best_classify_kernels()->multiply(queries, count, table->blocks + first / GFIT_CODE_BLOCK,
                                           width, products);
    return width;
}
