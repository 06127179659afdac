/* The public call: set copies aside, divide the graph, and then rank and congeal each group. */
#include "base/options.h"
#include "classify/cluster/merge.h"
#include "congeal/affine.h"
#include "congeal/stack.h"

#include <glyphfit/cluster.h>

#include <stdlib.h>

typedef struct {
    size_t position, node; /* in the list, and in the graph, where copies are one */
    size_t group;
    double doubt;
} entry;

typedef struct {
    gfit_clustering result; /* first, so that it can be freed as this */
    gfit_membership *memberships;
    gfit_glyph_group *groups;
    size_t *members;
    uint8_t *means;
} owned_clustering;

typedef struct {
    size_t count; /* of the glyphs with ink */
    entry *entries;
    gfit_member *nodes;
    gfit_graph graph;
    gfit_partition partition;
    const uint8_t **stack; /* these two are for one group at a time */
    gfit_affine *transforms;
} workspace;

/* Returns the number of nodes. They are in the order of their pixels, so that the order of the
 * list does not change the groups. */
static size_t find_nodes(const gfit_glyphs *glyphs, workspace *work) {
    work->count = gfit_members_of(glyphs, 0, work->nodes);
    gfit_members_sort_by_pixels(work->nodes, work->count);
    size_t nodes = 0;
    for (size_t i = 0; i < work->count; i++) {
        const gfit_member member = work->nodes[i];
        if (nodes == 0 || gfit_members_differ(&work->nodes[nodes - 1], &member))
            work->nodes[nodes++] = (gfit_member){.pixels = member.pixels};
        work->entries[i] = (entry){.position = member.position, .node = nodes - 1};
    }
    return nodes;
}

static double support_of(const workspace *work, size_t node) {
    const gfit_graph *graph = &work->graph;
    const uint32_t *group = work->partition.group;
    double within = 0, all = 0;
    for (size_t k = graph->start[node]; k < graph->start[node + 1]; k++) {
        all += graph->links[k].weight;
        if (group[graph->links[k].to] == group[node]) within += graph->links[k].weight;
    }
    return all > 0 ? within / all : 1;
}

static int by_group_and_doubt(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->group != b->group) return a->group < b->group ? -1 : 1;
    if (a->doubt != b->doubt) return a->doubt < b->doubt ? -1 : 1;
    return a->position < b->position ? -1 : 1;
}

/* A glyph's doubt is the share of its links that leave its group, plus its descriptor's squared
 * distance from the group's mean. */
static void rank_group(const workspace *work, entry *entries, size_t count) {
    double mean[GFIT_CODE_SIZE] = {0};
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < GFIT_CODE_SIZE; k++)
            mean[k] += work->graph.codes[entries[i].node * GFIT_CODE_SIZE + k] / (double)count;
    for (size_t i = 0; i < count; i++) {
        entries[i].doubt = 1 - support_of(work, entries[i].node);
        for (size_t k = 0; k < GFIT_CODE_SIZE; k++) {
            const double gap = (work->graph.codes[entries[i].node * GFIT_CODE_SIZE + k] - mean[k]) /
                               GFIT_CODE_SCALE;
            entries[i].doubt += gap * gap;
        }
    }
    qsort(entries, count, sizeof *entries, by_group_and_doubt);
}

/* The group's entries start at `first`. */
static gfit_status describe_group(const workspace *work, size_t first, size_t g,
                                  const gfit_context *context, owned_clustering *out,
                                  gfit_error *error) {
    entry *entries = work->entries + first;
    size_t count = 0;
    while (first + count < work->count && entries[count].group == g) count++;
    rank_group(work, entries, count);
    for (size_t i = 0; i < count; i++) work->stack[i] = work->nodes[entries[i].node].pixels;
    uint8_t *mean = out->means + g * GFIT_GLYPH_PIXELS;
    const gfit_stack stack = {
        .glyphs = work->stack, .count = count, .transforms = work->transforms, .mean = mean};
    gfit_context quiet = *context;
    quiet.progress = NULL;
    GFIT_TRY(gfit_stack_congeal(&stack, &(gfit_congeal_options){0}, &quiet, error));
    for (size_t i = 0; i < count; i++) {
        out->members[first + i] = entries[i].position;
        out->memberships[entries[i].position] =
            (gfit_membership){g, i, support_of(work, entries[i].node), work->transforms[i]};
    }
    out->groups[g] = (gfit_glyph_group){out->members + first, count, mean};
    return gfit_progress(context, "congealing", first + count, work->count, error);
}

