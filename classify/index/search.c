#include "classify/index/search.h"

#include "classify/index/shortlist.h"

#include <math.h>
#include <stdlib.h>

enum {
    BLOCK = GFIT_QUERY_BLOCK,
    SMALL_BLOCK = BLOCK / 4,
    /* This many nearest examples of one class leave nothing to decide. */
    UNANIMOUS = 16,
    /* So many examples of a class show by themselves how it bends. */
    BENDS_NEEDLESS = 64,
};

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

static void search_view(const gfit_index *index, gfit_query **queries, size_t count, uint32_t view,
                        workspace *work) {
    for (size_t q = 0; q < count; q++) {
        gfit_query *query = queries[q];
        gfit_view_make(&query->subject, gfit_view_tilt(&index->weights, view), &query->views[view]);
        gfit_encode(&index->codebook, &query->views[view].descriptor, &query->codes[view]);
    }
    gfit_shortlist_view(index, queries, count, view, &work->memory);
}

static bool is_unanimous(const gfit_query *query, float decisive_ratio) {
    const gfit_neighbour *list = query->shortlist;
    for (size_t k = 1; k < gfit_min(UNANIMOUS, query->shortlisted); k++)
        if (list[k].class_index != list[0].class_index)
            return list[k].distance > decisive_ratio * list[0].distance;
    return true;
}

static void search_block(void *shared, size_t block, int thread) {
    const searching *job = shared;
    const gfit_search *search = job->search;
    const gfit_index *index = search->index;
    workspace *work = job->workspaces[thread];
    const size_t large = gfit_min(block, job->large_blocks);
    const size_t first = large * BLOCK + (block - large) * SMALL_BLOCK;
    const size_t count =
        block < job->large_blocks ? BLOCK : gfit_min(SMALL_BLOCK, search->count - first);

    gfit_query *open[BLOCK] = {0};
    for (size_t q = 0; q < count; q++) {
        gfit_query *query = open[q] = &work->queries[q];
        gfit_subject_make(search->glyphs[first + q].pixels, &query->subject);
        query->left_out = gfit_index_example_at(index, search->glyphs[first + q].pixels);
        query->shortlisted = 0;
        query->nearest_of_class = work->nearest_of_class + q * index->class_count;
        for (size_t c = 0; c < index->class_count; c++)
            query->nearest_of_class[c].distance = INFINITY;
    }
    /* The views that every glyph needs, and then those that only a contested one does. */
    const uint32_t views = (uint32_t)index->weights.views;
    const uint32_t needed =
        gfit_views_all_round(&index->weights) && !search->upright_only ? views : 1;
    for (uint32_t view = 0; view < needed; view++) search_view(index, open, count, view, work);
    size_t open_count = 0;
    for (size_t q = 0; q < count; q++) {
        work->queries[q].unanimous =
            search->upright_only ||
            is_unanimous(&work->queries[q], (float)index->weights.decisive_ratio);
        if (!work->queries[q].unanimous) open[open_count++] = &work->queries[q];
    }
    for (uint32_t view = needed; view < views; view++)
        search_view(index, open, open_count, view, work);
    for (size_t q = 0; q < count; q++)
        search->visit(search->shared, first + q, &work->queries[q], thread);
}

gfit_status gfit_search_run(const gfit_search *search, const gfit_context *context,
                            gfit_error *error) {
    /* Large blocks pay for themselves only in a large index, and the last ones are small anyway
     * so that the threads finish together. No result depends on the sizes. */
    const size_t tail = gfit_min(search->count, (size_t)context->threads * BLOCK);
    const bool is_large = search->index->count > GFIT_CODE_CHUNK;
    searching job = {search, is_large ? (search->count - tail) / BLOCK : 0, {0}};
    const size_t rest = search->count - job.large_blocks * BLOCK;
    const size_t blocks = job.large_blocks + (rest + SMALL_BLOCK - 1) / SMALL_BLOCK;
    gfit_context team = *context;
    team.threads = (int)gfit_min(blocks ? blocks : 1, (size_t)context->threads);

    /* BLOCK neighbours fill whole cache lines, so the size is a multiple of the alignment. */
    const size_t size =
        sizeof(workspace) + BLOCK * search->index->class_count * sizeof(gfit_neighbour);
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

gfit_neighbour gfit_upright_neighbour(const gfit_index *index, const gfit_query *query,
                                      size_t example) {
    const gfit_code *code = &query->codes[0];
    const float product = gfit_code_product(code->values, gfit_index_code(index, example));
    return (gfit_neighbour){
        .distance =
            code->norm + GFIT_DISTANCE_FLOOR + 2 * (index->table.half_norms[example] - product),
        .example = (uint32_t)example,
    };
}

double gfit_neighbour_fixed_cost(const gfit_index *index, const gfit_query *query,
                                 gfit_neighbour neighbour, gfit_affine *transform, float *inputs) {
    gfit_exemplar spare;
    const gfit_exemplar *exemplar = gfit_index_exemplar(index, neighbour.example, &spare);
    gfit_match_evidence evidence = {.isolation = index->isolation[neighbour.example]};
    const double cost =
        gfit_compare(&index->weights, &query->subject, &query->views[neighbour.view], exemplar,
                     transform, inputs ? &evidence : NULL);
    if (inputs) gfit_bend_inputs(&evidence, inputs);
    return cost - index->weights.isolation * evidence.isolation +
           (neighbour.view ? index->weights.tilt_cost : 0);
}

double gfit_neighbour_cost(const gfit_index *index, const gfit_query *query,
                           gfit_neighbour neighbour, gfit_affine *transform) {
    const double share = index->weights.bends * (1 - (double)index->usual_size / BENDS_NEEDLESS);
    if (share <= 0) return gfit_neighbour_fixed_cost(index, query, neighbour, transform, NULL);
    float inputs[GFIT_BEND_INPUTS];
    gfit_bend_layers layers;
    const double cost = gfit_neighbour_fixed_cost(index, query, neighbour, transform, inputs);
    return cost - share * gfit_bend_log_ratio(&gfit_default_bends, inputs, &layers);
}

double gfit_neighbour_guess(const gfit_index *index, gfit_neighbour neighbour) {
    return index->weights.code_slope * logf(neighbour.distance) -
           index->weights.isolation * index->isolation[neighbour.example];
}
