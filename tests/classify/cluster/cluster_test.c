#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <glyphfit/cluster.h>

enum { EACH = 40, COUNT = 10 * EACH };

static gfit_clustering *clustered(const gfit_glyphs *glyphs, size_t groups, int threads) {
    const gfit_cluster_options options = {.size = sizeof options, .groups = groups};
    const gfit_context context = {.size = sizeof context, .threads = threads};
    gfit_clustering *clustering;
    assert_ok(gfit_cluster(glyphs, &options, &context, &clustering, &error));
    return clustering;
}

static double purity(const gfit_glyphs *glyphs, const gfit_clustering *clustering) {
    size_t right = 0;
    for (size_t g = 0; g < clustering->group_count; g++) {
        size_t counts[10] = {0}, most = 0;
        for (size_t k = 0; k < clustering->groups[g].member_count; k++) {
            const size_t member = clustering->groups[g].members[k];
            cr_expect(clustering->memberships[member].group == g &&
                      clustering->memberships[member].rank == k);
            const size_t count = ++counts[gfit_glyphs_at(glyphs, member)->label[0] - '0'];
            if (count > most) most = count;
        }
        right += most;
    }
    return (double)right / COUNT;
}

Test(cluster, groups_are_pure_whether_or_not_their_number_is_given) {
    const gfit_glyphs *glyphs = digit_glyphs(0, EACH);
    gfit_clustering *told = clustered(glyphs, 10, 2), *free_to_choose = clustered(glyphs, 0, 2);
    cr_expect_eq(told->group_count, 10);
    cr_expect_gt(purity(glyphs, told), 0.95);
    cr_expect(free_to_choose->group_count >= 10 && free_to_choose->group_count <= COUNT / 8);
    cr_expect_gt(purity(glyphs, free_to_choose), 0.97);
    gfit_clustering_free(told);
    gfit_clustering_free(free_to_choose);
}

Test(cluster, copies_share_a_group_and_threads_change_nothing) {
    gfit_glyphs *glyphs = digit_glyphs(0, 8);
    append_glyph(glyphs, *gfit_glyphs_at(digit_glyphs(0, 8), 5));
    gfit_clustering *one = clustered(glyphs, 0, 1), *two = clustered(glyphs, 0, 2);
    cr_expect_eq(one->memberships[80].group, one->memberships[5].group);
    for (size_t i = 0; i < one->glyph_count; i++)
        cr_expect_eq(one->memberships[i].group, two->memberships[i].group);
    gfit_clustering_free(one);
    gfit_clustering_free(two);
}

Test(cluster, more_groups_than_glyphs_are_refused) {
    const gfit_cluster_options options = {.size = sizeof options, .groups = 11};
    gfit_clustering *clustering;
    gfit_error error;
    cr_expect_neq(gfit_cluster(digit_glyphs(0, 1), &options, NULL, &clustering, &error), GFIT_OK);
    cr_expect(!clustering && strstr(error.message, "`groups` is 11"));
}
