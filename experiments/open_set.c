/* Telling the glyphs of known classes from strangers: other classes, two glyphs, and noise. */
#include "base/string_set.h"
#include "experiments/experiment.h"
#include "experiments/rivals.h"
#include "experiments/separation.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double withheld_share = 0.4; /* of the classes: four digits of ten */

/* Random streams, apart from those that choose the images. */
enum { CLASS_STREAM = 1, NOISE_STREAM };

/* One draw's images. */
enum {
    KEPT_TRAIN, /* of the classes that are not withheld */
    KEPT_TEST,
    WITHHELD_TEST,
    ALL_TEST,
    PAIRS,       /* two test images side by side */
    SMALL_PAIRS, /* those at half the size, to fit nearest-neighbour's examples */
    NOISE,
    SETS,
};

typedef struct {
    const char *name;
    bool withholds; /* whether the rivals learn only the kept classes */
    int strangers[GFIT_RIVALS];
} trial;

static const trial trials[] = {
    {"classes", true, {WITHHELD_TEST, WITHHELD_TEST}},
    {"pairs", false, {PAIRS, SMALL_PAIRS}},
    {"noise", false, {NOISE, NOISE}},
};

static gfit_status choose_labels(const gfit_string_set *all, uint64_t seed, gfit_string_set *kept,
                                 gfit_error *error) {
    if (all->count < 2)
        return gfit_fail(error, GFIT_BAD_INPUT,
                         "withholding a class takes training images of two classes or more");
    const size_t count = all->count - (size_t)lround(withheld_share * (double)all->count);
    gfit_rng rng = gfit_rng_stream(seed, CLASS_STREAM);
    size_t *order = gfit_choose_positions(&rng, all->count, count), number;
    bool fine = order;
    for (size_t i = 0; fine && i < count; i++)
        fine = gfit_string_set_add(kept, all->strings[order[i]], &number);
    free(order);
    return fine ? GFIT_OK : gfit_fail_memory(error);
}

/* The labels that a draw keeps. Clear `kept` after a failure too. */
static gfit_status choose_classes(const gfit_image_set *train, uint64_t seed, gfit_string_set *kept,
                                  gfit_error *error) {
    gfit_string_set all = {0};
    bool fine = true;
    for (size_t i = 0, number; fine && i < train->count; i++)
        fine = gfit_string_set_add(&all, train->labels[i], &number);
    const gfit_status status =
        fine ? choose_labels(&all, seed, kept, error) : gfit_fail_memory(error);
    gfit_string_set_clear(&all);
    return status;
}

/* Copies the images whose labels are among `labels`, or those whose labels are not. */
static gfit_status filter(const gfit_image_set *all, const gfit_string_set *labels, bool among,
                          gfit_image_set *out, gfit_error *error) {
    GFIT_TRY(gfit_image_set_new(all->count, all->width, all->height, out, error));
    for (size_t i = 0, number; i < all->count; i++)
        if (gfit_string_set_find(labels, all->labels[i], &number) == among)
            gfit_image_set_append(out, all, i);
    if (out->count > 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "a draw has no test image of a %s class; give more classes or more images",
                     among ? "known" : "withheld");
}

static gfit_status make_pairs(const gfit_image_set *singles, gfit_image_set *pairs,
                              gfit_error *error) {
    const size_t width = singles->width;
    GFIT_TRY(gfit_image_set_new(singles->count, 2 * width, singles->height, pairs, error));
    pairs->count = singles->count;
    for (size_t i = 0; i < singles->count; i++)
        for (size_t side = 0; side < 2; side++) {
            const uint8_t *from = gfit_image_set_at(singles, (i + side) % singles->count);
            uint8_t *to = gfit_image_set_at(pairs, i) + side * width;
            for (size_t y = 0; y < singles->height; y++)
                memcpy(to + 2 * y * width, from + y * width, width);
        }
    return GFIT_OK;
}

/* Averages 2x2 pixels, and centres the result in an image of the same height. */
static gfit_status halve(const gfit_image_set *wide, gfit_image_set *out, gfit_error *error) {
    GFIT_TRY(gfit_image_set_new(wide->count, wide->width / 2, wide->height, out, error));
    out->count = wide->count;
    for (size_t i = 0; i < wide->count; i++)
        for (size_t y = 0; y < wide->height / 2; y++) {
            const uint8_t *upper = gfit_image_set_at(wide, i) + 2 * y * wide->width;
            const uint8_t *lower = upper + wide->width;
            uint8_t *to = gfit_image_set_at(out, i) + (y + out->height / 4) * out->width;
            for (size_t x = 0; x < wide->width; x += 2)
                to[x / 2] = (uint8_t)((upper[x] + upper[x + 1] + lower[x] + lower[x + 1]) / 4);
        }
    return GFIT_OK;
}

static gfit_status make_noise(const gfit_image_set *like, uint64_t seed, gfit_image_set *noise,
                              gfit_error *error) {
    GFIT_TRY(gfit_image_set_new(like->count, like->width, like->height, noise, error));
    noise->count = like->count;
    gfit_rng rng = gfit_rng_stream(seed, NOISE_STREAM);
    for (size_t i = 0; i < like->count * like->width * like->height; i++)
        noise->pixels[i] = (uint8_t)gfit_rng_bits(&rng);
    return GFIT_OK;
}

