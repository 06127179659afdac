/* Sorting glyphs that have no labels into groups, by how alike they are once aligned.
 *
 *     gfit_cluster(glyphs, NULL, NULL, &clustering, &error);
 *     for (size_t i = 0; i < clustering->glyph_count; i++)
 *         printf("%zu\n", clustering->memberships[i].group);
 *     gfit_clustering_free(clustering);
 */
#ifndef GLYPHFIT_CLUSTER_H
#define GLYPHFIT_CLUSTER_H

#include <glyphfit/classify.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    size_t size;
    /* How many groups to make, up to GFIT_MAX_CLASSES and the number of different glyphs. With 0 it
     * is chosen from the data, erring toward more groups and purer ones. */
    size_t groups;
} gfit_cluster_options;

/* Where one glyph belongs. */
typedef struct {
    size_t group; /* GFIT_NONE if the glyph has no ink, and then the rest means nothing */
    size_t rank;  /* in its group: 0 is the most central glyph, and the last the most doubtful */
    /* From 0 to 1: the share of its links to the glyphs most like it that stay in its group. */
    double support;
    gfit_affine transform; /* that aligns it to its group's template */
} gfit_membership;

typedef struct {
    const size_t *members; /* positions in the list of glyphs, by rank */
    size_t member_count;   /* at least 1 */
    const uint8_t *mean;   /* its template: the GFIT_GLYPH_PIXELS means of its congealed stack */
} gfit_glyph_group;

/* It owns all that it points to. Members may be added at the end. */
typedef struct {
    const gfit_membership *memberships; /* one for each glyph of the list, in order */
    size_t glyph_count;
    const gfit_glyph_group *groups; /* those that are alike come next to each other */
    size_t group_count;
} gfit_clustering;

/* Groups up to GFIT_MAX_EXAMPLES glyphs, and never reads their labels. Exact copies share a group.
 * Free *out with gfit_clustering_free; it is null after a failure. */
GFIT_API gfit_status gfit_cluster(const gfit_glyphs *glyphs, const gfit_cluster_options *options,
                                  const gfit_context *context, gfit_clustering **out,
                                  gfit_error *error);
GFIT_API void gfit_clustering_free(gfit_clustering *clustering);

#ifdef __cplusplus
}
#endif
#endif
