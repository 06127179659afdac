#include "cli/eval_figures.h"

#include "base/arithmetic.h"
#include "cli/text.h"

enum {
    PAGE_COLUMNS = 100, /* a matrix wider than this is replaced by its largest cells */
    MIX_UPS_LISTED = 20,
    MAX_LABEL_COLUMNS = 32, /* longer labels are printed whole, but out of line */
};

static const char NO_ANSWER[] = "(none)", TURNED_AWAY[] = "(unknown)";

static bool takes_part(const gfit_class_counts *counts) {
    return counts->count > 0 || counts->answered > 0;
}

/* NaN if `whole` is 0. */
static double share(size_t part, size_t whole) {
    return (double)part / (double)whole;
}

static int label_columns(const gfit_evaluation *evaluation) {
    int columns = cli_put_text(NULL, "label");
    for (size_t i = 0; i < gfit_evaluation_totals(evaluation)->classes; i++) {
        const int needed = cli_put_text(NULL, gfit_evaluation_class(evaluation, i)->label);
        if (needed <= MAX_LABEL_COLUMNS) columns = gfit_max(columns, needed);
    }
    return columns;
}

static void print_percentage(size_t part, size_t whole) {
    if (whole > 0)
        printf(" %9.2f%%", 100 * share(part, whole));
    else
        printf(" %10s", "-");
}

static void print_classes(const gfit_evaluation *evaluation, int columns) {
    printf("\n%-*s %8s %8s %10s %10s\n", columns, "label", "count", "correct", "recall",
           "precision");
    for (size_t i = 0; i < gfit_evaluation_totals(evaluation)->classes; i++) {
        const gfit_class_counts *counts = gfit_evaluation_class(evaluation, i);
        if (!takes_part(counts)) continue;
        cli_put_padded(stdout, counts->label, columns);
        printf(" %8zu %8zu", counts->count, counts->correct);
        print_percentage(counts->correct, counts->count);
        print_percentage(counts->correct, counts->answered);
        putchar('\n');
    }
}

/* The width of a class's column in the matrix, with the gap before it; 0 if it has none. */
static int cell_columns(const gfit_class_counts *counts) {
    if (!takes_part(counts)) return 0;
    return 2 +
           gfit_max(cli_put_text(NULL, counts->label), snprintf(NULL, 0, "%zu", counts->answered));
}

static void print_cell(size_t count, int columns) {
    if (columns == 0) return;
    if (count > 0)
        printf("%*zu", columns, count);
    else
        printf("%*s", columns, ".");
}

static void print_matrix(const gfit_evaluation *evaluation, int columns) {
    const gfit_totals *totals = gfit_evaluation_totals(evaluation);
    const int unanswered_columns = totals->unanswered ? (int)sizeof NO_ANSWER + 1 : 0;
    const bool turned_away = totals->rightly_turned_away + totals->wrongly_turned_away > 0;
    const int unknown_columns = turned_away ? (int)sizeof TURNED_AWAY + 1 : 0;
    printf("\nConfusion: a row for each true label, a column for each answer\n%*s", columns, "");
    for (size_t i = 0; i < totals->classes; i++) {
        const gfit_class_counts *counts = gfit_evaluation_class(evaluation, i);
        if (!takes_part(counts)) continue;
        printf("%*s", cell_columns(counts) - cli_put_text(NULL, counts->label), "");
        cli_put_text(stdout, counts->label);
    }
    printf("%*s", unknown_columns, unknown_columns ? TURNED_AWAY : "");
    printf("%*s\n", unanswered_columns, unanswered_columns ? NO_ANSWER : "");
    for (size_t truth = 0; truth < totals->classes; truth++) {
        if (gfit_evaluation_class(evaluation, truth)->count == 0) continue;
        cli_put_padded(stdout, gfit_evaluation_class(evaluation, truth)->label, columns);
        for (size_t answer = 0; answer < totals->classes; answer++)
            print_cell(gfit_evaluation_confusion(evaluation, truth, answer),
                       cell_columns(gfit_evaluation_class(evaluation, answer)));
        print_cell(gfit_evaluation_confusion(evaluation, truth, GFIT_TURNED_AWAY), unknown_columns);
        print_cell(gfit_evaluation_confusion(evaluation, truth, GFIT_NONE), unanswered_columns);
        putchar('\n');
    }
}

