/* Fits the density of bends by Adam. A trial is a glyph with its nearest example of the right class
 * and of the nearest wrong ones, and a match's score s is the network's output less the fixed cost.
 * A trial's loss is
 *
 *     -log softmax(s)_right + LEVEL (softplus(t - s_right) + softplus(s_rival - t)).
 *
 * The second part, with t a little under the typical score, keeps scores absolute. */
#include "base/random.h"
#include "classify/index/search.h"
#include "classify/score/probability.h"
#include "experiments/weights/parts.h"
#include "experiments/weights/tasks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { INPUTS = GFIT_BEND_INPUTS, UNITS = GFIT_BEND_UNITS, MATCHES = 6, WAYS = 20 };
/* The last round of tasks is not fitted on, but reported. */
enum { ROUNDS = 6, TASKS_PER_POOL = 128, STEPS = 12000, BATCH = 128 };

static const float FIRST_STEP = 0.01F, MOMENTUM = 0.9F, MEMORY = 0.999F, DECAY = 0.05F;
static const float LEVEL = 0.3F, BELOW_TYPICAL = 2.5F;

/* The right match is first. */
typedef struct {
    float inputs[MATCHES][INPUTS], scores[MATCHES]; /* those less t */
} trial;

typedef struct {
    const gfit_model *model;
    trial *trials;
} collecting;

static int nearer_first(const void *left, const void *right) {
    const gfit_neighbour *a = left, *b = right;
    return (a->distance > b->distance) - (a->distance < b->distance);
}

static void take_trial(void *shared, size_t item, const gfit_query *query, int thread) {
    (void)thread;
    const collecting *job = shared;
    const gfit_index *index = &job->model->index;
    const size_t ways = index->class_count;
    gfit_neighbour nearest[WAYS];
    memcpy(nearest, query->nearest_of_class, ways * sizeof *nearest);
    nearest[item % ways].distance = 0;
    qsort(nearest, ways, sizeof *nearest, nearer_first);
    const double level = gfit_prior_score(index, 0, index->usual_size) - BELOW_TYPICAL +
                         GFIT_SCALE_EXPONENT * log((double)index->usual_size);
    trial *own = &job->trials[item];
    for (size_t k = 0; k < MATCHES; k++) {
        gfit_affine unused;
        own->scores[k] = (float)(-level - gfit_neighbour_fixed_cost(index, query, nearest[k],
                                                                    &unused, own->inputs[k]));
    }
}

static gfit_status collect(const gfit_task_set *set, const gfit_context *context, trial *trials,
                           gfit_error *error) {
    for (size_t t = 0; t < set->count; t++) {
        gfit_member tests[GFIT_TASK_TESTS];
        collecting job = {set->tasks[t].model, trials + t * GFIT_TASK_TESTS};
        if (job.model->index.class_count < MATCHES)
            return gfit_fail(error, GFIT_BAD_INPUT, "each data set needs %d classes", MATCHES);
        const gfit_search search = {.index = &job.model->index,
                                    .glyphs = tests,
                                    .count = gfit_members_of(set->tasks[t].tests, 0, tests),
                                    .visit = take_trial,
                                    .shared = &job};
        GFIT_TRY(gfit_search_run(&search, context, error));
    }
    return GFIT_OK;
}

static void start(const trial *trials, size_t count, gfit_rng *rng, gfit_bend_network *network) {
    for (int i = 0; i < INPUTS; i++) {
        gfit_sums seen = {0};
        for (size_t k = 0; k < count; k++) gfit_sums_add(&seen, trials[k].inputs[k % MATCHES][i]);
        const double mean = seen.sum / seen.count;
        network->mean[i] = (float)mean;
        network->deviation[i] = (float)sqrt(seen.squares / seen.count - mean * mean);
        for (int k = 0; k < UNITS; k++)
            network->hidden[i][k] = (float)(gfit_rng_normal(rng) / sqrt(3 * INPUTS));
    }
    for (int k = 0; k < UNITS; k++) network->output[k] = k % 2 ? 0.1F : -0.1F;
}

/* Writes the scores, and returns the best wrong match. */
static int score_trial(const gfit_bend_network *network, const trial *own, float *scores,
                       gfit_bend_layers *layers) {
    int rival = 1;
    for (int m = 0; m < MATCHES; m++) {
        scores[m] = own->scores[m] + gfit_bend_log_ratio(network, own->inputs[m], &layers[m]);
        if (m > 1 && scores[m] > scores[rival]) rival = m;
    }
    return rival;
}

static void add_gradient(const gfit_bend_network *network, const trial *own,
                         gfit_bend_network *gradient) {
    gfit_bend_layers layers[MATCHES];
    float scores[MATCHES], slopes[MATCHES], sum = 0;
    const int rival = score_trial(network, own, scores, layers);
    for (int m = 0; m < MATCHES; m++)
        sum += slopes[m] = expf(scores[m] - fmaxf(scores[0], scores[rival]));
    for (int m = 0; m < MATCHES; m++) slopes[m] /= sum;
    slopes[0] -= 1 + LEVEL / (1 + expf(scores[0]));
    slopes[rival] += LEVEL / (1 + expf(-scores[rival]));
    for (int m = 0; m < MATCHES; m++) {
        float back[UNITS];
        gradient->offset += slopes[m];
        for (int k = 0; k < UNITS; k++) {
            gradient->output[k] += slopes[m] * layers[m].units[k];
            gradient->bias[k] += back[k] =
                layers[m].units[k] > 0 ? slopes[m] * network->output[k] : 0;
        }
        for (int i = 0; i < INPUTS; i++)
            for (int k = 0; k < UNITS; k++) gradient->hidden[i][k] += layers[m].scaled[i] * back[k];
    }
}

