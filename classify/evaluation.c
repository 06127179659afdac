#include "base/error.h"
#include "data/labels/labels.h"

#include <glyphfit/evaluation.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { CALIBRATION_BINS = 15 };

struct gfit_evaluation {
    gfit_totals totals;
    size_t known;               /* how many of the classes are the model's */
    gfit_class_counts *classes; /* which own their labels and rows */
    size_t *by_label;           /* class numbers, by compare_spellings of their labels */
    /* For each band of probability: the sum of (probability - 1 if right, or 0 if wrong). */
    double overconfidence[CALIBRATION_BINS];
};

/* Returns a longer array with a gap at `position`, or null, leaving `items` as it was. */
static void *with_gap(void *items, size_t count, size_t item_size, size_t position) {
    char *longer = realloc(items, (count + 1) * item_size);
    if (!longer) return NULL;
    char *gap = longer + position * item_size;
    memmove(gap + item_size, gap, (count - position) * item_size);
    return longer;
}

/* A stored model may spell a label otherwise than today's readers do. */
static int compare_spellings(const char *left, const char *right) {
    return strcmp(gfit_label_spelling(left).text, gfit_label_spelling(right).text);
}

/* Where the label is in `by_label`, or where it would go. */
static size_t label_position(const gfit_evaluation *evaluation, const char *label) {
    size_t low = 0, high = evaluation->totals.classes;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (compare_spellings(evaluation->classes[evaluation->by_label[middle]].label, label) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

size_t gfit_evaluation_find(const gfit_evaluation *evaluation, const char *label) {
    const size_t position = label_position(evaluation, label);
    if (position == evaluation->totals.classes) return GFIT_NONE;
    const size_t found = evaluation->by_label[position];
    return compare_spellings(evaluation->classes[found].label, label) == 0 ? found : GFIT_NONE;
}

static gfit_status append_class(gfit_evaluation *evaluation, const char *label, gfit_error *error) {
    const size_t count = evaluation->totals.classes, position = label_position(evaluation, label);
    if (count == GFIT_MAX_EVALUATED_LABELS)
        return gfit_fail(error, GFIT_BAD_INPUT, "more than %d different labels",
                         GFIT_MAX_EVALUATED_LABELS);
    gfit_class_counts *classes = with_gap(evaluation->classes, count, sizeof *classes, count);
    if (!classes) return gfit_fail_memory(error);
    evaluation->classes = classes;
    char *copy = strdup(label);
    size_t *by_label =
        copy ? with_gap(evaluation->by_label, count, sizeof *by_label, position) : NULL;
    if (!by_label) {
        free(copy);
        return gfit_fail_memory(error);
    }
    classes[count] = (gfit_class_counts){.label = copy};
    by_label[position] = count;
    evaluation->by_label = by_label;
    evaluation->totals.classes++;
    return GFIT_OK;
}

gfit_status gfit_evaluation_new(const gfit_model *model, gfit_evaluation **out, gfit_error *error) {
    *out = NULL;
    gfit_evaluation *evaluation = malloc(sizeof *evaluation);
    if (!evaluation) return gfit_fail_memory(error);
    *evaluation = (gfit_evaluation){.totals = {.accuracy = NAN, .calibration_error = NAN},
                                    .known = gfit_model_classes(model)};
    gfit_status status = GFIT_OK;
    for (size_t i = 0; i < evaluation->known && status == GFIT_OK; i++)
        status = append_class(evaluation, gfit_model_label(model, i), error);
    if (status == GFIT_OK)
        *out = evaluation;
    else
        gfit_evaluation_free(evaluation);
    return status;
}

void gfit_evaluation_free(gfit_evaluation *evaluation) {
    if (!evaluation) return;
    for (size_t i = 0; i < evaluation->totals.classes; i++) {
        free((void *)evaluation->classes[i].label);
        free((void *)evaluation->classes[i].row);
    }
    free(evaluation->classes);
    free(evaluation->by_label);
    free(evaluation);
}

/* Where the cell of `answer` is in the row, or where it would go. */
static size_t cell_position(const gfit_class_counts *counts, size_t answer) {
    size_t position = 0;
    while (position < counts->row_length && counts->row[position].answer < answer) position++;
    return position;
}

static bool has_cell(const gfit_class_counts *counts, size_t position, size_t answer) {
    return counts->row && position < counts->row_length && counts->row[position].answer == answer;
}

static gfit_status count_in_row(gfit_class_counts *counts, size_t truth, size_t answer,
                                gfit_error *error) {
    const size_t position = cell_position(counts, answer);
    gfit_confusion *row = (gfit_confusion *)counts->row;
    if (!has_cell(counts, position, answer)) {
        row = with_gap(row, counts->row_length, sizeof *row, position);
        if (!row) return gfit_fail_memory(error);
        row[position] = (gfit_confusion){.truth = truth, .answer = answer};
        counts->row = row;
        counts->row_length++;
    }
    row[position].count++;
    counts->count++;
    return GFIT_OK;
}

static void count_in_totals(gfit_evaluation *evaluation, size_t answer, double probability,
                            bool right) {
    gfit_totals *totals = &evaluation->totals;
    totals->count++;
    totals->correct += right;
    if (answer == GFIT_NONE) {
        totals->unanswered++;
    } else if (answer == GFIT_TURNED_AWAY) {
        totals->rightly_turned_away += right;
        totals->wrongly_turned_away += !right;
    } else {
        evaluation->classes[answer].answered++;
        const double bin = fmin(fmax(probability * CALIBRATION_BINS, 0), CALIBRATION_BINS - 1);
        evaluation->overconfidence[(size_t)bin] += probability - right;
    }
    double gaps = 0;
    for (size_t bin = 0; bin < CALIBRATION_BINS; bin++)
        gaps += fabs(evaluation->overconfidence[bin]);
    totals->accuracy = (double)totals->correct / (double)totals->count;
    totals->calibration_error = gaps / (double)totals->count;
}

gfit_status gfit_evaluation_add(gfit_evaluation *evaluation, const char *truth, size_t answer,
                                double probability, gfit_error *error) {
    if (!truth) return gfit_fail(error, GFIT_BAD_ARGUMENT, "an image to evaluate needs its label");
    if (answer >= evaluation->known && answer != GFIT_NONE && answer != GFIT_TURNED_AWAY)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "the model has no class %zu", answer);
    /* Such a model may even hold one label twice. */
    const bool named = answer < evaluation->known &&
                       compare_spellings(evaluation->classes[answer].label, truth) == 0;
    size_t true_class = named ? answer : gfit_evaluation_find(evaluation, truth);
    if (true_class == GFIT_NONE) {
        true_class = evaluation->totals.classes;
        GFIT_TRY(append_class(evaluation, truth, error));
    }
    GFIT_TRY(count_in_row(&evaluation->classes[true_class], true_class, answer, error));
    const bool right = answer == (true_class < evaluation->known ? true_class : GFIT_TURNED_AWAY);
    evaluation->classes[true_class].correct += right;
    evaluation->totals.foreign += true_class >= evaluation->known;
    count_in_totals(evaluation, answer, probability, right);
    return GFIT_OK;
}

const gfit_totals *gfit_evaluation_totals(const gfit_evaluation *evaluation) {
    return &evaluation->totals;
}

const gfit_class_counts *gfit_evaluation_class(const gfit_evaluation *evaluation,
                                               size_t class_index) {
    return class_index < evaluation->totals.classes ? &evaluation->classes[class_index] : NULL;
}

size_t gfit_evaluation_confusion(const gfit_evaluation *evaluation, size_t truth, size_t answer) {
    if (truth >= evaluation->totals.classes) return 0;
    const gfit_class_counts *counts = &evaluation->classes[truth];
    const size_t position = cell_position(counts, answer);
    return has_cell(counts, position, answer) ? counts->row[position].count : 0;
}

size_t gfit_evaluation_mix_ups(const gfit_evaluation *evaluation, gfit_confusion *largest,
                               size_t limit) {
    size_t kept = 0;
    for (size_t truth = 0; limit > 0 && truth < evaluation->totals.classes; truth++) {
        const gfit_class_counts *counts = &evaluation->classes[truth];
        for (size_t i = 0; i < counts->row_length; i++) {
            const gfit_confusion cell = counts->row[i];
            if (cell.answer == truth || cell.answer >= evaluation->known) continue;
            if (kept == limit && cell.count <= largest[kept - 1].count) continue;
            if (kept < limit) kept++;
            size_t rank = kept - 1;
            for (; rank > 0 && largest[rank - 1].count < cell.count; rank--)
                largest[rank] = largest[rank - 1];
            largest[rank] = cell;
        }
    }
    return kept;
}
