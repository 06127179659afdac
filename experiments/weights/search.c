/* The search is a conditional random field, and each stage's weights maximise the likelihood of the
 * texts, summed over the paths that spell them:
 *
 *     d/dw log p(text | line) = E[features | text, line] - E[features | line].
 *
 * The stages are fitted in turn, each on what the ones before leave it, by Adam. */
#include "base/random.h"
#include "experiments/weights/parts.h"
#include "read/teach/lessons.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { EPOCHS = 8, BATCH = 8 };

/* The step falls from this to nothing. */
static const double FIRST_STEP = 0.04;
static const double MOMENTUM = 0.9, MEMORY = 0.995;
/* The variance of each weight's prior, about 0. */
static const double PRIOR_VARIANCE = 4;
/* A text is more likely wrong than right if -log p exceeds this, and 1 for each of its labels. */
static const double WRONG_TEXT = 14;

typedef struct {
    gfit_model *model;
    gfit_alphabet alphabet;
    gfit_transcripts *transcripts;
    gfit_lessons lessons;
    bool exact;
    double loss, counted; /* over the latest epoch */
} source;

typedef struct {
    source *source;
    const gfit_lesson *lesson;
    int *symbols;
    gfit_readings readings;
} item;

typedef struct {
    source *sources;
    item *items;
    size_t source_count, item_count;
    gfit_search_weights weights;
    gfit_stage stage;
} fitter;

static gfit_status load_source(char *const *paths, const gfit_context *context, source *out,
                               gfit_error *error) {
    *out = (source){.exact = strcmp(paths[2], "exact") == 0};
    GFIT_TRY(gfit_model_load(paths[0], &out->model, error));
    GFIT_TRY(gfit_alphabet_make(out->model, context, &out->alphabet, error));
    out->transcripts = gfit_transcripts_new(false);
    if (!out->transcripts) return gfit_fail_memory(error);
    GFIT_TRY(gfit_transcripts_load(out->transcripts, paths[1], GFIT_INK_AUTO, error));
    return gfit_lessons_make(out->transcripts, out->alphabet.spaced, context, &out->lessons, error);
}

/* A line that runs out of memory has no path, and is passed over. */
static void search_item(void *shared, size_t index, int thread) {
    (void)thread;
    const fitter *f = shared;
    item *own = &f->items[index];
    gfit_search_request request = {
        &own->source->alphabet, &f->weights, &own->lesson->line,
        gfit_lesson_constraint(own->lesson, &own->source->alphabet, own->symbols), f->stage};
    request.constraint.more_signs = request.constraint.more_unknowns = !own->source->exact;
    gfit_readings_free(&own->readings);
    if (gfit_search_line(&request, &own->readings, NULL) != GFIT_OK)
        gfit_readings_free(&own->readings);
}

/* Adds the gradient of the line's log likelihood. `features` has room for all its arcs'. */
static bool add_gradient(const fitter *f, item *own, float (*features)[GFIT_FEATURES],
                         double *gradient) {
    gfit_lattice *lattice = &own->readings.lattice;
    const size_t arcs = lattice->count;
    for (size_t i = 0; i < arcs; i++) {
        gfit_arc_features(&own->source->alphabet, &own->lesson->line, own->readings.evidence,
                          &lattice->arcs[i], features[i]);
        lattice->arcs[i].weight = gfit_weigh(&f->weights, f->stage, features[i]);
    }
    double expected[2][GFIT_FEATURES] = {{0}}, log_totals[2];
    const gfit_constraint constraints[2] = {own->readings.constraint, {0}};
    for (int side = 0; side < 2; side++) {
        if (!gfit_sum_paths(lattice, &constraints[side], &log_totals[side])) return false;
        for (size_t i = 0; i < arcs; i++)
            for (int k = 0; k < GFIT_FEATURES && lattice->arcs[i].posterior > 1e-6F; k++)
                expected[side][k] += lattice->arcs[i].posterior * features[i][k];
    }
    const double loss = log_totals[1] - log_totals[0];
    const double most = WRONG_TEXT + (double)own->lesson->text.count;
    for (int k = 0; k < GFIT_FEATURES; k++)
        gradient[k] += (expected[0][k] - expected[1][k]) / (1 + exp(loss - most));
    own->source->loss += fmin(loss, most);
    own->source->counted++;
    return true;
}

