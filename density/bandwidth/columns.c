#include "density/bandwidth/columns.h"

#include "density/numeric/limits.h"
#include "density/numeric/quantile.h"

/* Modes are parted by empty gaps of this many standard deviations within them. There may be one
 * such gap for each SAMPLES_A_GAP samples. */
static const double GAP_DEVIATIONS = 3;
enum { SAMPLES_A_GAP = 10 };

/* In steps squared. With this variance, the ripple between the values is under 2%. */
static const double STEP_VARIANCE = 0.25;
/* Among fewer samples the least difference is large by chance. */
enum { LEAST_FOR_STEPS = 16 };

/* A sample, or a component of a mixture, in one column. */
typedef struct {
    double value, variance, weight;
    size_t index;
} entry;

static int by_value(const void *left, const void *right) {
    const entry *a = left, *b = right;
    if (a->value != b->value) return a->value < b->value ? -1 : 1;
    return (a->index > b->index) - (a->index < b->index);
}

/* Cuts at every gap wider than `limit`, and returns the pooled variance within the pieces. If
 * `centre`, also takes their means from the values. */
static double pool(entry *entries, size_t count, double limit, bool centre) {
    double squares = 0, total = 0;
    for (size_t start = 0, end; start < count; start = end) {
        const double first = entries[start].value; /* so that equal values leave exactly 0 */
        double weight = entries[start].weight, sum = 0;
        for (end = start + 1; end < count && entries[end].value - entries[end - 1].value <= limit;
             end++) {
            weight += entries[end].weight;
            sum += entries[end].weight * (entries[end].value - first);
        }
        for (entry *at = entries + start; at < entries + end; at++) {
            const double offset = at->value - first - sum / weight;
            squares += at->weight * (offset * offset + at->variance);
            if (centre) at->value = offset;
        }
        total += weight;
    }
    return squares / total;
}

/* Rows of a table, and what is needed to take from each value the mean of its column's mode. */
typedef struct {
    size_t count, width;
    double samples; /* how many the rows stand for */
    entry *column;
    double *gaps;    /* one a row */
    double *offsets; /* count x width */
} table;

static gfit_status table_allocate(table *rows, gfit_error *error) {
    rows->column = calloc(rows->count, sizeof *rows->column);
    rows->gaps = calloc(rows->count, sizeof *rows->gaps);
    rows->offsets = calloc(rows->count * rows->width, sizeof *rows->offsets);
    return rows->column && rows->gaps && rows->offsets ? GFIT_OK : gfit_fail_memory(error);
}

static void table_free(table *rows) {
    free(rows->column);
    free(rows->gaps);
    free(rows->offsets);
}

/* Returns the column's step. */
static double sort_column(const table *rows) {
    qsort(rows->column, rows->count, sizeof *rows->column, by_value);
    double step = rows->gaps[0] = 0;
    for (size_t i = 1; i < rows->count; i++) {
        rows->gaps[i] = rows->column[i].value - rows->column[i - 1].value;
        step = gfit_finer_step(step, rows->gaps[i]);
    }
    return step;
}

/* From the most gaps that are allowed, closes those that are narrow for the spread that results. */
static void centre_modes(const table *rows, size_t k, double step) {
    const size_t count = rows->count;
    const size_t allowed = (size_t)fmin(rows->samples / SAMPLES_A_GAP, (double)(count - 1));
    double limit, wanted = gfit_order_statistic(rows->gaps, count, count - 1 - allowed);
    do {
        limit = wanted;
        const double variance =
            pool(rows->column, count, limit, false) + STEP_VARIANCE * step * step;
        wanted = variance >= GFIT_MIN_VARIANCE ? GAP_DEVIATIONS * sqrt(variance) : INFINITY;
    } while (wanted > limit);
    pool(rows->column, count, limit, true);
    for (size_t i = 0; i < count; i++)
        rows->offsets[rows->column[i].index * rows->width + k] = rows->column[i].value;
}

/* Adds each row's share of the outer product of its offsets. */
static void add_scatter(const table *rows, double *covariance) {
    const size_t d = rows->width;
    const entry *end = rows->column + rows->count;
    double total = 0;
    for (const entry *row = rows->column; row < end; row++) total += row->weight;
    for (const entry *row = rows->column; row < end; row++) {
        const double *x = rows->offsets + row->index * d, share = row->weight / total;
        for (size_t i = 0; i < d; i++)
            for (size_t j = 0; j < d; j++) covariance[i * d + j] += share * (x[i] * x[j]);
    }
}

gfit_status gfit_samples_spread(const gfit_samples *samples, double *covariance, double *steps,
                                gfit_error *error) {
    table rows = {
        .count = samples->count, .width = samples->width, .samples = gfit_effective_count(samples)};
    const gfit_status status = table_allocate(&rows, error);
    for (size_t k = 0; status == GFIT_OK && k < rows.width; k++) {
        for (size_t i = 0; i < rows.count; i++)
            rows.column[i] =
                (entry){gfit_sample_at(samples, i)[k], 0, gfit_weight_at(samples, i), i};
        steps[k] = sort_column(&rows);
        centre_modes(&rows, k, steps[k]);
    }
    memset(covariance, 0, rows.width * rows.width * sizeof *covariance);
    if (status == GFIT_OK) add_scatter(&rows, covariance);
    table_free(&rows);
    return status;
}

gfit_status gfit_mixture_spread(const gfit_mixture *mixture, double samples, const double *steps,
                                double *covariance, gfit_error *error) {
    const size_t d = mixture->dimension;
    const double total = gfit_mixture_weight(mixture);
    table rows = {.count = mixture->count, .width = d, .samples = samples};
    const gfit_status status = table_allocate(&rows, error);
    memset(covariance, 0, d * d * sizeof *covariance);
    for (size_t k = 0; status == GFIT_OK && k < d; k++) {
        for (size_t i = 0; i < rows.count; i++) {
            const gfit_mixture_component at = gfit_mixture_at(mixture, i);
            const double share = fmax(*at.weight / total, DBL_MIN);
            rows.column[i] = (entry){at.mean[k], at.covariance[k * d + k], share, i};
            for (size_t j = k * d; j < (k + 1) * d; j++) covariance[j] += share * at.covariance[j];
        }
        sort_column(&rows);
        centre_modes(&rows, k, steps ? steps[k] : 0);
    }
    if (status == GFIT_OK) add_scatter(&rows, covariance);
    table_free(&rows);
    return status;
}

void gfit_columns_floor(double *bandwidth, const double *steps, size_t width, double samples,
                        const gfit_context *context) {
    for (size_t k = 0; samples >= LEAST_FOR_STEPS && k < width; k++) {
        const double least = STEP_VARIANCE * steps[k] * steps[k];
        if (bandwidth[k * width + k] >= least) continue;
        bandwidth[k * width + k] = least;
        if (context)
            gfit_note(context,
                      "the samples are discrete, in steps of %g in column %zu, so the bandwidth "
                      "has a floor that smooths over the steps",
                      steps[k], k + 1);
        context = NULL; /* one column is example enough */
    }
}
