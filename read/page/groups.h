/* Groups of a page's components, which grow into its lines. */
#ifndef GFIT_READ_PAGE_GROUPS_H
#define GFIT_READ_PAGE_GROUPS_H

#include "data/ink/page_ink.h"

/* A component. `level` is the y of its middle with the skew taken out, so that it is about the same
 * all along a line. */
typedef struct {
    int component;
    float x, y, level, width, height, mass;
    float weight;    /* in finding slopes: 1 for a whole glyph, and less for less */
    bool is_body;    /* it could be a glyph by itself, as a dot or a dash could not */
    int group, next; /* `next` is another of the group, or -1 */
} gfit_blob;

typedef struct {
    int first;  /* of its blobs, or -1 if it has none left */
    int bodies; /* how many */
    float mass;
    gfit_range levels; /* that it covers */
} gfit_blob_group;

/* There are as many groups as blobs, and each blob starts in the group of its own number. */
typedef struct {
    gfit_blob *blobs;
    gfit_blob_group *groups;
    int count;
} gfit_grouping;

/* Where a group's writing lies, near some blob. */
typedef struct {
    float level, height;
    float gap; /* from that blob to the nearest of the group's bodies, along the line */
} gfit_band;

/* Whether a component could be a glyph by itself, on a page of this extent. */
bool gfit_is_body(const gfit_component *component, int page_extent);

/* The group has a body. */
gfit_band gfit_band_near(const gfit_grouping *grouping, int group, const gfit_blob *blob);

/* Joins the groups of bodies that are level with each other, likeliest pairs first, across gaps of
 * up to `reach` heights. Returns false if memory runs out. */
bool gfit_link_bodies(gfit_grouping *grouping, float reach);

/* Gives dots, dashes and the loose parts of glyphs to the lines that they lie on. */
void gfit_absorb_fragments(gfit_grouping *grouping);

/* Moves a blob whose old group is being given up, and is no longer walked. */
void gfit_group_add(gfit_grouping *grouping, int group, int blob);

#endif