static gfit_status describe(const workspace *work, size_t glyph_count, const gfit_context *context,
                            owned_clustering *out, gfit_error *error) {
    const size_t groups = work->partition.count;
    out->memberships = calloc(glyph_count, sizeof *out->memberships);
    out->groups = calloc(groups, sizeof *out->groups);
    out->members = calloc(work->count, sizeof *out->members);
    out->means = calloc(groups, GFIT_GLYPH_PIXELS);
    if (!out->memberships || !out->groups || !out->members || !out->means)
        return gfit_fail_memory(error);
    out->result = (gfit_clustering){out->memberships, glyph_count, out->groups, groups};
    for (size_t i = 0; i < glyph_count; i++)
        out->memberships[i] =
            (gfit_membership){.group = GFIT_NONE, .transform = gfit_affine_identity()};
    for (size_t i = 0; i < work->count; i++)
        work->entries[i].group = work->partition.group[work->entries[i].node];
    qsort(work->entries, work->count, sizeof *work->entries, by_group_and_doubt);
    for (size_t g = 0, first = 0; g < groups; first += out->groups[g++].member_count)
        GFIT_TRY(describe_group(work, first, g, context, out, error));
    return GFIT_OK;
}

static gfit_status divide(const gfit_glyphs *glyphs, size_t wanted, const gfit_context *context,
                          workspace *work, gfit_error *error) {
    const size_t nodes = find_nodes(glyphs, work);
    if (nodes == 0) return gfit_fail(error, GFIT_BAD_INPUT, "there is no ink to group");
    if (wanted > nodes)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "`groups` is %zu, but the different glyphs number only %zu", wanted,
                         nodes);
    GFIT_TRY(gfit_graph_build(work->nodes, nodes, context, &work->graph, error));
    GFIT_TRY(gfit_partition_graph(&work->graph, wanted, context, &work->partition, error));
    return gfit_order_groups(&work->graph, &work->partition, error);
}

gfit_status gfit_cluster(const gfit_glyphs *glyphs, const gfit_cluster_options *options,
                         const gfit_context *context, gfit_clustering **out, gfit_error *error) {
    *out = NULL;
    gfit_cluster_options our_options;
    gfit_context our_context;
    GFIT_TRY(gfit_options_read(&our_options, sizeof our_options, options, error));
    GFIT_TRY(gfit_context_read(&our_context, context, error));
    if (our_options.groups > GFIT_MAX_CLASSES)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "`groups` must be at most %d", GFIT_MAX_CLASSES);
    const size_t count = gfit_glyphs_count(glyphs);
    if (count > GFIT_MAX_EXAMPLES)
        return gfit_fail(error, GFIT_BAD_INPUT, "%zu images, but at most %d can be grouped", count,
                         GFIT_MAX_EXAMPLES);
    workspace work = {
        .entries = calloc(count + 1, sizeof *work.entries),
        .nodes = calloc(count + 1, sizeof *work.nodes),
        .partition.group = calloc(count + 1, sizeof *work.partition.group),
        .stack = calloc(count + 1, sizeof *work.stack),
        .transforms = calloc(count + 1, sizeof *work.transforms),
    };
    owned_clustering *made = calloc(1, sizeof *made);
    gfit_status status =
        made && work.entries && work.nodes && work.partition.group && work.stack && work.transforms
            ? divide(glyphs, our_options.groups, &our_context, &work, error)
            : gfit_fail_memory(error);
    if (status == GFIT_OK) status = describe(&work, count, &our_context, made, error);
    if (status == GFIT_OK)
        *out = &made->result;
    else
        gfit_clustering_free((gfit_clustering *)made);
    gfit_graph_free(&work.graph);
    free(work.entries);
    free(work.nodes);
    free(work.partition.group);
    free(work.stack);
    free(work.transforms);
    return status;
}

void gfit_clustering_free(gfit_clustering *clustering) {
    owned_clustering *owned = (owned_clustering *)clustering;
    if (!owned) return;
    free(owned->memberships);
    free(owned->groups);
    free(owned->members);
    free(owned->means);
    free(owned);
}
