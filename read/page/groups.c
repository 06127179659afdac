#include "read/page/groups.h"

#include <math.h>
#include <stdlib.h>

/* A body is this many pixels high, this share of the page, and this many of its stroke widths. */
static const float LEAST_PIXELS = 6, LEAST_SHARE = 0.003F, LEAST_WIDTHS = 2.2F;
/* Two bodies of a line differ in level by at most this share of the taller, and in height by at
 * most this factor. */
static const float MOST_OFFSET = 0.55F, MOST_RATIO = 2.6F;
/* A group of this many bodies is writing in its own right. If another is this much taller and a gap
 * parts them, they are read apart. */
enum { ESTABLISHED = 4 };
static const float OTHER_SIZE = 1.7F, PARTING_GAP = 0.5F;
/* In heights of a line: a fragment is lower than the first, and lies within the second of its level
 * and within the third of one of its bodies. */
static const float FRAGMENT_HEIGHT = 0.65F, FRAGMENT_OFFSET = 1, FRAGMENT_GAP = 2;

bool gfit_is_body(const gfit_component *component, int page_extent) {
    const float height = (float)gfit_box_height(component->box);
    return height >= gfit_max(LEAST_PIXELS, LEAST_SHARE * (float)page_extent) &&
           height >= LEAST_WIDTHS * gfit_stroke_width(component);
}

static float gap_between(const gfit_blob *a, const gfit_blob *b) {
    return gfit_max(fabsf(a->x - b->x) - (a->width + b->width) / 2, 0);
}

gfit_band gfit_band_near(const gfit_grouping *grouping, int group, const gfit_blob *blob) {
    double total = 0, level = 0, height = 0;
    float gap = INFINITY;
    for (int i = grouping->groups[group].first; i >= 0; i = grouping->blobs[i].next) {
        const gfit_blob *member = &grouping->blobs[i];
        if (!member->is_body) continue;
        const float own_gap = gap_between(member, blob);
        const double away = own_gap / (3 * member->height), nearness = 1 / (1 + away * away);
        const double weight = member->mass * nearness * nearness;
        total += weight;
        level += weight * member->level;
        height += weight * member->height;
        gap = gfit_min(gap, own_gap);
    }
    return (gfit_band){(float)(level / total), (float)(height / total), gap};
}

void gfit_group_add(gfit_grouping *grouping, int group, int blob) {
    gfit_blob_group *to = &grouping->groups[group];
    gfit_blob *added = &grouping->blobs[blob];
    if (to->first < 0) *to = (gfit_blob_group){.first = -1, .levels = {INFINITY, -INFINITY}};
    added->group = group;
    added->next = to->first;
    to->first = blob;
    to->bodies += added->is_body;
    to->mass += added->mass;
    to->levels.lowest = gfit_min(to->levels.lowest, added->level - added->height / 2);
    to->levels.highest = gfit_max(to->levels.highest, added->level + added->height / 2);
}

static void merge(gfit_grouping *grouping, int into, int from) {
    for (int i = grouping->groups[from].first, next; i >= 0; i = next) {
        next = grouping->blobs[i].next;
        gfit_group_add(grouping, into, i);
    }
    grouping->groups[from] = (gfit_blob_group){.first = -1};
}

typedef struct {
    float cost;
    int tall, low;
} pair;

static int cheapest_first(const void *left, const void *right) {
    const pair *a = left, *b = right;
    if (a->cost != b->cost) return a->cost < b->cost ? -1 : 1;
    return a->tall != b->tall ? a->tall - b->tall : a->low - b->low;
}

static float pair_cost(const gfit_blob *tall, const gfit_blob *low, float reach) {
    if (!low->is_body || low->group == tall->group || low->height > tall->height ||
        tall->height > MOST_RATIO * low->height)
        return INFINITY;
    const float gap = gap_between(tall, low) / tall->height;
    if (gap > reach) return INFINITY;
    return log1pf(gap) + 3 * fabsf(tall->level - low->level) / tall->height +
           (tall->height / low->height - 1);
}

/* Writes a body's best partner on each side. `order` holds the blobs by level, as its costs. */
static size_t find_partners(const gfit_grouping *grouping, const pair *order, int place,
                            float reach, pair *out) {
    const int own = order[place].tall;
    const gfit_blob *tall = &grouping->blobs[own];
    pair best[2] = {{INFINITY, own, 0}, {INFINITY, own, 0}};
    for (int step = -1; step <= 1 && tall->is_body; step += 2)
        for (int k = place + step; k >= 0 && k < grouping->count; k += step) {
            if (fabsf(order[k].cost - tall->level) > MOST_OFFSET * tall->height) break;
            const gfit_blob *low = &grouping->blobs[order[k].tall];
            const pair found = {pair_cost(tall, low, reach), own, order[k].tall};
            pair *side = &best[low->x > tall->x];
            if (found.cost < side->cost) *side = found;
        }
    size_t count = 0;
    for (int side = 0; side < 2; side++)
        if (best[side].cost < INFINITY) out[count++] = best[side];
    return count;
}