static bool descend(fitter *f, float (*features)[GFIT_FEATURES]) {
    const size_t per_epoch = f->item_count / BATCH + 1, steps = EPOCHS * per_epoch;
    double mean[GFIT_FEATURES] = {0}, square[GFIT_FEATURES] = {0};
    gfit_rng rng = gfit_rng_stream(0, f->stage);
    for (size_t step = 0; step < steps; step++) {
        for (size_t i = 0; step % per_epoch == 0 && i < f->source_count; i++)
            f->sources[i].loss = f->sources[i].counted = 0;
        double gradient[GFIT_FEATURES] = {0};
        for (int i = 0; i < BATCH; i++) {
            item *own = &f->items[gfit_rng_below(&rng, f->item_count)];
            if (own->readings.path.count && !add_gradient(f, own, features, gradient)) return false;
        }
        const double rate = FIRST_STEP * (1 - (double)step / (double)steps) *
                            sqrt(1 - pow(MEMORY, (double)step + 1));
        for (int k = 0; k < GFIT_FEATURES; k++) {
            float *weight = &f->weights.at[k][f->stage];
            const double g =
                gradient[k] / BATCH - *weight / (PRIOR_VARIANCE * (double)f->item_count);
            mean[k] += (1 - MOMENTUM) * (g - mean[k]);
            square[k] += (1 - MEMORY) * (g * g - square[k]);
            *weight += (float)(rate * mean[k] / (sqrt(square[k]) + 1e-9));
        }
    }
    return true;
}

static gfit_status fit_stage(fitter *f, const gfit_context *context, gfit_error *error) {
    GFIT_TRY(gfit_parallel_for(context, NULL, f->item_count, search_item, f, error));
    size_t most = 1, pathless = 0;
    for (size_t i = 0; i < f->item_count; i++) {
        most = gfit_max(most, f->items[i].readings.lattice.count);
        pathless += f->items[i].readings.path.count == 0;
    }
    float(*features)[GFIT_FEATURES] = malloc(most * sizeof *features);
    const bool done = features && descend(f, features);
    free(features);
    fprintf(stderr, "stage %d: %zu of %zu lines have no path; -log p a line, by set:", f->stage,
            pathless, f->item_count);
    for (size_t i = 0; i < f->source_count; i++)
        fprintf(stderr, " %.2f", f->sources[i].loss / f->sources[i].counted);
    fputc('\n', stderr);
    return done ? GFIT_OK : gfit_fail_memory(error);
}

#define NAME_OF(feature) "GFIT_" #feature,

static void print_weights(const gfit_search_weights *weights) {
    static const char *const names[] = {GFIT_FEATURE_LIST(NAME_OF)};
    for (int k = 0; k < GFIT_FEATURES; k++)
        printf("    [%s] = {%.2fF, %.2fF, %.2fF},\n", names[k], weights->at[k][GFIT_BY_SHAPE],
               weights->at[k][GFIT_BY_CODES], weights->at[k][GFIT_BY_ALIGNMENT]);
}

static gfit_status fit(fitter *f, char *const *paths, const gfit_context *context,
                       gfit_error *error) {
    size_t lines = 1;
    for (size_t i = 0; i < f->source_count; i++) {
        GFIT_TRY(load_source(paths + 3 * i, context, &f->sources[i], error));
        lines += f->sources[i].lessons.count;
    }
    f->items = calloc(lines, sizeof *f->items);
    if (!f->items) return gfit_fail_memory(error);
    for (source *own = f->sources; own < f->sources + f->source_count; own++)
        for (size_t i = 0; i < own->lessons.count; i++) {
            const gfit_lesson *lesson = &own->lessons.at[i];
            if (!lesson->line.count) continue;
            int *symbols = calloc(lesson->text.count + 1, sizeof *symbols);
            if (!symbols) return gfit_fail_memory(error);
            f->items[f->item_count++] = (item){own, lesson, .symbols = symbols};
        }
    if (f->item_count == 0) return gfit_fail(error, GFIT_BAD_INPUT, "no line has any writing");
    for (f->stage = 0; f->stage < GFIT_STAGES; f->stage++) GFIT_TRY(fit_stage(f, context, error));
    print_weights(&f->weights);
    return GFIT_OK;
}

gfit_status gfit_fit_search(char *const *paths, size_t count, const gfit_context *context,
                            gfit_error *error) {
    if (count % 3 != 0)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "expected MODEL TRANSCRIPTS exact|loose, ...");
    fitter f = {calloc(count / 3, sizeof *f.sources), .source_count = count / 3,
                .weights = gfit_default_search_weights};
    if (!f.sources) return gfit_fail_memory(error);
    const gfit_status status = fit(&f, paths, context, error);
    for (size_t i = 0; i < f.item_count; i++) {
        gfit_readings_free(&f.items[i].readings);
        free(f.items[i].symbols);
    }
    for (source *own = f.sources; own < f.sources + f.source_count; own++) {
        gfit_lessons_free(&own->lessons);
        gfit_transcripts_free(own->transcripts);
        gfit_alphabet_free(&own->alphabet);
        gfit_model_free(own->model);
    }
    free(f.items);
    free(f.sources);
    return status;
}
