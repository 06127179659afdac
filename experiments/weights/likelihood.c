/* The method of Berndt, Hall, Hall and Hausman: Newton's, with the Hessian taken as the sum of the
 * outer products of the items' gradients, which it equals near the optimum. The gradients are
 * finite differences, so any weight can be fitted with no second copy of its formula. */
#include "experiments/weights/likelihood.h"

#include "density/numeric/dense.h"

#include <lapacke.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_ROUNDS = 16, MAX_TRIALS = 6 };
/* The finite difference each way, as a share of a weight. It is wide enough to average over the
 * jumps that a search makes when its shortlist changes. */
#define DIFFERENCE 0.04
/* A round that gains less than this, in nats over all the items, is the last. */
#define SETTLED 2.0

typedef struct {
    const gfit_likelihood *likelihood;
    const gfit_weight_field *fields[GFIT_MAX_FITTED];
    size_t count;
    double *losses, *gradients; /* one an item; a row of that for each weight */
    double total;
    double step[GFIT_MAX_FITTED], hessian[GFIT_MAX_FITTED][GFIT_MAX_FITTED];
} fit;

static double sum_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += values[i];
    return sum;
}

static double within_range(const gfit_weight_field *field, double value) {
    return fmin(fmax(value, field->least), field->most);
}

static gfit_status differentiate(fit *f, size_t k, gfit_error *error) {
    const gfit_likelihood *l = f->likelihood;
    const gfit_weight_field *field = f->fields[k];
    const double value = gfit_weight_get(l->weights, field);
    const double h = DIFFERENCE * (field->least > 0 ? value : fmax(fabs(value), 0.1));
    const double above = within_range(field, value + h), below = within_range(field, value - h);
    double *row = f->gradients + k * l->items;
    gfit_weight_set(l->weights, field, above);
    GFIT_TRY(l->measure(l->shared, row, error));
    gfit_weight_set(l->weights, field, below);
    GFIT_TRY(l->measure(l->shared, f->losses, error));
    gfit_weight_set(l->weights, field, value);
    for (size_t i = 0; i < l->items; i++) row[i] = (row[i] - f->losses[i]) / (above - below);
    for (size_t j = 0; j <= k; j++)
        f->hessian[k][j] = gfit_dot(row, f->gradients + j * l->items, l->items);
    f->hessian[k][k] += 1 / (value * value + 1); /* for a weight on which nothing depends */
    f->step[k] = -sum_of(row, l->items);
    return GFIT_OK;
}

static void move(const fit *f, const double *start, double length) {
    for (size_t k = 0; k < f->count; k++)
        gfit_weight_set(f->likelihood->weights, f->fields[k],
                        within_range(f->fields[k], start[k] + length * f->step[k]));
}

/* Doubles the step for as long as that lowers the loss, or else halves it until it does. Jumps in
 * the losses make the Hessian too large, and so the step too short. */
static gfit_status descend(fit *f, gfit_error *error) {
    const gfit_likelihood *l = f->likelihood;
    double start[GFIT_MAX_FITTED], length = 1, best = 0;
    for (size_t k = 0; k < f->count; k++) start[k] = gfit_weight_get(l->weights, f->fields[k]);
    for (int trial = 0; trial < MAX_TRIALS; trial++) {
        move(f, start, length);
        GFIT_TRY(l->measure(l->shared, f->losses, error));
        const double total = sum_of(f->losses, l->items);
        if (total < f->total) {
            f->total = total;
            best = length;
        }
        if (best > 0 && (best != length || length < 1)) break;
        length *= best > 0 ? 2 : 0.5;
    }
    move(f, start, best);
    return GFIT_OK;
}

/* Leaves the inverse of the last Hessian in its place. */
static gfit_status iterate(fit *f, gfit_error *error) {
    const gfit_likelihood *l = f->likelihood;
    const int n = (int)f->count;
    GFIT_TRY(l->measure(l->shared, f->losses, error));
    f->total = sum_of(f->losses, l->items);
    double before = INFINITY;
    for (int round = 1; round <= MAX_ROUNDS && before - f->total > SETTLED; round++) {
        before = f->total;
        for (size_t k = 0; k < f->count; k++) GFIT_TRY(differentiate(f, k, error));
        if (LAPACKE_dposv(LAPACK_COL_MAJOR, 'U', n, 1, f->hessian[0], GFIT_MAX_FITTED, f->step,
                          n) != 0)
            return gfit_fail(error, GFIT_BAD_INPUT, "the data does not determine the weights");
        GFIT_TRY(descend(f, error));
        fprintf(stderr, "round %d: mean loss %.5f to %.5f\n", round, before / (double)l->items,
                f->total / (double)l->items);
    }
    LAPACKE_dpotri(LAPACK_COL_MAJOR, 'U', n, f->hessian[0], GFIT_MAX_FITTED);
    return GFIT_OK;
}

void gfit_print_weight(const char *name, double value, double error, double before) {
    printf("    .%s = %.3g, /* +- %.2g; was %g */\n", name, value, error, before);
}

gfit_status gfit_maximise_likelihood(const gfit_likelihood *likelihood, gfit_error *error) {
    fit f = {.likelihood = likelihood};
    double before[GFIT_MAX_FITTED] = {0};
    for (const char *const *name = likelihood->fitted; *name; name++) {
        const gfit_weight_field *field = likelihood->fields, *end = field + likelihood->field_count;
        while (field < end && strcmp(field->name, *name) != 0) field++;
        if (field == end || f.count == GFIT_MAX_FITTED)
            return gfit_fail(error, GFIT_BAD_ARGUMENT, "cannot fit a weight named %s", *name);
        before[f.count] = gfit_weight_get(likelihood->weights, field);
        f.fields[f.count++] = field;
    }
    f.losses = calloc(likelihood->items, (1 + f.count) * sizeof *f.losses);
    if (!f.losses) return gfit_fail_memory(error);
    f.gradients = f.losses + likelihood->items;
    const gfit_status status = iterate(&f, error);
    for (size_t k = 0; k < f.count && status == GFIT_OK; k++)
        gfit_print_weight(f.fields[k]->name, gfit_weight_get(likelihood->weights, f.fields[k]),
                          sqrt(f.hessian[k][k]), before[k]);
    free(f.losses);
    return status;
}
