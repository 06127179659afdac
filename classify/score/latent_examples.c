/* p(glyph | class) as a sum over the class's examples, of which only the nearest count. */
#include "classify/index/search.h"
#include "classify/score/latent.h"
#include "classify/score/probability.h"
#include "classify/score/vote.h"
#include "congeal/affine.h"
#include "density/transform_density.h"

#include <math.h>

/* The online kernel's log density can be -inf. The latent image should still rank such matches. */
#define MIN_LOG_TRANSFORM (-1e4)

/* How many of the shortlist are aligned, beside the nearest example of each class in it. */
enum { ALIGNED_IF_CONTESTED = 20, ALIGNED_IF_UNANIMOUS = 1 };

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
} class_sums;

static double log_transform_of(const gfit_model *model, gfit_neighbour neighbour,
                               gfit_affine transform) {
    /* Where every angle is as likely, the density is of what is left after the view's turn. */
    if (model->recipe.rotation == GFIT_ROTATION_ANY)
        transform = gfit_affine_compose(
            transform, gfit_affine_turn(gfit_view_tilt(&model->index.weights, neighbour.view)));
    if (model->recipe.templates)
        return gfit_transform_gaussian_score(&model->gaussians[neighbour.example], transform)
            .linear;
    return fmax(gfit_density_quick_score(model->shared_density, transform.a), MIN_LOG_TRANSFORM);
}

/* Adds one example's term to its class, whose match stays that of the largest term. */
static void add_term(const class_sums *t, gfit_neighbour neighbour, double cost,
                     gfit_affine transform) {
    gfit_match *match = &t->row[neighbour.class_index];
    const double log_transform = log_transform_of(t->model, neighbour, transform);
    const double score = -cost + t->transform_weight * log_transform;
    if (match->example != GFIT_NONE && score <= match->score) {
        match->probability += exp(score - match->score);
        return;
    }
    *match = (gfit_match){
        .class_index = neighbour.class_index,
        .example = neighbour.example - t->model->index.class_start[neighbour.class_index],
        .probability = 1 + match->probability * exp(match->score - score),
        .score = score,
        .log_latent = -cost,
        .log_transform = log_transform,
        .transform = transform,
    };
}

/* A neighbour's estimated cost, without the handicap for the size of its class. */
static double plain_guess(const gfit_index *index, gfit_neighbour neighbour) {
    const gfit_weights *w = &index->weights;
    return gfit_neighbour_guess(index, neighbour) -
           w->code_slope * w->size_handicap * index->log_excess[neighbour.class_index];
}

/* Returns how far the costs found lie above their guesses, on average. */
static double align_shortlist(const class_sums *t) {
    const gfit_index *index = &t->model->index;
    const gfit_query *query = t->query;
    const size_t most = query->unanimous ? ALIGNED_IF_UNANIMOUS : ALIGNED_IF_CONTESTED;
    const double best_guess = gfit_neighbour_guess(index, query->shortlist[0]);
    double excess = 0;
    size_t aligned = 0;
    for (size_t k = 0; k < query->shortlisted; k++) {
        const gfit_neighbour neighbour = query->shortlist[k];
        if (k >= most && t->row[neighbour.class_index].example != GFIT_NONE) continue;
        if (gfit_neighbour_guess(index, neighbour) > best_guess + index->weights.pruning_margin)
            continue;
        gfit_affine transform;
        const double cost = gfit_neighbour_cost(index, query, neighbour, &transform);
        add_term(t, neighbour, cost, transform);
        excess += cost - plain_guess(index, neighbour);
        aligned++;
    }
    return excess / (double)aligned;
}

/* A class with no example near enough to align is matched by the poses alone. */
static void guess_class(const class_sums *t, gfit_neighbour nearest, double excess) {
    const gfit_index *index = &t->model->index;
    const gfit_affine pose =
        index->exemplars ? index->exemplars[nearest.example].view.pose
                         : gfit_pose(gfit_spread(gfit_index_glyph(index, nearest.example)), 0);
    add_term(t, nearest, plain_guess(index, nearest) + excess,
             gfit_affine_compose(pose, gfit_affine_inverse(t->query->views[nearest.view].pose)));
    t->row[nearest.class_index].flags = GFIT_MATCH_ESTIMATED;
}

