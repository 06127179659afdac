#include "classify/index/shortlist.h"

#include <math.h>

float gfit_handicap(const gfit_index *index, size_t class_index, uint32_t view) {
    const gfit_weights *w = &index->weights;
    return (view == 0 ? 1 : (float)w->tilt_handicap) *
           expf((float)w->size_handicap * index->log_excess[class_index]);
}

static void shortlist(gfit_query *query, gfit_neighbour neighbour) {
    gfit_neighbour *list = query->shortlist;
    size_t slot = neighbour.view == 0 ? query->shortlisted : 0;
    while (slot < query->shortlisted && list[slot].example != neighbour.example) slot++;
    if (slot == GFIT_SHORTLIST) slot--;
    if (slot == query->shortlisted)
        query->shortlisted++;
    else if (!(neighbour.distance < list[slot].distance))
        return;
    for (; slot > 0 && neighbour.distance < list[slot - 1].distance; slot--)
        list[slot] = list[slot - 1];
    list[slot] = neighbour;
}

/* Looks at examples `first` to `end` of one class. products[0] is with example `first`. */
static void scan(const gfit_index *index, gfit_query *query, uint32_t view, size_t class_index,
                 float handicap, const float *products, size_t first, size_t end) {
    const gfit_classify_kernels *kernels = gfit_best_classify_kernels();
    const float own = query->codes[view].norm + GFIT_DISTANCE_FLOOR;

    const float *half_norms = index->table.half_norms + first;
    gfit_neighbour *nearest = &query->nearest_of_class[class_index];
    for (size_t i = 0; i < end - first; i++) {
        const float last = query->shortlisted < GFIT_SHORTLIST
                               ? INFINITY
                               : query->shortlist[GFIT_SHORTLIST - 1].distance;
        const float limit = last > nearest->distance ? last : nearest->distance;
        i = kernels->first_below(half_norms, products, i, end - first,
                                 (limit / handicap - own) / 2);
        if (i == end - first) break;
        if (first + i == query->left_out) continue;
        const gfit_neighbour found = {handicap * (own + 2 * (half_norms[i] - products[i])),
                                      (uint32_t)(first + i), (uint32_t)class_index, view};
        if (found.distance < nearest->distance) *nearest = found;
        if (found.distance < last) shortlist(query, found);
    }
}

void gfit_shortlist_view(const gfit_index *index, gfit_query *const *queries, size_t count,
                         uint32_t view, gfit_shortlist_memory *memory) {
    for (size_t q = 0; q < count; q++)
        memcpy(memory->codes[q], queries[q]->codes[view].values, sizeof memory->codes[q]);
    const size_t *start = index->class_start;
    for (size_t first = 0, first_class = 0, width; first < index->count && count; first += width) {
        width = gfit_code_table_multiply(&index->table, first, memory->codes[0], count,
                                         memory->products);
        while (start[first_class + 1] <= first) first_class++;
        for (size_t c = first_class; start[c] < first + width; c++) {
            const size_t from = gfit_max(start[c], first),
                         to = gfit_min(first + width, start[c + 1]);
            const float handicap = gfit_handicap(index, c, view);
            for (size_t q = 0; q < count; q++)
                scan(index, queries[q], view, c, handicap, &memory->products[q][from - first], from,
                     to);
        }
    }
}
