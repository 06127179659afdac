#include "classify/graph.h"

#include "classify/search.h"

#include <math.h>

/* The links are the best of this many of the shortlist. */
enum { ALIGNED = 24 };
/* The weight of a link falls by a factor e for this much more cost than the best. */
#define COST_SCALE 2.0

typedef struct {
    gfit_gallery gallery;
    gfit_links *links;
} linking;

static void link_glyph(void *shared, size_t item, const gfit_query *query, int thread) {
    (void)thread;
    const linking *job = shared;
    gfit_links *links = &job->links[item];
    *links = (gfit_links){0};
    double costs[GFIT_LINKS + 1];
    uint32_t nearest[GFIT_LINKS + 1];
    size_t count = 0;
    for (size_t k = 0; k < query->shortlisted && k <= ALIGNED; k++) {
        if (query->shortlist[k].example == item) continue;
        gfit_affine unused;
        const double cost = gfit_neighbour_cost(&job->gallery, query, query->shortlist[k], &unused);
        size_t slot = count;
        for (; slot > 0 && cost < costs[slot - 1]; slot--) {
            costs[slot] = costs[slot - 1];
            nearest[slot] = nearest[slot - 1];
        }
        costs[slot] = cost;
        nearest[slot] = query->shortlist[k].example;
        if (count < GFIT_LINKS) count++;
    }
    for (size_t k = 0; k < count; k++) {
        links->to[k] = nearest[k];
        links->weight[k] = (float)exp((costs[0] - costs[k]) / COST_SCALE);
    }
}

gfit_status gfit_link_glyphs(const gfit_member *glyphs, size_t count, const gfit_context *context,
                             gfit_links *links, gfit_error *error) {
    linking job = {.links = links};
    const gfit_search search = {&job.gallery, glyphs, count, "linking", link_glyph, &job};
    gfit_status status =
        gfit_gallery_build(glyphs, count, (gfit_foreigners){0}, context, &job.gallery, error);
    if (status == GFIT_OK) status = gfit_search_run(&search, context, error);
    gfit_gallery_free(&job.gallery);
    return status;
}
