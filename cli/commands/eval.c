/* glyphfit eval */
#include "base/context.h"
#include "cli/answers.h"
#include "cli/command.h"
#include "cli/draw/confusion.h"
#include "cli/draw/mistakes.h"
#include "cli/eval_figures.h"
#include "cli/output.h"
#include "cli/text.h"
#include "cli/transcripts.h"

typedef enum { FORMAT_TABLE, FORMAT_JSON } output_format;

typedef struct {
    gfit_score score;
    double unknown;
    output_format format;
    const char *report;
    gfit_source_options input;
    cli_lines lines;
} eval_settings;

enum { CONFUSION_PICTURE, MISTAKES_PICTURE, PICTURES };
static const char *const picture_names[PICTURES] = {"confusion.png", "mistakes.png"};

typedef struct {
    const cli_call *call;
    const gfit_model *model;
    gfit_evaluation *evaluation;
    cli_mistakes mistakes;
    cli_path pictures[PICTURES];
} evaluator;

static gfit_status count_glyph(evaluator *state, const gfit_glyph *glyph, const gfit_match *match,
                               double familiarity, gfit_error *error) {
    const eval_settings *settings = state->call->settings;
    GFIT_TRY(cli_check_labelled(glyph, error));
    if (!glyph->label) return GFIT_OK; /* such as a spare cell at the end of a sheet */
    const size_t answer = familiarity < settings->unknown ? GFIT_TURNED_AWAY : match->class_index;
    const gfit_status status =
        gfit_evaluation_add(state->evaluation, glyph->label, answer, match->probability, error);
    if (status != GFIT_OK) return gfit_fail_at(error, status, "%s", glyph->input);
    const size_t truth = gfit_evaluation_find(state->evaluation, glyph->label);
    if (answer != GFIT_NONE && answer != GFIT_TURNED_AWAY && answer != truth)
        cli_mistakes_offer(&state->mistakes, glyph, truth, match);
    return GFIT_OK;
}

static gfit_status count_batch(void *user, const gfit_glyphs *batch, const gfit_match *matches,
                               const double *familiarities, gfit_error *error) {
    evaluator *state = user;
    for (size_t i = 0; i < gfit_glyphs_count(batch); i++)
        GFIT_TRY(
            count_glyph(state, gfit_glyphs_at(batch, i), &matches[i], familiarities[i], error));
    return GFIT_OK;
}

static void note_foreign_labels(const evaluator *state) {
    const eval_settings *settings = state->call->settings;
    const gfit_evaluation *evaluation = state->evaluation;
    const size_t known = gfit_model_classes(state->model);
    const size_t images = gfit_evaluation_totals(evaluation)->foreign;
    if (images > 0)
        gfit_note(state->call->context,
                  "labels that the model lacks, such as '%s', count as wrong%s: %zu image%s",
                  gfit_evaluation_class(evaluation, known)->label,
                  settings->unknown > 0 ? " unless turned away" : "", images, cli_plural(images));
}

static gfit_status present(void *user, gfit_error *error) {
    const evaluator *state = user;
    const eval_settings *settings = state->call->settings;
    const gfit_evaluation *evaluation = state->evaluation;
    if (gfit_evaluation_totals(evaluation)->count == 0)
        return gfit_fail(error, GFIT_BAD_INPUT, "%s: holds no labelled images",
                         state->call->operands[1]);
    note_foreign_labels(state);
    if (settings->format == FORMAT_JSON)
        GFIT_TRY(cli_print_figures_json(evaluation, error));
    else
        cli_print_figures(evaluation, settings->unknown > 0);
    if (!settings->report) return GFIT_OK;
    GFIT_TRY(cli_draw_confusion(evaluation, state->model, state->pictures[CONFUSION_PICTURE].text,
                                error));
    return cli_draw_mistakes(&state->mistakes, evaluation, state->model,
                             state->pictures[MISTAKES_PICTURE].text, error);
}

static gfit_status evaluate(evaluator *state, gfit_error *error) {
    const cli_call *call = state->call;
    const eval_settings *settings = call->settings;
    const char *outputs[PICTURES + 1] = {0};
    for (size_t i = 0; settings->report && i < PICTURES; i++) {
        GFIT_TRY(cli_picture_in(settings->report, picture_names[i], &state->pictures[i], error));
        outputs[i] = state->pictures[i].text;
        GFIT_TRY(cli_check_distinct(outputs[i], call->operands[0], error));
    }
    GFIT_TRY(gfit_evaluation_new(state->model, &state->evaluation, error));
    const cli_data data = {.paths = call->operands + 1,
                           .count = call->operand_count - 1,
                           .options = settings->input,
                           .outputs = outputs};
    const cli_answer_job job = {
        .model = state->model,
        .score = settings->score,
        .top = 1,
        .consume = count_batch,
        .finish = present,
        .user = state,
    };
    return cli_answer(&job, &data, call->context, error);
}

static gfit_status run(const cli_call *call, gfit_error *error) {
    const eval_settings *settings = call->settings;
    const cli_lines *lines = &settings->lines;
    const cli_data data = {.count = call->operand_count - 1, .options = settings->input};
    GFIT_TRY(cli_check_lines(lines, &data, error));
    if (settings->report && !data.count)
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "--report draws single images, and needs DATA");
    if ((settings->unknown > 0 || settings->score != GFIT_SCORE_FACTORED) && !data.count)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "--unknown and --score are for single images, and need DATA");
    if (lines->transcripts && data.count && settings->format == FORMAT_JSON)
        return gfit_fail(error, GFIT_BAD_ARGUMENT,
                         "JSON holds the figures of DATA or of --transcripts, not both");
    gfit_model *model;
    GFIT_TRY(gfit_model_load(call->operands[0], &model, error));
    evaluator state = {.call = call, .model = model};
    gfit_status status = data.count ? evaluate(&state, error) : GFIT_OK;
    if (status == GFIT_OK && lines->transcripts)
        status = cli_evaluate_lines(lines, &data, model, settings->format == FORMAT_JSON,
                                    call->context, error);
    gfit_evaluation_free(state.evaluation);
    gfit_model_free(model);
    return status;
}

static const cli_option options[] = {
    CLI_SCORE_OPTION(eval_settings, score),
    CLI_UNKNOWN_OPTION(eval_settings, unknown),
    {.name = "format",
     .type = CLI_CHOICE,
     .offset = offsetof(eval_settings, format),
     .value = "table|json",
     .preset = "table",
     .help = "json lists every class, however many there are"},
    {.name = "report",
     .type = CLI_PATH,
     .offset = offsetof(eval_settings, report),
     .value = "DIR",
     .help = "also draw confusion.png and mistakes.png, the most confident ones, in DIR"},
    CLI_TRANSCRIPTS_OPTIONS(eval_settings, lines),
    CLI_INPUT_OPTIONS(eval_settings, input),
    {0},
};

const cli_command cli_eval = {
    .name = "eval",
    .operands = "MODEL [DATA...]",
    .summary = "measure a model on labelled images",
    .description =
        "Prints the accuracy, the calibration error of the probabilities, figures for "
        "each class and the confusion matrix. An image that is blank or unreadable, or "
        "whose label the model lacks, counts as wrong. With --unknown, turning a glyph away is "
        "right if the model lacks its label, and wrong otherwise. With --transcripts, prints the "
        "character error and the share of lines that are wholly right.\n" CLI_DATA_HELP,
    .example = "glyphfit eval model.npz t10k-images-idx3-ubyte.gz --report report/",
    .options = options,
    .settings_size = sizeof(eval_settings),
    .run = run,
};
