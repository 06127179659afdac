#include "experiments/paper/no_log_kernel.h"

#include "base/context.h"
#include "density/group/gl2.h"

#include <math.h>
#include <string.h>

enum { MOST_LEFT_OUT = 500 }; /* enough to tell neighbouring bandwidths of the grid apart */
/* A term this far below the largest, in natural logs, adds under a billionth to the sum. */
static const double negligible = 21;

static gfit_mat2 matrix_at(gfit_transform_list transforms, size_t index) {
    gfit_mat2 matrix;
    memcpy(&matrix, &transforms.at[index * GFIT_TRANSFORM_WIDTH], sizeof matrix);
    return matrix;
}

static double squared_distance_from_identity(gfit_mat2 a) {
    const double x = a.m[0][0] - 1, y = a.m[1][1] - 1;
    return x * x + y * y + a.m[0][1] * a.m[0][1] + a.m[1][0] * a.m[1][0];
}

static bool same_matrix(gfit_mat2 a, gfit_mat2 b) {
    return a.m[0][0] == b.m[0][0] && a.m[0][1] == b.m[0][1] && a.m[1][0] == b.m[1][0] &&
           a.m[1][1] == b.m[1][1];
}

/* The sum is kept relative to its largest term so far, so that it cannot underflow. */
static double log_sum(gfit_transform_list samples, double bandwidth, gfit_mat2 query,
                      bool leave_out) {
    const gfit_mat2 inverse = gfit_mat2_inverse(query);
    const double rate = -1 / (2 * bandwidth);
    double largest = -INFINITY, sum = 0;
    for (size_t i = 0; i < samples.count; i++) {
        const gfit_mat2 sample = matrix_at(samples, i);
        if (leave_out && same_matrix(sample, query)) continue;
        const double term =
            rate * squared_distance_from_identity(gfit_mat2_multiply(inverse, sample));
        if (term > largest) {
            sum = sum * exp(largest - term) + 1;
            largest = term;
        } else if (term > largest - negligible) {
            sum += expf((float)(term - largest));
        }
    }
    return largest + log(sum);
}

double gfit_no_log_bandwidth(gfit_transform_list samples) {
    const size_t stride = (samples.count + MOST_LEFT_OUT - 1) / MOST_LEFT_OUT;
    double best = 0, best_likelihood = -INFINITY;
    for (size_t step = 0; step < GFIT_BANDWIDTHS; step++) {
        const double bandwidth = gfit_grid_bandwidth(step);
        double likelihood = 0;
        for (size_t i = 0; i < samples.count; i += stride)
            likelihood += log_sum(samples, bandwidth, matrix_at(samples, i), true) -
                          2 * log(2 * M_PI * bandwidth);
        if (likelihood < best_likelihood) continue;
        best = bandwidth;
        best_likelihood = likelihood;
    }
    return best;
}

typedef struct {
    gfit_transform_list samples, queries;
    double bandwidth, *log_sums;
} scoring;

static void score_query(void *shared, size_t query, int thread) {
    (void)thread;
    const scoring *s = shared;
    s->log_sums[query] = log_sum(s->samples, s->bandwidth, matrix_at(s->queries, query), false);
}

gfit_status gfit_no_log_score(gfit_transform_list samples, double bandwidth,
                              gfit_transform_list queries, const gfit_context *context,
                              double *log_sums, gfit_error *error) {
    scoring s = {.samples = samples, .queries = queries, .bandwidth = bandwidth};
    s.log_sums = log_sums;
    return gfit_parallel_for(context, NULL, queries.count, score_query, &s, error);
}
