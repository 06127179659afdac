#include "classify/features/kmeans.h"
#include "classify/model/model.h"

#include "classify/score/vote.h"
#include "tests/support/digits.h"
#include "tests/support/outcomes.h"

#include <math.h>

enum { QUERIES = 520 };

typedef struct {
    const gfit_index *index;
    int faults[QUERIES], unanimous[QUERIES];
} checks;

/* The distance to an example from the view that suits it best, by plain subtraction. */
static double plain_distance(const gfit_index *index, const gfit_query *query, size_t example) {
    double best = INFINITY;
    for (int view = 0; view < (query->unanimous ? 1 : (int)index->weights.views); view++) {
        const gfit_code *code = &query->codes[view];
        double sum = GFIT_DISTANCE_FLOOR + code->norm;
        for (int k = 0; k < GFIT_CODE_SIZE; k++)
            sum += pow(code->values[k] - gfit_index_code(index, example)[k], 2) -
                   pow(code->values[k], 2);
        best = fmin(best, view == 0 ? sum : index->weights.tilt_handicap * sum);
    }
    return best;
}

static void check_query(void *shared, size_t item, const gfit_query *query, int thread) {
    (void)thread;
    checks *c = shared;
    const gfit_index *index = c->index;
    const double slack = 0.05, last = query->shortlist[GFIT_SHORTLIST - 1].distance;
    int faults = query->shortlisted != GFIT_SHORTLIST;
    for (size_t class = 0; class < index->class_count; class ++)
        for (size_t i = index->class_start[class]; i < index->class_start[class + 1]; i++) {
            const double distance = plain_distance(index, query, i);
            int listed = 0;
            for (size_t k = 0; k < GFIT_SHORTLIST; k++) {
                if (query->shortlist[k].example != i) continue;
                listed++;
                faults += fabs(query->shortlist[k].distance - distance) > slack;
                faults += query->shortlist[k].class_index != class;
                faults += k > 0 && query->shortlist[k].distance < query->shortlist[k - 1].distance;
            }
            faults += listed > 1 || (listed == 0 && distance < last - slack);
            faults += distance < query->nearest_of_class[class].distance - slack;
        }
    double weights[GFIT_SHORTLIST], sum = 0;
    gfit_vote(index, query, weights);
    for (size_t k = 0; k < GFIT_SHORTLIST; k++) sum += weights[k];
    c->faults[item] = faults + !(fabs(sum - 1) <= 1e-9);
    c->unanimous[item] = query->unanimous;
}

Test(search, finds_what_brute_force_does_across_blocks_and_chunks) {
    const gfit_model *model = trained(digit_glyphs(0, 130), NULL, NULL);
    gfit_member glyphs[QUERIES];
    gfit_members_of(digit_glyphs(400, QUERIES / 10), 0, glyphs);
    checks c = {.index = &model->index};
    const gfit_search search = {c.index, glyphs, QUERIES, NULL, check_query, &c, false};
    assert_ok(gfit_search_run(&search, &(gfit_context){.threads = 1}, &error));
    int unanimous = 0;
    for (int i = 0; i < QUERIES; i++) {
        cr_expect_eq(c.faults[i], 0, "query %d", i);
        unanimous += c.unanimous[i];
    }
    cr_expect(unanimous > 0 && unanimous < QUERIES, "both paths are taken");
}

Test(search, the_codebook_is_orthonormal_even_for_one_example) {
    gfit_glyphs *one = no_glyphs();
    append_glyph(one, digit_glyph(7, 0));
    const float *basis = trained(one, NULL, NULL)->index.codebook.basis;
    double worst = 0;
    for (int a = 0; a < GFIT_CODE_SIZE; a++)
        for (int b = 0; b <= a; b++) {
            double sum = 0;
            for (int i = 0; i < GFIT_DESCRIPTOR_SIZE; i++)
                sum += basis[i * GFIT_CODE_SIZE + a] * basis[i * GFIT_CODE_SIZE + b];
            if (!(fabs(sum - (a == b)) <= worst)) worst = fabs(sum - (a == b));
        }
    cr_expect(worst <= 1e-5);
}

Test(kmeans, parts_two_clumps_and_leaves_no_cluster_empty) {
    enum { COUNT = 8 };
    const float places[COUNT] = {100, 0, 101, 1, 102, 2, 101, 1};
    float codes[COUNT][GFIT_CODE_SIZE] = {{0}};
    for (int i = 0; i < COUNT; i++) codes[i][5] = places[i];
    gfit_assignment got[COUNT];
    gfit_rng rng = gfit_rng_stream(0, 0);
    assert_ok(gfit_kmeans(codes[0], COUNT, 2, &rng, got, &error));
    for (size_t i = 0; i < COUNT; i++) {
        cr_expect_eq(got[i].cluster, i / 4);
        cr_expect_eq(got[i].item % 2, got[i / 4 * 4].item % 2);
        cr_expect_eq(got[i].distance, i % 4 < 2 ? 0 : 1);
    }
    assert_ok(gfit_kmeans(codes[0], COUNT, COUNT, &rng, got, &error));
    for (size_t i = 0; i < COUNT; i++) cr_expect_eq(got[i].cluster, i);
}
