#include "cli/transcripts.h"

#include "base/io/csv_rows.h"
#include "cli/messages.h"
#include "cli/model_output.h"
#include "cli/text.h"

#include <stdlib.h>
#include <string.h>

const cli_option cli_line_options[] = {
    {.name = "rows",
     .type = CLI_TEXT,
     .offset = offsetof(cli_lines, rows),
     .value = "LABEL,...",
     .help = "DATA is a sheet with a row of writing for each of these labels, from the top"},
    {.name = "transcripts",
     .type = CLI_PATH,
     .offset = offsetof(cli_lines, transcripts),
     .value = "FILE",
     .help = "pictures of lines with their texts: a CSV file with the columns file and text"},
    {.name = "tokens",
     .type = CLI_FLAG,
     .offset = offsetof(cli_lines, tokens),
     .help = "spaces separate the labels of a text; otherwise each character is one"},
    {0},
};

gfit_status cli_check_lines(const cli_lines *lines, const cli_data *data, gfit_error *error) {
    const gfit_source_options *input = &data->options;
    if (data->count == 0 && (lines->rows || !lines->transcripts))
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "DATA... is missing");
    if (lines->tokens && !cli_has_lines(lines))
        return gfit_fail(error, GFIT_BAD_ARGUMENT, "--tokens needs --transcripts");
    if ((lines->rows || data->count == 0) && (input->label || input->labels || cli_has_grid(input)))
        return gfit_fail(
            error, GFIT_BAD_ARGUMENT,
            "%s finds the glyphs and their labels; leave out --label, --labels and --grid",
            lines->rows ? "--rows" : "--transcripts");
    return GFIT_OK;
}

/* The labels are a row of CSV, so a comma can be one if it is quoted. */
static gfit_status add_sheets(const char *labels, const cli_data *data, gfit_transcripts *to,
                              gfit_error *error) {
    gfit_csv_row row = {0};
    gfit_status status = gfit_csv_split(labels, strlen(labels), ',', &row, error);
    if (status == GFIT_BAD_INPUT) status = gfit_fail_at(error, GFIT_BAD_ARGUMENT, "--rows");
    const char **rows = calloc(row.count + 1, sizeof *rows);
    if (!rows) status = gfit_fail_memory(error);
    for (size_t i = 0; i < row.count && status == GFIT_OK; i++) rows[i] = gfit_csv_field(&row, i);
    for (size_t i = 0; i < data->count && status == GFIT_OK; i++) {
        const gfit_transcript sheet = {.size = sizeof sheet,
                                       .path = data->paths[i],
                                       .ink = data->options.ink,
                                       .rows = rows,
                                       .row_count = row.count};
        status = gfit_transcripts_add(to, &sheet, error);
    }
    free((void *)rows);
    gfit_csv_row_free(&row);
    return status;
}

/* Free *out even after a failure. */
static gfit_status load(const cli_lines *lines, const cli_data *data, gfit_transcripts **out,
                        gfit_error *error) {
    *out = gfit_transcripts_new(lines->tokens);
    if (!*out) return gfit_fail_memory(error);
    if (lines->rows) GFIT_TRY(add_sheets(lines->rows, data, *out, error));
    if (lines->transcripts)
        GFIT_TRY(gfit_transcripts_load(*out, lines->transcripts, data->options.ink, error));
    if (!data->outputs) return GFIT_OK;
    GFIT_TRY(cli_check_distinct(data->outputs[0], lines->transcripts, error));
    for (size_t i = 0; gfit_transcripts_file(*out, i); i++)
        GFIT_TRY(cli_check_distinct(data->outputs[0], gfit_transcripts_file(*out, i), error));
    return cli_check_archive(data->outputs[0], GFIT_MODEL_FORMAT, error);
}

gfit_status cli_teach(const cli_lines *lines, const cli_data *data, const gfit_model *model,
                      const gfit_context *context, gfit_model **out, gfit_error *error) {
    gfit_transcripts *transcripts;
    gfit_glyphs *glyphs = NULL;
    gfit_status status = load(lines, data, &transcripts, error);
    if (status == GFIT_OK && data->count && !lines->rows)
        status = cli_load_examples(data, context, &glyphs, error);
    const gfit_teach_options options = {sizeof options, model, glyphs,
                                        model ? NULL : data->training};
    if (status == GFIT_OK) status = gfit_teach(transcripts, &options, context, out, error);
    gfit_glyphs_free(glyphs);
    gfit_transcripts_free(transcripts);
    return status;
}

static gfit_status print_figures(const gfit_text_figures *figures, bool as_json,
                                 gfit_error *error) {
    const double right = (double)figures->lines_right / (double)figures->lines;
    const double wrong =
        (double)figures->errors / (double)(figures->symbols ? figures->symbols : 1);
    cli_hide_progress();
    if (!as_json) {
        printf("character error    %.2f%% (%zu of %zu)\n", 100 * wrong, figures->errors,
               figures->symbols);
        printf("lines right        %.2f%% (%zu of %zu)\n", 100 * right, figures->lines_right,
               figures->lines);
        printf("calibration error  %.2f%%\n", 100 * figures->calibration_error);
        return GFIT_OK;
    }
    json_t *object = json_object();
    cli_json_set(&object, "lines", cli_json_count(figures->lines));
    cli_json_set(&object, "lines_right", cli_json_count(figures->lines_right));
    cli_json_set(&object, "line_accuracy", cli_json_number(right));
    cli_json_set(&object, "characters", cli_json_count(figures->symbols));
    cli_json_set(&object, "errors", cli_json_count(figures->errors));
    cli_json_set(&object, "character_error", cli_json_number(wrong));
    cli_json_set(&object, "calibration_error", cli_json_number(figures->calibration_error));
    GFIT_TRY(cli_put_json(stdout, object, error));
    putchar('\n');
    return GFIT_OK;
}

gfit_status cli_evaluate_lines(const cli_lines *lines, const cli_data *data,
                               const gfit_model *model, bool as_json, const gfit_context *context,
                               gfit_error *error) {
    const gfit_read_options options = {.size = sizeof options, .layout = GFIT_LAYOUT_LINE};
    gfit_text_figures figures = {.size = sizeof figures};
    gfit_page_reader *reader = NULL;
    gfit_transcripts *transcripts;
    gfit_status status = load(lines, data, &transcripts, error);
    if (status == GFIT_OK) status = gfit_page_reader_new(model, &options, context, &reader, error);
    if (status == GFIT_OK)
        status = gfit_evaluate_transcripts(reader, transcripts, context, &figures, error);
    gfit_page_reader_free(reader);
    gfit_transcripts_free(transcripts);
    return status == GFIT_OK ? print_figures(&figures, as_json, error) : status;
}
