#include "classify/score/appearance.h"

#include "congeal/affine.h"
#include "congeal/stack.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE = GFIT_DESCRIPTOR_SIZE, LEVELS = GFIT_VARIANCE_LEVELS, LENT_PAIRS = 1024 };

/* The prior on T while aligning. */
#define STIFFNESS 0.3
/* The borrowed variances count as this many glyphs. */
#define PRIOR_GLYPHS 4.0
/* The width of each range of values. Few are above the last. */
#define LEVEL_STEP 0.01F
/* The variance of a value if nothing is borrowed. It is also added to every variance, or the blank
 * places would count for too much. */
#define USUAL_VARIANCE 4e-4F

static void view_latent(const gfit_exemplar *template, const gfit_subject *subject,
                        gfit_view *latent) {
    const gfit_affine pose = gfit_pose(subject->spread, 0);
    gfit_view_at(subject, gfit_exemplar_align(&subject->pyramid, pose, template, STIFFNESS),
                 latent);
}

static void view_example(const gfit_exemplar *template, const gfit_index *index, size_t example,
                         gfit_view *latent) {
    gfit_subject subject;
    gfit_subject_make(gfit_index_glyph(index, example), &subject);
    view_latent(template, &subject, latent);
}

static int level_of(float value) {
    return gfit_min((int)(value / LEVEL_STEP), LEVELS - 1);
}

/* Each of some examples stands as a template for the next of its class. */
gfit_status gfit_lend_variation(const gfit_index *lender, gfit_variation **out, gfit_error *error) {
    double sums[LEVELS] = {0}, squares[LEVELS] = {0}, counts[LEVELS] = {0};
    const size_t pairs = gfit_min(LENT_PAIRS, lender->count);
    bool any = false;
    for (size_t k = 0, c = 0; k < pairs; k++) {
        const size_t example = gfit_evenly(k, pairs, lender->count);
        while (lender->class_start[c + 1] <= example) c++;
        if (example + 1 == lender->class_start[c + 1]) continue;
        gfit_exemplar template;
        gfit_view other;
        gfit_exemplar_make(gfit_index_glyph(lender, example), &template);
        view_example(&template, lender, example + 1, &other);
        for (int i = 0; i < SIZE; i++) {
            const float own = template.view.descriptor.values[i];
            const float gap = other.descriptor.values[i] - own;
            sums[level_of(own)] += gap;
            squares[level_of(own)] += gap * gap;
            counts[level_of(own)]++;
        }
        any = true;
    }
    if (!any) return GFIT_OK;
    *out = malloc(sizeof **out);
    if (!*out) return gfit_fail_memory(error);
    for (int level = 0; level < LEVELS; level++) {
        const double count = counts[level] + 1, bias = sums[level] / count;
        (*out)->bias[level] = (float)bias;
        (*out)->variance[level] = (float)((squares[level] + USUAL_VARIANCE) / count - bias * bias);
    }
    return GFIT_OK;
}

typedef struct {
    const gfit_index *index;
    const uint8_t *templates;
    const gfit_variation *borrowed;
    gfit_appearance *appearances;
} learning;

static void learn_class(void *shared, size_t c, int thread) {
    (void)thread;
    const learning *job = shared;
    gfit_exemplar template;
    gfit_exemplar_make(job->templates + c * GFIT_GLYPH_PIXELS, &template);
    const size_t size = gfit_index_class_size(job->index, c);
    const size_t count = gfit_min(GFIT_AMPLE_STACK, size);
    double sums[SIZE] = {0}, squares[SIZE] = {0};
    for (size_t k = 0; k < count; k++) {
        gfit_view latent;
        view_example(&template, job->index,
                     job->index->class_start[c] + gfit_evenly(k, count, size), &latent);
        for (int i = 0; i < SIZE; i++) {
            sums[i] += latent.descriptor.values[i];
            squares[i] += latent.descriptor.values[i] * latent.descriptor.values[i];
        }
    }
    gfit_appearance *out = &job->appearances[c];
    const gfit_variation *lent = job->borrowed;
    for (int i = 0; i < SIZE; i++) {
        const double n = (double)count, mean = sums[i] / n;
        const int level = level_of((float)mean);
        const double prior = lent ? lent->variance[level] : USUAL_VARIANCE;
        const double variance =
            (squares[i] - n * mean * mean + PRIOR_GLYPHS * prior) / (n - 1 + PRIOR_GLYPHS);
        out->mean[i] = (float)(mean + (lent ? lent->bias[level] / n : 0));
        /* The mean is uncertain too. */
        out->variance[i] = (float)((variance + USUAL_VARIANCE) * (1 + 1 / n));
    }
}

gfit_status gfit_learn_appearances(const gfit_index *index, const uint8_t *templates,
                                   const gfit_variation *borrowed, const gfit_context *context,
                                   gfit_appearance **out, gfit_error *error) {
    *out = malloc(index->class_count * sizeof **out);
    if (!*out) return gfit_fail_memory(error);
    learning job = {index, templates, borrowed, *out};
    return gfit_parallel_for(context, NULL, index->class_count, learn_class, &job, error);
}

bool gfit_are_moments(const float *means, const float *variances, size_t count) {
    const float most = 16; /* a descriptor's values are from 0 to 1 */
    for (size_t i = 0; i < count; i++)
        if (fabsf(means[i]) > most || variances[i] < 1e-12F || variances[i] > most) return false;
    return true;
}

double gfit_appearance_score(const gfit_appearance *appearance, const gfit_exemplar *template,
                             const gfit_subject *subject, gfit_affine *transform) {
    gfit_view latent;
    view_latent(template, subject, &latent);
    *transform = gfit_affine_compose(template->view.pose, gfit_affine_inverse(latent.pose));
    double sum = 0;
    for (int cell = 0; cell < GFIT_CELLS; cell++) {
        double product = 1; /* of a cell's variances, which saves logarithms */
        for (int i = cell; i < SIZE; i += GFIT_CELLS) {
            const double gap = latent.descriptor.values[i] - appearance->mean[i];
            sum += gap * gap / appearance->variance[i];
            product *= appearance->variance[i];
        }
        sum += log(product);
    }
    return -sum / 2;
}
