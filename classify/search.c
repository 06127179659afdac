#include "classify/search.h"

#include "classify/shortlist.h"

#include <math.h>
#include <stdlib.h>

enum {
    BLOCK = GFIT_QUERY_BLOCK,
    SMALL_BLOCK = BLOCK / 4,
    /* This many nearest examples of one class leave nothing to decide. */
    UNANIMOUS = 16,
};

/* Nor does another class count among them if it is this many times further than the nearest. */
#define OUT_OF_SIGHT 2.2F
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
    gfit_shortlist_memory memory;
    gfit_neighbour nearest_of_class[]; /* BLOCK rows */
} workspace;

typedef struct {
    const gfit_search *search;
    size_t large_blocks; /* they come first, and the rest are small */
    workspace *workspaces[GFIT_MAX_THREADS];
} searching;

static void search_view(const gfit_gallery *gallery, gfit_query **queries, size_t count,
                        uint32_t view, workspace *work) {
    static const double tilts[GFIT_VIEWS] = {0, TILT, -TILT};
    for (size_t q = 0; q < count; q++) {
        gfit_query *query = queries[q];
        gfit_view_make(&query->subject, tilts[view], &query->views[view]);
        gfit_encode(&gallery->codebook, &query->views[view].descriptor, &query->codes[view]);
    }
    gfit_shortlist_view(gallery, queries, count, view, &work->memory);
}

static bool is_unanimous(const gfit_query *query) {
    const gfit_neighbour *list = query->shortlist;
    for (size_t k = 1; k < gfit_smaller(UNANIMOUS, query->shortlisted); k++)
        if (list[k].class_index != list[0].class_index)
            return list[k].distance > OUT_OF_SIGHT * list[0].distance;
    return true;
}

static void search_block(void *shared, size_t block, int thread) {
    const searching *job = shared;
    const gfit_search *search = job->search;
    const gfit_gallery *gallery = search->gallery;
    workspace *work = job->workspaces[thread];
    const size_t large = gfit_smaller(block, job->large_blocks);
    const size_t first = large * BLOCK + (block - large) * SMALL_BLOCK;
    const size_t count =
        block < job->large_blocks ? BLOCK : gfit_smaller(SMALL_BLOCK, search->count - first);

    gfit_query *open[BLOCK] = {0};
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
    /* Large blocks pay for themselves only in a large gallery, and the last ones are small anyway
     * so that the threads finish together. No result depends on the sizes. */
    const size_t tail = gfit_smaller(search->count, (size_t)context->threads * BLOCK);
    const bool is_large = search->gallery->count > GFIT_EXAMPLE_CHUNK;
    searching job = {search, is_large ? (search->count - tail) / BLOCK : 0, {0}};
    const size_t rest = search->count - job.large_blocks * BLOCK;
    const size_t blocks = job.large_blocks + (rest + SMALL_BLOCK - 1) / SMALL_BLOCK;
    gfit_context team = *context;
    team.threads = (int)gfit_smaller(blocks ? blocks : 1, (size_t)context->threads);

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
