#include "cli/eval_figures.h"

#include "cli/text.h"

enum {
    PAGE_COLUMNS = 100, /* a matrix wider than this is replaced by its largest cells */
    MIX_UPS_LISTED = 20,
    MAX_LABEL_COLUMNS = 32, /* longer labels are printed whole, but out of line */
};

static const char NO_ANSWER[] = "(none)";

static bool takes_part(const gfit_class_tally *tally) {
    return tally->count > 0 || tally->answered > 0;
}

/* NaN if `whole` is 0. */
static double share(size_t part, size_t whole) {
    return (double)part / (double)whole;
}

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int label_columns(const gfit_evaluation *evaluation) {
    int columns = cli_put_text(NULL, "label");
    for (size_t i = 0; i < evaluation->class_count; i++) {
        const int needed = cli_put_text(NULL, evaluation->classes[i].label);
        if (needed <= MAX_LABEL_COLUMNS) columns = larger(columns, needed);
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
    for (size_t i = 0; i < evaluation->class_count; i++) {
        const gfit_class_tally *tally = &evaluation->classes[i];
        if (!takes_part(tally)) continue;
        cli_put_padded(stdout, tally->label, columns);
        printf(" %8zu %8zu", tally->count, tally->correct);
        print_percentage(tally->correct, tally->count);
        print_percentage(tally->correct, tally->answered);
        putchar('\n');
    }
}

/* The width of a class's column in the matrix, with the gap before it; 0 if it has none. */
static int cell_columns(const gfit_class_tally *tally) {
    if (!takes_part(tally)) return 0;
    return 2 + larger(cli_put_text(NULL, tally->label), snprintf(NULL, 0, "%zu", tally->answered));
}

static void print_cell(size_t count, int columns) {
    if (columns == 0) return;
    if (count > 0)
        printf("%*zu", columns, count);
    else
        printf("%*s", columns, ".");
}

static void print_matrix(const gfit_evaluation *evaluation, int columns) {
    const int unanswered_columns = evaluation->unanswered ? (int)sizeof NO_ANSWER + 1 : 0;
    printf("\nConfusion: a row for each true label, a column for each answer\n%*s", columns, "");
    for (size_t i = 0; i < evaluation->class_count; i++) {
        const gfit_class_tally *tally = &evaluation->classes[i];
        if (!takes_part(tally)) continue;
        printf("%*s", cell_columns(tally) - cli_put_text(NULL, tally->label), "");
        cli_put_text(stdout, tally->label);
    }
    printf("%*s\n", unanswered_columns, unanswered_columns ? NO_ANSWER : "");
    for (size_t truth = 0; truth < evaluation->class_count; truth++) {
        if (evaluation->classes[truth].count == 0) continue;
        cli_put_padded(stdout, evaluation->classes[truth].label, columns);
        for (size_t answer = 0; answer < evaluation->class_count; answer++)
            print_cell(gfit_evaluation_confusion(evaluation, truth, answer),
                       cell_columns(&evaluation->classes[answer]));
        print_cell(gfit_evaluation_confusion(evaluation, truth, GFIT_NONE), unanswered_columns);
        putchar('\n');
    }
}

static void print_mix_ups(const gfit_evaluation *evaluation, int columns) {
    gfit_mix_up largest[MIX_UPS_LISTED];
    const size_t count = gfit_evaluation_mix_ups(evaluation, largest, MIX_UPS_LISTED);
    if (count > 0) puts("\nThe commonest confusions (--format json has them all)");
    for (size_t i = 0; i < count; i++) {
        printf("%6zu  ", largest[i].count);
        cli_put_padded(stdout, evaluation->classes[largest[i].truth].label, columns);
        fputs("  read as  ", stdout);
        cli_put_text(stdout, evaluation->classes[largest[i].answer].label);
        putchar('\n');
    }
}

void cli_print_figures(const gfit_evaluation *evaluation) {
    printf("accuracy           %.2f%% (%zu of %zu)\n", 100 * gfit_evaluation_accuracy(evaluation),
           evaluation->correct, evaluation->count);
    printf("calibration error  %.2f%%\n", 100 * gfit_evaluation_calibration_error(evaluation));
    if (evaluation->unanswered > 0)
        printf("unanswered         %zu (blank or unreadable)\n", evaluation->unanswered);
    const int columns = label_columns(evaluation);
    print_classes(evaluation, columns);
    int matrix_columns = columns;
    for (size_t i = 0; i < evaluation->class_count && matrix_columns <= PAGE_COLUMNS; i++)
        matrix_columns += cell_columns(&evaluation->classes[i]);
    if (matrix_columns <= PAGE_COLUMNS)
        print_matrix(evaluation, columns);
    else
        print_mix_ups(evaluation, columns);
}

static json_t *json_class(const gfit_class_tally *tally) {
    json_t *object = json_object();
    cli_json_set(&object, "label", cli_json_text(tally->label));
    cli_json_set(&object, "count", cli_json_count(tally->count));
    cli_json_set(&object, "correct", cli_json_count(tally->correct));
    cli_json_set(&object, "recall", cli_json_number(share(tally->correct, tally->count)));
    cli_json_set(&object, "precision", cli_json_number(share(tally->correct, tally->answered)));
    return object;
}

static json_t *json_row(const gfit_evaluation *evaluation, const gfit_class_tally *tally) {
    json_t *object = json_object();
    for (size_t i = 0; i < tally->row_length; i++) {
        const size_t answer = tally->row[i].answer;
        cli_json_set(&object, answer == GFIT_NONE ? "" : evaluation->classes[answer].label,
                     cli_json_count(tally->row[i].count));
    }
    return object;
}

gfit_status cli_print_figures_json(const gfit_evaluation *evaluation, gfit_error *error) {
    json_t *classes = json_array(), *confusion = json_object(), *object = json_object();
    for (size_t i = 0; i < evaluation->class_count; i++) {
        const gfit_class_tally *tally = &evaluation->classes[i];
        cli_json_append(&classes, json_class(tally));
        cli_json_set(&confusion, tally->label, json_row(evaluation, tally));
    }
    cli_json_set(&object, "count", cli_json_count(evaluation->count));
    cli_json_set(&object, "correct", cli_json_count(evaluation->correct));
    cli_json_set(&object, "accuracy", cli_json_number(gfit_evaluation_accuracy(evaluation)));
    cli_json_set(&object, "unanswered", cli_json_count(evaluation->unanswered));
    cli_json_set(&object, "calibration_error",
                 cli_json_number(gfit_evaluation_calibration_error(evaluation)));
    cli_json_set(&object, "classes", classes);
    cli_json_set(&object, "confusion", confusion);
    GFIT_TRY(cli_put_json(stdout, object, error));
    putchar('\n');
    return GFIT_OK;
}
