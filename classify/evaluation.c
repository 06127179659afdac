#include "classify/evaluation.h"

#include "base/error.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

void gfit_evaluation_free(gfit_evaluation *evaluation) {
    for (size_t i = 0; i < evaluation->class_count; i++) {
        free(evaluation->classes[i].label);
        free(evaluation->classes[i].row);
    }
    free(evaluation->classes);
    free(evaluation->by_label);
    *evaluation = (gfit_evaluation){0};
}

/* Returns a longer array with a gap at `position`, or null, leaving `items` as it was. */
static void *with_gap(void *items, size_t count, size_t item_size, size_t position) {
    char *longer = realloc(items, (count + 1) * item_size);
    if (!longer) return NULL;
    char *gap = longer + position * item_size;
    memmove(gap + item_size, gap, (count - position) * item_size);
    return longer;
}

static gfit_status insert_class(gfit_evaluation *evaluation, const char *label, size_t position,
                                gfit_error *error) {
    const size_t count = evaluation->class_count;
    if (count == GFIT_MAX_EVALUATED_LABELS)
        return gfit_fail(error, GFIT_BAD_INPUT, "more than %d different labels",
                         GFIT_MAX_EVALUATED_LABELS);
    gfit_class_tally *classes = with_gap(evaluation->classes, count, sizeof *classes, count);
    if (!classes) return gfit_fail_memory(error);
    evaluation->classes = classes;
    char *copy = strdup(label);
    size_t *by_label =
        copy ? with_gap(evaluation->by_label, count, sizeof *by_label, position) : NULL;
    if (!by_label) {
        free(copy);
        return gfit_fail_memory(error);
    }
    classes[count] = (gfit_class_tally){.label = copy};
    by_label[position] = count;
    evaluation->by_label = by_label;
    evaluation->class_count++;
    return GFIT_OK;
}

gfit_status gfit_evaluation_class(gfit_evaluation *evaluation, const char *label, size_t *number,
                                  gfit_error *error) {
    size_t low = 0, high = evaluation->class_count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        *number = evaluation->by_label[middle];
        const int order = strcmp(label, evaluation->classes[*number].label);
        if (order == 0) return GFIT_OK;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    *number = evaluation->class_count;
    return insert_class(evaluation, label, low, error);
}

/* Where the cell of `answer` is in the row, or where it would go. */
static size_t cell_position(const gfit_class_tally *tally, size_t answer) {
    size_t position = 0;
    while (position < tally->row_length && tally->row[position].answer < answer) position++;
    return position;
}

static bool has_cell(const gfit_class_tally *tally, size_t position, size_t answer) {
    return tally->row && position < tally->row_length && tally->row[position].answer == answer;
}

static gfit_status count_in_row(gfit_class_tally *tally, size_t answer, gfit_error *error) {
    const size_t position = cell_position(tally, answer);
    if (!has_cell(tally, position, answer)) {
        gfit_confusion *row = with_gap(tally->row, tally->row_length, sizeof *row, position);
        if (!row) return gfit_fail_memory(error);
        row[position] = (gfit_confusion){.answer = answer};
        tally->row = row;
        tally->row_length++;
    }
    tally->row[position].count++;
    tally->count++;
    return GFIT_OK;
}

gfit_status gfit_evaluation_add(gfit_evaluation *evaluation, const char *truth, const char *answer,
                                double probability, gfit_error *error) {
    size_t true_class, answered_class = GFIT_NONE;
    GFIT_TRY(gfit_evaluation_class(evaluation, truth, &true_class, error));
    if (answer) GFIT_TRY(gfit_evaluation_class(evaluation, answer, &answered_class, error));
    GFIT_TRY(count_in_row(&evaluation->classes[true_class], answered_class, error));
    evaluation->count++;
    if (!answer) {
        evaluation->unanswered++;
        return GFIT_OK;
    }
    const bool right = answered_class == true_class;
    evaluation->correct += right;
    evaluation->classes[true_class].correct += right;
    evaluation->classes[answered_class].answered++;
    const double bin =
        fmin(fmax(probability * GFIT_CALIBRATION_BINS, 0), GFIT_CALIBRATION_BINS - 1);
    evaluation->overconfidence[(size_t)bin] += probability - right;
    return GFIT_OK;
}

double gfit_evaluation_accuracy(const gfit_evaluation *evaluation) {
    return (double)evaluation->correct / (double)evaluation->count;
}

double gfit_evaluation_calibration_error(const gfit_evaluation *evaluation) {
    double sum = 0;
    for (size_t bin = 0; bin < GFIT_CALIBRATION_BINS; bin++)
        sum += fabs(evaluation->overconfidence[bin]);
    return sum / (double)evaluation->count;
}

size_t gfit_evaluation_confusion(const gfit_evaluation *evaluation, size_t truth, size_t answer) {
    const gfit_class_tally *tally = &evaluation->classes[truth];
    const size_t position = cell_position(tally, answer);
    return has_cell(tally, position, answer) ? tally->row[position].count : 0;
}

size_t gfit_evaluation_mix_ups(const gfit_evaluation *evaluation, gfit_mix_up *largest,
                               size_t limit) {
    size_t kept = 0;
    for (size_t truth = 0; truth < evaluation->class_count; truth++) {
        const gfit_class_tally *tally = &evaluation->classes[truth];
        for (size_t i = 0; i < tally->row_length; i++) {
            const gfit_confusion cell = tally->row[i];
            if (cell.answer == truth || cell.answer == GFIT_NONE) continue;
            if (kept == limit && cell.count <= largest[kept - 1].count) continue;
            if (kept < limit) kept++;
            size_t rank = kept - 1;
            for (; rank > 0 && largest[rank - 1].count < cell.count; rank--)
                largest[rank] = largest[rank - 1];
            largest[rank] = (gfit_mix_up){truth, cell.answer, cell.count};
        }
    }
    return kept;
}
