#include "classify/search.h"

#include <cblas.h>
#include <math.h>
#include <stdlib.h>

enum {
    /* A matrix product takes up to BLOCK glyphs and CHUNK examples, and fits in the cache. */
    BLOCK = 96,
    CHUNK = 1024,
    /* This many nearest examples of one class leave nothing to decide. */
    UNANIMOUS = 16,
};

/* Alignment mends about half a tilt on its own, so three views cover 25 degrees each way. */
#define TILT 0.3
/* Both were fitted with the weights of gfit_compare. */
#define TILT_COST        0.5
#define ISOLATION_WEIGHT 1.6
/* The slope of gfit_compare's cost against the log of the distance between codes. */
#define COST_PER_LOG_DISTANCE 7.0

/* One thread's memory. */
typedef struct {
    gfit_query queries[BLOCK];
    float codes[BLOCK][GFIT_CODE_SIZE];
    float products[BLOCK][CHUNK];
    gfit_neighbour nearest_of_class[]; /* BLOCK rows */
} workspace;

typedef struct {
    const gfit_search *search;
    size_t block_size;
    workspace *workspaces[GFIT_MAX_THREADS];
} searching;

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

/* Looks at examples `first` to `end` of one class. products[i] is with example i. */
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

static void search_view(const gfit_gallery *gallery, gfit_query **queries, size_t count,
                        uint32_t view, workspace *work) {
    for (size_t q = 0; q < count; q++) {
        gfit_query *query = queries[q];
        gfit_view_make(&query->subject,
                       view == 0   ? 0
                       : view == 1 ? TILT
                                   : -TILT,
                       &query->views[view]);
        gfit_encode(&gallery->codebook, &query->views[view].descriptor, &query->codes[view]);
        memcpy(work->codes[q], query->codes[view].values, sizeof work->codes[q]);
    }
    const size_t *start = gallery->class_start;
    for (size_t first = 0, first_class = 0; first < gallery->count && count > 0; first += CHUNK) {
        const size_t end = gfit_at_most(first + CHUNK, gallery->count);
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, (int)count, (int)(end - first),
                    GFIT_CODE_SIZE, 1, work->codes[0], GFIT_CODE_SIZE,
                    gfit_gallery_code(gallery, first), GFIT_CODE_SIZE, 0, work->products[0], CHUNK);
        while (start[first_class + 1] <= first) first_class++;
        for (size_t q = 0; q < count; q++)
            for (size_t c = first_class; start[c] < end; c++) {
                const size_t from = start[c] > first ? start[c] : first;
                scan(gallery, queries[q], view, c, work->products[q] + (from - first), from,
                     gfit_at_most(end, start[c + 1]));
            }
    }
}

static bool is_unanimous(const gfit_query *query) {
    if (query->shortlisted < UNANIMOUS) return false;
    for (size_t k = 1; k < UNANIMOUS; k++)
        if (query->shortlist[k].class_index != query->shortlist[0].class_index) return false;
    return true;
}

static void search_block(void *shared, size_t block, int thread) {
    const searching *job = shared;
    const gfit_search *search = job->search;
    const gfit_gallery *gallery = search->gallery;
    workspace *work = job->workspaces[thread];
    const size_t first = block * job->block_size;
    const size_t count = gfit_at_most(job->block_size, search->count - first);

    gfit_query *open[BLOCK];
    for (size_t q = 0; q < count; q++) {
        gfit_query *query = open[q] = &work->queries[q];
        gfit_subject_make(search->glyphs[first + q].pixels, &query->subject);
        query->shortlisted = 0;
        query->nearest_of_class = work->nearest_of_class + q * gallery->class_count;
        for (size_t c = 0; c < gallery->class_count; c++)
            query->nearest_of_class[c].distance = INFINITY;
    }
    search_view(gallery, open, count, 0, work);
    size_t open_count = 0;
    for (size_t q = 0; q < count; q++) {
        work->queries[q].unanimous = is_unanimous(&work->queries[q]);
        if (!work->queries[q].unanimous) open[open_count++] = &work->queries[q];
    }
    for (uint32_t view = 1; view < GFIT_VIEWS; view++)
        search_view(gallery, open, open_count, view, work);
    for (size_t q = 0; q < count; q++)
        search->visit(search->shared, first + q, &work->queries[q], thread);
}

gfit_status gfit_search_run(const gfit_search *search, const gfit_context *context,
                            gfit_error *error) {
    /* Blocks pay for themselves only in a large gallery. Small ones stay in the cache. */
    enum { SMALL_BLOCK = 16 };
    searching job = {search, search->gallery->count > CHUNK ? BLOCK : SMALL_BLOCK, {0}};
    const size_t blocks = (search->count + job.block_size - 1) / job.block_size;
    gfit_context team = *context;
    team.threads = (int)gfit_at_most(blocks ? blocks : 1, (size_t)context->threads);

    /* BLOCK neighbours fill whole cache lines, so the size is a multiple of the alignment. */
    const size_t size =
        sizeof(workspace) + BLOCK * search->gallery->class_count * sizeof(gfit_neighbour);
    gfit_status status = GFIT_OK;
    for (int thread = 0; thread < team.threads && status == GFIT_OK; thread++) {
        job.workspaces[thread] = aligned_alloc(_Alignof(workspace), size);
        if (!job.workspaces[thread]) status = gfit_fail_memory(error);
    }
    if (status == GFIT_OK)
        status = gfit_parallel_for(&team, search->stage, blocks, search_block, &job, error);
    for (int thread = 0; thread < team.threads; thread++) free(job.workspaces[thread]);
    return status;
}

gfit_neighbour gfit_upright_neighbour(const gfit_gallery *gallery, const gfit_query *query,
                                      size_t example) {
    const gfit_code *code = &query->codes[0];
    const float product = gfit_code_product(code->values, gfit_gallery_code(gallery, example));
    return (gfit_neighbour){
        .distance = code->norm + GFIT_DISTANCE_FLOOR + 2 * (gallery->half_norms[example] - product),
        .example = (uint32_t)example,
    };
}

double gfit_neighbour_cost(const gfit_gallery *gallery, const gfit_query *query,
                           gfit_neighbour neighbour, gfit_affine *transform) {
    gfit_exemplar spare;
    const gfit_exemplar *exemplar = gfit_gallery_exemplar(gallery, neighbour.example, &spare);
    return gfit_compare(&query->subject, &query->views[neighbour.view], exemplar, transform) -
           ISOLATION_WEIGHT * gallery->isolation[neighbour.example] +
           (neighbour.view ? TILT_COST : 0);
}

double gfit_neighbour_guess(const gfit_gallery *gallery, gfit_neighbour neighbour) {
    return COST_PER_LOG_DISTANCE * logf(neighbour.distance) -
           ISOLATION_WEIGHT * gallery->isolation[neighbour.example];
}