static void print_mix_ups(const gfit_evaluation *evaluation, int columns) {
    gfit_confusion largest[MIX_UPS_LISTED];
    const size_t count = gfit_evaluation_mix_ups(evaluation, largest, MIX_UPS_LISTED);
    if (count > 0) puts("\nThe commonest confusions (--format json has them all)");
    for (size_t i = 0; i < count; i++) {
        printf("%6zu  ", largest[i].count);
        cli_put_padded(stdout, gfit_evaluation_class(evaluation, largest[i].truth)->label, columns);
        fputs("  read as  ", stdout);
        cli_put_text(stdout, gfit_evaluation_class(evaluation, largest[i].answer)->label);
        putchar('\n');
    }
}

void cli_print_figures(const gfit_evaluation *evaluation, bool turns_away) {
    const gfit_totals *totals = gfit_evaluation_totals(evaluation);
    printf("accuracy           %.2f%% (%zu of %zu)\n", 100 * totals->accuracy, totals->correct,
           totals->count);
    printf("calibration error  %.2f%%\n", 100 * totals->calibration_error);
    if (totals->unanswered > 0)
        printf("unanswered         %zu (blank or unreadable)\n", totals->unanswered);
    if (turns_away) {
        printf("turned away        %zu rightly, of %zu whose labels the model lacks\n",
               totals->rightly_turned_away, totals->foreign);
        printf("                   %zu wrongly, of %zu whose labels it has\n",
               totals->wrongly_turned_away, totals->count - totals->foreign);
    }
    const int columns = label_columns(evaluation);
    print_classes(evaluation, columns);
    int matrix_columns = columns;
    for (size_t i = 0; i < totals->classes && matrix_columns <= PAGE_COLUMNS; i++)
        matrix_columns += cell_columns(gfit_evaluation_class(evaluation, i));
    if (matrix_columns <= PAGE_COLUMNS)
        print_matrix(evaluation, columns);
    else
        print_mix_ups(evaluation, columns);
}

static json_t *json_class(const gfit_evaluation *evaluation, size_t class_index) {
    const gfit_class_counts *counts = gfit_evaluation_class(evaluation, class_index);
    json_t *object = json_object();
    cli_json_set(&object, "label", cli_json_text(counts->label));
    cli_json_set(&object, "count", cli_json_count(counts->count));
    cli_json_set(&object, "correct", cli_json_count(counts->correct));
    cli_json_set(&object, "recall", cli_json_number(share(counts->correct, counts->count)));
    cli_json_set(&object, "precision", cli_json_number(share(counts->correct, counts->answered)));
    cli_json_set(
        &object, "turned_away",
        cli_json_count(gfit_evaluation_confusion(evaluation, class_index, GFIT_TURNED_AWAY)));
    return object;
}

static json_t *json_row(const gfit_evaluation *evaluation, const gfit_class_counts *counts) {
    json_t *object = json_object();
    for (size_t i = 0; i < counts->row_length; i++) {
        const size_t answer = counts->row[i].answer;
        if (answer == GFIT_TURNED_AWAY) continue; /* any name for it could be a label */
        cli_json_set(&object,
                     answer == GFIT_NONE ? "" : gfit_evaluation_class(evaluation, answer)->label,
                     cli_json_count(counts->row[i].count));
    }
    return object;
}

gfit_status cli_print_figures_json(const gfit_evaluation *evaluation, gfit_error *error) {
    const gfit_totals *totals = gfit_evaluation_totals(evaluation);
    json_t *classes = json_array(), *confusion = json_object(), *object = json_object();
    for (size_t i = 0; i < totals->classes; i++) {
        const gfit_class_counts *counts = gfit_evaluation_class(evaluation, i);
        cli_json_append(&classes, json_class(evaluation, i));
        cli_json_set(&confusion, counts->label, json_row(evaluation, counts));
    }
    cli_json_set(&object, "count", cli_json_count(totals->count));
    cli_json_set(&object, "correct", cli_json_count(totals->correct));
    cli_json_set(&object, "accuracy", cli_json_number(totals->accuracy));
    cli_json_set(&object, "unanswered", cli_json_count(totals->unanswered));
    cli_json_set(&object, "foreign", cli_json_count(totals->foreign));
    cli_json_set(&object, "rightly_turned_away", cli_json_count(totals->rightly_turned_away));
    cli_json_set(&object, "wrongly_turned_away", cli_json_count(totals->wrongly_turned_away));
    cli_json_set(&object, "calibration_error", cli_json_number(totals->calibration_error));
    cli_json_set(&object, "classes", classes);
    cli_json_set(&object, "confusion", confusion);
    GFIT_TRY(cli_put_json(stdout, object, error));
    putchar('\n');
    return GFIT_OK;
}