/* All that follows the inputs' scales is fitted. */
enum { FIRST_FITTED = 2 * INPUTS, NUMBERS = sizeof(gfit_bend_network) / sizeof(float) };
typedef union {
    gfit_bend_network network;
    float at[NUMBERS];
} numbers;

static void descend(const trial *trials, size_t count, numbers *weights) {
    gfit_rng rng = gfit_rng_stream(0, 0);
    start(trials, count, &rng, &weights->network);
    float mean[NUMBERS] = {0}, square[NUMBERS] = {0};
    for (int step = 0; step < STEPS; step++) {
        numbers gradient = {0};
        for (int i = 0; i < BATCH; i++)
            add_gradient(&weights->network, &trials[gfit_rng_below(&rng, count)],
                         &gradient.network);
        const float rate = FIRST_STEP * (1 - (float)step / STEPS);
        const float unbias = sqrtf(1 - powf(MEMORY, (float)step + 1));
        for (int k = FIRST_FITTED; k < NUMBERS; k++) {
            mean[k] += (1 - MOMENTUM) * (gradient.at[k] - mean[k]);
            square[k] += (1 - MEMORY) * (gradient.at[k] * gradient.at[k] - square[k]);
            weights->at[k] -=
                rate * (unbias * mean[k] / (sqrtf(square[k]) + 1e-9F) + DECAY * weights->at[k]);
        }
    }
}

static void report(const gfit_bend_network *network, const trial *trials, size_t count,
                   const char *path) {
    size_t right[2] = {0};
    for (const trial *own = trials; own < trials + count; own++) {
        gfit_bend_layers layers[MATCHES];
        float scores[MATCHES];
        int rival = 1;
        for (int m = 2; m < MATCHES; m++)
            if (own->scores[m] > own->scores[rival]) rival = m;
        right[0] += own->scores[0] > own->scores[rival];
        rival = score_trial(network, own, scores, layers);
        right[1] += scores[0] > scores[rival];
    }
    fprintf(stderr, "%s: on new tasks, %.2f%% right without it and %.2f%% with\n", path,
            100.0 * (double)right[0] / (double)count, 100.0 * (double)right[1] / (double)count);
}

static void print_row(const char *before, const float *values, int count) {
    printf("%s{", before);
    for (int k = 0; k < count; k++)
        printf("%s%.3fF", k == 0 ? "" : k % 8 ? ", " : ",\n     ", values[k]);
    puts("},");
}

static void print_network(const gfit_bend_network *network) {
    puts("/* Written by scripts/fit-weights, from the training sets of MNIST and USPS, EMNIST's "
         "letters "
         "and\n * Omniglot's background sets. */\n#include \"classify/features/bends.h\"\n\n"
         "/* clang-format off */\nconst gfit_bend_network gfit_default_bends = {");
    print_row("  .mean =\n    ", network->mean, INPUTS);
    print_row("  .deviation =\n    ", network->deviation, INPUTS);
    puts("  .hidden = {");
    for (int i = 0; i < INPUTS; i++) print_row("    ", network->hidden[i], UNITS);
    print_row("  },\n  .bias =\n    ", network->bias, UNITS);
    print_row("  .output =\n    ", network->output, UNITS);
    printf("  .offset = %.3fF,\n};\n/* clang-format on */\n", network->offset);
}

gfit_status gfit_fit_bends(char *const *paths, size_t count, const gfit_context *context,
                           gfit_error *error) {
    static const gfit_task_shape shapes[] = {
        {WAYS, .shots = 1}, {WAYS, .shots = 1},  {WAYS, .shots = 1},
        {WAYS, .shots = 1}, {WAYS, .shots = 1},  {WAYS, .shots = 2},
        {WAYS, .shots = 4}, {WAYS, .shots = 10}, {0}};
    const size_t a_pool = (size_t)TASKS_PER_POOL * GFIT_TASK_TESTS, a_round = count * a_pool;
    trial *trials = calloc(ROUNDS * a_round, sizeof *trials);
    if (!trials) return gfit_fail_memory(error);
    gfit_task_set set = {0};
    gfit_status status = gfit_task_set_read(&set, paths, count, context, error);
    for (size_t round = 0; round < ROUNDS && status == GFIT_OK; round++) {
        status = gfit_task_set_draw(&set, shapes, TASKS_PER_POOL, round, context, error);
        if (status == GFIT_OK) status = collect(&set, context, trials + round * a_round, error);
    }
    if (status == GFIT_OK) {
        numbers weights = {0};
        const size_t fitted = (ROUNDS - 1) * a_round;
        descend(trials, fitted, &weights);
        for (size_t pool = 0; pool < count; pool++)
            report(&weights.network, trials + fitted + pool * a_pool, a_pool, paths[pool]);
        print_network(&weights.network);
    }
    gfit_task_set_free(&set);
    free(trials);
    return status;
}
