#include "classify/shortlist.h"

#include <cblas.h>
#include <math.h>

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
static void scan(const gfit_gallery *gallery, gfit_query *query, uint32_t view, size_t class_index,
                 const float *products, size_t first, size_t end) {
    const gfit_classify_kernels *kernels = gfit_best_classify_kernels();
    const float own = query->codes[view].norm + GFIT_DISTANCE_FLOOR;
    const float handicap = view == 0 ? 1 : GFIT_TILT_HANDICAP;
    const float *half_norms = gallery->half_norms + first;
    gfit_neighbour *nearest = &query->nearest_of_class[class_index];
    for (size_t i = 0; i < end - first; i++) {
        const float last = query->shortlisted < GFIT_SHORTLIST
                               ? INFINITY
                               : query->shortlist[GFIT_SHORTLIST - 1].distance;
        const float limit = last > nearest->distance ? last : nearest->distance;
        i = kernels->first_below(half_norms, products, i, end - first,
                                 (limit / handicap - own) / 2);
        if (i == end - first) break;
        const gfit_neighbour found = {handicap * (own + 2 * (half_norms[i] - products[i])),
                                      (uint32_t)(first + i), (uint32_t)class_index, view};
        if (found.distance < nearest->distance) *nearest = found;
        if (found.distance < last) shortlist(query, found);
    }
}

void gfit_shortlist_view(const gfit_gallery *gallery, gfit_query *const *queries, size_t count,
                         uint32_t view, gfit_shortlist_memory *memory) {
    for (size_t q = 0; q < count; q++)
        memcpy(memory->codes[q], queries[q]->codes[view].values, sizeof memory->codes[q]);
    const size_t *start = gallery->class_start;
    for (size_t first = 0, first_class = 0, width; first < gallery->count && count;
         first += width) {
        width = gfit_smaller(GFIT_EXAMPLE_CHUNK, gallery->count - first);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)count, (int)width, GFIT_CODE_SIZE,
                    1, memory->codes[0], GFIT_CODE_SIZE, gfit_gallery_code(gallery, first),
                    GFIT_CODE_SIZE, 0, memory->products, (int)width);
        while (start[first_class + 1] <= first) first_class++;
        for (size_t q = 0; q < count; q++)
            for (size_t c = first_class; start[c] < first + width; c++) {
                const size_t from = start[c] > first ? start[c] : first;
                scan(gallery, queries[q], view, c, memory->products + q * width + (from - first),
                     from, gfit_smaller(first + width, start[c + 1]));
            }
    }
}
