/* p(glyph | class) as a sum over the class's examples, of which only the nearest count. */
#include "classify/latent.h"
#include "classify/search.h"
#include "classify/vote.h"
#include "congeal/affine.h"
#include "density/transform_density.h"

#include <math.h>

/* An example is not aligned if its guessed cost is this much worse than the best guess. */
#define HOPELESS 6.0
/* The vote repeats some of the evidence, so each unit of its worth raises the temperature. */
#define VOTE_OVERLAP 0.1
/* A class's sum is divided by this power of its number of examples, so that a small class is as
 * likely as a large one. It exceeds 1 because a large class also has nearer examples. */
#define SIZE_EXPONENT 1.6
/* The online kernel's log density can be -inf. The latent image should still rank such matches. */
#define MIN_LOG_TRANSFORM (-1e4)

enum {
    /* How many of the shortlist are aligned, beside the nearest example of each class in it. */
    ALIGNED_IF_CONTESTED = 20,
    ALIGNED_IF_UNANIMOUS = 1,

};

typedef struct {
    const gfit_scoring *scoring;
    gfit_match *rows;
} job;

/* What is being filled in for one glyph. */
typedef struct {
    const gfit_model *model;
    const gfit_query *query;
    double transform_weight;
    gfit_match *row; /* until the end, a match's `probability` sums its class's terms */
} tally;

/* Adds one example's term to its class, whose match stays that of the largest term. */
static void add_term(const tally *t, gfit_neighbour neighbour, double cost, gfit_affine transform) {
    gfit_match *match = &t->row[neighbour.class_index];
    const double log_transform =
        fmax(gfit_density_quick_score(t->model->shared_density, transform.a), MIN_LOG_TRANSFORM);
    const double score = -cost + t->transform_weight * log_transform;
    if (match->example != GFIT_NONE && score <= match->score) {
        match->probability += exp(score - match->score);
        return;
    }
    *match = (gfit_match){
        .class_index = neighbour.class_index,
        .example = neighbour.example - t->model->gallery.class_start[neighbour.class_index],
        .probability = 1 + match->probability * exp(match->score - score),
        .score = score,
        .log_latent = -cost,
        .log_transform = log_transform,
        .transform = transform,
    };
}

/* Returns how far the costs found lie above their guesses, on average. */
static double align_shortlist(const tally *t) {
    const gfit_gallery *gallery = &t->model->gallery;
    const gfit_query *query = t->query;
    const size_t most = query->unanimous ? ALIGNED_IF_UNANIMOUS : ALIGNED_IF_CONTESTED;
    const double best_guess = gfit_neighbour_guess(gallery, query->shortlist[0]);
    double excess = 0;
    size_t aligned = 0;
    for (size_t k = 0; k < query->shortlisted; k++) {
        const gfit_neighbour neighbour = query->shortlist[k];
        if (k >= most && t->row[neighbour.class_index].example != GFIT_NONE) continue;
        const double guess = gfit_neighbour_guess(gallery, neighbour);
        if (guess > best_guess + HOPELESS) continue;
        gfit_affine transform;
        const double cost = gfit_neighbour_cost(gallery, query, neighbour, &transform);
        add_term(t, neighbour, cost, transform);
        excess += cost - guess;
        aligned++;
    }
    return excess / (double)aligned;
}

/* A class with no example near enough to align is matched by the poses alone. */
static void guess_class(const tally *t, gfit_neighbour nearest, double excess) {
    const gfit_gallery *gallery = &t->model->gallery;
    const gfit_affine pose =
        gallery->exemplars
            ? gallery->exemplars[nearest.example].view.pose
            : gfit_pose(gfit_spread(gfit_gallery_glyph(gallery, nearest.example)), 0);
    add_term(t, nearest, gfit_neighbour_guess(gallery, nearest) + excess,
             gfit_affine_compose(pose, gfit_affine_inverse(t->query->views[nearest.view].pose)));
    t->row[nearest.class_index].flags = GFIT_MATCH_ESTIMATED;
}

static void add_latent(gfit_match *match, double log_factor) {
    match->log_latent += log_factor;
    match->score += log_factor;
}

/* The whole vote is worth the log of the size of the smallest class that takes part: nothing at one
 * example, which no glyph can lie between. Returns that worth. */
static double add_votes(const tally *t) {
    const gfit_gallery *gallery = &t->model->gallery;
    const gfit_query *query = t->query;
    size_t smallest = gallery->count;
    for (size_t k = 0; k < query->shortlisted; k++)
        smallest = gfit_smaller(smallest,
                                gfit_gallery_class_size(gallery, query->shortlist[k].class_index));
    const double worth = log((double)smallest);
    double weights[GFIT_SHORTLIST] = {1};
    if (!query->unanimous && worth > 0) gfit_vote(gallery, query, weights);
    for (size_t k = 0; k < query->shortlisted; k++)
        add_latent(&t->row[query->shortlist[k].class_index], worth * weights[k]);
    return worth;
}

static void score_query(void *shared, size_t item, const gfit_query *query, int thread) {
    const job *j = shared;
    const gfit_model *model = j->scoring->model;
    const size_t classes = model->gallery.class_count;
    const double weight = j->scoring->score == GFIT_SCORE_LATENT ? 0 : gfit_transform_weight(model);
    const tally t = {model, query, weight, j->rows + (size_t)thread * classes};
    for (size_t c = 0; c < classes; c++)
        t.row[c] = (gfit_match){.example = GFIT_NONE, .score = -INFINITY};

    const double excess = align_shortlist(&t);
    for (size_t c = 0; c < classes; c++) {
        if (t.row[c].example == GFIT_NONE) guess_class(&t, query->nearest_of_class[c], excess);
        const double size = (double)gfit_gallery_class_size(&model->gallery, c);
        add_latent(&t.row[c], log(t.row[c].probability) - SIZE_EXPONENT * log(size));
    }
    const double worth = add_votes(&t);
    gfit_finish_row(j->scoring, item, t.row, 1 + VOTE_OVERLAP * worth);
}

gfit_status gfit_score_by_examples(const gfit_scoring *scoring, gfit_match *rows,
                                   const gfit_context *context, gfit_error *error) {
    job j = {scoring, rows};
    const gfit_search search = {
        &scoring->model->gallery, scoring->glyphs, scoring->count, "classifying", score_query, &j,
    };
    return gfit_search_run(&search, context, error);
}
