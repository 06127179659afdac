/* The one-shot runs of Lake, Salakhutdinov and Tenenbaum (2015).
 *
 * A run's folder, such as run01, holds training/class01.png and on, and class_labels.txt, whose
 * lines pair a test picture with its training picture: "run01/test/item01.png run01/training/...".
 * A class's label here is that second path.
 */
#include "base/context.h"
#include "data/labels/names.h"
#include "experiments/experiment.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { NAME_BYTES = 128 };
#define NAME_FORMAT "%127s"

typedef struct {
    const char *folder; /* that holds all the runs */
    size_t number;
    gfit_context context;
    gfit_glyphs *train, *test;
} omniglot_run;

static gfit_name path_of(const omniglot_run *run, const char *name) {
    gfit_name path;
    snprintf(path.text, sizeof path.text, "%s/%s", run->folder, name);
    return path;
}

static gfit_name answers_path(const omniglot_run *run) {
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "run%02zu/class_labels.txt", run->number);
    return path_of(run, name);
}

static bool exists(gfit_name path) {
    return access(path.text, F_OK) == 0;
}

static gfit_status read_picture(const omniglot_run *run, const char *name, const char *label,
                                gfit_glyphs *glyphs, gfit_error *error) {
    const gfit_name path = path_of(run, name);
    const gfit_source_options options = {.size = sizeof options, .label = label};
    gfit_source *source;
    GFIT_TRY(gfit_source_open(path.text, &options, &run->context, &source, error));
    const gfit_status status = gfit_source_read(source, 1, &run->context, glyphs, error);
    gfit_source_close(source);
    if (status != GFIT_OK) return status;
    const gfit_glyph *read = gfit_glyphs_at(glyphs, gfit_glyphs_count(glyphs) - 1);
    return read && read->problem ? gfit_fail(error, GFIT_BAD_INPUT, "%s", read->problem) : GFIT_OK;
}

static gfit_status read_training(omniglot_run *run, gfit_error *error) {
    gfit_glyphs_clear(run->train);
    for (size_t number = 1;; number++) {
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "run%02zu/training/class%02zu.png", run->number, number);
        if (number > 1 && !exists(path_of(run, name))) return GFIT_OK;
        GFIT_TRY(read_picture(run, name, name, run->train, error));
    }
}

static gfit_status read_pairs(omniglot_run *run, FILE *answers, const char *path,
                              gfit_error *error) {
    char item[NAME_BYTES], answer[NAME_BYTES];
    int found;
    while ((found = fscanf(answers, NAME_FORMAT NAME_FORMAT, item, answer)) == 2) {
        if (!exists(path_of(run, answer)))
            return gfit_fail(error, GFIT_BAD_INPUT, "%s: names %s, which is missing", path, answer);
        GFIT_TRY(read_picture(run, item, answer, run->test, error));
    }
    if (found == EOF && !ferror(answers) && gfit_glyphs_count(run->test) > 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: expected a test and a training picture a line",
                     path);
}

static gfit_status read_test(omniglot_run *run, gfit_error *error) {
    gfit_glyphs_clear(run->test);
    const gfit_name path = answers_path(run);
    FILE *answers = fopen(path.text, "r");
    if (!answers) return gfit_fail_system(error, path.text, "open it", errno);
    const gfit_status status = read_pairs(run, answers, path.text, error);
    fclose(answers);
    return status;
}

static gfit_status measure_run(gfit_experiment *experiment, omniglot_run *run, gfit_error *error) {
    GFIT_TRY(read_training(run, error));
    GFIT_TRY(read_test(run, error));
    const gfit_train_options options = {.size = sizeof options, .borrow = experiment->lender};
    gfit_outcome outcome;
    GFIT_TRY(gfit_train_and_test(run->train, &options, &(gfit_draw){run->context, run->test},
                                 &outcome, error));
    const double wrong = 1 - outcome.accuracy;
    GFIT_TRY(gfit_report_add(&experiment->report, (gfit_condition){.x = "all"}, &wrong, error));
    return gfit_report_add(&experiment->report, (gfit_condition){.count = run->number}, &wrong,
                           error);
}

static gfit_status measure_runs(gfit_experiment *experiment, omniglot_run *run, gfit_error *error) {
    for (run->number = 1; exists(answers_path(run)); run->number++) {
        GFIT_TRY(gfit_progress(experiment->context, "runs", run->number - 1, 0, error));
        GFIT_TRY(measure_run(experiment, run, error));
    }
    if (run->number > 1) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT,
                     "%s: has no run01/class_labels.txt; give the unpacked all_runs.zip",
                     run->folder);
}

static gfit_status measure(gfit_experiment *experiment, gfit_error *error) {
    omniglot_run run = {
        .folder = experiment->train_name,
        .context = *experiment->context,
        .train = gfit_glyphs_new(),
        .test = gfit_glyphs_new(),
    };
    run.context.progress = NULL;
    const gfit_status status =
        run.train && run.test ? measure_runs(experiment, &run, error) : gfit_fail_memory(error);
    gfit_glyphs_free(run.train);
    gfit_glyphs_free(run.test);
    return status;
}

const gfit_experiment_design gfit_omniglot_experiment = {
    .layout = {.name = "omniglot",
               .title = "Omniglot's one-shot runs",
               .keys = {[GFIT_KEY_X] = "run"},
               .figures = {{"error", true}},
               .x_label = "run",
               .y_label = "Error, in percent"},
    .measure = measure,
};