/* The groups are compared, and not the pair, so that one long tail cannot join two lines. */
static bool join(gfit_grouping *grouping, pair link) {
    const gfit_blob *a = &grouping->blobs[link.tall], *b = &grouping->blobs[link.low];
    if (a->group == b->group) return false;
    const gfit_band of_a = gfit_band_near(grouping, a->group, b);
    const gfit_band of_b = gfit_band_near(grouping, b->group, a);
    const float taller = gfit_max(of_a.height, of_b.height);
    const int in_a = grouping->groups[a->group].bodies, in_b = grouping->groups[b->group].bodies;
    if (fabsf(of_a.level - of_b.level) > MOST_OFFSET * taller) return false;
    if (taller > OTHER_SIZE * gfit_min(of_a.height, of_b.height) &&
        (of_a.height < of_b.height ? in_a : in_b) >= ESTABLISHED &&
        gfit_min(of_a.gap, of_b.gap) > PARTING_GAP * taller)
        return false;
    merge(grouping, in_a > in_b ? a->group : b->group, in_a > in_b ? b->group : a->group);
    return true;
}

bool gfit_link_bodies(gfit_grouping *grouping, float reach) {
    enum { MOST_ROUNDS = 4 };
    const size_t count = (size_t)grouping->count;
    pair *order = malloc((3 * count + 1) * sizeof *order);
    if (!order) return false;
    pair *links = order + count;
    for (int i = 0; i < grouping->count; i++) order[i] = (pair){grouping->blobs[i].level, i, 0};
    qsort(order, count, sizeof *order, cheapest_first);
    for (int round = 0, joined = 1; round < MOST_ROUNDS && joined; round++) {
        size_t found = 0;
        for (int place = 0; place < grouping->count; place++)
            found += find_partners(grouping, order, place, reach, links + found);
        qsort(links, found, sizeof *links, cheapest_first);
        joined = 0;
        for (size_t i = 0; i < found; i++) joined += join(grouping, links[i]);
    }
    free(order);
    return true;
}

/* The heavier group that a blob lies nearest the middle of, or -1 if it lies on none. */
static int host_of(const gfit_grouping *grouping, const gfit_blob *blob) {
    const gfit_blob_group *own = &grouping->groups[blob->group];
    int host = -1;
    float least = INFINITY;
    for (int g = 0; g < grouping->count; g++) {
        const gfit_blob_group *group = &grouping->groups[g];
        const float span = group->levels.highest - group->levels.lowest;
        if (!group->bodies || g == blob->group || (own->bodies && group->mass <= own->mass) ||
            blob->level < group->levels.lowest - span || blob->level > group->levels.highest + span)
            continue;
        const gfit_band band = gfit_band_near(grouping, g, blob);
        const float offset = fabsf(blob->level - band.level) / band.height;
        const float gap = band.gap / band.height, height = blob->height / band.height;
        const bool loose = own->bodies < ESTABLISHED;
        const float most_offset = height < FRAGMENT_HEIGHT && loose ? FRAGMENT_OFFSET : 0.7F;
        if (offset > most_offset || gap > (loose ? FRAGMENT_GAP : PARTING_GAP) ||
            height > MOST_RATIO || offset + gap / 4 >= least)
            continue;
        least = offset + gap / 4;
        host = g;
    }
    return host;
}

static void absorb(gfit_grouping *grouping, int group) {
    const gfit_blob_group own = grouping->groups[group];
    float hosted = 0;
    int last_host = -1;
    for (int i = own.first; i >= 0; i = grouping->blobs[i].next) {
        const int host = host_of(grouping, &grouping->blobs[i]);
        if (host < 0) continue;
        hosted += grouping->blobs[i].mass;
        last_host = host;
    }
    if (2 * hosted <= own.mass) return;
    for (int i = own.first, next; i >= 0; i = next) {
        const int host = own.bodies > 1 ? host_of(grouping, &grouping->blobs[i]) : -1;
        next = grouping->blobs[i].next;
        gfit_group_add(grouping, host < 0 ? last_host : host, i);
    }
    grouping->groups[group] = (gfit_blob_group){.first = -1};
}

void gfit_absorb_fragments(gfit_grouping *grouping) {
    for (int with_bodies = 1; with_bodies >= 0; with_bodies--)
        for (int g = 0; g < grouping->count; g++)
            if ((grouping->groups[g].bodies > 0) == with_bodies) absorb(grouping, g);
}
