#include "cli/commands/experiment/run.h"

#include "base/text.h"
#include "cli/commands/experiment/table.h"
#include "cli/draw/chart.h"
#include "cli/messages.h"
#include "cli/results/results.h"

#include <stdio.h>

/* The inputs that the command does not take are null. */
typedef struct {
    const cli_call *call;
    const cli_experiment_settings *settings;
    const gfit_experiment_design *design;
    gfit_glyphs *train, *unlabelled;
    gfit_glyphs *whole_test, *test; /* as it was read, and only what has a label */
    gfit_image_set train_images, test_images;
    gfit_model *lender;
    cli_path csv, chart;
    const char *outputs[3]; /* those two, and a null pointer */
} files;

static cli_data data_at(const files *opened, const char *const *path) {
    return (cli_data){.paths = path,
                      .count = 1,
                      .options = opened->settings->input,
                      .outputs = opened->outputs,
                      .keep = opened->design->takes_images ? GFIT_KEEP_ALL : GFIT_KEEP_NOTHING};
}

static gfit_status load_train(files *opened, gfit_error *error) {
    const cli_data data = data_at(opened, &opened->call->operands[0]);
    GFIT_TRY(cli_data_load(&data, opened->call->context, &opened->train, error));
    for (size_t i = 0; i < gfit_glyphs_count(opened->train); i++)
        GFIT_TRY(cli_check_labelled(gfit_glyphs_at(opened->train, i), error));
    return GFIT_OK;
}

/* Only a blank image, such as a spare cell at the end of a sheet, may lack a label. */
static gfit_status keep_labelled(const gfit_glyphs *all, gfit_glyphs *labelled, gfit_error *error) {
    for (size_t i = 0; i < gfit_glyphs_count(all); i++) {
        const gfit_glyph *glyph = gfit_glyphs_at(all, i);
        if (glyph->label)
            GFIT_TRY(gfit_glyphs_append(labelled, glyph, error));
        else if (glyph->state == GFIT_GLYPH_INKED)
            return gfit_fail(error, GFIT_BAD_INPUT,
                             "%s: image %zu has no label; give --test-labels FILE", glyph->input,
                             glyph->index);
    }
    return GFIT_OK;
}

static gfit_status load_test(files *opened, gfit_error *error) {
    cli_data data = data_at(opened, &opened->call->operands[1]);
    data.options.labels = opened->settings->test_labels;
    data.options.label = NULL;
    opened->test = gfit_glyphs_new();
    if (!opened->test) return gfit_fail_memory(error);
    GFIT_TRY(cli_data_load(&data, opened->call->context, &opened->whole_test, error));
    GFIT_TRY(keep_labelled(opened->whole_test, opened->test, error));
    if (gfit_glyphs_count(opened->test) > 0) return GFIT_OK;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no labelled images", data.paths[0]);
}

static gfit_status load_inputs(files *opened, cli_experiment_operands operands, gfit_error *error) {
    const cli_experiment_settings *settings = opened->settings;
    if (settings->borrow) GFIT_TRY(gfit_model_load(settings->borrow, &opened->lender, error));
    if (operands != CLI_OWN_FOLDER) GFIT_TRY(load_train(opened, error));
    if (operands == CLI_TRAIN_AND_TEST) GFIT_TRY(load_test(opened, error));
    if (opened->design->takes_images) {
        GFIT_TRY(gfit_image_set_of(opened->train, &opened->train_images, error));
        GFIT_TRY(gfit_image_set_of(opened->whole_test, &opened->test_images, error));
    }
    if (!settings->unlabelled) return GFIT_OK;
    cli_data data = data_at(opened, &settings->unlabelled);
    cli_data_without_labels(&data);
    return cli_data_load(&data, opened->call->context, &opened->unlabelled, error);
}

static gfit_status check_outputs(files *opened, gfit_error *error) {
    const char *folder = opened->settings->folder;
    char csv[64], chart[64];
    snprintf(csv, sizeof csv, "%s.csv", opened->design->layout.name);
    snprintf(chart, sizeof chart, "%s.png", opened->design->layout.name);
    GFIT_TRY(cli_results_check_file(folder, chart, csv, &opened->csv, error));
    return cli_results_check_file(folder, chart, chart, &opened->chart, error);
}

static gfit_status write_results(const files *opened, const gfit_report *report,
                                 gfit_error *error) {
    cli_hide_progress();
    cli_report_print(report);
    const char *chart = gfit_base_name(opened->chart.text);
    cli_results results;
    GFIT_TRY(cli_results_open(&results, opened->settings->folder, chart, error));
    FILE *csv;
    gfit_status status =
        cli_results_add_file(&results, gfit_base_name(opened->csv.text), &csv, error);
    if (status == GFIT_OK) {
        cli_report_write_csv(report, csv);
        status = cli_results_add_picture(&results, chart, cli_draw_chart(report), error);
    }
    return cli_results_close(&results, status, error);
}

static gfit_status conduct(files *opened, cli_experiment_operands operands, gfit_error *error) {
    const gfit_experiment_design *design = opened->design;
    GFIT_TRY(check_outputs(opened, error));
    GFIT_TRY(load_inputs(opened, operands, error));
    const cli_call *call = opened->call;
    const cli_experiment_settings *settings = opened->settings;
    gfit_experiment experiment = {
        .context = call->context,
        .train = opened->train,
        .unlabelled = opened->unlabelled,
        .test = opened->test,
        .train_images = &opened->train_images,
        .test_images = &opened->test_images,
        .lender = opened->lender,
        .train_name = call->operands[0],
        .test_name = call->operands[call->operand_count - 1],
        .draws = settings->draws,
        .test_count = settings->test_count,
        .per_class = settings->per_class,
        .pick = settings->pick,
        .unknown_rate = settings->unknown,
        .report = {.layout = &design->layout},
    };
    gfit_status status = design->measure(&experiment, error);
    if (status == GFIT_OK) status = write_results(opened, &experiment.report, error);
    gfit_report_free(&experiment.report);
    return status;
}

gfit_status cli_experiment_run(const cli_call *call, const gfit_experiment_design *design,
                               cli_experiment_operands operands, gfit_error *error) {
    files opened = {
        .call = call,
        .settings = call->settings,
        .design = design,
        .outputs = {opened.csv.text, opened.chart.text, NULL},
    };
    const gfit_status status = conduct(&opened, operands, error);
    gfit_model_free(opened.lender);
    gfit_glyphs_free(opened.train);
    gfit_glyphs_free(opened.whole_test);
    gfit_glyphs_free(opened.test);
    gfit_image_set_free(&opened.train_images);
    gfit_image_set_free(&opened.test_images);
    gfit_glyphs_free(opened.unlabelled);
    return status;
}
