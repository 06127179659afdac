#include "classify/score/calibration.h"

#include "base/grow.h"
#include "classify/score/probability.h"
#include "classify/score/score.h"

#include <math.h>
#include <stdlib.h>

/* A mean is shrunk toward its prior as if that had been seen this many times. */
#define PRIOR_PROBES 4.0

typedef struct {
    gfit_model *model;
    const gfit_member *probes;
    double surpluses[GFIT_MAX_PROBES]; /* over the prior score; NaN for a class's only example */
    double confusions[GFIT_MAX_PROBES];
} measuring;

static void measure_probe(void *shared, size_t item, gfit_match *row) {
    measuring *job = shared;
    const gfit_index *index = &job->model->index;
    const size_t own = job->probes[item].position;
    const size_t size = gfit_index_class_size(index, own) -
                        (gfit_index_example_at(index, job->probes[item].pixels) != GFIT_NONE);
    double rival = -INFINITY;
    for (size_t c = 0; c < index->class_count; c++)
        if (c != own) rival = fmax(rival, row[c].score);
    const double prior = gfit_prior_score(index, own, gfit_max(size, 1)),
                 score = size ? row[own].score : prior;
    /* A glyph is judged by its best class, even if that is the wrong one. */
    job->surpluses[item] = size ? fmax(score, rival) - prior : NAN;
    job->confusions[item] = 1 / (1 + exp(score - rival));
}

static int ascending(const void *left, const void *right) {
    const float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

typedef struct {
    double sum, count;
} total;

/* Each class's offset is its mean surplus, shrunk toward the model's. A probe's surplus is kept as
 * over the offset that the other probes would give, since that is what a new glyph meets. */
static void summarise(const measuring *job, size_t count, total *classes, gfit_calibration *out) {
    total all = {0, PRIOR_PROBES};
    for (size_t i = 0; i < count; i++) {
        out->confusion += job->confusions[i] / (double)count;
        if (isnan(job->surpluses[i])) continue;
        total *class = &classes[job->probes[i].position];
        *class = (total){class->sum + job->surpluses[i], class->count + 1};
        all = (total){all.sum + job->surpluses[i], all.count + 1};
    }
    for (size_t c = 0; c < job->model->index.class_count; c++) {
        classes[c].sum += PRIOR_PROBES * all.sum / all.count;
        classes[c].count += PRIOR_PROBES;
        out->offsets[c] = (float)(classes[c].sum / classes[c].count);
    }
    for (size_t i = 0; i < count; i++) {
        const total class = classes[job->probes[i].position];
        const double surplus = job->surpluses[i];
        if (!isnan(surplus))
            out->surpluses[out->count++] =
                (float)(surplus - (class.sum - surplus) / (class.count - 1));
    }
    qsort(out->surpluses, out->count, sizeof *out->surpluses, ascending);
}

gfit_status gfit_calibrate_on(gfit_model *model, const gfit_member *probes, size_t count,
                              const gfit_context *context, gfit_error *error) {
    gfit_calibration *out = &model->calibration;
    free(out->offsets);
    free(out->surpluses);
    *out = (gfit_calibration){.offsets = calloc(model->index.class_count, sizeof *out->offsets),
                              .surpluses = calloc(count + 1, sizeof *out->surpluses)};
    total *classes = calloc(model->index.class_count, sizeof *classes);
    measuring job = {.model = model, .probes = probes};
    const gfit_scoring scoring = {.model = model,
                                  .glyphs = probes,
                                  .count = count,
                                  .visit = measure_probe,
                                  .shared = &job,
                                  .by_examples = true};
    gfit_context quiet = *context;
    quiet.progress = NULL;
    const gfit_status status = out->offsets && out->surpluses && classes
                                   ? gfit_score_glyphs(&scoring, &quiet, error)
                                   : gfit_fail_memory(error);
    if (status == GFIT_OK) summarise(&job, count, classes, out);
    free(classes);
    return status;
}

gfit_status gfit_calibrate(gfit_model *model, const gfit_context *context, gfit_error *error) {
    const gfit_index *index = &model->index;
    gfit_member probes[GFIT_MAX_PROBES];
    const size_t wanted = index->count > 1 ? GFIT_MAX_PROBES : 0;
    size_t count = 0;
    for (size_t k = 0, c = 0, last = GFIT_NONE; k < wanted; k++) {
        const size_t example =
            gfit_balanced_sample(k, wanted, index->class_start, index->class_count);
        if (example == last) continue;
        while (index->class_start[c + 1] <= example) c++;
        probes[count++] = (gfit_member){gfit_index_glyph(index, example), NULL, c};
        last = example;
    }
    return gfit_calibrate_on(model, probes, count, context, error);
}

/* Nothing can be measured of a class with one glyph. */
static bool has_outgrown(const gfit_model *model, size_t c, const gfit_model *old) {
    const size_t before = gfit_model_learnt(old, gfit_model_find(old, model->labels[c]));
    return gfit_outgrows(gfit_max(before, 1), gfit_model_learnt(model, c));
}

bool gfit_needs_calibrating(const gfit_model *model, const gfit_model *old) {
    for (size_t c = 0; c < gfit_model_classes(model); c++)
        if (has_outgrown(model, c, old)) return true;
    return false;
}

gfit_status gfit_inherit_calibration(gfit_model *model, const gfit_model *old, gfit_error *error) {
    const gfit_calibration *from = &old->calibration;
    gfit_calibration *to = &model->calibration;
    const size_t classes = gfit_model_classes(model), old_classes = gfit_model_classes(old);
    if (!to->offsets) to->offsets = calloc(classes, sizeof *to->offsets);
    if (to->count <= from->count) {
        free(to->surpluses);
        to->surpluses = gfit_copy_of(from->surpluses, from->count * sizeof *to->surpluses);
        to->count = from->count;
        to->confusion = from->confusion;
    }
    if (!to->offsets || !to->surpluses) return gfit_fail_memory(error);
    float mean = 0;
    for (size_t c = 0; c < old_classes; c++) mean += from->offsets[c] / (float)old_classes;
    for (size_t c = 0; c < classes; c++) {
        const size_t before = gfit_model_find(old, model->labels[c]);
        if (!has_outgrown(model, c, old))
            to->offsets[c] = before == GFIT_NONE ? mean : from->offsets[before];
    }
    return GFIT_OK;
}
