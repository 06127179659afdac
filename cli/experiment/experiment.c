#include "cli/experiment/experiment.h"

#include "base/context.h"
#include "classify/evaluation.h"
#include "cli/experiment/chart.h"
#include "cli/messages.h"

#include <stdio.h>
#include <stdlib.h>

/* Far from the streams that training uses, which are numbered by class or by glyph. */
static const uint64_t test_sample_stream = UINT64_MAX;

static cli_data data_at(const cli_experiment *experiment, const char *const *path) {
    return (cli_data){.paths = path,
                      .count = 1,
                      .options = experiment->settings->input,
                      .outputs = experiment->outputs};
}

static gfit_status load_train(cli_experiment *experiment, gfit_error *error) {
    const cli_data data = data_at(experiment, &experiment->call->operands[0]);
    GFIT_TRY(cli_data_load(&data, experiment->call->context, &experiment->train, error));
    for (size_t i = 0; i < gfit_glyphs_count(experiment->train); i++)
        GFIT_TRY(cli_check_labelled(gfit_glyphs_at(experiment->train, i), error));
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

static gfit_status load_test(cli_experiment *experiment, gfit_error *error) {
    cli_data data = data_at(experiment, &experiment->call->operands[1]);
    data.options.labels = experiment->settings->test_labels;
    data.options.label = NULL;
    experiment->test = gfit_glyphs_new();
    if (!experiment->test) return gfit_fail_memory(error);
    gfit_glyphs *all;
    GFIT_TRY(cli_data_load(&data, experiment->call->context, &all, error));
    const gfit_status status = keep_labelled(all, experiment->test, error);
    gfit_glyphs_free(all);
    if (status != GFIT_OK || gfit_glyphs_count(experiment->test) > 0) return status;
    return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no labelled images", data.paths[0]);
}

static gfit_status load_inputs(cli_experiment *experiment, size_t data_operands,
                               gfit_error *error) {
    const cli_experiment_settings *settings = experiment->settings;
    if (settings->borrow) GFIT_TRY(gfit_model_load(settings->borrow, &experiment->lender, error));
    if (data_operands > 0) GFIT_TRY(load_train(experiment, error));
    if (data_operands > 1) GFIT_TRY(load_test(experiment, error));
    if (!settings->unlabelled) return GFIT_OK;
    cli_data data = data_at(experiment, &settings->unlabelled);
    cli_data_without_labels(&data);
    return cli_data_load(&data, experiment->call->context, &experiment->unlabelled, error);
}

static gfit_status output_path(const cli_experiment *experiment, const char *ending, cli_path *path,
                               gfit_error *error) {
    cli_path name;
    snprintf(name.text, sizeof name.text, "%s.%s", experiment->report.layout->name, ending);
    return cli_output_in(experiment->settings->folder, name.text, path, error);
}

static gfit_status conduct(cli_experiment *experiment, const cli_experiment_design *design,
                           gfit_error *error) {
    GFIT_TRY(output_path(experiment, "csv", &experiment->csv, error));
    GFIT_TRY(output_path(experiment, "png", &experiment->chart, error));
    GFIT_TRY(load_inputs(experiment, design->data_operands, error));
    GFIT_TRY(design->measure(experiment, error));
    cli_hide_progress();
    cli_report_print(&experiment->report);
    GFIT_TRY(cli_report_save_csv(&experiment->report, experiment->csv.text, error));
    return cli_chart_save(&experiment->report, experiment->chart.text, error);
}

gfit_status cli_experiment_run(const cli_call *call, const cli_experiment_design *design,
                               gfit_error *error) {
    cli_experiment experiment = {
        .call = call,
        .settings = call->settings,
        .report = {.layout = &design->layout},
        .outputs = {experiment.csv.text, experiment.chart.text, NULL},
    };
    const gfit_status status = conduct(&experiment, design, error);
    cli_report_free(&experiment.report);
    gfit_model_free(experiment.lender);
    gfit_glyphs_free(experiment.train);
    gfit_glyphs_free(experiment.test);
    gfit_glyphs_free(experiment.unlabelled);
    return status;
}

size_t *cli_choose_positions(gfit_rng *rng, size_t count, size_t chosen) {
    size_t *positions = calloc(count, sizeof *positions);
    if (!positions) return NULL;
    for (size_t i = 0; i < count; i++) positions[i] = i;
    gfit_rng_choose(rng, positions, count, chosen);
    return positions;
}

static gfit_status sample_glyphs(const gfit_glyphs *all, size_t wanted, uint64_t seed,
                                 gfit_glyphs *sample, gfit_error *error) {
    gfit_rng rng = gfit_rng_stream(seed, test_sample_stream);
    size_t *order = cli_choose_positions(&rng, gfit_glyphs_count(all), wanted);
    if (!order) return gfit_fail_memory(error);
    gfit_glyphs_clear(sample);
    gfit_status status = GFIT_OK;
    for (size_t i = 0; i < wanted && status == GFIT_OK; i++)
        status = gfit_glyphs_append(sample, gfit_glyphs_at(all, order[i]), error);
    free(order);
    return status;
}

static gfit_status repeat(cli_experiment *experiment, cli_draw_body *body, void *shared,
                          gfit_glyphs *sample, gfit_error *error) {
    const size_t draws = experiment->settings->draws, wanted = experiment->settings->test_count;
    const bool sampled = wanted > 0 && wanted < gfit_glyphs_count(experiment->test);
    for (size_t number = 0; number < draws; number++) {
        GFIT_TRY(gfit_progress(experiment->call->context, "draws", number, draws, error));
        cli_draw draw = {.context = cli_without_progress(experiment->call->context),
                         .test = sampled ? sample : experiment->test};
        draw.context.seed += number;
        if (number > 0) draw.context.note = NULL;
        if (sampled)
            GFIT_TRY(sample_glyphs(experiment->test, wanted, draw.context.seed, sample, error));
        GFIT_TRY(body(experiment, &draw, shared, error));
    }
    return GFIT_OK;
}

gfit_status cli_experiment_repeat(cli_experiment *experiment, cli_draw_body *body, void *shared,
                                  gfit_error *error) {
    gfit_glyphs *sample = gfit_glyphs_new();
    if (!sample) return gfit_fail_memory(error);
    const gfit_status status = repeat(experiment, body, shared, sample, error);
    gfit_glyphs_free(sample);
    return status;
}

gfit_status cli_classify_all(const gfit_model *model, const gfit_glyphs *glyphs,
                             gfit_classify_options options, const gfit_context *context,
                             gfit_match **out, gfit_error *error) {
    options.size = sizeof options;
    *out = calloc(gfit_glyphs_count(glyphs), options.top * sizeof **out);
    if (!*out) return gfit_fail_memory(error);
    const gfit_status status = gfit_classify(model, glyphs, &options, context, *out, error);
    if (status == GFIT_OK) return GFIT_OK;
    free(*out);
    *out = NULL;
    return status;
}

static gfit_status test_model(const gfit_model *model, const cli_draw *draw, cli_outcome *outcome,
                              gfit_error *error) {
    gfit_match *best;
    GFIT_TRY(cli_classify_all(model, draw->test, (gfit_classify_options){.top = 1}, &draw->context,
                              &best, error));
    gfit_evaluation evaluation = {0};
    gfit_status status = GFIT_OK;
    for (size_t i = 0; i < gfit_glyphs_count(draw->test) && status == GFIT_OK; i++) {
        const size_t answer = best[i].class_index;
        status = gfit_evaluation_add(&evaluation, gfit_glyphs_at(draw->test, i)->label,
                                     answer == GFIT_NONE ? NULL : gfit_model_label(model, answer),
                                     best[i].probability, error);
    }
    *outcome = (cli_outcome){gfit_evaluation_accuracy(&evaluation),
                             gfit_evaluation_calibration_error(&evaluation)};
    gfit_evaluation_free(&evaluation);
    free(best);
    return status;
}

gfit_status cli_train_and_test(const gfit_glyphs *train, const gfit_train_options *options,
                               const cli_draw *draw, cli_outcome *outcome, gfit_error *error) {
    gfit_model *model;
    GFIT_TRY(gfit_train(train, options, &draw->context, &model, error));
    const gfit_status status = test_model(model, draw, outcome, error);
    gfit_model_free(model);
    return status;
}