static void align_class(const class_sums *t, gfit_neighbour nearest) {
    gfit_affine transform;
    const double cost = gfit_neighbour_cost(&t->model->index, t->query, nearest, &transform);
    add_term(t, nearest, cost, transform);
}

static void add_latent(gfit_match *match, double log_factor) {
    match->log_latent += log_factor;
    match->score += log_factor;
}

/* The whole vote is worth the log of the size of the smaller of the two leading classes: nothing at
 * one example, which no glyph can lie between. A class loses the share that goes to others. */
static void add_votes(const class_sums *t) {
    const gfit_index *index = &t->model->index;
    const gfit_query *query = t->query;
    size_t leader = 0, rival = index->class_count - 1;
    for (size_t c = 1; c < index->class_count; c++)
        if (t->row[c].score > t->row[leader].score) {
            rival = leader;
            leader = c;
        } else if (c == 1 || t->row[c].score > t->row[rival].score) {
            rival = c;
        }
    const double worth = log((double)gfit_min(gfit_index_class_size(index, leader),
                                              gfit_index_class_size(index, rival)));
    double weights[GFIT_SHORTLIST] = {1};
    if (!query->unanimous && worth > 0) gfit_vote(index, query, weights);
    for (size_t c = 0; c < index->class_count; c++) add_latent(&t->row[c], -worth);
    for (size_t k = 0; k < query->shortlisted; k++)
        add_latent(&t->row[query->shortlist[k].class_index], worth * weights[k]);
}

/* The codes of templates were tuned to tell the classes apart, so they say how far each class is
 * behind the best. How well the best matches is still for the alignment alone to say. */
static void add_template_votes(const class_sums *t) {
    const gfit_index *index = &t->model->index;
    const gfit_weights *w = &index->weights;
    double best = -INFINITY, best_voted = -INFINITY;
    for (size_t c = 0; c < index->class_count; c++) {
        gfit_match *match = &t->row[c];
        if (isinf(match->score)) continue;
        best = fmax(best, match->score);
        add_latent(match, (w->alignment_share - 1) * match->score -
                              w->code_vote * logf(t->query->nearest_of_class[c].distance));
        best_voted = fmax(best_voted, match->score);
    }
    for (size_t c = 0; c < index->class_count; c++) add_latent(&t->row[c], best - best_voted);
}

static void score_query(void *shared, size_t item, const gfit_query *query, int thread) {
    const job *j = shared;
    const gfit_scoring *scoring = j->scoring;
    const gfit_model *model = scoring->model;
    const gfit_index *index = &model->index;
    const double weight = scoring->score == GFIT_SCORE_LATENT ? 0 : index->weights.transform;
    const class_sums t = {model, query, weight, j->rows + (size_t)thread * index->class_count};
    for (size_t c = 0; c < index->class_count; c++)
        t.row[c] = (gfit_match){.class_index = c, .example = GFIT_NONE, .score = -INFINITY};

    const double excess = align_shortlist(&t),
                 scale = GFIT_SCALE_EXPONENT * log((double)index->usual_size);
    for (size_t c = 0; c < index->class_count; c++) {
        const gfit_neighbour nearest = query->nearest_of_class[c];
        if (isinf(nearest.distance)) continue; /* its only example is the glyph itself */
        if (t.row[c].example == GFIT_NONE && scoring->align_all) align_class(&t, nearest);
        if (t.row[c].example == GFIT_NONE) guess_class(&t, nearest, excess);
        add_latent(&t.row[c], log(t.row[c].probability) - scale -
                                  index->weights.size_exponent * index->log_excess[c]);
    }
    if (model->recipe.templates)
        add_template_votes(&t);
    else
        add_votes(&t);
    gfit_set_probabilities(model, t.row);
    scoring->visit(scoring->shared, item, t.row);
}

gfit_status gfit_score_by_examples(const gfit_scoring *scoring, gfit_match *rows,
                                   const gfit_context *context, gfit_error *error) {
    job j = {scoring, rows};
    const gfit_search search = {
        &scoring->model->index,
        scoring->glyphs,
        scoring->count,
        "classifying",
        score_query,
        &j,
        false,
    };
    return gfit_search_run(&search, context, error);
}