static gfit_status make_sets(const gfit_experiment *experiment, const gfit_context *context,
                             const gfit_string_set *kept, gfit_image_set sets[SETS],
                             gfit_error *error) {
    GFIT_TRY(gfit_sample_test_images(experiment, context, &sets[ALL_TEST], error));
    GFIT_TRY(filter(experiment->train_images, kept, true, &sets[KEPT_TRAIN], error));
    GFIT_TRY(filter(&sets[ALL_TEST], kept, true, &sets[KEPT_TEST], error));
    GFIT_TRY(filter(&sets[ALL_TEST], kept, false, &sets[WITHHELD_TEST], error));
    GFIT_TRY(make_pairs(&sets[ALL_TEST], &sets[PAIRS], error));
    GFIT_TRY(halve(&sets[PAIRS], &sets[SMALL_PAIRS], error));
    return make_noise(&sets[ALL_TEST], context->seed, &sets[NOISE], error);
}

/* Free scores->at, after a failure too. */
static gfit_status sorted_familiarities(const gfit_rivals *rivals, int which,
                                        const gfit_image_set *images, const gfit_context *context,
                                        gfit_scores *scores, gfit_error *error) {
    gfit_verdict *verdicts = calloc(images->count, sizeof *verdicts);
    *scores = (gfit_scores){calloc(images->count, sizeof *scores->at), images->count};
    const gfit_status status =
        verdicts && scores->at ? gfit_rivals_judge(rivals, which, images, context, verdicts, error)
                               : gfit_fail_memory(error);
    if (status == GFIT_OK) {
        for (size_t i = 0; i < images->count; i++) scores->at[i] = verdicts[i].familiarity;
        gfit_scores_sort(*scores);
    }
    free(verdicts);
    return status;
}

/* Distances have no scale of their own, so nearest-neighbour is given the threshold that is exactly
 * right for the test's members. */
static gfit_status report(gfit_experiment *experiment, gfit_condition condition, int which,
                          gfit_scores members, gfit_scores strangers, gfit_error *error) {
    const double rate = experiment->unknown_rate;
    const double threshold =
        which == GFIT_OURS ? rate : members.at[lround(rate * (double)(members.count - 1))];
    condition.colour = gfit_rival_names[which];
    const double figures[] = {gfit_auroc(members, strangers), gfit_share_below(members, threshold),
                              gfit_share_below(strangers, threshold)};
    return gfit_report_add(&experiment->report, condition, figures, error);
}

/* Runs the trials that withhold classes, or the others. */
static gfit_status run_trials(gfit_experiment *experiment, const gfit_context *context,
                              const gfit_image_set sets[SETS], size_t per_class, bool withholds,
                              gfit_error *error) {
    gfit_rivals rivals;
    gfit_status status = gfit_rivals_train(withholds ? &sets[KEPT_TRAIN] : experiment->train_images,
                                           per_class, context, &rivals, error);
    for (int which = 0; which < GFIT_RIVALS && status == GFIT_OK; which++) {
        gfit_scores members;
        status = sorted_familiarities(&rivals, which, &sets[withholds ? KEPT_TEST : ALL_TEST],
                                      context, &members, error);
        for (size_t i = 0; i < sizeof trials / sizeof *trials && status == GFIT_OK; i++) {
            if (trials[i].withholds != withholds) continue;
            gfit_scores strangers;
            status = sorted_familiarities(&rivals, which, &sets[trials[i].strangers[which]],
                                          context, &strangers, error);
            const gfit_condition condition = {.panel = trials[i].name, .count = per_class};
            if (status == GFIT_OK)
                status = report(experiment, condition, which, members, strangers, error);
            free(strangers.at);
        }
        free(members.at);
    }
    gfit_rivals_free(&rivals);
    return status;
}

static gfit_status measure_draw(gfit_experiment *experiment, const gfit_draw *draw, void *shared,
                                gfit_error *error) {
    (void)shared;
    const gfit_context *context = &draw->context;
    gfit_string_set kept = {0};
    gfit_image_set sets[SETS] = {0};
    gfit_status status = choose_classes(experiment->train_images, context->seed, &kept, error);
    if (status == GFIT_OK) status = make_sets(experiment, context, &kept, sets, error);
    for (size_t i = 0; i < experiment->per_class.count && status == GFIT_OK; i++) {
        const size_t per_class = experiment->per_class.at[i];
        status = run_trials(experiment, context, sets, per_class, true, error);
        if (status == GFIT_OK)
            status = run_trials(experiment, context, sets, per_class, false, error);
    }
    for (int i = 0; i < SETS; i++) gfit_image_set_free(&sets[i]);
    gfit_string_set_clear(&kept);
    return status;
}

static gfit_status measure(gfit_experiment *experiment, gfit_error *error) {
    return gfit_experiment_repeat(experiment, measure_draw, NULL, error);
}

const gfit_experiment_design gfit_open_set_experiment = {
    .layout = {.name = "open-set",
               .title = "Telling known glyphs from strangers",
               .keys = {[GFIT_KEY_PANEL] = "strangers",
                        [GFIT_KEY_COLOUR] = "method",
                        [GFIT_KEY_X] = "per_class"},
               .figures = {{"auroc", true},
                           {"known_turned_away", true},
                           {"strangers_turned_away", true}},
               .x_label = "examples a class",
               .y_label = "Area under the ROC curve, in percent",
               .x_is_count = true},
    .measure = measure,
    .takes_images = true,
};
